"""The interface that every backend implements."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol

from cuakit.core.errors import EnvironmentFailure, Failure
from cuakit.store.losses import LOST

# The last line that a process is sent. Not every backend passes on the closing of standard input.
END_OF_INPUT = b"end\n"


class BackendFailure(EnvironmentFailure):
    """A container, sandbox or worker process did not start, or has gone."""

    def __init__(self, message: str | Failure) -> None:
        super().__init__(Failure("setup", LOST, message) if isinstance(message, str) else message)

    def __str__(self) -> str:
        return self.failure.message


@dataclass(frozen=True)
class Requirements:
    """What a process needs from its container or sandbox. The other backends isolate nothing."""

    network: bool = True
    publish: tuple[str, int, int] | None = None  # this machine's address and port, and the port inside
    jobs: int = 2


class Connection(ABC):
    """The standard input and output of a process that a backend started."""

    name: str  # for messages
    id: str = ""  # of its container or sandbox
    publishes = False  # whether the backend itself opens the port in `Requirements.publish`
    shares_loopback = False  # whether a container's 127.0.0.1 is this machine's

    @abstractmethod
    async def send(self, line: bytes) -> None:
        """Write one line to the process."""

    @abstractmethod
    def lines(self) -> AsyncIterator[bytes]:
        """Yield the lines that the process writes, and raise `BackendFailure` when it has ended."""


class Backend(Protocol):
    def connect(self, module: str, requirements: Requirements) -> AbstractAsyncContextManager[Connection]:
        """Start `python -m module`. On exit, end it and remove whatever was created for it."""
