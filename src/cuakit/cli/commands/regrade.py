"""`cuakit regrade`: score a run again from its states, into a new run."""

from __future__ import annotations

import asyncio
import itertools
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from cuakit.cli import flags, output
from cuakit.cli.figures import exit_status, print_rows, print_summary, print_warnings
from cuakit.cli.flags import AMOUNT, RUN_HELP
from cuakit.cli.progress import counting
from cuakit.compile.loading import open_dataset
from cuakit.core.errors import InputError
from cuakit.core.options import Options
from cuakit.core.result import Result
from cuakit.episode.settings import settings_from
from cuakit.runs.progress import verdict
from cuakit.runs.regrade import Regrade
from cuakit.runs.rewards import Rewards
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder
from cuakit.store.stats import some

_MAX_LISTED = 50


def add_flags(parser: ArgumentParser) -> None:
    flags.add_jobs(parser)
    flags.add_options(parser, Options, "judge_model", "judge_base_url", title="judge")
    add = parser.add_argument
    add("run", metavar="RUN", help=RUN_HELP)
    add("--out", type=Path, metavar="DIR", help="default: RUN-regraded")
    add("--dataset", help="take the rewards from this dataset (default: those that the run kept)")
    add("--config", metavar="NAME", help="one of that dataset's configs")
    add("--script-timeout", type=AMOUNT, default=SUPPRESS, metavar="S", help="default: the run's own")
    flags.add_trust(parser)


def _beside(source: RunFolder) -> RunFolder:
    run = source.path.resolve()
    paths = (run.with_name(f"{run.name}-regraded{f'-{n}' if n > 1 else ''}") for n in itertools.count(1))
    return RunFolder(next(path for path in paths if not path.exists()))


def main(args: Namespace) -> int:
    source = run_registry.find_run(args.run)
    if source.live:
        raise InputError(f"{source.path}: is still being written; wait for it, or stop it")
    dataset = open_dataset(args.dataset, args.config) if args.dataset or args.config else None
    rewards = Rewards(source, dataset, args.trust_scripts)
    if dataset and not any(map(rewards.given, source.results())):
        raise InputError(f"{dataset.name} has none of this run's tasks; check --dataset")
    target = RunFolder(args.out) if args.out else _beside(source)
    if target.path.resolve().is_relative_to(source.path.resolve() / "episodes"):
        raise InputError(f"{target.path}: lies among the run's own episodes; give --out another folder")
    timeout = {"script_timeout": source.plan().get("settings", {}).get("script_timeout", 180)}
    job = Regrade(source, target, rewards, settings_from(**timeout | flags.episode_options(args)))
    changed: list[dict[str, Any]] = []
    with counting(job.check()) as advance:

        def report(old: Result, new: Result) -> None:
            if old.reward != new.reward:
                changed.append(
                    {"task_id": new.task_id, "attempt": new.attempt, "was": old.reward, "now": new.reward}
                )
            advance(verdict(new), f"{len(changed)} changed")

        asyncio.run(job.run(args.jobs, report))
    run_registry.remember(target)
    changed.sort(key=lambda change: (change["task_id"], change["attempt"]))
    planned, others = source.planned(), sorted(job.other_tasks)
    warnings = [f"More than the reward has changed in {some(others)}: the agent played another task."] * bool(
        others
    )
    if args.json:
        summary = job.stats.overall(planned)
        summary["warnings"] += warnings
        output.print_json(summary | {"run": str(target.path), "from": str(source.path), "changed": changed})
    else:
        print(
            f"{len(changed)} of {job.stats.outcomes.total()} rewards changed. {source.path} is as it was.\n"
        )
        print_rows(
            [{k: "-" if v is None else v for k, v in change.items()} for change in changed[:_MAX_LISTED]]
        )
        print_warnings(warnings)
        print("\n" if changed or warnings else "", end="")
        print_summary(target, job.stats, planned)
    return exit_status(job.stats, planned)
