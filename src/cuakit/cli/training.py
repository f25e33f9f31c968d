"""What `export chat` and `export grounding` share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from cuakit.cli import OK, output
from cuakit.cli.flags import RUN_HELP, at_least
from cuakit.core.errors import InputError
from cuakit.publish.training.episodes import EpisodeFilter
from cuakit.publish.training.export import export_rows
from cuakit.publish.training.parquet import Column, Row
from cuakit.store.run_registry import find_run


def add_export_flags(parser: ArgumentParser) -> None:
    add, share = parser.add_argument, at_least(0, float)
    add("runs", nargs="+", metavar="RUN", help=RUN_HELP)
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder for the dataset")
    add("--min-reward", type=share, default=1, metavar="R", help="default: 1, which is passed episodes only")
    add("--max-reward", type=share, default=1, metavar="R", help="default: 1")
    add("--skip-flagged", action="store_true", help="leave out episodes that `cuakit audit` flags")


def selected_episodes(args: Namespace) -> EpisodeFilter:
    if not args.min_reward <= args.max_reward <= 1:
        raise InputError(
            "rewards run from 0 to 1, and --min-reward (default: 1) may not be above --max-reward"
        )
    return EpisodeFilter(
        [find_run(name) for name in args.runs], args.min_reward, args.max_reward, args.skip_flagged
    )


def export(
    args: Namespace, title: str, selection: EpisodeFilter, columns: dict[str, Column], rows: Iterator[Row]
) -> int:
    out = args.out.expanduser().resolve()
    count = export_rows(out, title, selection, columns, rows)
    written = {"out": str(out), "rows": count, "episodes": selection.taken, "left_out": selection.left_out}
    written |= {"test_episodes": selection.test_episodes, "warnings": selection.warnings}
    for warning in selection.warnings:
        output.notify(f"Warning: {warning}")
    done = f"Wrote {count} rows from {selection.taken} episodes. Open them with load_dataset({str(out)!r})."
    output.print_answer(args.json, written, done, selection.reasons and f"Left out: {selection.reasons}.")
    return OK
