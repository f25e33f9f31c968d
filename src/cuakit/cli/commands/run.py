"""`cuakit run`: evaluate an agent."""

from __future__ import annotations

import asyncio
import contextlib
import sys
import time
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from cuakit.agents.factory import AgentFactory, choose_agent
from cuakit.apps.support import unsupported
from cuakit.cli import OK, detach, flags, output
from cuakit.cli.crew import crew_for
from cuakit.cli.figures import conclude
from cuakit.cli.flags import AMOUNT, COUNT, at_least
from cuakit.cli.progress import Progress, verdict
from cuakit.compile.trust import check_trust
from cuakit.compile.variants import with_seeds
from cuakit.core.errors import InputError
from cuakit.core.extras import require
from cuakit.core.result import Result
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.settings import settings_from
from cuakit.runs.scheduler import Run
from cuakit.runs.worker_pool import Crew
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder, new_folder


def _model_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("--agent model").add_argument
    add(
        "--model",
        help="anthropic/NAME, openai/NAME or google/NAME; with --base-url, the server's name for it",
    )
    add("--base-url", metavar="URL", help="of an OpenAI-compatible server, such as http://127.0.0.1:8000/v1")
    add("--tool", help="the vendor's tool; for a compatible server, json (default), functions or qwen")
    add("--max-cost-usd", type=AMOUNT, metavar="USD", help="send no request once this much is spent")
    add("--price", metavar="IN,OUT", help="dollars per million tokens, for a model whose price is not known")
    add("--keep-screens", type=COUNT, default=3, metavar="N", help="recent observations kept (default: 3)")
    add("--max-tokens", type=COUNT, default=4096, metavar="N", help="per reply (default: 4096)")
    add(
        "--request-retries",
        type=at_least(0),
        default=6,
        metavar="N",
        help="of a failed request (default: 6)",
    )
    add("--logprobs", action="store_true", help="ask a compatible server for token ids and log probabilities")
    add(
        "--extra-body", default="{}", metavar="JSON", help="more fields for each request, such as temperature"
    )


def _seeds(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal() and 0 <= int(last or first) - int(first) < 1e6):
        raise ArgumentTypeError("must be a whole number, or a range such as 1-20")
    return range(int(first), int(last or first) + 1)


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_episode_options(parser)
    flags.add_backend(parser, "ray")
    parser.add_argument(
        "--copy",
        type=Path,
        metavar="PATH",
        action="append",
        default=[],
        help="a file or folder that your agent reads, to take into the container; may be repeated",
    )
    flags.add_view_options(parser)
    _model_flags(parser)
    add = parser.add_argument
    add("-j", "--jobs", type=COUNT, help="episodes at once (default: one per core)")
    add(
        "--workers",
        type=COUNT,
        metavar="N",
        help="processes to share them among (default: one per 6 cores in use)",
    )
    add(
        "--ray-address",
        metavar="ADDRESS",
        help="with --on ray (default: RAY_ADDRESS, else the cluster of this machine)",
    )
    add(
        "--agent",
        required=True,
        help="idle, reference, reference-pixels (by mouse and keyboard), model, or file.py:name",
    )
    add("--out", type=Path, metavar="DIR", help="the run folder (default: a new one under runs/)")
    add("--attempts", type=COUNT, default=1, metavar="N", help="episodes per task (default: 1)")
    add("--max-seconds", type=AMOUNT, default=1800, metavar="S", help="the agent's own time (default: 1800)")
    add("--retries", type=at_least(0), default=0, metavar="N", help="of environment and harness failures")
    add("--resume", action="store_true", help="finish the run in --out")
    add("--seed", type=_seeds, action="extend", metavar="N|N-M", help="play these variants; may be repeated")
    add("--dry-run", action="store_true", help="check everything and print the plan, but play nothing")
    add("--detach", action="store_true", help="go on in the background; see `cuakit runs`")
    add("--ready-fd", type=int, help=SUPPRESS)
    add("--video", action="store_true", help="also keep each episode as video.mp4")
    add("--report", action="store_true", help="end by writing the run's report")


def _player(args: Namespace, dataset: Dataset, tasks: list[Task], options: dict[str, Any]) -> AgentFactory:
    if args.agent == "model":
        from cuakit.cli.models import model_factory

        return model_factory(args, options)
    if args.model or args.base_url:
        raise InputError("--model and --base-url go with --agent model")
    return choose_agent(args.agent, dataset, tasks)


def _job(args: Namespace) -> Run:
    if args.resume and not args.out:
        raise InputError("--resume needs --out, the folder of the run to finish")
    if args.on != "ray" and args.ray_address:
        raise InputError("--ray-address goes with --on ray")
    if args.video:
        require("video")
    dataset, tasks = flags.selected(args)
    check_trust(dataset, args.trust_scripts)
    dataset, tasks = with_seeds(dataset, tasks, args.seed)
    options = flags.episode_options(args)
    player = _player(args, dataset, tasks, options)
    settings = settings_from(**options)
    if args.video and not settings.observe.screenshot:
        raise InputError("--video is made from the screenshots: add screenshot to --observe")
    folder = RunFolder(args.out or new_folder(player.name.partition(".")[0]))
    limits = {"max_seconds": args.max_seconds, "retries": args.retries, "max_cost": args.max_cost_usd}
    return Run(folder, dataset, tasks, player, settings, args.attempts, video=args.video, **limits)


def main(args: Namespace) -> int:
    if args.on in flags.CONTAINER_BACKENDS:
        from cuakit.cli import remote

        return remote.run(args)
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
        run_registry.announced(folder, job.finished, detach.command_line()),
    ):
        if detached:
            detach.daemonize(args, folder)
        with contextlib.redirect_stdout(sys.stderr):
            _play(job, jobs, crew, quiet=detached)
    status = conclude(folder, job.stats, job.planned, as_json=args.json and not detached)
    if job.finished < job.planned:
        print(
            f"Stopped at ${job.cost:.2f}: raise --max-cost-usd and pass --resume to finish.", file=sys.stderr
        )
    if args.report:
        from cuakit.analysis.report.page import write_report

        print(f"Report: {write_report([folder])}", file=sys.stderr if args.json else sys.stdout)
    return status


def _play(job: Run, jobs: int, crew: Crew | None, *, quiet: bool) -> None:
    """With `quiet`, standard error is the log, which gets every line anyway."""
    folder, progress = job.folder, Progress(job.stats, job.planned, job.finished, time.time())

    def report(result: Result) -> None:
        run_registry.log(folder, progress.line(result, job.cost))
        if not quiet:
            progress.show(result, job.cost)

    def retrying(result: Result, seconds: float) -> None:
        run_registry.log(folder, output.printable(f"{verdict(result)}; trying again in {seconds:g} s"))

    run_registry.log(
        folder, f"started with {job.finished} of {job.planned} episodes finished, {jobs} at a time"
    )
    try:
        with progress.shown(job.cost):
            asyncio.run(job.play(jobs, report, retrying, crew))
    except BaseException as error:
        run_registry.log(folder, output.printable(f"ended by {type(error).__name__} {error}"))
        if isinstance(error, OSError | KeyboardInterrupt):
            kept = f"{job.finished} of {job.planned} episodes are kept"
            print(f"{kept}: add --resume --out {folder.path} to finish the run.", file=sys.stderr)
        raise
    run_registry.log(folder, f"ended with {job.finished} of {job.planned} episodes finished")


def _dry_run(args: Namespace, job: Run) -> int:
    """Checks all that a run checks before its first episode, and writes nothing."""
    job.load_existing(args.resume)
    settings, left = job.settings, job.planned - job.finished
    faults = (
        (task.id, unsupported(job.dataset.bundle(task), settings.deployments, judged=bool(settings.judge)))
        for task in job.tasks
    )
    lacking = {name: f"{fault.kind}: {fault.message}" for name, fault in faults if fault}
    if args.json:
        counts = {"planned": job.planned, "finished": job.finished, "left": left, "unsupported": lacking}
        output.print_json({"run": str(job.folder.path), **counts, **job.plan()})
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
    output.print_table(("plan", ""), list(rows.items()))
    for name, reason in lacking.items():
        print(output.printable(f"{name} will have no reward: {reason}"))
    print("Nothing was played or written.")
    return OK
