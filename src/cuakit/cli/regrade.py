"""`regrade`."""

from __future__ import annotations

import asyncio
import itertools
from argparse import Namespace
from typing import Any

from cuakit.cli import common
from cuakit.cli.figures import exit_status, print_rows, print_summary, print_warnings
from cuakit.cli.progress import verdict
from cuakit.episode.options import settings_from
from cuakit.episode.result import Result
from cuakit.errors import InputError
from cuakit.loading import open_dataset
from cuakit.runs import presence
from cuakit.runs.folder import RunFolder
from cuakit.runs.regrade import Regrade
from cuakit.runs.rewards import Rewards
from cuakit.runs.statistics import some

_MAX_LISTED = 50


def _beside(source: RunFolder) -> RunFolder:
    run = source.path.resolve()
    paths = (run.with_name(f"{run.name}-regraded{f'-{n}' if n > 1 else ''}") for n in itertools.count(1))
    return RunFolder(next(path for path in paths if not path.exists()))


def regrade(args: Namespace) -> int:
    source = presence.find_run(args.run)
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
    job = Regrade(source, target, rewards, settings_from(**timeout | common.episode_options(args)))
    changed: list[dict[str, Any]] = []
    with common.progress(job.check()) as advance:

        def report(old: Result, new: Result) -> None:
            if old.reward != new.reward:
                changed.append(
                    {"task_id": new.task_id, "attempt": new.attempt, "was": old.reward, "now": new.reward}
                )
            advance(verdict(new), f"{len(changed)} changed")

        asyncio.run(job.run(args.jobs, report))
    presence.remember(target)
    changed.sort(key=lambda change: (change["task_id"], change["attempt"]))
    planned, others = source.planned(), sorted(job.other_tasks)
    warnings = [f"More than the reward has changed in {some(others)}: the agent played another task."] * bool(
        others
    )
    if args.json:
        summary = job.tally.overall(planned)
        summary["warnings"] += warnings
        common.print_json(summary | {"run": str(target.path), "from": str(source.path), "changed": changed})
    else:
        print(
            f"{len(changed)} of {job.tally.outcomes.total()} rewards changed. {source.path} is as it was.\n"
        )
        print_rows(
            [{k: "-" if v is None else v for k, v in change.items()} for change in changed[:_MAX_LISTED]]
        )
        print_warnings(warnings)
        print("\n" if changed or warnings else "", end="")
        print_summary(target, job.tally, planned)
    return exit_status(job.tally, planned)
