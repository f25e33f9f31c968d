"""Flags of the commands that build datasets and prepare the machine."""

from __future__ import annotations

from pathlib import Path

from cuakit.apps.catalog import PROGRAMS
from cuakit.cli.arguments.shared import (
    COUNT,
    Commands,
    jobs_flag,
)


def register(commands: Commands) -> None:
    add = commands.add("build", "authoring:build", "build a dataset from task sources", jobs_flag)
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

    add = commands.add("new-task", "authoring:new_task", "scaffold a task that builds and proves as it is")
    add("name", metavar="NAME", help="such as star-the-receipt")
    add("--app", default="mail", help="default: mail")
    add("--out", type=Path, default=Path(), metavar="DIR", help="your dataset's folder (default: .)")

    add = commands.add("install", "install:install", "set up real software that a config's tasks run on")
    add("program", choices=PROGRAMS, help="erp: Tryton, in $CUAKIT_ERP_HOME; needs npm")

    add = commands.add("doctor", "doctor:doctor", "say what this machine lacks, and how to get it")
    add("--install", action="store_true", help="get a Chromium if there is none")
