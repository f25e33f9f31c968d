"""`cuakit runs info`: show a run's plan, state and figures."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.analysis.tables import GROUPINGS
from cuakit.cli import OK, flags, output
from cuakit.cli.figures import print_summary
from cuakit.cli.run_status import print_how_it_ended, read_status
from cuakit.runs.progress import duration
from cuakit.store import run_registry


def add_flags(parser: ArgumentParser) -> None:
    flags.add_run(parser)
    parser.add_argument(
        "--by",
        choices=[*GROUPINGS, "task", "checkpoint"],
        action="append",
        help="a table for each; may be repeated (default: split, app, exposure and phenomenon)",
    )


def main(args: Namespace) -> int:
    folder = run_registry.find_run(args.run)
    run, stats = read_status(folder)
    if args.json:
        output.print_json(run | {"plan": folder.plan(), "summary": stats.summary(run["planned"])})
        return OK
    rows = {name: run[name] for name in ("status", "agent", "dataset", "began", "pid") if run[name]}
    rows["episodes"] = f"{run['episodes']} of {run['planned']}" if run["planned"] else run["episodes"]
    rows |= {"spent": f"${run['cost_usd']:.2f}"} if run["cost_usd"] else {}
    rows |= {"time left": duration(run["seconds_left"])} if run["seconds_left"] else {}
    output.print_table(("run", run["run"]), list(rows.items()))
    print()
    print_summary(folder, stats, run["planned"], args.by or GROUPINGS)
    if run["status"] == "stopped":
        print_how_it_ended(folder)
    return OK
