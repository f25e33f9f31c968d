"""Choosing the episodes to learn from, and saying where a row came from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cuakit.analysis.audit.subjects import of_result
from cuakit.core.errors import InputError
from cuakit.core.protocol import HELD_OUT_APPS
from cuakit.core.result import Result
from cuakit.dataset.datasets import builtin_root
from cuakit.dataset.rows import read_rows
from cuakit.formats.traces import Step, Trace, read_trace
from cuakit.publish.training.parquet import Column
from cuakit.store.folder import RunFolder

EXPORT_VERSION = 1
ORIGIN: dict[str, Column] = {
    **dict.fromkeys(("task_id", "split", "agent", "bundle_sha256"), "string"),
    **dict.fromkeys(("attempt", "step_id", "schema_version"), "int64"),
    "reward": "float64",
}


@cache
def _published_ids() -> frozenset[str]:
    files = builtin_root().glob("data/**/*.jsonl")
    return frozenset(row["id"] for path in files for _, row in read_rows(path))


@dataclass(frozen=True)
class Demonstration:
    agent: str
    result: Result
    trace: Trace

    def origin(self, step: Step) -> dict[str, Any]:
        own = {"agent": self.agent, "step_id": step.id, "schema_version": EXPORT_VERSION}
        return {name: own[name] if name in own else getattr(self.result, name) for name in ORIGIN}


@dataclass
class EpisodeFilter:
    """Yields the episodes of some runs that are fit to learn from, and counts those that it leaves out."""

    runs: Sequence[RunFolder]
    min_reward: float = 1
    max_reward: float = 1
    skip_flagged: bool = False
    taken: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # by reason
    test_episodes: int = 0  # of those taken, the ones of published tasks or their variants
    held_out_episodes: int = 0  # and the others that are on a held-out app

    @property
    def reasons(self) -> str:
        """What was left out, for a message."""
        return ", ".join(f"{reason}: {number}" for reason, number in self.left_out.items())

    @property
    def warnings(self) -> list[str]:
        """Say how training on the episodes taken so far would spoil a test."""
        advice = "train on tasks from `cuakit generate` instead"
        warnings = {
            "of published tasks, which are the test": self.test_episodes,
            "on apps that are held out for testing": self.held_out_episodes,
        }
        return [
            f"{count} of {self.taken} episodes are {what}. To report scores on the published configs, {advice}."
            for what, count in warnings.items()
            if count
        ]

    def _count(self, result: Result) -> None:
        self.taken += 1
        if re.sub(r"-s[0-9]+$", "", result.task_id) in _published_ids():
            self.test_episodes += 1
        elif any(app["name"] in HELD_OUT_APPS for app in result.apps):
            self.held_out_episodes += 1

    def _trace(self, run: RunFolder, result: Result) -> Trace | str:
        """Return the episode's trajectory, or the reason for leaving it out."""
        if result.reward is None:
            return "episodes without a reward"
        if not self.min_reward <= result.reward <= self.max_reward:
            return "episodes with a reward out of range"
        subject = of_result(run, result)
        try:
            trace = read_trace(subject.path) if subject.path else None
        except InputError:
            trace = None
        if trace is None:
            return "episodes whose trajectory is missing or damaged"
        return "episodes that the audit flags" if self.skip_flagged and subject.flags(trace) else trace

    def __iter__(self) -> Iterator[Demonstration]:
        for run in self.runs:
            agent = run.agent()
            for result in run.results():
                if isinstance(trace := self._trace(run, result), str):
                    self.left_out[trace] += 1
                else:
                    self._count(result)
                    yield Demonstration(agent, result, trace)

    def sound_steps(self, trace: Trace) -> Iterator[Step]:
        """Yield the steps that were carried out, and were chosen from the whole screen."""
        zoomed = False
        for step in trace.steps:
            if step.error or not step.calls:
                self.left_out["steps that failed"] += 1
            elif zoomed:
                self.left_out["steps after a zoom"] += 1
            else:
                yield step
            zoomed = bool(step.calls) and step.calls[-1].name == "zoom"
