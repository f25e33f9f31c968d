"""What becomes of the episodes that a place took with it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cuakit._version import __version__
from cuakit.core.errors import Failure
from cuakit.core.files import atomic_write
from cuakit.core.text import dump_lines
from cuakit.dataset.datasets import Dataset, Task
from cuakit.store.folder import RunFolder
from cuakit.store.losses import lost, never_started, played
from cuakit.store.stats import RunStats


def to_resume(folder: RunFolder) -> dict[str, bytes]:
    """The files from which a run goes on. They leave out the episodes that were lost, so it plays them."""
    if never_started(folder):
        return {}
    files = {
        name: (folder.path / name).read_bytes()
        for name in ("run.json", "spent.json")
        if (folder.path / name).exists()
    }
    return files | {"results.jsonl": dump_lines(result.to_dict() for result in played(folder))}


def write_off(
    folder: RunFolder, dataset: Dataset, tasks: Sequence[Task], asked: dict[str, Any], failure: Failure
) -> tuple[RunStats, int | None]:
    """Give every episode that has no result this failure. `asked` stands in for a plan that was never made."""
    if not folder.exists:
        hashes = {task.id: dataset.bundle(task).sha256 for task in tasks}
        folder.write_plan(
            asked | {"dataset": dataset.name, "tasks": hashes, "kit_version": __version__, "started": False}
        )
    plan, results = folder.plan(), list(played(folder))
    had = {(result.task_id, result.attempt) for result in results}
    results += [
        lost(task, dataset.bundle(task), attempt, failure)
        for attempt in range(1, plan["attempts"] + 1)
        for task in tasks
        if task.id in plan["tasks"] and (task.id, attempt) not in had
    ]
    with atomic_write(folder.results_file) as file:
        file.write(dump_lines(result.to_dict() for result in results))
    folder.write_summary(stats := RunStats(results), folder.planned())
    return stats, folder.planned()
