"""Flags that say where episodes run, and of the exports that take tasks elsewhere."""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path

from cuakit.cli.arguments.shared import AMOUNT, COUNT, Commands, dataset_flags

ELSEWHERE = ("docker", "podman", "daytona")


def place_flags(parser: ArgumentParser) -> None:
    runs = parser.get_default("handler") == "run:run"
    parser.add_argument(
        "--on",
        choices=["local", *ELSEWHERE, *(["ray"] if runs else [])],
        default="local",
        help="where to run; docker is Docker or Podman, whichever works (default: local)",
    )
    if runs:
        parser.add_argument(
            "--copy",
            type=Path,
            metavar="PATH",
            action="append",
            default=[],
            help="a file or folder that your agent reads, to take into the container; may be repeated",
        )


def any_place_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--on", choices=["local", *ELSEWHERE], help="only the service there (default: any)")


def register(exports: Commands) -> None:
    add = exports.add("harbor", "publish:harbor", "write tasks as Harbor task packages", dataset_flags)
    add("--out", type=Path, required=True, metavar="DIR", help="gets a folder for each task")
    add("--org", default="cuakit", help="the first half of each task's name (default: cuakit)")
    add("--max-steps", type=COUNT, default=100, metavar="N", help="default: 100")
    add("--max-seconds", type=AMOUNT, default=1800, metavar="S", help="for the agent (default: 1800)")

    add = exports.add("hub", "publish:hub", "write a snapshot of the dataset and the kit, ready to upload")
    add("--out", type=Path, required=True, metavar="DIR")
    add("--dataset", type=Path, metavar="DIR", help="a folder that `cuakit build` wrote (default: built in)")
