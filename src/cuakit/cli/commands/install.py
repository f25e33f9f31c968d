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
    if args.json:
        output.print_json({"program": app.name, "path": str(folder)})
    else:
        title = app.installer.title
        print(f"{title[0].upper()}{title[1:]} is installed in {folder}")
        print(f"Try it:  cuakit run --config {app.config} --agent reference\n" if app.config else "", end="")
    return OK
