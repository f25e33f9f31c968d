"""`cuakit.run`: evaluating an agent from Python. `cuakit run` calls the same `execute`."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cuakit.agents.custom import importing_agent
from cuakit.core.envfile import read_env_file
from cuakit.core.errors import InputError
from cuakit.core.result import Result
from cuakit.runs import child
from cuakit.runs.config import CONTAINER_BACKENDS, RunConfig
from cuakit.runs.container_run import ContainerRun
from cuakit.runs.events import DryRun, Finished, OnEvent, Outcome
from cuakit.runs.scheduler import run_here
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats

# A process has one environment, so runs that change it take turns.
_environment_lock = threading.RLock()


@dataclass(frozen=True)
class RunResult:
    """What `run` returns. After a dry run there are no results, and after `detach=True` only those so far."""

    path: Path  # the run folder
    results: list[Result] = field(repr=False)  # one for each task and attempt, in the order that they ended
    summary: dict[str, Any] = field(repr=False)  # the figures, as in `summary.json`
    plan: dict[str, Any] = field(repr=False)  # `run.json`, or what `cuakit run --dry-run --json` prints
    report: Path | None = None  # the page, with `report=True`


def run(agent: Any = None, **options: Any) -> RunResult:
    """Evaluate an agent, as `cuakit run` does, and return the results.

    `agent` is what `--agent` takes, or a function of an observation, an object with `act`, or a class or factory
    that makes one of those for each episode. The other keywords are the command's flags, with underscores:

        cuakit.run(agent="reference", task_filter="mail-*", attempts=2, out="runs/mail")

    Bad input raises `InputError`. A broken episode raises nothing: its result has a failure and no reward.
    Ctrl-C and `cuakit runs stop` raise `KeyboardInterrupt`, after which `resume=True` finishes the run.
    """
    if importing_agent.get():
        raise InputError(
            'an agent\'s file calls cuakit.run: put that call under `if __name__ == "__main__":`'
        )
    config = RunConfig.from_keywords({"agent": agent, **options})
    with _variables_from(config.env_file):
        outcome = execute(config, lambda event: None, ())
    folder = RunFolder(Path(outcome.folder))
    if isinstance(outcome, DryRun):
        return RunResult(folder.path, [], RunStats().summary(outcome.planned), outcome.describe())
    results, report = list(folder.results()), isinstance(outcome, Finished) and outcome.report
    summary = RunStats(results).summary(folder.planned())
    return RunResult(folder.path, results, summary, dict(folder.plan()), Path(report) if report else None)


def execute(config: RunConfig, on_event: OnEvent, command: Sequence[str], module: str = __name__) -> Outcome:
    """Do a run, wherever it is to happen. The caller has applied `env_file`.

    `command` is the user's command line, if any. A detached run continues in `python -m module`.
    """
    if config.detach and not config.dry_run:
        return child.start_detached(module, config, on_event, command)
    if config.on in CONTAINER_BACKENDS:
        outcome = ContainerRun(config, on_event, command).run()
    else:
        outcome = run_here(config, on_event, command)
    if isinstance(outcome, DryRun):
        return outcome
    if not config.report:
        return Finished(outcome.folder)
    from cuakit.analysis.report.page import write_report

    return Finished(outcome.folder, str(write_report([RunFolder(Path(outcome.folder))])))


@contextlib.contextmanager
def _variables_from(env_file: Path | None) -> Iterator[None]:
    """Set a file's variables in the environment, and restore it afterwards."""
    with _environment_lock if env_file else contextlib.nullcontext():
        variables = read_env_file(env_file) if env_file else {}
        before = {name: os.environ[name] for name in variables if name in os.environ}
        os.environ.update(variables)
        try:
            yield
        finally:
            for name in variables.keys() - before.keys():
                os.environ.pop(name, None)
            os.environ.update(before)


if __name__ == "__main__":  # a detached run
    sys.exit(child.main(execute))
