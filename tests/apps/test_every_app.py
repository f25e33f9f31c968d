"""Properties that hold for every built-in app, whatever state a task gives it and whatever is clicked."""

import copy
import json
import os
from collections import Counter
from functools import cache
from random import Random

import pytest

from cuakit.apps import registry
from cuakit.apps.builtin import WEB_APPS
from cuakit.apps.store import Clock, Session
from cuakit.apps.web.tabs import Tab
from cuakit.authoring import NOW
from cuakit.compile.sources import find_sources
from cuakit.dataset.datasets import builtin_root
from tests.support import monkey

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "5")))
every_app = pytest.mark.parametrize("app", [app.name for app in WEB_APPS])


@cache
def full_states(app):
    return [source.build().task.state for source in find_sources(builtin_root() / "tasks" / app)]


def open_tab(app, state, route="/"):
    session = Session("sid")
    session.put(state, baseline=True, merge=False)
    tab = Tab(registry.get(app).load_site(), session, Clock(NOW))
    tab.visit(route)
    return tab, session


def checked_page(tab):
    page = monkey.Page(tab.draw()["html"])
    assert not page.tags & {"script", "x-canary", "[onerror]"}, "text from the state became markup"
    assert all(address.startswith(("data:", "/files/")) for address in page.loads), (
        "a picture cannot load offline"
    )
    return page


def wander(tab, rng, steps, used):
    for _ in range(steps):
        tab.handle(monkey.next_event(checked_page(tab), tab, rng, used))
        yield


@every_app
def test_an_empty_state_renders_on_every_route(app):
    for rule in registry.get(app).load_site().routes.iter_rules():
        route = "/".join("missing" if part.startswith("<") else part for part in rule.rule.split("/"))
        tab, _ = open_tab(app, {}, route)
        assert checked_page(tab).controls


@every_app
def test_loading_a_page_stores_nothing(app):
    site, rng = registry.get(app).load_site(), Random(app)
    for state in (full_states(app)[0], *(monkey.spoil(full_states(app)[0], rng) for _ in range(3))):
        original = copy.deepcopy(state)
        tab, session = open_tab(app, state)
        links = sorted(set(checked_page(tab).links))
        for route in ["/", *rng.sample(links, min(len(links), 12))]:
            tab, session = open_tab(app, state, route)
            opened = site.match(tab.draw()["route"])[0]
            # Where opening a route is itself an action, the start page must still leave a full state alone.
            if not opened.visit or (route == "/" and state is full_states(app)[0]):
                assert session.current == original, route
        assert state == original


@every_app
def test_odd_states_and_odd_input_never_break_a_page(app):
    used = Counter()
    for seed in SEEDS:
        rng = Random(seed)
        state = {} if seed == 0 else monkey.spoil(rng.choice(full_states(app)), rng)
        tab, session = open_tab(app, state)
        for _ in wander(tab, rng, 50, used):
            json.dumps(session.current, allow_nan=False)
    assert len(used) > 10


@every_app
def test_unknown_fields_survive_actions(app):
    shape, used, changes = registry.get(app).load_site().shape, Counter(), 0
    for seed in SEEDS[: max(3, len(SEEDS) // 3)]:
        rng = Random(seed)
        state = copy.deepcopy(rng.choice(full_states(app)))
        marked = dict(monkey.records(state, shape))
        for record in marked.values():
            record[monkey.UNKNOWN] = {"kept": [1]}
        tab, session = open_tab(app, state)
        last = state
        for _ in wander(tab, rng, 70, used):
            if session.current is not last:
                last, changes = session.current, changes + 1
                now = dict(monkey.records(last, shape))
                lost = [path for path in marked if path in now and monkey.UNKNOWN not in now[path]]
                assert not lost, f"unknown fields were dropped from {lost[:3]}"
                marked = {path: record for path, record in marked.items() if path in now}
    assert changes > 5
