"""`cuakit runs list`: list your runs, newest first."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from cuakit.analysis.tables import percent
from cuakit.cli import OK, output
from cuakit.cli.run_status import read_status
from cuakit.core.errors import InputError
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR", help="look in these folders instead")


def _status(folder: RunFolder) -> dict[str, Any]:
    """Return a run's status. A damaged run is listed as such, so that it does not hide the others."""
    try:
        return read_status(folder)[0]
    except InputError as error:
        return {"run": str(folder.path), "status": "unreadable", "error": str(error)}


def _cells(run: dict[str, Any]) -> list[object]:
    if "error" in run:
        return [run["run"], run["status"], *"------"]
    episodes = f"{run['episodes']}/{run['planned']}" if run["planned"] else run["episodes"]
    scores = percent(run["pass_rate"]), run["no_reward"], f"${run['cost_usd']:.2f}"
    return [run["run"], run["status"], run["agent"], episodes, *scores, run["began"][:16].replace("T", " ")]


def main(args: Namespace) -> int:
    if missing := [path for path in args.folders if not path.is_dir()]:
        raise InputError(f"{missing[0]}: is not a folder")
    runs = [_status(folder) for folder in run_registry.known_runs(*args.folders)]
    if args.json:
        output.print_json(runs)
    elif runs:
        header = ("run", "status", "agent", "episodes", "pass rate", "no reward", "cost", "began (UTC)")
        output.print_table(header, [_cells(run) for run in runs])
    else:
        print("No runs were found. `cuakit run` starts one.")
    return OK
