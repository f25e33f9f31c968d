"""Every built-in app passes the conformance checks, and they reach well into it. `MONKEY_SEEDS=100` digs deeper."""

import importlib
import inspect
import os
from functools import cache

import pytest

from cuakit import testing
from cuakit.apps.builtin import WEB_APPS
from cuakit.dataset.datasets import builtin_root

# For each check, its seeds and the least that it must report having tried.
PLAN = {
    testing.check_empty_state: (1, 1),
    testing.check_loading: (1, 4),
    testing.check_odd_input: (5, 11),
    testing.check_unknown_fields: (5, 6),
    testing.check_reversals: (3, 9),
    testing.check_reversal_coverage: (3, 3),
}


@cache
def states(name):
    return testing.task_states(builtin_root() / "tasks" / name)


@pytest.mark.parametrize("check", testing.CHECKS)
@pytest.mark.parametrize("name", [app.name for app in WEB_APPS])
def test_conformance(name, check):
    seeds, least = PLAN[check]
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
    assert check(subject) >= least
