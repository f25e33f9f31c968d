"""`cuakit build`: build a dataset from task sources."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import CHECK_FAILED, OK, flags, output
from cuakit.cli.commands.validate import print_problems, prove
from cuakit.cli.flags import COUNT
from cuakit.compile.sources import as_dataset, build_selection
from cuakit.core.errors import InputError
from cuakit.core.home import home
from cuakit.dataset.datasets import builtin_root
from cuakit.episode.settings import Settings
from cuakit.publish.build import current_receipts, publish

_SELECTING = ("config", "split", "task_filter", "hold_out", "variants")


def add_flags(parser: ArgumentParser) -> None:
    flags.add_jobs(parser)
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="the folder that holds tasks/ (default: this one, else the built-in)",
    )
    add("--out", type=Path, metavar="DIR", help="default: the same folder")
    add("--prove", action="store_true", help="first prove the tasks whose receipts are missing or stale")
    add("--check", action="store_true", help="write nothing, and fail if anything is stale")
    add("--variants", type=COUNT, metavar="N", help="write N variants of each task instead; needs --out")
    add("--config", metavar="NAME", help="only this config, such as erp; needs --out")
    add("--split", help="only this split")
    add("--task-filter", metavar="GLOB", action="append", default=[], help="only templates that match")
    add(
        "--hold-out",
        metavar="GLOB",
        action="append",
        default=[],
        help="leave out templates or apps that match",
    )


def main(args: Namespace) -> int:
    root = args.source or (Path() if Path("tasks").is_dir() or not args.out else builtin_root())
    out = args.out or root
    selection = {name: getattr(args, name) for name in _SELECTING}
    if any(selection.values()) and out.resolve() == root.resolve():
        raise InputError(
            "variants or a selection would replace the dataset's own rows: give another folder as --out"
        )
    built = build_selection(root / "tasks", **selection)
    receipts = current_receipts(root, built) | current_receipts(out, built)
    unproven = [
        task for task in built if not (task.bundle.id in receipts and receipts[task.bundle.id]["proven"])
    ]
    if args.prove and unproven:
        dataset = as_dataset(str(root), unproven)
        fresh = prove(dataset, dataset.tasks, Settings(), home() / "evidence", args.jobs, quick=False)
        receipts |= {receipt["task_id"]: receipt for receipt in fresh}
    publication = publish(out, built, receipts)
    changed = publication.stale() if args.check else publication.write()
    proven = sum(receipt["proven"] is True for receipt in receipts.values())
    if args.json:
        output.print_json(
            {"tasks": len(built), "proven": proven, "stale" if args.check else "written": changed}
        )
    else:
        print_problems(list(receipts.values()))
        verb = "stale" if args.check else "written"
        print(f"{out}: {len(built)} tasks, {proven} proven; {verb}: {', '.join(changed) or 'nothing'}")
    if args.check and changed:
        print("Run `cuakit build --prove`, and commit what it writes.", file=sys.stderr)
    return CHECK_FAILED if (args.check and changed) or (args.prove and proven < len(built)) else OK
