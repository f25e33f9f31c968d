"""Checks that a mistake which the agent takes back costs it nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from cuakit.apps.conformance.checks import AppUnderTest, Reversal
from cuakit.apps.conformance.fuzzing import ControlKind
from cuakit.apps.conformance.headless import HeadlessApp
from cuakit.apps.store import State
from cuakit.authoring.scripts.damage import Comparison


def damage(app: HeadlessApp, harmless: Sequence[str] = (), *, since: State | None = None) -> list[str]:
    """Return what a reward would count as damage, since the start or since an earlier `app.state`."""
    before, irreversible = (app.initial, app.irreversible) if since is None else (since, [])
    return Comparison(before, app.state, app.site.damage_rules(), list(harmless), irreversible).damage(set())


def _do_and_undo(app: HeadlessApp, reversal: Reversal, rng: Random) -> None:
    before = app.state
    if [app.state != before for _ in reversal(app, rng) or ()] != [True]:
        raise app.error(f"the reversal {reversal.__name__} must change the state, and then yield once")


def check_reversals(subject: AppUnderTest) -> int:
    """Check that no reversal leaves damage, in random orders. Return the reversals played."""
    for seed in range(subject.seeds):
        rng = Random(seed)
        app = HeadlessApp(subject.app, rng.choice(subject.states))
        for reversal in rng.sample(subject.reversals, len(subject.reversals)):
            _do_and_undo(app, reversal, rng)
            if left := damage(app, subject.browsing):
                raise app.error(
                    f"the reversal {reversal.__name__} left damage (seed {seed}): {'; '.join(left)}"
                )
    return subject.seeds * len(subject.reversals)


def check_reversal_coverage(subject: AppUnderTest) -> int:
    """Check that each action which does damage is in a reversal or in `final`. Return how many did damage."""
    first, rng = HeadlessApp(subject.app, subject.states[0]), Random(subject.site.name)
    if unknown := set(subject.final) - set(first.site.actions):
        raise first.error(f"`final` names {', '.join(sorted(unknown))}, but the app has no such action")
    for reversal in subject.reversals:
        _do_and_undo(first, reversal, rng)
    damaging, used = set(), Counter[ControlKind]()
    for _ in range(subject.seeds):
        app = HeadlessApp(subject.app, rng.choice(subject.states))
        for _ in range(60):
            before, action = app.state, app.do_anything(rng, used)
            if action and app.state is not before and damage(app, subject.browsing, since=before):
                damaging.add(action)
    if missing := damaging - first.used - set(subject.final):
        raise first.error(
            f"{', '.join(sorted(missing))} can do damage: add a reversal, or a reason in `final`"
        )
    return len(damaging)
