"""Rollouts of one task that started from one setup."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from cuakit.core.errors import EnvironmentFailure, InputError
from cuakit.core.observation import Observation
from cuakit.core.result import Result

if TYPE_CHECKING:
    from cuakit.env.async_env import AsyncEnv


class AsyncGroup:
    """Rollouts of one task, stepped together or each as `group[i]`. One that breaks does not stop the others."""

    def __init__(self, rollouts: Sequence[AsyncEnv]) -> None:
        self._rollouts = rollouts

    def __len__(self) -> int:
        return len(self._rollouts)

    def __getitem__(self, index: int) -> AsyncEnv:
        return self._rollouts[index]

    def __iter__(self) -> Iterator[AsyncEnv]:
        return iter(self._rollouts)

    @property
    def observations(self) -> list[Observation | None]:
        """Each rollout's latest observation. It is None for a broken one, which will have no reward."""
        return [rollout.observation for rollout in self]

    async def step(self, actions: Sequence[Any], *, format: str = "canonical") -> list[Observation | None]:
        """Give each rollout an action, or a list of them. None leaves one as it is."""
        if not isinstance(actions, list | tuple) or len(actions) != len(self):
            raise InputError(
                f"give a list of {len(self)} actions, one for each rollout, with None to skip one"
            )
        pairs = zip(self, actions, strict=True)
        await each_apart([env.step(action, format=format) for env, action in pairs if action is not None])
        return self.observations

    async def grade(self) -> list[Result]:
        return await asyncio.gather(*(rollout.grade() for rollout in self))


async def each_apart(work: Sequence[Any]) -> list[EnvironmentFailure]:
    """Wait for all the calls, and return their environment failures. Any other error is raised."""
    errors = [
        end for end in await asyncio.gather(*work, return_exceptions=True) if isinstance(end, BaseException)
    ]
    for error in errors:
        if not isinstance(error, EnvironmentFailure):
            raise error
    return [error for error in errors if isinstance(error, EnvironmentFailure)]
