"""The one loop through which every agent, and every outside harness, plays an episode."""

from __future__ import annotations

import asyncio
import math
import time
import traceback
from collections import defaultdict
from dataclasses import replace
from typing import Protocol

from cuakit.agents.agent import Agent
from cuakit.agents.formats import translate
from cuakit.core.actions import Action, Turn
from cuakit.core.errors import ActionError, Fault, InputError
from cuakit.core.observation import Observation
from cuakit.core.result import Result
from cuakit.episode.episode import Episode
from cuakit.store.trajectory import Recorder


class Budget(Protocol):
    """The cost limit that a run's attempts share."""

    @property
    def out_of_money(self) -> bool: ...

    def charge(self, dollars: float) -> None: ...


class Rollout:
    """Steps an episode with an agent's turns, and records them."""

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
        self.seen = await self.episode.step(batch)
        if self._recorder and not was_over:
            self._recorder.step(turn, [each for each in batch if isinstance(each, Action)], before, self.seen)
        return self.seen

    async def play(self, agent: Agent, max_seconds: float = math.inf, budget: Budget | None = None) -> bool:
        """Take turns until the episode is over. Return False if the cost limit was reached first."""
        while not (self.over or (budget and budget.out_of_money)):
            await self._take_turn(agent, max_seconds, budget)
        return self.over

    @property
    def over(self) -> bool:
        return bool(self.episode.ended_by or self.episode.failure)

    async def _take_turn(self, agent: Agent, max_seconds: float, budget: Budget | None) -> None:
        episode, began, turn = self.episode, time.perf_counter(), Turn([])
        left = max_seconds - episode.timings["agent"]
        try:
            async with asyncio.timeout(None if agent.keeps_own_time or left == math.inf else left) as timer:
                turn = await agent.act(self.seen)
        except InputError:
            raise
        except Exception as error:
            if not timer.expired():
                await episode.abort(_blame(error))
        episode.timings["agent"] += time.perf_counter() - began - turn.waited
        for name, amount in turn.usage.items():
            self.usage[name] += amount
        if budget and (dollars := turn.usage.get("cost_usd")):
            budget.charge(dollars)
        if not episode.failure and (timer.expired() or episode.timings["agent"] > max_seconds):
            episode.ended_by = "max_seconds"
        if not self.over:
            await self.step(turn)
            episode.ended_by = turn.ends or episode.ended_by

    async def grade(self) -> Result:
        episode = self.episode
        result = replace(await episode.grade(), usage=dict(self.usage))
        if not self._recorder:
            return result
        states = await episode.graded_states()
        return self._recorder.finish(result, episode.id, episode.task.instruction, episode.bundle, states)


def _blame(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    trace = "".join(traceback.format_exception(error))
    return Fault("agent_crashed", f"{type(error).__name__}: {error}", {"traceback.txt": trace})
