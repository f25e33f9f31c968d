"""`run`."""

from __future__ import annotations

import asyncio
import contextlib
import sys
from argparse import Namespace
from collections import Counter
from typing import Any

from cuakit.cli import NO_REWARD, OK, common
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.options import settings_from
from cuakit.episode.result import Result
from cuakit.episode.runtime import check_trust
from cuakit.errors import InputError
from cuakit.runs.folder import RunFolder
from cuakit.runs.players import Player, choose_player
from cuakit.runs.scheduler import Run
from cuakit.runs.statistics import summarize

_MAX_LISTED = 20


def _player(args: Namespace, dataset: Dataset, tasks: list[Task], options: dict[str, Any]) -> Player:
    if args.agent == "model":
        from cuakit.cli.models import model_player

        return model_player(args, options)
    if args.model or args.base_url:
        raise InputError("--model and --base-url go with --agent model")
    return choose_player(args.agent, dataset, tasks)


def run(args: Namespace) -> int:
    if args.resume and not args.out:
        raise InputError("--resume needs --out, the folder of the run to finish")
    dataset, tasks = common.selected(args)
    check_trust(dataset, args.trust_scripts)
    options = common.episode_options(args)
    # Whatever the user's agent prints must not end up in the JSON document.
    with contextlib.redirect_stdout(sys.stderr):
        player = _player(args, dataset, tasks, options)
        folder = RunFolder(args.out or common.new_folder(player.name.partition(".")[0]))
        limits = {"max_seconds": args.max_seconds, "retries": args.retries, "max_cost": args.max_cost_usd}
        job = Run(folder, dataset, tasks, player, settings_from(**options), args.attempts, **limits)
        with job.opened(args.resume):
            _play(job, args.jobs)
    summary = summarize(folder.results(), job.planned)
    if args.json:
        common.print_json(summary)
    else:
        print_summary(summary, folder)
    if summary["episodes"] < job.planned:
        print(
            f"Stopped at ${job.cost:.2f}: raise --max-cost-usd and pass --resume to finish.", file=sys.stderr
        )
    return NO_REWARD if summary["graded"] < job.planned else OK


def _play(job: Run, jobs: int) -> None:
    tally = Counter(result.outcome for result in job.folder.results())
    with common.progress(job.planned, len(job.finished)) as advance:

        def report(result: Result) -> None:
            tally[result.outcome] += 1
            passed, failed = tally["passed"], tally["model_failure"]
            counts = f"{passed} passed, {failed} failed, {tally.total() - passed - failed} without reward"
            verdict = result.failure.kind if result.failure else f"{result.reward:g}"
            advance(f"{result.task_id}: {verdict}", counts + (f", ${job.cost:.2f}" if job.cost else ""))

        asyncio.run(job.play(jobs, report))


def _row(name: str, figures: dict[str, Any]) -> list[object]:
    rate = reward = "-"
    if figures["graded"]:
        low, high = figures["pass_rate_interval"]
        rate, reward = (
            f"{figures['pass_rate']:.1%} ({low:.0%} to {high:.0%})",
            f"{figures['mean_reward']:.3f}",
        )
    return [name, figures["episodes"], figures["passed"], figures["no_reward"], rate, reward]


def print_summary(summary: dict[str, Any], folder: RunFolder) -> None:
    header = ("split", "episodes", "passed", "no reward", "pass rate (95% interval)", "mean reward")
    common.print_table(header, [_row(*group) for group in (summary["splits"] | {"all": summary}).items()])
    if summary["no_reward"]:
        low, high = summary["pass_rate_range"]
        print(
            f"\n{summary['no_reward']} without a reward are left out. With them, the rate is {low:.1%} to {high:.1%}."
        )
        broken = (result for result in folder.results() if result.failure)
        for result, _ in zip(broken, range(_MAX_LISTED), strict=False):
            assert result.failure
            print(common.printable(f"  {result.task_id}: {result.failure.kind}: {result.failure.message}"))
    print(f"\nResults: {folder.results_file}")
