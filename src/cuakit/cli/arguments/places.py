"""Flags that say where episodes run, and of the exports that take tasks elsewhere."""

from __future__ import annotations

from argparse import ArgumentParser

from cuakit.cli.arguments.shared import Commands


def place_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--on", choices=["local"], default="local", help="where to run (default: local)")


def register(exports: Commands) -> None:
    pass
