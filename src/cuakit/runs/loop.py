"""The one loop through which every agent, and every outside harness, plays an episode."""

from __future__ import annotations

import asyncio
import time
import traceback
from collections import defaultdict
from dataclasses import replace

from cuakit.agents.agent import Agent, Turn
from cuakit.agents.formats import translate
from cuakit.browser.actions import Action
from cuakit.browser.observation import Observation
from cuakit.episode.episode import Episode
from cuakit.episode.result import Result
from cuakit.errors import ActionError, Fault, InputError
from cuakit.runs.trajectory import Recorder


class Loop:
    def __init__(self, episode: Episode, recorder: Recorder | None = None) -> None:
        self.episode, self._recorder = episode, recorder
        self.seen = Observation()
        self.usage: dict[str, float] = defaultdict(int)

    async def start(self) -> Observation:
        self.seen = await self.episode.start()
        if self._recorder:
            self._recorder.start(self.seen)
        return self.seen

    async def step(self, turn: Turn) -> Observation:
        before, was_over = self.seen, bool(self.episode.ended_by)
        grid = self.episode.settings.coordinate_space
        batch = translate(turn.actions, turn.format, before, grid)
        batch += [ActionError(turn.error)] if turn.error else []
        for name, amount in turn.usage.items():
            self.usage[name] += amount
        self.seen = await self.episode.step(batch)
        if self._recorder and not was_over:
            self._recorder.step(turn, [each for each in batch if isinstance(each, Action)], before, self.seen)
        return self.seen

    async def play(self, agent: Agent, max_seconds: float | None = None) -> None:
        """Until the agent is done, or has spent its steps or its own time."""
        episode = self.episode
        while not (episode.ended_by or episode.failure):
            left = None if max_seconds is None else max_seconds - episode.timings["agent"]
            began = time.perf_counter()
            try:
                async with asyncio.timeout(left) as budget:
                    agent.budget = budget
                    turn = await agent.act(self.seen)
            except InputError:
                raise
            except Exception as error:
                episode.timings["agent"] += time.perf_counter() - began
                if budget.expired():
                    episode.ended_by = "max_seconds"
                else:
                    await episode.abort(_blame(error))
                return
            episode.timings["agent"] += time.perf_counter() - began - turn.waited
            await self.step(turn)

    async def grade(self) -> Result:
        result = replace(await self.episode.grade(), usage=dict(self.usage))
        return await self._recorder.finish(result, self.episode) if self._recorder else result


def _blame(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    trace = "".join(traceback.format_exception(error))
    return Fault("agent_crashed", f"{type(error).__name__}: {error}", {"traceback.txt": trace})
