"""A run's books: every task and attempt played once, with each result on disk as soon as it is known."""

from __future__ import annotations

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any

from cuakit._version import __version__
from cuakit.agents.factory import AgentFactory
from cuakit.apps import registry
from cuakit.apps.support import preflight
from cuakit.core.errors import Failure, InputError
from cuakit.core.failures import FAILURES
from cuakit.core.parallel import for_each
from cuakit.core.result import Result
from cuakit.core.text import dump, parse_object
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.runtime import Runtime
from cuakit.episode.settings import Settings
from cuakit.rollout.attempt import Attempt, AttemptRunner
from cuakit.runs.worker_pool import Crew
from cuakit.store.folder import RunFolder
from cuakit.store.losses import forget_lost, never_started, played
from cuakit.store.stats import RunStats

_MAY_CHANGE = ("dataset", "kit_version")  # a dataset may move; its tasks' hashes may not change
_MAX_BACKOFF = 60
Play = Callable[[Attempt], Awaitable[Result | None]]


@dataclass
class Run:
    folder: RunFolder
    dataset: Dataset
    tasks: list[Task]
    player: AgentFactory
    settings: Settings
    attempts: int = 1
    max_seconds: float = 1800
    retries: int = 0
    max_cost: float | None = None
    video: bool = False

    def __post_init__(self) -> None:
        preflight(self.dataset, self.tasks, self.settings.deployments)
        self.stage = AttemptRunner(self.folder, self.player, self.settings, self.max_seconds, self.video)
        self.stats = RunStats()
        self.cost = 0.0
        self._finished: dict[str, int] = defaultdict(int)  # by task, a bit for each attempt

    @property
    def planned(self) -> int:
        return len(self.tasks) * self.attempts

    @property
    def finished(self) -> int:
        return self.stats.outcomes.total()

    def left(self) -> Iterator[tuple[Task, int]]:
        """Every task's first attempt comes first, so that a run which is cut short covers them evenly."""
        everything = ((task, attempt) for attempt in range(1, self.attempts + 1) for task in self.tasks)
        return ((task, attempt) for task, attempt in everything if not self._finished[task.id] >> attempt & 1)

    def plan(self) -> dict[str, Any]:
        hashes, apps = {}, dict[str, str]()
        for bundle in map(self.dataset.bundle, self.tasks):
            hashes[bundle.id] = bundle.sha256
            apps |= {app.name: app.sha256 for app in map(registry.for_key, bundle.app_keys) if app}
        plan = {
            "agent": self.player.name,
            **self.player.identity,
            "dataset": self.dataset.name,
            "dataset_version": self.dataset.version,
            "attempts": self.attempts,
            "settings": self.settings.describe() | {"max_seconds": self.max_seconds},
            "apps": dict(sorted(apps.items())),
            "tasks": hashes,
            "kit_version": __version__,
        }
        return parse_object(dump(plan), "the run's plan")

    def load_existing(self, resume: bool) -> None:
        """Read what the folder already holds, and refuse it unless it is this run's. Nothing is written."""
        folder = self.folder
        if not folder.exists:
            return
        if not resume:
            raise InputError(
                f"{folder.path}: already holds a run; pass --resume to finish it, or use another --out"
            )
        if never_started(folder):
            return
        if changes := list(_differences(folder.plan(), self.plan())):
            more = f" (and {len(changes) - 3} more)" if changes[3:] else ""
            raise InputError(
                f"{folder.path}: cannot be resumed, as {'; '.join(changes[:3])}{more}; use another --out"
            )
        for result in played(folder):
            self._count(result)
        self.cost = folder.spent()

    @contextlib.contextmanager
    def opened(self, resume: bool) -> Iterator[None]:
        """Hold the folder, and leave a summary of whatever was finished."""
        folder = self.folder
        folder.claim()
        with contextlib.ExitStack() as on_exit:
            on_exit.callback(folder.release)
            self.load_existing(resume)
            if never_started(folder):
                folder.write_plan(self.plan())
            folder.repair()
            forget_lost(folder)
            on_exit.callback(folder.write_summary, self.stats, self.planned)
            yield

    def _count(self, result: Result) -> None:
        self._finished[result.task_id] |= 1 << result.attempt
        self.stats.add(result)

    @property
    def out_of_money(self) -> bool:
        return self.max_cost is not None and self.cost >= self.max_cost

    def charge(self, dollars: float) -> None:
        """On disk at once, so that a run which is killed does not forget what it spent."""
        self.cost += dollars
        self.folder.write_spent(self.cost)

    async def play(
        self,
        jobs: int,
        report: Callable[[Result], None],
        retrying: Callable[[Result, float], None] = lambda result, seconds: None,
        crew: Crew | None = None,
    ) -> None:
        async def one(item: tuple[Task, int]) -> None:
            task, number = item
            result = await self._with_retries(
                play, Attempt(task, self.dataset.bundle(task), number), retrying
            )
            if result:
                self.folder.append(result)
                self._count(result)
                report(result)

        async with contextlib.AsyncExitStack() as stack:
            play: Play
            if crew:
                play = (await stack.enter_async_context(crew)).play
            else:
                play = partial(self.stage.play, await stack.enter_async_context(Runtime()), budget=self)
            if self.player.close:
                stack.push_async_callback(self.player.close)
            await for_each(takewhile(lambda _: not self.out_of_money, self.left()), jobs, one)

    async def _with_retries(
        self, play: Play, attempt: Attempt, retrying: Callable[[Result, float], None]
    ) -> Result | None:
        failures: list[Failure] = []
        usage: dict[str, float] = {}
        retry = 0
        while result := await play(replace(attempt, retry=retry)):
            failures += result.retries
            usage = {name: usage.get(name, 0) + result.usage.get(name, 0) for name in usage | result.usage}
            failure = result.failure
            if not (failure and FAILURES[failure.kind].retry) or retry == self.retries or self.out_of_money:
                return replace(result, retries=failures, usage=usage)
            backoff = min(2**retry, _MAX_BACKOFF)
            retrying(result, backoff)
            await asyncio.sleep(backoff)
            failures.append(failure)
            retry += 1
        return None


def _differences(old: dict[str, Any], new: dict[str, Any], within: str = "") -> Iterator[str]:
    for key in {**old, **new}:
        was, now = old.get(key), new.get(key)
        if was == now or (not within and key in (*_MAY_CHANGE, "schema_version")):
            continue
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _differences(was, now, f"{within}{key}.")
        else:
            yield f"{within}{key} was {was!s:.40} and is now {now!s:.40}"
