"""`report`."""

from __future__ import annotations

import webbrowser
from argparse import Namespace

from cuakit.cli import OK, common
from cuakit.report.page import write_report
from cuakit.runs.presence import find_run


def report(args: Namespace) -> int:
    page = write_report(
        [find_run(name) for name in args.runs or [None]], args.out, standalone=args.standalone
    )
    if args.json:
        common.print_json({"report": str(page)})
    else:
        print(f"Report: {page}")
    if args.open:
        webbrowser.open(page.as_uri())
    return OK
