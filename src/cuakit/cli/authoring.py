"""`build` and `new-task`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from cuakit.authoring.bundles import Built
from cuakit.authoring.publish import current_receipts, publish
from cuakit.authoring.scaffold import scaffold
from cuakit.authoring.sources import Source, all_sources, as_dataset, find_sources, variants
from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.cli.validate import print_problems, prove
from cuakit.dataset.datasets import builtin_root
from cuakit.episode.settings import Settings
from cuakit.errors import InputError
from cuakit.home import home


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
        task
        for source in sources
        for task in (variants(source, args.variants) if args.variants else [source.build()])
    ]
    built = [task for task in built if args.split in (None, task.task.split)]
    if not built:
        raise InputError(
            f"{root / 'tasks'}: no task sources are there or selected; `cuakit new-task` writes one"
        )
    return built


def build(args: Namespace) -> int:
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
        common.print_json(
            {"tasks": len(built), "proven": proven, "stale" if args.check else "written": changed}
        )
    else:
        print_problems(list(receipts.values()))
        verb = "stale" if args.check else "written"
        print(f"{out}: {len(built)} tasks, {proven} proven; {verb}: {', '.join(changed) or 'nothing'}")
    if args.check and changed:
        print("Run `cuakit build --prove`, and commit what it writes.", file=sys.stderr)
    return CHECK_FAILED if (args.check and changed) or (args.prove and proven < len(built)) else OK


def new_task(args: Namespace) -> int:
    path = scaffold(args.out, args.app, args.name)
    if args.json:
        common.print_json({"id": Source(path).id, "path": str(path)})
    else:
        print(f"Wrote {path}\nProve it:  cuakit validate --dataset {args.out / 'tasks'}")
        print(f"Build it:  cuakit build {args.out} --prove")
    return OK
