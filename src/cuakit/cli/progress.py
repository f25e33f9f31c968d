"""Showing progress: a bar on a terminal, and plain lines elsewhere."""

from __future__ import annotations

import contextlib
import itertools
import sys
from collections.abc import Callable, Iterator

from cuakit.cli import output
from cuakit.runs.events import Progress


@contextlib.contextmanager
def progress_display() -> Iterator[Callable[[Progress], None]]:
    """Yield a function that shows progress. The bar appears when it is first called."""
    if not sys.stderr.isatty():
        yield lambda progress: output.notify(progress.line) if progress.line else None
        return
    from rich import progress as bars
    from rich.console import Console

    text = bars.TextColumn("{task.description}", markup=False)
    columns = bars.SpinnerColumn(), bars.BarColumn(), bars.MofNCompleteColumn(), text
    bar = bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
    line = bar.add_task("")

    def show(progress: Progress) -> None:
        counts = output.printable(progress.counts)
        bar.update(line, total=progress.planned, completed=progress.finished, description=counts)
        bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextlib.contextmanager
def counting(total: int) -> Iterator[Callable[[str, str], None]]:
    """Show progress through `total` items. Yield a function that takes each finished item and the running figures."""
    with progress_display() as show:
        done = itertools.count(1)
        show(Progress(0, total, "starting", None))
        yield lambda item, counts: show(
            Progress(n := next(done), total, counts, f"[{n}/{total}] {item} ({counts})")
        )
