"""Flags of the commands that follow and read runs."""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path

from cuakit.cli.arguments.shared import AMOUNT, COUNT, Commands

_RUN = "its folder, or that folder's name"


def _one_run(parser: ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help=f"{_RUN} (default: the newest)")


def _register_runs(runs: Commands) -> None:
    add = runs.add("list", "runs:list_runs", "list your runs, newest first")
    add("folders", nargs="*", type=Path, metavar="DIR", help="look in these folders instead")

    add = runs.add("info", "runs:info", "show a run's plan, state and figures", _one_run)
    add(
        "--by",
        choices=["split", "app", "task", "checkpoint"],
        action="append",
        help="a table for each; may be repeated (default: split and app)",
    )

    runs.add("watch", "runs:watch", "follow a run until it ends", _one_run)

    add = runs.add("logs", "runs:logs", "print a run's log", _one_run)
    add("-f", "--follow", action="store_true", help="go on until the run ends")
    add("-n", "--lines", type=COUNT, metavar="N", help="only the last N")

    add = runs.add("stop", "runs:stop", "stop a run, which --resume can finish")
    add("run", nargs="?", metavar="RUN", help=f"{_RUN} (default: the only one that is running)")
    add("--timeout", type=AMOUNT, default=60, metavar="S", help="how long to wait for it (default: 60)")


def register(commands: Commands, exports: Commands) -> None:
    _register_runs(commands.group("runs", "list, follow and stop runs"))
