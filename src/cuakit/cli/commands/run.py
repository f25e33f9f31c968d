"""`cuakit run`: evaluate an agent."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from cuakit.api import execute
from cuakit.cli import OK, flags, output
from cuakit.cli.figures import conclude
from cuakit.cli.progress import progress_display
from cuakit.compile.selection import Selection
from cuakit.core.options import option_fields
from cuakit.llm.config import DEFAULT_KEEP_SCREENS, ModelOptions
from cuakit.runs import child
from cuakit.runs.config import RunConfig
from cuakit.runs.events import DryRun, Event, Finished, Notice, Progress, Started
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats


def add_flags(parser: ArgumentParser) -> None:
    shared = {*option_fields(Selection), *option_fields(ModelOptions), "on", "trust_scripts"}
    own = (name for name in option_fields(RunConfig) if name not in shared)
    flags.add_options(
        parser,
        RunConfig,
        *own,
        title="the run",
        jobs={"short": "-j"},
        seed={"type": str},
        agent={"default": None},
    )
    flags.add_selection(parser)
    flags.add_backend(parser, "ray")
    flags.add_episode_options(parser)
    flags.add_view_options(parser)
    flags.add_options(
        parser,
        ModelOptions,
        title="--agent model",
        keep_screens={"default": flags.NotGiven(DEFAULT_KEEP_SCREENS)},
    )
    # A byte is written to this descriptor once the run holds its folder.
    parser.add_argument("--ready-fd", type=int, help=SUPPRESS)


def main(args: Namespace) -> int:
    given = flags.read_options(args, RunConfig)
    given = {name: value for name, value in given.items() if not isinstance(value, flags.NotGiven)}
    config = RunConfig.from_keywords(given | flags.episode_options(args))

    def on_event(event: Event) -> None:
        if isinstance(event, Progress):
            show(event)
        elif isinstance(event, Notice):
            output.notify(event.line)
        elif isinstance(event, Started) and args.ready_fd is not None:
            os.write(args.ready_fd, b".")

    # Whatever the user's agent prints must not end up in the JSON document.
    with progress_display() as show, contextlib.redirect_stdout(sys.stderr):
        outcome = execute(config, on_event, sys.argv[1:], __name__)
    if isinstance(outcome, Finished):
        return _print_results(outcome, args.json)
    if isinstance(outcome, Started):
        _print_detached(outcome, args.json)
    elif args.json:
        output.print_json(outcome.describe())
    else:
        _print_plan(config, outcome)
    return OK


def _print_results(run: Finished, as_json: bool = False) -> int:
    folder = RunFolder(Path(run.folder))
    stats, planned = RunStats(folder.results()), folder.planned()
    status = conclude(folder, stats, planned, as_json=as_json)
    if stats.outcomes.total() < (planned or 0):
        output.notify(f"Stopped at ${folder.spent():.2f}: raise --max-cost-usd and pass --resume to finish.")
    if run.report:
        print(f"Report: {run.report}", file=sys.stderr if as_json else sys.stdout)
    return status


def _print_detached(run: Started, as_json: bool) -> None:
    started = {"run": run.folder, "pid": run.pid, "log": str(RunFolder(Path(run.folder)).log_file)}
    advice = (
        f"Follow it with `cuakit runs watch {shlex.quote(run.folder)}`, and end it with `cuakit runs stop`."
    )
    output.print_answer(as_json, started, f"Running in the background, into {run.folder}", advice)


def _print_plan(config: RunConfig, run: DryRun) -> None:
    plan, steps = run.plan, config.episode["max_steps"]
    limit = "each task's budget of" if plan["settings"].get("task_budget") else steps
    at_once = f"{config.jobs} at a time" if config.jobs else "one at a time on each core"
    rows: dict[str, object] = {
        "agent": plan.get("model") or plan["agent"],
        "dataset": plan["dataset"],
        "episodes": f"{run.planned} ({len(plan['tasks'])} tasks, {config.attempts} of each), {at_once}",
        "left to play": run.planned - run.finished,
        "limits": f"{limit} steps and {config.max_seconds:g} s an episode, {config.retries} retries"
        + (f", ${config.max_cost_usd:.2f} in all" if config.max_cost_usd else ""),
        "folder": run.folder,
    }
    output.print_table(("plan", ""), list(rows.items()))
    for name, reason in run.unsupported.items():
        print(output.printable(f"{name} will have no reward: {reason}"))
    print("Nothing was played or written.")


if __name__ == "__main__":  # a detached run, which prints to its log
    sys.exit(child.main(execute, _print_results))
