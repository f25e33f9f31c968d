"""`cuakit install`: set up real software that a config's tasks run on."""

from __future__ import annotations

import pkgutil
import sys
from argparse import ArgumentParser, Namespace

from cuakit.apps import registry
from cuakit.cli import OK, output


def add_flags(parser: ArgumentParser) -> None:
    titles = {app.name: app.installer.title for app in registry.all_apps() if app.installer}
    listing = "; ".join(f"{name}: {title}".replace("%", "%%") for name, title in titles.items())
    parser.add_argument("program", choices=list(titles), help=listing)


def main(args: Namespace) -> int:
    app = registry.get(args.program)
    assert app.installer
    folder = pkgutil.resolve_name(app.installer.install)(lambda doing: print(f"{doing}...", file=sys.stderr))
    done = f"{app.installer.title[0].upper()}{app.installer.title[1:]} is installed in {folder}"
    advice = f"Try it:  cuakit run --config {app.config} --agent reference" if app.config else ""
    output.print_answer(args.json, {"program": app.name, "path": str(folder)}, done, advice)
    return OK
