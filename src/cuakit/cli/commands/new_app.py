"""`cuakit new-app`: write a package with a small app and one task."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.apps.scaffold import write_package
from cuakit.cli import OK, output


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as help_desk; it also names the Python package")
    parser.add_argument("--out", type=Path, metavar="DIR", help="a new or empty folder (default: ./NAME)")


def main(args: Namespace) -> int:
    out = (args.out or Path(args.name)).expanduser().absolute()
    files = write_package(args.name, out)
    folder = shlex.quote(str(out))
    advice = f"Install it:  pip install -e {folder}\nProve it:    cuakit build {folder} --prove"
    advice += f"\nRun it:      cuakit run --dataset {folder} --agent reference"
    written = {"app": args.name, "path": str(out), "files": list(map(str, files))}
    output.print_answer(args.json, written, f"Wrote {out}", advice)
    return OK
