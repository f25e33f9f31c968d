"""Printing: JSON, tables, and text that came from tasks or models."""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence

from cuakit.core.text import printable as printable


def notify(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(header))]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_unsupported(reasons: Mapping[str, str]) -> None:
    """Print a line for each reason, since thousands of tasks may share one."""
    tasks = defaultdict(list)
    for task_id, reason in reasons.items():
        tasks[reason].append(task_id)
    for reason, ids in tasks.items():
        more = f" and {len(ids) - 3:,} more" if ids[3:] else ""
        print(printable(f"{', '.join(ids[:3])}{more}: unsupported: {reason}"))


def print_answer(as_json: bool, document: object, *lines: str) -> None:
    """Print a command's answer: the document for programs, or the lines that are not empty for people."""
    print(json.dumps(document, indent=2) if as_json else "\n".join(filter(None, lines)), flush=True)
