"""Describing a run's progress, for its log and for the terminal."""

from __future__ import annotations

import time
from dataclasses import dataclass

from cuakit.core.result import Result
from cuakit.runs.events import Progress
from cuakit.store.stats import RunStats


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02d}m" if hours else f"{minutes}m {seconds:02d}s" if minutes else f"{seconds}s"


def seconds_left(planned: int | None, done: int, had: int, began: float) -> float | None:
    """Estimate the time left, from the pace of a process that found `had` episodes finished when it began."""
    if planned is None or not had < done < planned:
        return None
    return max(0.0, time.time() - began) / (done - had) * (planned - done)


def verdict(result: Result) -> str:
    """Return an episode's task and attempt, with its reward or the kind of its failure."""
    attempt = f" #{result.attempt}" if result.attempt > 1 else ""
    return f"{result.task_id}{attempt}: {result.failure.kind if result.failure else f'{result.reward:g}'}"


@dataclass(frozen=True)
class ProgressTracker:
    stats: RunStats  # the caller adds each result to it
    planned: int | None
    had: int
    began: float

    def progress(self, cost: float, latest: Result | None = None) -> Progress:
        outcomes = self.stats.outcomes
        done, passed, failed = outcomes.total(), outcomes["passed"], outcomes["model_failure"]
        counts = f"{passed} passed, {failed} failed, {done - passed - failed} broken"
        counts += f", ${cost:.2f}" if cost else ""
        if (left := seconds_left(self.planned, done, self.had, self.began)) is not None:
            counts += f", {duration(left)} left"
        line = f"[{done}/{self.planned or '?'}] {verdict(latest)} ({counts})" if latest else None
        return Progress(done, self.planned, counts, line)
