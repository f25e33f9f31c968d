"""`cuakit runs watch`: follow a run until it ends."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace

from cuakit.cli import flags
from cuakit.cli.figures import conclude
from cuakit.cli.progress import Progress
from cuakit.cli.run_status import print_how_it_ended, while_live
from cuakit.store import run_registry
from cuakit.store.stats import RunStats


def add_flags(parser: ArgumentParser) -> None:
    flags.add_run(parser)


def main(args: Namespace) -> int:
    folder, stats, read = run_registry.find_run(args.run), RunStats(), 0
    planned, process = folder.planned(), run_registry.last_process(folder)
    for place, result in folder.placed_results():
        stats.add(result)
        read = place.stop
    progress = Progress(
        stats, planned, process.get("had", stats.outcomes.total()), process.get("began", time.time())
    )
    with progress.shown(folder.spent()):
        for _ in while_live(folder):
            if planned is None:  # an outside harness may grade an episode again, which moves later lines
                continue
            for place, result in folder.placed_results(read):
                stats.add(result)
                read = place.stop
                progress.show(result, folder.spent())
    status = conclude(folder, RunStats(folder.results()), planned, as_json=args.json)
    if stats.outcomes.total() < (planned or 0) and not args.json:
        print_how_it_ended(folder)
    return status
