"""What the adapters for trainers share: the choice of tasks, and the environments that play them."""

from __future__ import annotations

import asyncio
import itertools
import random
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from cuakit.agents.conversation import Conversation
from cuakit.compile.generated import Curriculum
from cuakit.compile.loading import tasks
from cuakit.core.errors import InputError
from cuakit.core.observation import Observation
from cuakit.core.result import Result
from cuakit.env.sync import Env

T = TypeVar("T")
Ask = Callable[[dict[str, Any]], Awaitable[Any]]


@dataclass(frozen=True, kw_only=True)
class TaskChoice:
    """Some of a dataset's tasks or, with `generated`, the endless series of a `Curriculum`."""

    dataset: str | None = None
    config: str | None = None
    split: str | None = None
    task_filter: str | None = None
    generated: bool = False
    apps: Sequence[str] = ()
    levels: Sequence[int] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if self.generated and (self.dataset or self.config or self.split or self.task_filter):
            raise InputError("generated tasks have no dataset, config, split or task_filter")
        if not self.generated and (self.apps or self.levels or self.seed):
            raise InputError("apps, levels and seed choose generated tasks: set `generated` too")

    @cached_property
    def _curriculum(self) -> Curriculum:
        return Curriculum(apps=self.apps, levels=self.levels, seed=self.seed)

    @cached_property
    def _listed(self) -> list[str]:
        listed = tasks(self.dataset, config=self.config, split=self.split, task_filter=self.task_filter)
        return [task.id for task in listed]

    def task_id(self, index: int | None = None) -> str:
        """Return the task at this place, or a random one. A dataset's tasks repeat after its last."""
        if self.generated:
            return self._curriculum.task_id(index)
        return random.choice(self._listed) if index is None else self._listed[index % len(self._listed)]

    def task_ids(self) -> Iterator[str]:
        return map(self.task_id, itertools.count()) if self.generated else iter(self._listed)


class EnvPool:
    """Environments that stay open between episodes, since Chromium ends when the last one closes.

    They close when the process exits.
    """

    def __init__(self, dataset: str | None, config: str | None, options: Mapping[str, Any]) -> None:
        # As in `cuakit run`. Without a limit, a model that never says it is done would play for ever.
        step_limit = {} if "max_steps" in options else {"max_steps": 50, "task_budget": True}
        self._arguments: dict[str, Any] = {"dataset": dataset, "config": config, **step_limit, **options}
        # The first is made now, so that a wrong option stops the run instead of breaking every episode.
        self._idle = deque([Env(**self._arguments)])

    def take(self) -> Env:
        """Return an environment that nobody else has. Reset it first: it may hold an earlier episode."""
        try:
            return self._idle.pop()
        except IndexError:
            return Env(**self._arguments)

    def give_back(self, env: Env) -> None:
        self._idle.append(env)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


class RequestTooLong(Exception):
    """The model's context cannot hold the request."""


class ModelEpisode:
    """One episode that a model plays, for a tool that calls the model from its own event loop."""

    def __init__(self, pool: EnvPool) -> None:
        self._pool, self._env = pool, pool.take()
        # Tools cancel an episode that runs out of time. With one thread, the step under way still ends before
        # the environment is graded or given to another episode.
        self._thread = ThreadPoolExecutor(1)
        self._seen: Observation | None = None
        self._is_ungraded = False

    async def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._thread.submit(function, *arguments))

    @property
    def has_begun(self) -> bool:
        """Whether the first screen has arrived. Before that, nothing is the model's doing."""
        return self._seen is not None

    async def start(self, task_id: str) -> None:
        def reset() -> Observation:
            seen = self._env.reset(task_id)
            self._is_ungraded = True
            return seen

        self._seen = await self._call(reset)

    async def play(self, conversation: Conversation, ask: Ask) -> None:
        """Take turns to the end. `ask` sends a request and returns the reply, or raises `RequestTooLong`."""
        assert self._seen is not None
        while not (self._seen.terminated or self._seen.truncated):
            try:
                reply = await ask(await self._call(conversation.request, self._seen))
            except RequestTooLong:
                if conversation.shorten():
                    continue
                raise
            self._seen = await self._call(self._env.step, conversation.read(reply))

    async def grade(self) -> Result:
        result = await self._call(self._env.grade)
        self._is_ungraded = False
        return result

    def close(self) -> None:
        """Give the environment back, without waiting for a step that is under way."""
        self._thread.submit(self._release)
        self._thread.shutdown(wait=False)

    def _release(self) -> None:
        if self._is_ungraded:  # with the option `record`, it would otherwise be stored as a zero
            self._env.abort("the tool left the episode before it was graded")
        self._pool.give_back(self._env)
