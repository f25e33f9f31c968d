"""`cuakit new-task`: scaffold a task that builds and proves as it is."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import OK, output
from cuakit.compile.sources import Source
from cuakit.publish.new_task import scaffold


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="such as star-the-receipt")
    add("--app", default="mail", help="default: mail")
    add("--out", type=Path, default=Path(), metavar="DIR", help="your dataset's folder (default: .)")


def main(args: Namespace) -> int:
    path = scaffold(args.out, args.app, args.name)
    advice = f"Prove it:  cuakit validate --dataset {args.out / 'tasks'}\nBuild it:  cuakit build {args.out} --prove"
    output.print_answer(args.json, {"id": Source(path).id, "path": str(path)}, f"Wrote {path}", advice)
    return OK
