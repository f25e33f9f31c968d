"""The trajectories under a path, each with what is known of its reward."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cuakit.analysis.audit.rules import Flag, flags
from cuakit.core.errors import InputError
from cuakit.core.result import Result
from cuakit.core.text import decode, read_file
from cuakit.formats.traces import Trace
from cuakit.store.folder import RunFolder
from cuakit.store.run_registry import find_run


def _trial_reward(verifier: Path) -> float | None:
    """Read a Harbor trial's reward: from `reward.json` if there is one, else from `reward.txt`."""
    path = next((path for name in ("reward.json", "reward.txt") if (path := verifier / name).exists()), None)
    with contextlib.suppress(InputError, TypeError, ValueError):
        told: Any = path and decode(read_file(path), str(path))
        if path and path.suffix == ".json" and isinstance(told := json.loads(told), dict):
            told = next(iter(told.values())) if len(told) == 1 else told.get("reward")
        return float(told) if 0 <= float(told) <= 1 else None
    return None


@dataclass(frozen=True)
class Subject:
    name: str
    path: Path | None  # None where a run has lost it
    result: Result | None = None

    def reward(self, trace: Trace) -> float | None:
        """Return the run's reward, else the file's own, else that of its Harbor trial."""
        if self.result:
            return self.result.reward
        if isinstance(own := trace.extra.get("reward"), int | float) and 0 <= own <= 1:
            return float(own)
        return _trial_reward(trace.path.absolute().parent.parent / "verifier")

    def flags(self, trace: Trace) -> list[Flag]:
        unmet = [point.name for point in self.result.checkpoints if not point.passed] if self.result else []
        return flags(trace, self.reward(trace), unmet)


def of_result(run: RunFolder, result: Result) -> Subject:
    return Subject(f"{result.task_id} #{result.attempt}", run.inside(result.trajectory), result)


def find_subjects(path: Path) -> tuple[RunFolder | None, Iterator[Subject]]:
    """Find the trajectories of a run, an ATIF file, or a folder with `trajectory*.json` files in it."""
    if path.is_file() and path.name not in ("results.jsonl", "summary.json"):
        return None, iter([Subject(str(path), path)])
    if path.is_dir() and not RunFolder(path).exists:
        files = sorted(path.rglob("trajectory*.json"))
        if not files:
            raise InputError(f"{path}: is not a run, and has no trajectory.json in it; name an ATIF file")
        return None, (Subject(str(file), file) for file in files)
    run = find_run(path)
    return run, (of_result(run, result) for result in run.results())
