"""Time limits that tell an agent's overlong action from a page that has hung."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator

from cuakit.core.errors import ActionError

# A page that the agent has filled is slower, so it is given one more timeout for so many inputs, up to a limit.
_INPUTS_PER_TIMEOUT = 25
_MOST_TIMEOUTS = 8
_ALWAYS_SENT = 25  # inputs of an action, so that the machine's load cannot cut an ordinary one short


class Pacer:
    """Gives the page a time limit for each input, and stops an overlong action between two inputs."""

    def __init__(self, timeout: float) -> None:
        self._timeout, self._inputs = timeout, 0
        self._timer: asyncio.Timeout | None = None
        self._stop_at, self._sent = 0.0, 0

    @property
    def patience(self) -> float:
        """How many seconds the page has to answer."""
        return self._timeout * min(1 + self._inputs // _INPUTS_PER_TIMEOUT, _MOST_TIMEOUTS)

    @contextlib.asynccontextmanager
    async def timing(self) -> AsyncIterator[None]:
        """Time the page's answers, and raise TimeoutError if one is late."""
        self._stop_at, self._sent = asyncio.get_running_loop().time() + self._timeout, 0
        try:
            async with asyncio.timeout(self.patience) as self._timer:
                yield
        finally:
            self._timer = None

    def answered(self, inputs: int = 1) -> None:
        self._inputs += inputs
        if self._timer and not self._timer.expired():
            self._timer.reschedule(asyncio.get_running_loop().time() + self.patience)

    def before_next(self, done: int, total: int, what: str) -> None:
        """Raise `ActionError` if the action has run for too long. Call it between the action's inputs."""
        self.answered()
        self._sent += 1
        if self._sent >= _ALWAYS_SENT and asyncio.get_running_loop().time() > self._stop_at:
            raise ActionError(
                f"the action was stopped after {done:,} of its {total:,} {what}, "
                f"because it ran for more than {self._timeout:g} s"
            )
