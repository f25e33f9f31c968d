"""What every workplace app keeps to. `benchmarks/full_apps` measures their speed when they are full."""

import importlib

import pytest

from benchmarks.full_apps import NAMES, load, many
from cuakit.apps import registry
from tests.support.sampling import sample_apps


@pytest.mark.slow
@pytest.mark.parametrize("name", sample_apps(NAMES, 3, "full"))
def test_a_full_app_works_and_keeps_its_dom_text_short(open_app, name):
    module = load(name)
    app = open_app(name, module.state(many(name)), module.ROUTES[0])
    lengths = {f"step {number}": len(app.do(step).text) for number, step in enumerate(module.STEPS)}
    lengths |= {route: len(app.go(route).text) for route in module.ROUTES}
    assert {where: length for where, length in lengths.items() if not 40 < length < 24_000} == {}


@pytest.mark.parametrize("name", NAMES)
def test_the_lines_of_an_app_fit_on_a_screen(name):
    files = {label: path for label, path in registry.get(name).code_files().items() if label.startswith(name)}
    assert [
        label for label, path in files.items() if max(map(len, path.read_text().splitlines())) > 120
    ] == []


@pytest.mark.parametrize("name", NAMES)
def test_an_app_s_tests_end_by_checking_that_every_action_has_one(name):
    tests = [
        label
        for label in vars(importlib.import_module(f"tests.apps.test_{name}"))
        if label.startswith("test_")
    ]
    assert tests[-1] == "test_every_action_has_a_test"
