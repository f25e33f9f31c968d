"""Playing a run: each task and attempt exactly once, with each result on disk as soon as it is known."""

from __future__ import annotations

import asyncio
import contextlib
import os
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from cuakit.agents.factory import REFERENCES, check_references
from cuakit.apps.support import preflight, unsupported
from cuakit.compile.trust import check_trust
from cuakit.compile.variants import with_seeds
from cuakit.core.errors import Failure, InputError
from cuakit.core.extras import require
from cuakit.core.failures import FAILURES
from cuakit.core.interrupts import run_interruptibly
from cuakit.core.parallel import for_each
from cuakit.core.result import Result
from cuakit.dataset.datasets import Task
from cuakit.episode.runtime import Runtime
from cuakit.rollout.attempt import Attempt, AttemptRunner
from cuakit.runs.config import RunConfig
from cuakit.runs.events import DryRun, Finished, Notice, OnEvent, Started
from cuakit.runs.plan import build_plan, check_resumable, load_agent, refuse_to_overwrite
from cuakit.runs.progress import ProgressTracker, verdict
from cuakit.runs.worker_pool import WorkerPool, worker_slots
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder, new_folder
from cuakit.store.losses import never_started, played_results, remove_lost
from cuakit.store.stats import RunStats

_MAX_BACKOFF = 60
_Play = Callable[[Attempt], Awaitable[Result | None]]


def run_here(config: RunConfig, on_event: OnEvent, command: Sequence[str]) -> Finished | DryRun:
    """Do a run that this process schedules. Its attempts may be played by workers, here or on Ray."""
    scheduler = Scheduler(config, on_event)
    return scheduler.dry_run() if config.dry_run else scheduler.run(command)


class Scheduler:
    """One run. Creating it checks the dataset, the agent and the settings, and writes nothing."""

    def __init__(self, config: RunConfig, on_event: OnEvent) -> None:
        self.config, self._on_event = config, on_event
        if config.video:
            require("video")
        dataset, tasks = config.open(lambda line: on_event(Notice(line)))
        check_trust(dataset, config.trust_scripts)
        self.dataset, self.tasks = dataset, tasks = with_seeds(dataset, tasks, config.seed)
        if config.agent in REFERENCES:
            check_references(dataset, tasks)
        self.agent, self.settings = loaded = load_agent(config, dataset.reference)
        if config.video and not self.settings.observe.screenshot:
            raise InputError("--video is made from the screenshots: add screenshot to --observe")
        preflight(dataset, tasks, self.settings.deployments)
        self.plan, self._task_infos = build_plan(config, dataset, tasks, loaded)
        self.folder = RunFolder(config.out or new_folder(self.agent.name.partition(".")[0]))
        self.stats, self.planned, self.cost = RunStats(), len(tasks) * config.attempts, 0.0
        self._finished: dict[str, int] = defaultdict(int)  # by task, a bit for each attempt

    @property
    def finished(self) -> int:
        return self.stats.outcomes.total()

    @property
    def out_of_money(self) -> bool:
        return self.config.max_cost_usd is not None and self.cost >= self.config.max_cost_usd

    def charge(self, dollars: float) -> None:
        """Add to the cost, and store it at once, so that a run which is killed does not forget it."""
        self.cost += dollars
        self.folder.write_spent(self.cost)

    def _count(self, result: Result) -> None:
        self._finished[result.task_id] |= 1 << result.attempt
        self.stats.add(result)

    def _remaining(self) -> Iterator[tuple[Task, int]]:
        """Yield what is left to play, first attempts first, so that a run cut short covers its tasks evenly."""
        everything = ((task, number) for number in range(1, self.config.attempts + 1) for task in self.tasks)
        return ((task, number) for task, number in everything if not self._finished[task.id] >> number & 1)

    def _load_existing(self) -> None:
        """Read what the folder already holds, and refuse it unless it is this run's."""
        refuse_to_overwrite(self.folder, self.config.resume)
        if not never_started(self.folder):
            check_resumable(self.folder, self.plan)
            for result in played_results(self.folder):
                self._count(result)
            self.cost = self.folder.spent()

    def dry_run(self) -> DryRun:
        self._load_existing()
        deployments, judged = self.settings.deployments, bool(self.settings.judge)
        reasons = {
            task.id: f"{fault.kind}: {fault.message}"
            for task in self.tasks
            if (fault := unsupported(self.dataset.bundle(task), deployments, judged=judged))
        }
        return DryRun(str(self.folder.path), self.planned, self.finished, reasons, dict(self.plan))

    def run(self, command: Sequence[str]) -> Finished:
        """Play what is left. However that ends, the folder gets a summary of what was finished."""
        folder = self.folder
        with contextlib.ExitStack() as on_exit:
            slots, jobs = on_exit.enter_context(worker_slots(self.config))
            pool = WorkerPool(slots, self.config, self.dataset, folder, self, self.plan) if slots else None
            folder.claim()
            on_exit.callback(folder.release)
            self._load_existing()
            if never_started(folder):
                folder.write_plan(self.plan)
            folder.repair()
            remove_lost(folder)
            on_exit.callback(folder.write_summary, self.stats, self.planned)
            stop_requested = on_exit.enter_context(run_registry.stop_requests(folder))
            run_registry.register(folder, self.finished, command)
            run_registry.log(folder, f"started with {self._episode_count} finished, {jobs} at a time")
            self._on_event(Started(str(folder.path), os.getpid(), self.finished, self._task_infos))
            try:
                run_interruptibly(self._play_all(jobs, pool), stop_requested)
            except BaseException as error:
                run_registry.log(folder, f"ended by {type(error).__name__} {error}")
                if isinstance(error, OSError | KeyboardInterrupt):
                    advice = f"add --resume --out {folder.path} to finish the run"
                    self._on_event(Notice(f"{self._episode_count} are kept: {advice}."))
                raise
            run_registry.log(folder, f"ended with {self._episode_count} finished")
        return Finished(str(folder.path))

    @property
    def _episode_count(self) -> str:
        return f"{self.finished} of {self.planned} episodes"

    async def _play_all(self, jobs: int, pool: WorkerPool | None) -> None:
        config, tracker = self.config, ProgressTracker(self.stats, self.planned, self.finished, time.time())
        self._on_event(tracker.progress(self.cost))

        async def play_one(item: tuple[Task, int]) -> None:
            task, number = item
            if result := await self._with_retries(play, Attempt(task, self.dataset.bundle(task), number)):
                self.folder.append(result)
                self._count(result)
                progress = tracker.progress(self.cost, result)
                run_registry.log(self.folder, str(progress.line))
                self._on_event(progress)

        async with contextlib.AsyncExitStack() as stack:
            play: _Play
            if pool:
                play = (await stack.enter_async_context(pool)).play
            else:
                runner = AttemptRunner(
                    self.folder, self.agent, self.settings, config.max_seconds, config.video
                )
                play = partial(runner.play, await stack.enter_async_context(Runtime()), budget=self)
            if self.agent.close:
                stack.push_async_callback(self.agent.close)
            await for_each(takewhile(lambda _: not self.out_of_money, self._remaining()), jobs, play_one)

    async def _with_retries(self, play: _Play, attempt: Attempt) -> Result | None:
        failures: list[Failure] = []
        usage: dict[str, float] = {}
        retry = 0
        while result := await play(replace(attempt, retry=retry)):
            failures += result.retries
            usage = {name: usage.get(name, 0) + result.usage.get(name, 0) for name in usage | result.usage}
            failure, last_try = result.failure, retry == self.config.retries or self.out_of_money
            if last_try or not (failure and FAILURES[failure.kind].retry):
                return replace(result, retries=failures, usage=usage)
            backoff = min(2**retry, _MAX_BACKOFF)
            run_registry.log(self.folder, f"{verdict(result)}; trying again in {backoff} s")
            await asyncio.sleep(backoff)
            failures.append(failure)
            retry += 1
        return None
