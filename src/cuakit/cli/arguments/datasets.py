"""Flags of the commands that read and check a dataset."""

from __future__ import annotations

from pathlib import Path

from cuakit.cli.arguments.places import place_flags
from cuakit.cli.arguments.shared import (
    Commands,
    at_least,
    dataset_flags,
    episode_flags,
    jobs_flag,
)


def register(commands: Commands) -> None:
    add = commands.add("list", "datasets:list_tasks", "list the tasks", dataset_flags)
    add("--judge-model", metavar="MODEL", help="count the tasks that need a judge as supported")
    commands.add(
        "verify",
        "datasets:verify",
        "check hashes, schemas, script syntax and placeholders",
        dataset_flags,
        place_flags,
    )

    add = commands.add("extract", "datasets:extract", "write out the bundles", dataset_flags)
    add("--out", type=Path, required=True, metavar="DIR")
    add("--materialize", action="store_true", help="write runtime copies, with app addresses filled in")

    add = commands.add(
        "validate",
        "validate:validate",
        "prove tasks without a model",
        dataset_flags,
        episode_flags,
        jobs_flag,
        place_flags,
    )
    add("--out", type=Path, metavar="DIR", help="where to write receipts (default: a new folder under runs/)")
    add(
        "--quick", action="store_true", help="prove only that the page renders, idle is 0 and the reference 1"
    )
    add(
        "--seed",
        type=at_least(0),
        action="append",
        metavar="N",
        help="prove this variant instead; may be repeated",
    )
