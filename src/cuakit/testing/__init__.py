"""Testing an app, from any test runner. `docs/writing-apps.md` is the guide."""

from __future__ import annotations

import os
from pathlib import Path

from cuakit.apps.conformance.checks import (
    AppUnderTest,
    check_empty_state,
    check_loading,
    check_odd_input,
    check_unknown_fields,
)
from cuakit.apps.conformance.headless import ConformanceError, HeadlessApp
from cuakit.apps.store import State
from cuakit.compile.sources import all_sources
from cuakit.core.errors import InputError
from cuakit.testing.browser import AppBrowser, AppDriver
from cuakit.testing.catalogs import check_catalog
from cuakit.testing.reversals import check_reversal_coverage, check_reversals, damage

CHECKS = (
    check_empty_state,
    check_loading,
    check_odd_input,
    check_unknown_fields,
    check_reversals,
    check_reversal_coverage,
)
__all__ = [
    "CHECKS",
    "AppBrowser",
    "AppDriver",
    "AppUnderTest",
    "ConformanceError",
    "HeadlessApp",
    "check_catalog",
    "check_empty_state",
    "check_loading",
    "check_odd_input",
    "check_reversal_coverage",
    "check_reversals",
    "check_unknown_fields",
    "damage",
    "task_states",
]


def task_states(folder: str | os.PathLike[str]) -> list[State]:
    """Return the starting state of each task source in a `tasks/<app>` folder."""
    if not (sources := all_sources(Path(folder))):
        raise InputError(
            f"{folder}: holds no tasks of an installed app; install its package, and give tasks/<app>"
        )
    return [source.build().task.state for source in sources]
