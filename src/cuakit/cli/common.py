"""What commands share: reading the common flags, and printing."""

from __future__ import annotations

import contextlib
import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from cuakit.dataset.datasets import Dataset, Task
from cuakit.loading import open_dataset

_OPTIONS = (
    "observe",
    "max_steps",
    "coordinate_space",
    "viewport",
    "scale",
    "now",
    "script_timeout",
    "page_timeout",
)


def selected(args: Namespace) -> tuple[Dataset, list[Task]]:
    dataset = open_dataset(args.dataset, args.config)
    return dataset, dataset.select(args.split, args.task_filter)


def episode_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in _OPTIONS if hasattr(args, name)}


def new_folder(label: str) -> Path:
    stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{label}"
    names = (Path("runs", stem + (f"-{number}" if number > 1 else "")) for number in range(1, 1000))
    return next(path for path in names if not path.exists())


def printable(text: object) -> str:
    """Tasks' and models' text must not be able to steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(header))]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


@contextlib.contextmanager
def progress(total: int, done: int = 0) -> Iterator[Callable[[str, str], None]]:
    """Call what this gives with the item that finished and the tally. Off a terminal, each is a plain line."""
    if not sys.stderr.isatty():
        counter = iter(range(done + 1, total + 1))
        yield lambda item, tally: print(
            f"[{next(counter)}/{total}] {printable(item)} ({tally})", file=sys.stderr, flush=True
        )
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.BarColumn(), bars.MofNCompleteColumn(), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=Console(stderr=True), redirect_stdout=False
    ) as bar:
        line = bar.add_task("starting", total=total, completed=done)
        yield lambda item, tally: bar.update(line, advance=1, description=tally)
