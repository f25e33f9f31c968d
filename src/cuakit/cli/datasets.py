"""`list`, `verify` and `extract`."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.endpoints import TEMPLATE_VARIABLE, deployments
from cuakit.dataset.foreign_hashes import Coverage
from cuakit.errors import InputError
from cuakit.loading import BadFile


def _unsupported(dataset: Dataset, tasks: Sequence[Task], judged: bool) -> dict[str, str]:
    """As far as the bundles tell. A bundle that is faulty is left for `verify` to name."""
    if dataset.trusted and not dataset.config:
        return {}
    from cuakit.episode.support import unsupported

    own, reasons = deployments(os.environ), {}
    for task in tasks:
        bundle = dataset.readable_bundle(task)
        with contextlib.suppress(InputError):
            if bundle and (fault := unsupported(bundle, own, judged=judged)):
                reasons[task.id] = fault.message
    return reasons


def list_tasks(args: Namespace) -> int:
    dataset, tasks = common.selected(args)
    reasons = _unsupported(dataset, tasks, bool(args.judge_model))
    if args.json:
        common.print_json(
            [
                task.to_dict() | ({"unsupported": reasons[task.id]} if task.id in reasons else {})
                for task in tasks
            ]
        )
        return OK
    rows = [
        [
            task.id,
            task.split,
            task.row.get("difficulty") or "",
            "[unsupported] " * (task.id in reasons) + task.instruction,
        ]
        for task in tasks
    ]
    if sys.stdout.isatty():
        used = sum(max(len(str(row[column])) for row in rows) + 2 for column in range(3))
        room = max(20, shutil.get_terminal_size().columns - used - 5)
        rows = [[*row[:3], row[3] if len(row[3]) <= room else f"{row[3][: room - 1]}…"] for row in rows]
    common.print_table(("id", "split", "level", "instruction"), rows)
    if reasons:
        print(f"\n{len(tasks) - len(reasons):,} of {len(tasks):,} tasks can run here.")
        common.print_unsupported(reasons)
    return OK


def _print_coverage(coverage: Coverage) -> None:
    print("Its hashes are in a layout of their own, and were matched to files (--json names every one):")
    for label, names in (("verified", coverage.verified), ("not verified", coverage.unverified)):
        files = [name for name in names if ":" not in name]
        print(
            common.printable(
                f"  {label}: {', '.join([*files, f'{len(names) - len(files):,} archive members'])}"
            )
        )
    print(f"  hashes that match no file here: {coverage.unmatched_hashes:,}")


def verify(args: Namespace) -> int:
    from cuakit.authoring.verify import Verdict
    from cuakit.authoring.verify import verify as verify_dataset

    try:
        dataset, tasks = common.selected(args)
    except BadFile as error:
        verdict = Verdict(0, True, [str(error)], {})
    else:
        verdict = verify_dataset(dataset, tasks, deployments(os.environ))
    if args.json:
        common.print_json({"ok": not verdict.faults} | asdict(verdict))
        return CHECK_FAILED if verdict.faults else OK
    common.print_unsupported(verdict.unsupported)
    for fault in verdict.faults:
        print(common.printable(fault), file=sys.stderr)
    hashes = "hashes, " if verdict.hashes_checked else ""
    outcome = f"{len(verdict.faults)} faults" if verdict.faults else "no faults"
    print(f"{verdict.tasks} tasks: {outcome} in {hashes}schemas, script syntax and placeholders.")
    for note in verdict.notes:
        print(common.printable(note))
    if verdict.coverage:
        _print_coverage(verdict.coverage)
    elif not verdict.hashes_checked:
        print("No hashes were checked: the dataset has no provenance.json.")
    return CHECK_FAILED if verdict.faults else OK


def extract(args: Namespace) -> int:
    from cuakit.episode.support import standalone_origins

    dataset, tasks = common.selected(args)
    bundles = [dataset.bundle(task) for task in tasks]
    if args.materialize:
        own, template = deployments(os.environ), os.environ.get(TEMPLATE_VARIABLE)
        bundles = [bundle.materialized(standalone_origins(bundle, own), template) for bundle in bundles]
    files = {args.out / bundle.id / name: data for bundle in bundles for name, data in bundle.files.items()}
    for path, data in files.items():
        if path.exists() and path.read_bytes() != data:
            raise InputError(f"{path}: already exists with other content; use an empty folder as --out")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    if args.json:
        common.print_json({"out": str(args.out), "tasks": [bundle.id for bundle in bundles]})
    else:
        print(f"Wrote {len(bundles)} bundles to {args.out}")
    return OK
