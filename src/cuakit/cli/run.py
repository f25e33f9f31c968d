"""`run`."""

from __future__ import annotations

import asyncio
import contextlib
import sys
import time
from argparse import Namespace
from typing import Any

from cuakit.cli import OK, common, detach
from cuakit.cli.crew import crew_for
from cuakit.cli.figures import conclude
from cuakit.cli.progress import Progress, verdict
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.options import settings_from
from cuakit.episode.result import Result
from cuakit.episode.runtime import check_trust
from cuakit.episode.support import unsupported
from cuakit.errors import InputError
from cuakit.extras import require
from cuakit.runs import presence
from cuakit.runs.crew.pool import Crew
from cuakit.runs.folder import RunFolder
from cuakit.runs.players import Player, choose_player
from cuakit.runs.scheduler import Run
from cuakit.runs.variants import Variants


def _player(args: Namespace, dataset: Dataset, tasks: list[Task], options: dict[str, Any]) -> Player:
    if args.agent == "model":
        from cuakit.cli.models import model_player

        return model_player(args, options)
    if args.model or args.base_url:
        raise InputError("--model and --base-url go with --agent model")
    return choose_player(args.agent, dataset, tasks)


def _job(args: Namespace) -> Run:
    if args.resume and not args.out:
        raise InputError("--resume needs --out, the folder of the run to finish")
    if args.on != "ray" and args.ray_address:
        raise InputError("--ray-address goes with --on ray")
    if args.video:
        require("video")
    dataset, tasks = common.selected(args)
    check_trust(dataset, args.trust_scripts)
    if args.seed:
        dataset = Variants(dataset, tasks, args.seed)
        tasks = dataset.tasks
    options = common.episode_options(args)
    player = _player(args, dataset, tasks, options)
    settings = settings_from(**options)
    if args.video and not settings.senses.screenshot:
        raise InputError("--video is made from the screenshots: add screenshot to --observe")
    folder = RunFolder(args.out or common.new_folder(player.name.partition(".")[0]))
    limits = {"max_seconds": args.max_seconds, "retries": args.retries, "max_cost": args.max_cost_usd}
    return Run(folder, dataset, tasks, player, settings, args.attempts, video=args.video, **limits)


def run(args: Namespace) -> int:
    detached = args.ready_fd is not None
    if args.detach and not (detached or args.dry_run):
        return detach.start_in_background()
    # Whatever the user's agent prints must not end up in the JSON document.
    with contextlib.redirect_stdout(sys.stderr):
        job = _job(args)
    if args.dry_run:
        return _dry_run(args, job)
    folder = job.folder
    with (
        crew_for(args, job) as (crew, jobs),
        job.opened(args.resume),
        presence.announced(folder, job.finished, detach.command_line()),
    ):
        if detached:
            detach.let_go(args, folder)
        with contextlib.redirect_stdout(sys.stderr):
            _play(job, jobs, crew, quiet=detached)
    status = conclude(folder, job.tally, job.planned, as_json=args.json and not detached)
    if job.finished < job.planned:
        print(
            f"Stopped at ${job.cost:.2f}: raise --max-cost-usd and pass --resume to finish.", file=sys.stderr
        )
    if args.report:
        from cuakit.report.page import write_report

        print(f"Report: {write_report([folder])}", file=sys.stderr if args.json else sys.stdout)
    return status


def _play(job: Run, jobs: int, crew: Crew | None, *, quiet: bool) -> None:
    """With `quiet`, standard error is the log, which gets every line anyway."""
    folder, progress = job.folder, Progress(job.tally, job.planned, job.finished, time.time())

    def report(result: Result) -> None:
        presence.log(folder, progress.line(result, job.cost))
        if not quiet:
            progress.show(result, job.cost)

    def retrying(result: Result, seconds: float) -> None:
        presence.log(folder, common.printable(f"{verdict(result)}; trying again in {seconds:g} s"))

    presence.log(folder, f"started with {job.finished} of {job.planned} episodes finished, {jobs} at a time")
    try:
        with progress.shown(job.cost):
            asyncio.run(job.play(jobs, report, retrying, crew))
    except BaseException as error:
        presence.log(folder, common.printable(f"ended by {type(error).__name__} {error}"))
        if isinstance(error, OSError | KeyboardInterrupt):
            kept = f"{job.finished} of {job.planned} episodes are kept"
            print(f"{kept}: add --resume --out {folder.path} to finish the run.", file=sys.stderr)
        raise
    presence.log(folder, f"ended with {job.finished} of {job.planned} episodes finished")


def _dry_run(args: Namespace, job: Run) -> int:
    """Checks all that a run checks before its first episode, and writes nothing."""
    job.take_stock(args.resume)
    settings, left = job.settings, job.planned - job.finished
    faults = (
        (task.id, unsupported(job.dataset.bundle(task), settings.deployments, judged=bool(settings.judge)))
        for task in job.tasks
    )
    lacking = {name: f"{fault.kind}: {fault.message}" for name, fault in faults if fault}
    if args.json:
        counts = {"planned": job.planned, "finished": job.finished, "left": left, "unsupported": lacking}
        common.print_json({"run": str(job.folder.path), **counts, **job.plan()})
        return OK
    at_once = f"{args.jobs} at a time" if args.jobs else "one at a time on each core"
    rows: dict[str, object] = {
        "agent": job.player.identity.get("model") or job.player.name,
        "dataset": job.dataset.name,
        "episodes": f"{job.planned} ({len(job.tasks)} tasks, {job.attempts} of each), {at_once}",
        "left to play": left,
        "limits": f"{settings.max_steps} steps and {job.max_seconds:g} s an episode, {job.retries} retries"
        + (f", ${job.max_cost:.2f} in all" if job.max_cost else ""),
        "folder": job.folder.path,
    }
    common.print_table(("plan", ""), list(rows.items()))
    for name, reason in lacking.items():
        print(common.printable(f"{name} will have no reward: {reason}"))
    print("Nothing was played or written.")
    return OK
