"""A slip that is undone costs nothing, in any app. `reversals/` has each app's actions and their reverses."""

import importlib
import inspect
import os
from collections import Counter
from functools import cache
from random import Random

import pytest

from cuakit.apps.builtin import WEB_APPS
from cuakit.compile.sources import find_sources
from cuakit.dataset.datasets import builtin_root
from tests.support import monkey
from tests.support.reversals import HeadlessApp

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "3")))
every_app = pytest.mark.parametrize("name", [app.name for app in WEB_APPS])


@cache
def states(name):
    return [source.build().task.state for source in find_sources(builtin_root() / "tasks" / name)]


def reversals(name):
    module = importlib.import_module(f"tests.apps.reversals.{name}")
    found = inspect.getmembers(module, inspect.isgeneratorfunction)
    return module, [function for label, function in found if not label.startswith("_")]


def there_and_back(app, reversal, rng):
    before, play = app.state, reversal(app, rng)
    next(play)
    assert app.state != before, f"{reversal.__name__} changed nothing"
    assert next(play, "finished") == "finished"


@every_app
def test_an_action_and_its_reverse_leave_no_damage(name):
    module, all_reversals = reversals(name)
    for seed in SEEDS:
        rng = Random(seed)
        app = HeadlessApp(name, rng.choice(states(name)))
        for reversal in rng.sample(all_reversals, len(all_reversals)):
            there_and_back(app, reversal, rng)
            assert app.damage(module.BROWSING) == [], f"after {reversal.__name__}, with seed {seed}"


@every_app
def test_every_action_that_does_damage_has_a_reverse_or_a_reason(name):
    module, all_reversals = reversals(name)
    app, rng = HeadlessApp(name, states(name)[0]), Random(name)
    for reversal in all_reversals:
        there_and_back(app, reversal, rng)
    reversed_actions, damaging, used = app.used, set(), Counter()
    for _ in SEEDS:
        app = HeadlessApp(name, rng.choice(states(name)))
        for _ in range(60):
            event = monkey.next_event(monkey.Page(app.tab.draw()["html"]), app.tab, rng, used)
            offer, before = app.tab._offer(event.token), app.state
            app.tab.handle(event)
            if offer and app.state is not before and app.damage(module.BROWSING, since=before):
                damaging.add(offer.action)
    assert len(damaging) >= 3
    assert damaging - reversed_actions - set(module.FINAL) == set()
    assert set(module.FINAL) <= set(app.site.actions)
