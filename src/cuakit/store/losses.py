"""Episodes that were lost with their worker, container or sandbox. A resumed run plays them again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from cuakit.core.errors import Failure
from cuakit.core.files import atomic_write
from cuakit.core.result import Result
from cuakit.core.text import dump_lines
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Task
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats

LOST = "place_failed"  # the kind of their failure


@dataclass(frozen=True)
class TaskInfo:
    """What a result records of its task."""

    id: str
    split: str
    bundle_sha256: str
    revision: str | None
    phenomena: Sequence[str] = ()

    @classmethod
    def of(cls, task: Task, bundle: Bundle) -> TaskInfo:
        return cls(task.id, task.split, bundle.sha256, task.revision, bundle.phenomena)


def lost_result(task: TaskInfo, attempt: int, failure: Failure) -> Result:
    return Result(
        task_id=task.id,
        split=task.split,
        phenomena=list(task.phenomena),
        attempt=attempt,
        outcome="environment_failure",
        reward=None,
        failure=failure,
        bundle_sha256=task.bundle_sha256,
        dataset_revision=task.revision,
    )


def _is_lost(result: Result) -> bool:
    return bool(result.failure and result.failure.kind == LOST)


def never_started(folder: RunFolder) -> bool:
    """Whether the folder holds no run, or only the record of one whose container did not start."""
    return not folder.exists or folder.plan().get("started") is False


def played_results(folder: RunFolder) -> Iterator[Result]:
    """Return the results of the episodes that were not lost."""
    return (result for result in folder.results() if not _is_lost(result))


def _rewrite_results(folder: RunFolder, results: Iterable[Result]) -> None:
    with atomic_write(folder.results_file) as file:
        file.writelines(dump_lines([result.to_dict()]) for result in results)


def remove_lost(folder: RunFolder) -> None:
    if any(map(_is_lost, folder.results())):
        _rewrite_results(folder, played_results(folder))


def record_rest_as_lost(folder: RunFolder, tasks: list[TaskInfo], failure: Failure) -> None:
    """Give this failure to every planned episode that has no result, and write the summary."""
    plan, played = folder.plan(), {(result.task_id, result.attempt) for result in played_results(folder)}
    lost = (
        lost_result(task, attempt, failure)
        for attempt in range(1, plan["attempts"] + 1)
        for task in tasks
        if task.id in plan["tasks"] and (task.id, attempt) not in played
    )
    _rewrite_results(folder, chain(played_results(folder), lost))
    folder.write_summary(RunStats(folder.results()), folder.planned())


def append_lost(folder: RunFolder, task: TaskInfo, failure: Failure) -> Result:
    """Record one lost episode of an outside harness, as the task's next attempt."""
    attempt = 1 + max((each.attempt for each in folder.results() if each.task_id == task.id), default=0)
    folder.append(result := lost_result(task, attempt, failure))
    folder.write_summary(RunStats(folder.results()))
    return result
