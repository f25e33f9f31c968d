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
    if args.json:
        output.print_json({"app": args.name, "path": str(out), "files": list(map(str, files))})
    else:
        folder = shlex.quote(str(out))
        print(
            f"Wrote {out}\nInstall it:  pip install -e {folder}\nProve it:    cuakit build {folder} --prove"
        )
        print(f"Run it:      cuakit run --dataset {folder} --agent reference")
    return OK
