"""What the loop asks of an agent, and the one that does nothing."""

from __future__ import annotations

from cuakit.core.actions import Turn
from cuakit.core.observation import Observation


class Agent:
    """Chooses the actions of one episode."""

    # Whether a turn says how long it waited for its provider. Such a turn is never cut short.
    keeps_own_time = False

    async def act(self, observation: Observation) -> Turn:
        raise NotImplementedError


class Idle(Agent):
    async def act(self, observation: Observation) -> Turn:
        return Turn({"action": "done"})
