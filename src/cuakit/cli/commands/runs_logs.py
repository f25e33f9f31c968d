"""`cuakit runs logs`: print a run's log."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import deque

from cuakit.cli import OK, flags, output
from cuakit.cli.flags import COUNT
from cuakit.cli.run_status import while_live
from cuakit.core.errors import InputError
from cuakit.store import run_registry


def add_flags(parser: ArgumentParser) -> None:
    flags.add_run(parser)
    add = parser.add_argument
    add("-f", "--follow", action="store_true", help="go on until the run ends")
    add("-n", "--lines", type=COUNT, metavar="N", help="only the last N")


def main(args: Namespace) -> int:
    folder = run_registry.find_run(args.run)
    if args.json and args.follow:
        raise InputError("--follow prints lines as they come, and --json one document: use one of them")
    if not folder.log_file.exists():
        raise InputError(f"{folder.path}: has no run.log; only `cuakit run` keeps one")
    with folder.log_file.open(encoding="utf-8", errors="replace", newline="\n") as file:
        lines = deque(file, args.lines) if args.lines else file
        if args.json:
            output.print_json([line.rstrip("\n") for line in lines])
            return OK
        for _ in while_live(folder) if args.follow else [None]:
            for line in lines:
                end = "\n" if line.endswith("\n") else ""
                print(output.printable(line.rstrip("\n")), end=end, flush=True)
            lines = file
    return OK
