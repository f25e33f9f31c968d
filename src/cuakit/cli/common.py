"""What commands share: reading the common flags, and printing."""

from __future__ import annotations

import contextlib
import io
import json
import os
import secrets
import sys
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.endpoints import deployments
from cuakit.dataset.text import decode, read_file
from cuakit.errors import InputError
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
    "judge_model",
    "judge_base_url",
)


def load_env_file(args: Namespace) -> None:
    """The file's variables win over those already set, as it was named for this command."""
    if path := getattr(args, "env_file", None):
        from dotenv.main import resolve_variables
        from dotenv.parser import parse_stream

        lines = list(parse_stream(io.StringIO(decode(read_file(path), str(path)), newline=None)))
        if bad := next((line for line in lines if line.error or (line.key and line.value is None)), None):
            blank = bad.original.string[: -len(bad.original.string.lstrip())].count("\n")
            raise InputError(f"{path}, line {bad.original.line + blank}: write each variable as NAME=value")
        values = resolve_variables(((line.key, line.value) for line in lines if line.key), override=True)
        os.environ.update({name: value or "" for name, value in values.items()})


def selected(args: Namespace) -> tuple[Dataset, list[Task]]:
    load_env_file(args)
    dataset = open_dataset(args.dataset, args.config)
    tasks = dataset.select(args.split, args.task_filter)
    if args.skip_broken:
        from cuakit.authoring.receipts import broken_tasks

        broken = broken_tasks(args.skip_broken, dataset, tasks, deployments(os.environ))
        print(
            f"Skipping {len(broken)} of {len(tasks)} tasks that {args.skip_broken} marks as broken.",
            file=sys.stderr,
        )
        if not (tasks := [task for task in tasks if task.id not in broken]):
            raise InputError("every task is marked as broken: choose others, or leave out --skip-broken")
    return dataset, tasks


def episode_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in _OPTIONS if hasattr(args, name)}


def new_folder(label: str) -> Path:
    """The random part keeps apart the runs that start in one second."""
    return Path("runs", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}-{label}")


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


def print_unsupported(reasons: Mapping[str, str]) -> None:
    """A line for each reason, as thousands of tasks may share one."""
    tasks = defaultdict(list)
    for task_id, reason in reasons.items():
        tasks[reason].append(task_id)
    for reason, ids in tasks.items():
        more = f" and {len(ids) - 3:,} more" if ids[3:] else ""
        print(printable(f"{', '.join(ids[:3])}{more}: unsupported: {reason}"))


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
