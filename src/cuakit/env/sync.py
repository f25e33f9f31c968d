"""The same environment for plain code. It runs on a thread of its own, so it works in notebooks too."""

from __future__ import annotations

import asyncio
import atexit
import os
import threading
from collections.abc import Coroutine, Iterator, Sequence
from functools import cache
from types import TracebackType
from typing import Any, TypeVar, Unpack

from cuakit.compile.loading import DatasetName
from cuakit.core.answer import Status
from cuakit.core.observation import Observation
from cuakit.core.options import Options
from cuakit.core.result import Result
from cuakit.dataset.datasets import Task
from cuakit.env.async_env import AsyncEnv, TaskName
from cuakit.env.group import AsyncGroup
from cuakit.episode.snapshot import Snapshot

T = TypeVar("T")
_starting = threading.Lock()


@cache
def _background_loop(pid: int) -> asyncio.AbstractEventLoop:
    """Return the process's event loop. It is keyed by process id, as a forked child lacks the thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="cuakit", daemon=True).start()
    return loop


def _wait(work: Coroutine[Any, Any, T]) -> T:
    with _starting:
        future = asyncio.run_coroutine_threadsafe(work, _background_loop(os.getpid()))
    try:
        return future.result()
    finally:
        future.cancel()


class Env:
    """An environment that plays one episode at a time, from any thread. Its methods are those of `AsyncEnv`."""

    def __init__(
        self,
        dataset: DatasetName = None,
        *,
        config: str | None = None,
        record: str | os.PathLike[str] | None = None,
        agent_name: str | None = None,
        trust_scripts: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._env = AsyncEnv(
            dataset,
            config=config,
            record=record,
            agent_name=agent_name,
            trust_scripts=trust_scripts,
            **options,
        )
        self._pid = os.getpid()
        atexit.register(self.close)

    @property
    def tasks(self) -> list[Task]:
        return self._env.tasks

    @property
    def task(self) -> Task | None:
        return self._env.task

    @property
    def observation(self) -> Observation | None:
        return self._env.observation

    def reset_group(self, task_id: TaskName, n: int, *, seed: int | None = None) -> Group:
        self._pid = os.getpid()
        return Group(_wait(self._env.reset_group(task_id, n, seed=seed)))

    def snapshot(self) -> Snapshot:
        return _wait(self._env.snapshot())

    def reset(self, task_id: TaskName, *, seed: int | None = None) -> Observation:
        self._pid = os.getpid()
        return _wait(self._env.reset(task_id, seed=seed))

    def step(self, action: Any, *, format: str = "canonical") -> Observation:
        return _wait(self._env.step(action, format=format))

    def grade(self, *, answer: str | None = None, status: Status | None = None) -> Result:
        return _wait(self._env.grade(answer=answer, status=status))

    def state(self, app: str | None = None) -> dict[str, Any]:
        return _wait(self._env.state(app))

    def abort(self, reason: str) -> Result:
        return _wait(self._env.abort(reason))

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> Env:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        atexit.unregister(self.close)
        if self._pid == os.getpid():
            _wait(self._env.__aexit__(kind, error, trace))


class Group:
    """Rollouts of one task that started from one setup. Its methods are those of `AsyncGroup`."""

    def __init__(self, group: AsyncGroup) -> None:
        self._group = group
        self._rollouts = [Env.__new__(Env) for _ in group]
        for plain, rollout in zip(self._rollouts, group, strict=True):
            plain._env, plain._pid = rollout, os.getpid()

    def __len__(self) -> int:
        return len(self._rollouts)

    def __getitem__(self, index: int) -> Env:
        return self._rollouts[index]

    def __iter__(self) -> Iterator[Env]:
        return iter(self._rollouts)

    @property
    def observations(self) -> list[Observation | None]:
        return self._group.observations

    def step(self, actions: Sequence[Any], *, format: str = "canonical") -> list[Observation | None]:
        return _wait(self._group.step(actions, format=format))

    def grade(self) -> list[Result]:
        return _wait(self._group.grade())
