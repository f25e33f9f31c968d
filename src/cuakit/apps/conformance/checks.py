"""Checks that an app holds up under any state and any input.

Each raises a `ConformanceError`, or returns a count of what it tried, so that a test can ask for more.
"""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any

from cuakit.apps.conformance import fuzzing
from cuakit.apps.conformance.headless import ConformanceError, HeadlessApp, site_of
from cuakit.apps.store import State
from cuakit.apps.web import Site
from cuakit.core.errors import InputError

# Takes a `HeadlessApp` and a `Random`; changes the state, yields, and then takes the change back.
Reversal = Callable[[Any, Random], Generator[None, None, None]]
_UNKNOWN = "x-unknown"


@dataclass(frozen=True)
class AppUnderTest:
    """An app, by its installed name or as a `Site`, and what the checks need to know about it."""

    app: str | Site
    states: Sequence[State]  # realistic starting states, such as those of its tasks
    _: KW_ONLY
    reversals: Sequence[Reversal] = ()
    final: Mapping[str, str] = field(default_factory=dict)  # each action that has no reverse, and why not
    browsing: Sequence[str] = ()  # the paths that only say where the user is and what they have seen
    seeds: int = 5  # how many random sessions a check plays

    def __post_init__(self) -> None:
        if not self.states or self.seeds < 1:
            raise InputError("the checks need at least one starting state and one seed")

    @property
    def site(self) -> Site:
        return site_of(self.app)


def check_empty_state(subject: AppUnderTest) -> int:
    """Check that every route draws from an empty state. Return the fewest controls that any page had."""
    counts = []
    for rule in subject.site.routes.iter_rules():
        route = "/".join("missing" if part.startswith("<") else part for part in rule.rule.split("/"))
        app = HeadlessApp(subject.app, {}, route)
        page = app.parsed()
        if not (page.controls or page.links):
            raise app.error(f"with an empty state, {route} has no control and no link")
        counts.append(len(page.controls))
    return min(counts, default=0)


def check_loading(subject: AppUnderTest) -> int:
    """Check that opening a page stores nothing, unless its route has a `visit`. Return the pages opened."""
    site, full, opened = subject.site, subject.states[0], 0
    rng = Random(site.name)
    for original in (full, *(fuzzing.spoil(full, rng) for _ in range(3))):
        state = copy.deepcopy(original)
        links = sorted(set(HeadlessApp(site, state).parsed().links))
        for route in ["/", *rng.sample(links, min(len(links), 12))]:
            app, opened = HeadlessApp(site, state, route), opened + 1
            app.html()
            found = site.match(app.route)
            # Even with a `visit`, the start page must leave a full state alone: doing nothing is no damage.
            may_write = found and found[0].visit and not (route == "/" and original is full)
            if state != original or (app.state != original and not may_write):
                raise app.error(f"opening {route!r:.100} changed the state")
    return opened


def check_odd_input(subject: AppUnderTest) -> int:
    """Check that malformed states and random input break no page. Return the kinds of control used."""
    used = Counter[fuzzing.ControlKind]()
    for seed in range(subject.seeds):
        rng = Random(seed)
        app = HeadlessApp(subject.app, fuzzing.spoil(rng.choice(subject.states), rng) if seed else {})
        for _ in range(50):
            app.do_anything(rng, used)
        app.parsed()
        for _ in range(4):  # a small state is often spoiled nowhere that matters, and one drawing is cheap
            HeadlessApp(subject.app, fuzzing.spoil(rng.choice(subject.states), rng)).parsed()
    if not used:
        raise ConformanceError(f"{subject.site.name}: random input found no control to use")
    return len(used)


def check_unknown_fields(subject: AppUnderTest) -> int:
    """Check that actions keep the fields that the app's shape does not name. Return the changes seen."""
    shape, used, changes = subject.site.shape, Counter[fuzzing.ControlKind](), 0
    for seed in range(subject.seeds):
        rng = Random(seed)
        last = copy.deepcopy(rng.choice(subject.states))
        marked = dict(fuzzing.records(last, shape))
        for record in marked.values():
            record[_UNKNOWN] = {"kept": [1]}
        app = HeadlessApp(subject.app, last)
        for _ in range(70):
            action = app.do_anything(rng, used)
            if app.state is not last:
                last, changes = app.state, changes + 1
                now = dict(fuzzing.records(last, shape))
                marked = {path: record for path, record in marked.items() if path in now}
                if lost := [path for path in marked if _UNKNOWN not in now[path]]:
                    where = "/".join(str(step) for step in lost[0][:-1]) or "the state"
                    raise app.error(f"{action or 'a visit'} dropped an unknown field from {where}")
    return changes
