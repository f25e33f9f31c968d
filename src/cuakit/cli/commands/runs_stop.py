"""`cuakit runs stop`: stop a run, which --resume can finish."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.cli import CHECK_FAILED, OK, output
from cuakit.cli.flags import AMOUNT, RUN_HELP
from cuakit.cli.run_status import how_to_resume, read_status
from cuakit.core.errors import InputError
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("run", nargs="?", metavar="RUN", help=f"{RUN_HELP} (default: the only one that is running)")
    add("--timeout", type=AMOUNT, default=60, metavar="S", help="how long to wait for it (default: 60)")


def _only_live_run() -> RunFolder:
    live = [folder for folder in run_registry.known_runs() if folder.live]
    if len(live) != 1:
        raise InputError(f"{len(live)} runs are running: name one from `cuakit runs list`")
    return live[0]


def main(args: Namespace) -> int:
    folder = run_registry.find_run(args.run) if args.run else _only_live_run()
    was_live = folder.live
    if was_live and folder.planned() is None:
        raise InputError(f"{folder.path}: is recorded by your own harness; end that, or run `cuakit stop`")
    ended = run_registry.stop(folder, args.timeout)
    if args.json:
        output.print_json(read_status(folder)[0])
    elif not ended:
        process = run_registry.last_process(folder)
        who = f"process {process['pid']} on {process['host']}" if process else "its process"
        print(output.printable(f"It has not ended yet. Killing {who} loses only the episodes under way."))
    elif was_live:
        print(f"Stopped. To finish it: {how_to_resume(folder)}")
    else:
        print(f"{folder.path} is not running.")
    return OK if ended else CHECK_FAILED
