"""`cuakit export grounding`: runs as instructions with a screenshot and a point."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.cli.training import add_export_flags, export, selected_episodes
from cuakit.publish.training import grounding


def add_flags(parser: ArgumentParser) -> None:
    add_export_flags(parser)


def main(args: Namespace) -> int:
    selection = selected_episodes(args)
    return export(args, "Grounding pairs", selection, grounding.COLUMNS, grounding.rows(selection))
