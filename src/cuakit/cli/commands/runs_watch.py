"""`cuakit runs watch`: follow a run until it ends."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace

from cuakit.cli import flags
from cuakit.cli.figures import conclude
from cuakit.cli.progress import progress_display
from cuakit.cli.run_status import print_how_it_ended, while_live
from cuakit.runs.progress import ProgressTracker
from cuakit.store import run_registry
from cuakit.store.stats import RunStats


def add_flags(parser: ArgumentParser) -> None:
    flags.add_run(parser)


def main(args: Namespace) -> int:
    folder, stats, read = run_registry.find_run(args.run), RunStats(), 0
    planned, process = folder.planned(), run_registry.last_process(folder)
    for span, result in folder.placed_results():
        stats.add(result)
        read = span.stop
    had, began = (process["had"], process["began"]) if process else (stats.outcomes.total(), time.time())
    tracker = ProgressTracker(stats, planned, had, began)
    with progress_display() as show:
        show(tracker.progress(folder.spent()))
        for _ in while_live(folder):
            if planned is None:  # an outside harness may grade an episode again, which moves later lines
                continue
            for span, result in folder.placed_results(read):
                stats.add(result)
                read = span.stop
                show(tracker.progress(folder.spent(), result))
    status = conclude(folder, RunStats(folder.results()), planned, as_json=args.json)
    if stats.outcomes.total() < (planned or 0) and not args.json:
        print_how_it_ended(folder)
    return status
