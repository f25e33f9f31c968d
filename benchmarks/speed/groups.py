"""Groups of eight rollouts: how soon they start, and how many the machine plays in a second."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from random import Random

import cuakit
from benchmarks.speed.pages import Action, Script, require_same

SIZE = 8


def _parting(script: Script, number: int, rng: Random) -> list[list[Action]]:
    """The script, with its points off by less than a pixel from a random step on. Nothing after that is shared."""
    start, by = rng.randrange(len(script.steps)), (number + 1) / 100
    return [
        [action | {"x": action["x"] + by} if index >= start and "x" in action else action for action in batch]
        for index, batch in enumerate(script.steps)
    ]


async def _play(group: cuakit.AsyncGroup, script: Script, rng: Random) -> None:
    for batches in zip(*(_parting(script, number, rng) for number in range(SIZE)), strict=True):
        await group.step(batches)
    require_same("a group", script, [result.reward for result in await group.grade()], [1] * SIZE)


async def time_resets(env: cuakit.AsyncEnv, script: Script, before: Script) -> float:
    """Return the seconds until all first observations. The group before has been stepped, as in training."""
    await (await env.reset_group(before.task, SIZE)).step([[]] * SIZE)
    began = time.perf_counter()
    await env.reset_group(script.task, SIZE)
    return time.perf_counter() - began


async def time_episodes(envs: Sequence[cuakit.AsyncEnv], scripts: Sequence[Script], rng: Random) -> float:
    """Return the wall time per graded rollout, with one group in each environment at a time."""

    async def work(env: cuakit.AsyncEnv) -> None:
        for script in waiting:
            await _play(await env.reset_group(script.task, SIZE), script, rng)

    waiting, began = iter(scripts), time.perf_counter()
    await asyncio.gather(*map(work, envs))
    return (time.perf_counter() - began) / len(scripts) / SIZE
