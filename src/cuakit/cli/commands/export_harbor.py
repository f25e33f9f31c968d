"""`cuakit export harbor`: write tasks as Harbor task packages."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import OK, flags, output
from cuakit.cli.flags import AMOUNT, COUNT, NotGiven
from cuakit.integrations.harbor.packages import PackageOptions, export


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="gets a folder for each task")
    add("--org", default="cuakit", help="the first half of each task's name (default: cuakit)")
    add(
        "--max-steps",
        type=COUNT,
        default=NotGiven(100),
        metavar="N",
        help="default: 100, or the task's own budget",
    )
    add("--max-seconds", type=AMOUNT, default=1800, metavar="S", help="for the agent (default: 1800)")


def main(args: Namespace) -> int:
    options = PackageOptions(args.org, args.max_steps, args.max_seconds, isinstance(args.max_steps, NotGiven))
    packages, reasons = export(*flags.selected(args), args.out.expanduser(), options)
    if not args.json:
        output.print_unsupported(reasons)
    written = {"out": str(args.out), "tasks": [path.name for path in packages], "unsupported": reasons}
    advice = f"Try them:  harbor run --path {shlex.quote(str(args.out))} --agent oracle"
    output.print_answer(args.json, written, f"Wrote {len(packages)} Harbor tasks to {args.out}", advice)
    return OK
