"""`cuakit build`: build a dataset from task sources."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from cuakit.cli import CHECK_FAILED, OK, flags, output
from cuakit.cli.commands.validate import print_problems, prove
from cuakit.cli.flags import COUNT
from cuakit.compile.bundles import Built
from cuakit.compile.sources import Source, all_sources, as_dataset, find_sources
from cuakit.core.errors import InputError
from cuakit.core.home import home
from cuakit.dataset.datasets import builtin_root
from cuakit.episode.settings import Settings
from cuakit.publish.build import current_receipts, publish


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


def _matching(sources: Sequence[Source], patterns: Sequence[str]) -> list[Source]:
    found: list[Source] = []
    for pattern in patterns:
        matched = [source for source in sources if fnmatchcase(source.id, pattern) or source.app == pattern]
        if not matched:
            raise InputError(f"no task or app matches {pattern!r}: `cuakit list` shows them")
        found += matched
    return found


def _selects(args: Namespace) -> bool:
    return bool(args.variants or args.task_filter or args.hold_out or args.split or args.config)


def _built(args: Namespace, root: Path) -> list[Built]:
    everything = all_sources(root / "tasks")
    # A selection is of one config, as in the other commands; a filter may name any config's tasks.
    whole = not args.config and (args.task_filter or not _selects(args))
    offered = everything if whole else find_sources(root / "tasks", args.config)
    wanted = _matching(offered, args.task_filter) or offered
    held_out = _matching(everything, args.hold_out)
    sources = [source for source in everything if source in wanted and source not in held_out]
    built = [
        source.build(seed)
        for source in sources
        for seed in (range(1, args.variants + 1) if args.variants else [0])
    ]
    built = [task for task in built if args.split in (None, task.task.split)]
    if not built:
        raise InputError(
            f"{root / 'tasks'}: no task sources are there or selected; `cuakit new-task` writes one"
        )
    return built


def main(args: Namespace) -> int:
    root = args.source or (Path() if Path("tasks").is_dir() or not args.out else builtin_root())
    out = args.out or root
    if _selects(args) and out.resolve() == root.resolve():
        raise InputError(
            "variants or a selection would replace the dataset's own rows: give another folder as --out"
        )
    built = _built(args, root)
    receipts = current_receipts(root, built) | current_receipts(out, built)
    unproven = [task for task in built if not receipts.get(task.bundle.id, {}).get("proven")]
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
