"""A run's progress: a bar on a terminal, and plain lines elsewhere."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from cuakit.cli import output
from cuakit.core.result import Result
from cuakit.store.stats import RunStats


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02d}m" if hours else f"{minutes}m {seconds:02d}s" if minutes else f"{seconds}s"


def seconds_left(planned: int | None, done: int, had: int, began: float) -> float | None:
    """At the pace of the present process, which found `had` episodes finished."""
    if planned is None or not had < done < planned:
        return None
    return max(0.0, time.time() - began) / (done - had) * (planned - done)


def verdict(result: Result) -> str:
    attempt = f" #{result.attempt}" if result.attempt > 1 else ""
    return f"{result.task_id}{attempt}: {result.failure.kind if result.failure else f'{result.reward:g}'}"


class Progress:
    """`stats` is kept up by the caller, who calls `show` after adding each result to it."""

    def __init__(self, stats: RunStats, planned: int | None, had: int, began: float) -> None:
        self._stats, self._planned, self._had, self._began = stats, planned, had, began
        self._draw: Callable[[str], None] | None = None

    def _counts(self, cost: float) -> str:
        outcomes = self._stats.outcomes
        done, passed, failed = outcomes.total(), outcomes["passed"], outcomes["model_failure"]
        parts = [f"{passed} passed", f"{failed} failed", f"{done - passed - failed} broken"]
        left = seconds_left(self._planned, done, self._had, self._began)
        parts += [f"${cost:.2f}"] if cost else []
        return ", ".join(parts + ([] if left is None else [f"{duration(left)} left"]))

    def line(self, result: Result, cost: float) -> str:
        place = f"{self._stats.outcomes.total()}/{self._planned or '?'}"
        return output.printable(f"[{place}] {verdict(result)} ({self._counts(cost)})")

    def show(self, result: Result, cost: float) -> None:
        if self._draw:
            self._draw(self._counts(cost))
        else:
            print(self.line(result, cost), file=sys.stderr, flush=True)

    @contextlib.contextmanager
    def shown(self, cost: float) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        from rich import progress as bars
        from rich.console import Console

        text = bars.TextColumn("{task.description}", markup=False)
        columns = bars.SpinnerColumn(), bars.BarColumn(), bars.MofNCompleteColumn(), text
        with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
            done = self._stats.outcomes.total
            line = bar.add_task(self._counts(cost), total=self._planned, completed=done())
            self._draw = lambda counts: bar.update(line, completed=done(), description=counts)
            yield
