"""`cuakit extract`: write out the bundles."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.apps.support import standalone_origins
from cuakit.cli import OK, flags, output
from cuakit.core.errors import InputError
from cuakit.dataset.endpoints import TEMPLATE_VARIABLE, deployments


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR")
    add("--materialize", action="store_true", help="write runtime copies, with app addresses filled in")


def main(args: Namespace) -> int:

    dataset, tasks = flags.selected(args)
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
    written = {"out": str(args.out), "tasks": [bundle.id for bundle in bundles]}
    output.print_answer(args.json, written, f"Wrote {len(bundles)} bundles to {args.out}")
    return OK
