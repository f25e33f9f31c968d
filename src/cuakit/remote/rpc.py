"""Calls to `inside.py`, as lines of JSON. It speaks only when asked, so it never floods a link."""

from __future__ import annotations

import asyncio
import base64
import itertools
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any, Protocol

from cuakit.core.errors import EnvironmentFailure, Failure, InputError

VERSION = 1
INSIDE = ("/opt/venv/bin/python", "-P", "-m", "cuakit.remote.server")
# The Dockerfile sets these too, but not every place passes an image's variables on.
IMAGE_VARIABLES = {
    "PATH": "/opt/venv/bin:/usr/local/bin:/usr/bin:/bin",
    "HOME": "/home/cuakit",
    "LANG": "C.UTF-8",
    "CUAKIT_PROGRAMS": "/opt/programs",
}
GOODBYE = b"goodbye\n"
CHUNK = 2**18
MAX_LINE = 2**26
LONG_POLL = 20  # seconds after which a call that waits for news answers with none
_SILENCE = 300


class PlaceFailed(EnvironmentFailure):
    """The container or sandbox did not start, or is gone."""

    def __init__(self, message: str | Failure) -> None:
        super().__init__(Failure("setup", "place_failed", message) if isinstance(message, str) else message)

    def __str__(self) -> str:
        return self.failure.message


@dataclass(frozen=True)
class Needs:
    """What a command asks of its place."""

    network: bool = True
    publish: tuple[str, int, int] | None = None  # this machine's address and port, and the port inside
    jobs: int = 2


class Link(Protocol):
    id: str
    name: str  # for messages
    publishes: bool  # whether the place itself opens the port that was asked for
    shares_loopback: bool

    async def send(self, line: bytes) -> None: ...

    def lines(self) -> AsyncIterator[bytes]:
        """Raises `PlaceFailed` when there are no more."""


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def decode(text: str) -> bytes:
    return base64.b64decode(text)


class Remote:
    def __init__(self, link: Link) -> None:
        self.link = link
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._reader = asyncio.create_task(self._read())

    async def _read(self) -> PlaceFailed:
        try:
            async for line in self.link.lines():
                answer = json.loads(line)
                if (waiting := self._waiting.get(answer["id"])) and not waiting.done():
                    waiting.set_result(answer)
        except PlaceFailed as failure:
            return failure
        except (ValueError, KeyError, TypeError) as error:
            return PlaceFailed(
                f"{self.link.name} answered with something other than the kit's output ({error})"
            )
        return PlaceFailed(f"{self.link.name} ended")

    async def call(self, method: str, *, patient: bool = False, **arguments: Any) -> Any:
        """A `patient` call takes as long as it takes: the others notice a place that has gone silent."""
        number = next(self._numbers)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(None if patient else _SILENCE):
                if not self._reader.done():
                    await self.link.send(json.dumps([number, method, arguments]).encode() + b"\n")
                await asyncio.wait((answer, self._reader), return_when=asyncio.FIRST_COMPLETED)
        except TimeoutError:
            raise PlaceFailed(f"{self.link.name} has not answered for {_SILENCE} s") from None
        finally:
            del self._waiting[number]
        if not answer.done():
            raise self._reader.result()
        if refusal := answer.result().get("refused"):
            raise InputError(refusal)
        if error := answer.result().get("error"):
            raise PlaceFailed(f"{self.link.name} failed: {error}")
        return answer.result()["value"]

    async def close(self) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])
