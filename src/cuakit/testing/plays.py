"""Playing built tasks in a browser, to prove many of them quickly."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from cuakit.agents.reference import Reference
from cuakit.agents.targets import Stuck
from cuakit.compile.bundles import Built
from cuakit.compile.sources import as_dataset
from cuakit.core.errors import EnvironmentFailure
from cuakit.core.observation import Observation
from cuakit.core.parallel import for_each
from cuakit.core.result import Result
from cuakit.env.async_env import AsyncEnv
from cuakit.formats.reference import SOLUTION, Step

T = TypeVar("T")


async def follow(env: AsyncEnv, steps: Sequence[Step], *, pixels: bool = False) -> list[dict[str, Any]]:
    """Play steps from the present screen, and return the actions that they took. The last is `done`."""
    agent, actions = Reference(steps, pixels=pixels), []
    while True:
        assert env.observation
        actions.append(agent.next_action(env.observation))
        if actions[-1]["action"] == "done":
            return actions
        await env.step(actions[-1])


async def grade_after(env: AsyncEnv, steps: Sequence[Step], *, pixels: bool = False) -> Result:
    done = (await follow(env, steps, pixels=pixels))[-1]
    return await env.grade(answer=done.get("text"), status=done.get("status"))


def _shortfall(result: Result) -> str:
    failed = [point.name for point in result.checkpoints if not point.passed]
    return f"scored {result.reward}: {result.failure or [*failed, *result.damage]}"


def _unseen(start: Observation, built: Built) -> list[str]:
    return [
        f"the start page does not show {words!r}"
        for words in built.task.shows
        if words not in (start.dom or "")
    ]


async def problems_of(
    env: AsyncEnv, built: Built, modes: Sequence[str], near_misses: Sequence[str]
) -> list[str]:
    """Return what is wrong with a task: it must render, pay 0 when idle, 1 for its reference, less for near misses.

    The reference is played in each of `modes`, `refs` and `pixels`.
    """
    solution, problems, play = SOLUTION.parse(built.reference, built.bundle.id), list[str](), "the start"
    try:
        for number, mode in enumerate(modes):
            play, start = f"the reference by {mode}", await env.reset(built.bundle.id)
            if not number:
                problems += _unseen(start, built)
                problems += (
                    [f"doing nothing {_shortfall(idle)}"] if (idle := await env.grade()).reward != 0 else []
                )
            result = await grade_after(env, solution.steps, pixels=mode == "pixels")
            problems += [f"{play} {_shortfall(result)}"] if result.reward != 1 else []
            if result.steps >= (built.task.max_steps or result.steps + 1):
                problems.append(f"{play} takes more steps than `max_steps`")
        for name in near_misses:
            play = f"the near miss {name!r}"
            await env.reset(built.bundle.id)
            result = await grade_after(env, solution.near_misses[name])
            problems += [f"{play} {_shortfall(result)}"] if result.reward in (1, None) else []
    except (Stuck, EnvironmentFailure) as error:
        problems.append(f"{play} stopped: {error}")
    return problems


def play_each(
    tasks: Sequence[Built], play: Callable[[AsyncEnv, Built], Awaitable[T]], *, jobs: int = 2, **options: Any
) -> list[T]:
    """Return what `play` gives for each task. It gets an environment that has the tasks, made with `options`."""
    dataset, results = as_dataset("the tasks under test", tasks), dict[int, T]()

    async def everything() -> None:
        async with contextlib.AsyncExitStack() as stack:
            given: dict[str, Any] = {"observe": "dom", **options}
            idle = [await stack.enter_async_context(AsyncEnv(dataset, **given)) for _ in range(jobs)]

            async def one(number: int) -> None:
                env = idle.pop()
                results[number] = await play(env, tasks[number])
                idle.append(env)

            await for_each(range(len(tasks)), jobs, one)

    asyncio.run(everything())
    return [results[number] for number in range(len(tasks))]
