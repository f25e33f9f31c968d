"""`list`, `verify` and `extract`."""

from __future__ import annotations

import os
import shutil
import sys
from argparse import Namespace
from dataclasses import asdict

from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.dataset.endpoints import deployments
from cuakit.errors import InputError
from cuakit.loading import BadFile, open_dataset


def list_tasks(args: Namespace) -> int:
    _, tasks = common.selected(args)
    if args.json:
        common.print_json([task.to_dict() for task in tasks])
        return OK
    rows = [[task.id, task.split, task.row.get("difficulty") or "", task.instruction] for task in tasks]
    if sys.stdout.isatty():
        used = sum(max(len(str(row[column])) for row in rows) + 2 for column in range(3))
        room = max(20, shutil.get_terminal_size().columns - used - 5)
        rows = [[*row[:3], row[3] if len(row[3]) <= room else f"{row[3][: room - 1]}…"] for row in rows]
    common.print_table(("id", "split", "level", "instruction"), rows)
    return OK


def verify(args: Namespace) -> int:
    from cuakit.authoring.verify import Verdict
    from cuakit.authoring.verify import verify as verify_dataset

    try:
        dataset = open_dataset(args.dataset, args.config)
    except BadFile as error:
        verdict = Verdict(0, True, [str(error)], {})
    else:
        verdict = verify_dataset(
            dataset, dataset.select(args.split, args.task_filter), deployments(os.environ)
        )
    if args.json:
        common.print_json({"ok": not verdict.faults} | asdict(verdict))
        return CHECK_FAILED if verdict.faults else OK
    for task_id, reason in verdict.unsupported.items():
        print(common.printable(f"{task_id}: unsupported: {reason}"))
    for fault in verdict.faults:
        print(common.printable(fault), file=sys.stderr)
    hashes = "hashes, " if verdict.hashes_checked else ""
    outcome = f"{len(verdict.faults)} faults" if verdict.faults else "no faults"
    print(f"{verdict.tasks} tasks: {outcome} in {hashes}schemas, script syntax and placeholders.")
    if not verdict.hashes_checked:
        print("No hashes were checked: the dataset has no provenance.json written by `cuakit build`.")
    return CHECK_FAILED if verdict.faults else OK


def extract(args: Namespace) -> int:
    from cuakit.episode.support import standalone_origins

    dataset, tasks = common.selected(args)
    bundles = [dataset.bundle(task) for task in tasks]
    if args.materialize:
        own = deployments(os.environ)
        bundles = [bundle.materialized(standalone_origins(bundle, own)) for bundle in bundles]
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
