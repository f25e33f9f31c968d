"""The files of a run, and the only code that writes them.

run.json                      what was asked for
results.jsonl                 one line per task and attempt, written as its episode ends
summary.json                  statistics
spent.json                    what a model has cost so far, episodes without a result included
run.log, process.json         what its processes said, and which one wrote it last
bundles/<sha256>.zip          each task's files, once
episodes/<task>/<attempt>/    trajectory.json, images/, states.json, evidence/, video.mp4
"""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cuakit.core.errors import Failure, InputError
from cuakit.core.files import atomic_write, write_atomically
from cuakit.core.result import RESULT_VERSION, Result
from cuakit.core.text import dump, dump_lines, parse_object, read_file
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.packing import pack, unpack
from cuakit.store.stats import RunStats

RUN_VERSION = 1
_LOOKERS_PATIENCE = 0.5  # whoever asks whether a run is live holds its lock for an instant


def link_or_copy(source: str | Path, target: str | Path) -> None:
    """Pictures are most of a run and are never rewritten, so copies of it share them where they can."""
    if Path(source).suffix in (".png", ".mp4"):
        with contextlib.suppress(OSError):
            return os.link(source, target)
    shutil.copyfile(source, target)
    return None


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.results_file = self.path / "results.jsonl"
        self.log_file = self.path / "run.log"
        self._lock = FileLock(self.path / ".lock", thread_local=False)

    def episode(self, task_id: str, attempt: int) -> Path:
        return self.path / "episodes" / task_id / str(attempt)

    def evidence(self, result: Result, failure: Failure) -> Path | None:
        """A result names the evidence where it was written, and the run may have been moved since."""
        if not failure.evidence:
            return None
        return self.inside(self.episode(result.task_id, result.attempt) / Path(failure.evidence).name)

    def inside(self, path: str | Path | None) -> Path | None:
        """A path that the run's own files give, if it exists and does not lead out of the run."""
        with contextlib.suppress(OSError, ValueError, RuntimeError):
            if path and (self.path / path).resolve(strict=True).is_relative_to(self.path.resolve()):
                return self.path / path
        return None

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
        kinds = {"settings": dict} | ({"tasks": dict, "attempts": int} if "tasks" in plan else {})
        if wrong := [name for name, kind in kinds.items() if not isinstance(plan.get(name, {}), kind)]:
            raise InputError(f"{path}: its `{wrong[0]}` is damaged; copy the file again")
        return plan

    def agent(self) -> str:
        plan = self.plan()
        return str(plan.get("model") or plan.get("agent"))

    def planned(self) -> int | None:
        """How many episodes the run is to have. An outside harness does not say."""
        plan = self.plan()
        return plan.get("planned", len(plan["tasks"]) * plan["attempts"] if "tasks" in plan else None)

    def results(self) -> Iterator[Result]:
        """A last line that was cut short is left out: its episode counts as not run."""
        return (result for _, result in self.placed_results())

    def placed_results(self, start: int = 0) -> Iterator[tuple[range, Result]]:
        """Each result from the byte `start` on, with the bytes that it takes up."""
        if not self.results_file.exists():
            return
        with self.results_file.open("rb") as lines:
            lines.seek(start)
            for number, line in enumerate(lines, 1):
                place = range(start, start := start + len(line))
                if line.strip():
                    try:
                        yield place, _parse_result(line, f"{self.results_file}, line {number}")
                    except InputError:
                        if line.endswith(b"\n"):
                            raise

    def claim(self) -> None:
        """Become the run's only writer."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=_LOOKERS_PATIENCE)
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

    @property
    def live(self) -> bool:
        """Whether a process is writing the run."""
        try:
            if (self.path / ".lock").exists():
                with FileLock(self.path / ".lock", timeout=0):
                    pass
        except Timeout:
            return True
        except OSError:
            pass  # a folder that cannot be written has no writer
        return False

    def repair(self) -> None:
        """Make the results end with a whole line, so that more can follow. It needs no room on the disk."""
        for draft in (*self.path.glob(".*.new"), *self.path.glob("bundles/.*.new")):
            draft.unlink(missing_ok=True)
        if not (self.results_file.exists() and self.results_file.stat().st_size):
            return
        with self.results_file.open("r+b") as file:
            file.seek(-1, os.SEEK_END)
            if file.read() != b"\n":
                end = max((place.stop for place, _ in self.placed_results()), default=0)
                file.truncate(end)
                file.seek(max(end - 1, 0))
                if file.read() not in (b"", b"\n"):
                    file.write(b"\n")

    def write_plan(self, plan: dict[str, Any]) -> None:
        write_atomically(self.path / "run.json", dump({"schema_version": RUN_VERSION} | plan))

    def append(self, result: Result) -> None:
        """The whole line or, if the disk is full, none of it."""
        line = dump_lines([result.to_dict()])
        with self.results_file.open("ab", buffering=0) as file:
            end = file.tell()
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError as error:
                file.truncate(end)
                error.filename = str(self.results_file)
                raise

    def replace(self, old: Result, new: Result) -> None:
        """For an episode that was graded, played on, and graded again."""
        was, now = dump_lines([old.to_dict()]), dump_lines([new.to_dict()])
        with atomic_write(self.results_file) as draft, self.results_file.open("rb") as lines:
            draft.writelines(now if line == was else line for line in lines)

    def _bundle_file(self, sha256: str) -> Path:
        return self.path / "bundles" / f"{sha256}.zip"

    def keep_bundle(self, bundle: Bundle) -> None:
        path = self._bundle_file(bundle.sha256)
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, pack(bundle.files))

    def bundle(self, result: Result) -> Bundle | None:
        """The task as it was played. Runs of the first release have none."""
        path = self.inside(self._bundle_file(result.bundle_sha256))
        if path is None:
            return None
        bundle = Bundle(result.task_id, unpack(read_file(path), str(path)))
        if bundle.sha256 != result.bundle_sha256:
            raise InputError(
                f"{path}: is not the task that was played; to use another reward, pass --dataset"
            )
        return bundle

    def spent(self) -> float:
        path = self.path / "spent.json"
        return float(parse_object(read_file(path), str(path))["cost_usd"]) if path.exists() else 0.0

    def write_spent(self, cost: float) -> None:
        write_atomically(self.path / "spent.json", dump({"schema_version": RUN_VERSION, "cost_usd": cost}))

    def write_summary(self, stats: RunStats, planned: int | None = None) -> None:
        with atomic_write(self.path / "summary.json") as file:
            file.writelines(piece.encode() for piece in stats.as_json(planned))


def _parse_result(line: bytes, where: str) -> Result:
    fields = parse_object(line, where)
    if fields.get("schema_version") != RESULT_VERSION:
        raise InputError(f"{where}: has schema_version {fields.get('schema_version')}; upgrade cua-bench-kit")
    try:
        result = Result.from_dict(fields)
        if fault := _fault(result):
            raise TypeError(fault)
    except TypeError as error:
        raise InputError(f"{where}: is not a result ({error}); remove the line and resume the run") from None
    return result


def _fault(result: Result) -> str | None:
    """What readers rely on. The whole schema would take longer to check than a report takes to write."""
    if not (isinstance(result.task_id, str) and re.fullmatch(r"\w[^/\\\0]*", result.task_id)):
        return "its task_id is not a name"
    if not all(type(count) is int and 0 <= count < 1e7 for count in (result.attempt, result.steps)):
        return "its attempt or steps is not a count"
    graded = result.outcome in ("passed", "model_failure")
    if graded != (result.reward is not None) or (graded and not 0 <= (result.reward or 0) <= 1):
        return "its reward does not fit its outcome"
    if not (isinstance(result.usage, dict) and 0 <= result.usage.get("cost_usd", 0) < 1e9):
        return "its cost is not an amount"
    if not all(isinstance(app, dict) and isinstance(app.get("name"), str) for app in result.apps):
        return "one of its apps has no name"
    return None


def new_folder(label: str) -> Path:
    """The random part keeps apart the runs that start in one second."""
    return Path("runs", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}-{label}")
