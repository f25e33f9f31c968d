"""`cuakit report`: write a run's report, or a comparison of several."""

from __future__ import annotations

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.analysis.report.page import write_report
from cuakit.cli import OK, output
from cuakit.cli.flags import RUN_HELP
from cuakit.store.run_registry import find_run


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("runs", nargs="*", metavar="RUN", help=f"{RUN_HELP} (default: the newest); the first is the baseline")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="default: `report` in the run; for several, `comparison` in the last",
    )
    add(
        "--standalone",
        action="store_true",
        help="copy the screenshots in, so that the folder can be shared alone",
    )
    add("--open", action="store_true", help="open it in your browser")


def main(args: Namespace) -> int:
    page = write_report(
        [find_run(name) for name in args.runs or [None]], args.out, standalone=args.standalone
    )
    output.print_answer(args.json, {"report": str(page)}, f"Report: {page}")
    if args.open:
        webbrowser.open(page.as_uri())
    return OK
