"""The built-in apps pass the conformance checks: a sample of them, or all with `PROVE_ALL=1`.

Two get more random sessions, which must reach well into each. `MONKEY_SEEDS=100` gives all more.
"""

import importlib
import inspect
import os
from dataclasses import replace
from functools import cache

import pytest

from cuakit import testing
from cuakit.apps.builtin import WEB_APPS
from cuakit.dataset.datasets import builtin_root
from tests.support.sampling import sample, sample_apps

NAMES = sample_apps([app.name for app in WEB_APPS], 7, "apps")
IN_DEPTH = sample(NAMES, 2, "conformance")
# For each check: its seeds in depth, the least that it must then report having tried, and its seeds otherwise.
PLAN = {
    testing.check_empty_state: (1, 1, 1),
    testing.check_loading: (1, 4, 1),
    testing.check_odd_input: (5, 11, 2),
    testing.check_unknown_fields: (3, 6, 1),
    testing.check_reversals: (3, 9, 1),
    testing.check_reversal_coverage: (3, 3, 1),
}


@cache
def states(name):
    return testing.task_states(builtin_root() / "tasks" / name)


@pytest.mark.parametrize("check", testing.CHECKS)
@pytest.mark.parametrize("name", NAMES)
def test_conformance(name, check):
    deep, least, brief = PLAN[check]
    seeds, least = (deep, least) if name in IN_DEPTH or deep == brief else (brief, 1)
    module = importlib.import_module(f"tests.apps.reversals.{name}")
    found = inspect.getmembers(module, inspect.isgeneratorfunction)
    subject = testing.AppUnderTest(
        name,
        states(name),
        reversals=[function for label, function in found if not label.startswith("_")],
        final=module.FINAL,
        browsing=module.BROWSING,
        seeds=int(os.environ.get("MONKEY_SEEDS", seeds)),
    )
    # One random session may change nothing, and then it has checked nothing.
    assert (check(subject) or check(replace(subject, seeds=deep))) >= least
