"""Episodes that were lost with the process or machine that played them. A resumed run plays them again."""

from __future__ import annotations

from collections.abc import Iterator

from cuakit.core.errors import Failure
from cuakit.core.files import atomic_write
from cuakit.core.result import Result
from cuakit.core.text import dump_lines
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Task
from cuakit.store.folder import RunFolder

KIND = "place_failed"


def lost(task: Task, bundle: Bundle, attempt: int, failure: Failure) -> Result:
    return Result(
        task_id=task.id,
        split=task.split,
        attempt=attempt,
        outcome="environment_failure",
        reward=None,
        failure=failure,
        bundle_sha256=bundle.sha256,
        dataset_revision=task.revision,
    )


def never_started(folder: RunFolder) -> bool:
    """Whether it holds no run, or only the record of one whose place did not come up."""
    return not folder.exists or folder.plan().get("started") is False


def played(folder: RunFolder) -> Iterator[Result]:
    return (result for result in folder.results() if not (result.failure and result.failure.kind == KIND))


def forget_lost(folder: RunFolder) -> None:
    if any(result.failure and result.failure.kind == KIND for result in folder.results()):
        with atomic_write(folder.results_file) as file:
            file.writelines(dump_lines([result.to_dict()]) for result in played(folder))
