"""A run: every task and attempt played once, with each result on disk as soon as it is known."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from cuakit._version import __version__
from cuakit.apps import catalog
from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.text import dump, parse_object
from cuakit.episode.episode import Episode
from cuakit.episode.failures import FAILURES
from cuakit.episode.result import Result
from cuakit.episode.runtime import Runtime
from cuakit.episode.settings import Settings
from cuakit.episode.support import preflight
from cuakit.errors import EnvironmentFailure, Failure, Fault, InputError
from cuakit.runs.folder import RunFolder
from cuakit.runs.loop import Loop
from cuakit.runs.parallel import for_each
from cuakit.runs.players import Player
from cuakit.runs.statistics import summarize
from cuakit.runs.trajectory import Recorder

_MAY_CHANGE = ("dataset", "kit_version")  # a dataset may move; its tasks' hashes may not change
_MAX_BACKOFF = 60


@dataclass
class Run:
    folder: RunFolder
    dataset: Dataset
    tasks: list[Task]
    player: Player
    settings: Settings
    attempts: int = 1
    max_seconds: float = 1800
    retries: int = 0
    max_cost: float | None = None

    def __post_init__(self) -> None:
        preflight(self.dataset, self.tasks, self.settings.deployments)
        self.finished: set[tuple[str, int]] = set()
        self.cost = 0.0
        self._live: set[Loop] = set()

    @property
    def planned(self) -> int:
        return len(self.tasks) * self.attempts

    def plan(self) -> dict[str, Any]:
        bundles = [self.dataset.bundle(task) for task in self.tasks]
        apps = sorted(
            {name for bundle in bundles for key in bundle.app_keys if (name := catalog.builtin_for(key))}
        )
        plan = {
            "agent": self.player.name,
            **self.player.identity,
            "dataset": self.dataset.name,
            "dataset_version": self.dataset.version,
            "attempts": self.attempts,
            "settings": self.settings.describe() | {"max_seconds": self.max_seconds},
            "apps": {name: catalog.code_hash(name) for name in apps},
            "tasks": {bundle.id: bundle.sha256 for bundle in bundles},
            "kit_version": __version__,
        }
        return parse_object(dump(plan), "the run's plan")

    @contextlib.contextmanager
    def opened(self, resume: bool) -> Iterator[None]:
        """Hold the folder, and leave a summary of whatever was finished."""
        folder, plan = self.folder, self.plan()
        folder.claim()
        with contextlib.ExitStack() as on_exit:
            on_exit.callback(folder.release)
            if folder.exists and not resume:
                raise InputError(
                    f"{folder.path}: already holds a run; pass --resume to finish it, or use another --out"
                )
            if not folder.exists:
                folder.write_plan(plan)
            elif changes := list(_differences(folder.plan(), plan)):
                more = f" (and {len(changes) - 3} more)" if changes[3:] else ""
                raise InputError(
                    f"{folder.path}: cannot be resumed, as {'; '.join(changes[:3])}{more}; use another --out"
                )
            folder.mend()
            self.finished = {(result.task_id, result.attempt) for result in folder.results()}
            self.cost = folder.spent()
            on_exit.callback(lambda: folder.write_summary(summarize(folder.results(), self.planned)))
            yield

    @property
    def out_of_money(self) -> bool:
        under_way = sum(loop.usage.get("cost_usd", 0) for loop in self._live)
        return self.max_cost is not None and self.cost + under_way >= self.max_cost

    async def play(self, jobs: int, report: Callable[[Result], None]) -> None:
        async def one(item: tuple[Task, int]) -> None:
            result = await self._with_retries(runtime, *item)
            if result is None:
                return
            self.folder.append(result)
            self.finished.add((result.task_id, result.attempt))
            report(result)

        everything = ((task, attempt) for attempt in range(1, self.attempts + 1) for task in self.tasks)
        left = (item for item in everything if (item[0].id, item[1]) not in self.finished)
        async with contextlib.AsyncExitStack() as stack:
            runtime = await stack.enter_async_context(Runtime())
            if self.player.close:
                stack.push_async_callback(self.player.close)
            await for_each(takewhile(lambda _: not self.out_of_money, left), jobs, one)

    async def _with_retries(self, runtime: Runtime, task: Task, attempt: int) -> Result | None:
        failures: list[Failure] = []
        usage: dict[str, float] = {}
        while True:
            result = await self._episode(runtime, task, attempt, len(failures))
            if result is None:
                return None
            usage = {name: usage.get(name, 0) + result.usage.get(name, 0) for name in usage | result.usage}
            failure = result.failure
            if (
                not (failure and FAILURES[failure.kind].retry)
                or len(failures) == self.retries
                or self.out_of_money
            ):
                return replace(result, retries=failures, usage=usage)
            await asyncio.sleep(min(2 ** len(failures), _MAX_BACKOFF))
            failures.append(failure)

    async def _episode(self, runtime: Runtime, task: Task, attempt: int, retry: int) -> Result | None:
        """None if the money ran out first: the episode has no result, and a resumed run plays it anew."""
        recorder = Recorder(
            self.folder, task.id, attempt, self.player.name, self.player.identity.get("model")
        )
        evidence = recorder.folder / (f"evidence-retry-{retry}" if retry else "evidence")
        episode = Episode(runtime, task, self.dataset.bundle(task), self.settings, evidence)
        loop = Loop(episode, recorder)
        self._live.add(loop)
        try:
            try:
                agent = self.player.make(task)
                await loop.start()
                while not loop.over:
                    if self.out_of_money:
                        return None
                    await loop.take_turn(agent, self.max_seconds)
            except Fault as fault:
                await episode.abort(fault, "setup")
            except EnvironmentFailure:
                pass  # the result says so
            return await loop.grade()
        finally:
            self._live.discard(loop)
            if cost := loop.usage.get("cost_usd"):
                self.cost += cost
                self.folder.write_spent(self.cost)
            await episode.aclose()


def _differences(old: dict[str, Any], new: dict[str, Any], within: str = "") -> Iterator[str]:
    for key in {**old, **new}:
        was, now = old.get(key), new.get(key)
        if was == now or (not within and key in (*_MAY_CHANGE, "schema_version")):
            continue
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _differences(was, now, f"{within}{key}.")
        else:
            yield f"{within}{key} was {was!s:.40} and is now {now!s:.40}"
