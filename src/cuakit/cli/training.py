"""What `export chat` and `export grounding` share."""

from __future__ import annotations

import secrets
import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from cuakit._version import __version__
from cuakit.cli import OK, output
from cuakit.cli.flags import RUN_HELP, at_least
from cuakit.core.errors import InputError
from cuakit.publish.training.episodes import Selection
from cuakit.publish.training.parquet import Column, Row, write_dataset
from cuakit.store.run_registry import find_run


def add_export_flags(parser: ArgumentParser) -> None:
    add, share = parser.add_argument, at_least(0, float)
    add("runs", nargs="+", metavar="RUN", help=RUN_HELP)
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder for the dataset")
    add("--min-reward", type=share, default=1, metavar="R", help="default: 1, which is passed episodes only")
    add("--max-reward", type=share, default=1, metavar="R", help="default: 1")
    add("--skip-flagged", action="store_true", help="leave out episodes that `cuakit audit` flags")


def selected_episodes(args: Namespace) -> Selection:
    if not args.min_reward <= args.max_reward <= 1:
        raise InputError(
            "rewards run from 0 to 1, and --min-reward (default: 1) may not be above --max-reward"
        )
    return Selection(
        [find_run(name) for name in args.runs], args.min_reward, args.max_reward, args.skip_flagged
    )


def export(
    args: Namespace, title: str, selection: Selection, columns: dict[str, Column], rows: Iterator[Row]
) -> int:
    out = args.out.expanduser().resolve()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out}: is not an empty folder; give --out a new one")
    about = (
        f"# {title}\n\nExported by cua-bench-kit {__version__} from episodes with a reward from "
        f"{args.min_reward:g} to {args.max_reward:g}. Each row names its task and the agent that played it."
    )
    draft = out.with_name(f".{out.name}.{secrets.token_hex(4)}.new")
    draft.mkdir(parents=True)
    try:
        count = write_dataset(draft, columns, rows, about)
        left_out = ", ".join(f"{reason}: {number}" for reason, number in selection.left_out.items())
        if not count:
            raise InputError(
                f"there is nothing to export ({left_out or 'no step qualifies'}); see --min-reward"
            )
        out.mkdir(exist_ok=True)
        for path in list(draft.iterdir()):
            shutil.move(path, out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    if args.json:
        output.print_json(
            {"out": str(out), "rows": count, "episodes": selection.taken, "left_out": selection.left_out}
        )
    else:
        print(
            f"Wrote {count} rows from {selection.taken} episodes. Open them with load_dataset({str(out)!r})."
        )
        print(f"Left out: {left_out}.\n" if left_out else "", end="")
    return OK
