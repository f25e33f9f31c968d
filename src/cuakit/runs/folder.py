"""The files of a run, and the only code that writes them.

run.json          what was asked for
results.jsonl     one line per task and attempt, written as its episode ends
summary.json      statistics
    spent.json        what a model has cost so far, episodes without a result included
episodes/<task>/<attempt>/    trajectory.json, images/, states.json, evidence/
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cuakit.dataset.text import dump, dump_lines, parse_object, read_file
from cuakit.episode.result import RESULT_VERSION, Result
from cuakit.errors import InputError

RUN_VERSION = 1


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.new")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.results_file = self.path / "results.jsonl"
        self._lock = FileLock(self.path / ".lock", thread_local=False)

    def episode(self, task_id: str, attempt: int) -> Path:
        return self.path / "episodes" / task_id / str(attempt)

    @property
    def exists(self) -> bool:
        return (self.path / "run.json").exists() or self.results_file.exists()

    def plan(self) -> dict[str, Any]:
        path = self.path / "run.json"
        if not path.exists():
            raise InputError(f"{self.path}: is not a run folder, as it has no run.json")
        plan = parse_object(read_file(path), str(path))
        if plan.get("schema_version") != RUN_VERSION:
            raise InputError(
                f"{path}: has schema_version {plan.get('schema_version')}; upgrade cua-bench-kit"
            )
        return plan

    def results(self) -> Iterator[Result]:
        """A last line that was cut short is left out: its episode counts as not run."""
        if not self.results_file.exists():
            return
        with self.results_file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    try:
                        yield _parse_result(line, f"{self.results_file}, line {number}")
                    except InputError:
                        if line.endswith(b"\n"):
                            raise

    def claim(self) -> None:
        """Become the run's only writer."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise InputError(
                f"{self.path}: another process is writing this run; wait, or use another folder"
            ) from None
        except OSError as error:
            raise InputError(
                f"{self.path}: cannot be written ({error.strerror}); use another folder"
            ) from None

    def release(self) -> None:
        self._lock.release()

    def mend(self) -> None:
        """Make the results end with a whole line, so that more can follow."""
        if self.results_file.exists() and self.results_file.stat().st_size:
            with self.results_file.open("rb") as file:
                file.seek(-1, os.SEEK_END)
                if file.read() != b"\n":
                    write_atomically(
                        self.results_file, dump_lines(result.to_dict() for result in self.results())
                    )

    def write_plan(self, plan: dict[str, Any]) -> None:
        write_atomically(self.path / "run.json", dump({"schema_version": RUN_VERSION} | plan))

    def append(self, result: Result) -> None:
        with self.results_file.open("ab") as file:
            file.write(dump_lines([result.to_dict()]))
            file.flush()
            os.fsync(file.fileno())

    def replace(self, result: Result) -> None:
        """For an episode that was graded, played on, and graded again."""
        key = result.task_id, result.attempt
        lines = (result if (old.task_id, old.attempt) == key else old for old in self.results())
        write_atomically(self.results_file, dump_lines(line.to_dict() for line in lines))

    def spent(self) -> float:
        path = self.path / "spent.json"
        return float(parse_object(read_file(path), str(path))["cost_usd"]) if path.exists() else 0.0

    def write_spent(self, cost: float) -> None:
        write_atomically(self.path / "spent.json", dump({"schema_version": RUN_VERSION, "cost_usd": cost}))

    def write_summary(self, summary: dict[str, Any]) -> None:
        write_atomically(self.path / "summary.json", dump(summary))


def _parse_result(line: bytes, where: str) -> Result:
    fields = parse_object(line, where)
    if fields.get("schema_version") != RESULT_VERSION:
        raise InputError(f"{where}: has schema_version {fields.get('schema_version')}; upgrade cua-bench-kit")
    try:
        return Result.from_dict(fields)
    except TypeError as error:
        raise InputError(f"{where}: is not a result ({error}); remove the line and resume the run") from None
