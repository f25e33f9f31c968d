"""`cuakit export chat`: runs as chat-format steps, for fine-tuning."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.cli.flags import at_least
from cuakit.cli.training import add_export_flags, export, selected_episodes
from cuakit.publish.training import chat


def add_flags(parser: ArgumentParser) -> None:
    add_export_flags(parser)
    add = parser.add_argument
    add("--pixels", action="store_true", help="leave out the page's text, and give points in place of refs")
    add(
        "--history", type=at_least(0), default=20, metavar="N", help="earlier steps in a prompt (default: 20)"
    )


def main(args: Namespace) -> int:
    selection = selected_episodes(args)
    rows = chat.rows(selection, pixels=args.pixels, history=args.history)
    return export(args, "Computer-use steps in chat format", selection, chat.COLUMNS, rows)
