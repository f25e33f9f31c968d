"""The workplace apps stay readable when they are full. `benchmarks/full_apps` measures their speed."""

import pytest

from benchmarks.full_apps import NAMES, load, many

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", NAMES)
def test_a_full_app_works_and_keeps_its_dom_text_short(open_app, name):
    module = load(name)
    app = open_app(name, module.state(many(name)), module.ROUTES[0])
    lengths = {f"step {number}": len(app.do(step).text) for number, step in enumerate(module.STEPS)}
    lengths |= {route: len(app.go(route).text) for route in module.ROUTES}
    assert {where: length for where, length in lengths.items() if not 40 < length < 24_000} == {}
