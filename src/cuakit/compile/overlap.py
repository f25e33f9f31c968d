"""Whether a generated task has the structure of a published one.

Published tasks are written freely, so the two are compared by what their checks ask to change, without the ids and
values: a task that labels and archives emails has the structure of any other that does, however each picks them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cuakit.authoring.scripts.damage import is_record
from cuakit.authoring.task import Check
from cuakit.compile.sources import all_sources
from cuakit.core.matching import entries, split
from cuakit.dataset.datasets import builtin_root

Footprint = frozenset[str]


def _leaves(path: str, expected: Any) -> Iterator[str]:
    """Yield the paths that a check of a whole record is really about."""
    if isinstance(expected, dict) and expected and not next(iter(expected)).startswith("$"):
        for key, part in expected.items():
            yield from _leaves(f"{path}/{key}", part)
    else:
        yield path


def _without_ids(path: str, state: Any) -> str:
    steps = []
    for step in split(path):
        parent, state = state, entries(state).get(step)
        steps.append("*" if is_record(parent, step, state) or re.search(r"\d", step) else step)
    return "/".join(steps)


def footprint(checks: Sequence[Check], state: dict[str, Any]) -> Footprint:
    return frozenset(
        f"{check['kind']} {_without_ids(path, state)}"
        for check in checks
        if check["kind"] != "condition"
        for path in _leaves(
            check["path"], check["points"][0]["expected"] if check["kind"] == "value" else None
        )
    )


@cache
def published_footprints(app: str) -> frozenset[Footprint]:
    """Return those of the published tasks on one app. The long tasks all have more apps than a generated one."""
    folder = builtin_root() / "tasks" / app
    tasks = [source.published() for source in all_sources(folder)] if folder.is_dir() else []
    return frozenset(footprint(task.checks, task.state) for task in tasks)
