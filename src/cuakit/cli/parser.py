"""The command tree."""

from __future__ import annotations

from argparse import ArgumentParser

from cuakit._version import __version__
from cuakit.cli.arguments import authoring, datasets, places, runs, service
from cuakit.cli.arguments.shared import Commands

_STATUS = (
    "Exit status: 0 done; 1 a check did not hold; 2 bad input; 3 done, but some episodes have no reward."
)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cuakit", description="Proven browser tasks for computer-use agents.", epilog=_STATUS
    )
    parser.add_argument("--version", action="version", version=f"cuakit {__version__}")
    commands = Commands(parser)
    datasets.register(commands)
    exports = commands.group("export", "write runs as training data, or tasks for Harbor or the Hub")
    runs.register(commands, exports)
    places.register(exports)
    service.register(commands)
    authoring.register(commands)
    return parser
