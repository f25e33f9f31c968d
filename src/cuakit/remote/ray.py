"""The Ray backend: an actor on the user's cluster, which relays lines to a child process on its node."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from typing import Any

from cuakit.core.errors import InputError
from cuakit.remote.backend import BackendFailure, Connection, Requirements
from cuakit.remote.process import ProcessBackend

_CLOSE_TIMEOUT = 30


@contextlib.contextmanager
def join_cluster(address: str | None) -> Iterator[list[int]]:
    """Join a running cluster, unless this process already has, and yield the number of cores of each node."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    address = address or os.environ.get("RAY_ADDRESS") or "auto"
    advice = "start one with `ray start --head`, or name yours with --ray-address"
    if address == "local":
        raise InputError(f"--on ray uses a cluster that is running: {advice}")
    with contextlib.ExitStack() as on_exit:
        if not ray.is_initialized():
            try:
                ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, ValueError, RuntimeError) as error:
                raise InputError(f"there is no Ray cluster at {address} ({error!s:.120}): {advice}") from None
            on_exit.callback(ray.shutdown)
        cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
        if not any(cores):
            raise InputError("the Ray cluster has no node with a CPU: add one")
        yield [count for count in cores if count]


class _Relay:
    """The actor. The work is in its child process, which ends when the actor does."""

    async def start(self, module: str) -> None:
        self._on_exit = contextlib.AsyncExitStack()
        connecting = ProcessBackend().connect(module, Requirements())
        self._connection = await self._on_exit.enter_async_context(connecting)
        self._lines = self._connection.lines()

    async def send(self, line: bytes) -> None:
        await self._connection.send(line)

    async def receive(self) -> bytes:
        try:
            return await anext(self._lines)
        except BackendFailure as failure:  # Ray can only pass on errors that have the usual constructor
            raise ConnectionError(str(failure)) from None

    async def close(self) -> None:
        await self._on_exit.aclose()


class _RayConnection(Connection):
    name = "a Ray worker"

    def __init__(self, actor: Any) -> None:
        self._actor = actor

    async def call(self, method: str, *arguments: object) -> Any:
        from ray.exceptions import RayError

        try:
            return await getattr(self._actor, method).remote(*arguments)
        except RayError as error:
            if "No module named 'cuakit'" in str(error):
                raise InputError(
                    "a Ray node lacks cua-bench-kit: install it, and a Chromium, on every node"
                ) from None
            raise BackendFailure(f"{self.name} was lost: {' '.join(str(error).split())[-200:]}") from None

    async def send(self, line: bytes) -> None:
        await self.call("send", line)

    async def lines(self) -> AsyncIterator[bytes]:
        while True:
            yield await self.call("receive")


@dataclass(frozen=True)
class RayBackend:
    """Use it inside `join_cluster`. Connecting waits until a node has this many free cores."""

    cores: int

    @contextlib.asynccontextmanager
    async def connect(self, module: str, requirements: Requirements) -> AsyncIterator[Connection]:
        import ray

        relay: Any = ray.remote(_Relay)
        actor = relay.options(num_cpus=self.cores, scheduling_strategy="SPREAD").remote()
        connection = _RayConnection(actor)
        async with contextlib.AsyncExitStack() as on_exit:
            on_exit.callback(ray.kill, actor)
            await connection.call("start", module)
            try:
                yield connection
            finally:
                with contextlib.suppress(BackendFailure, TimeoutError):
                    await asyncio.wait_for(connection.call("close"), _CLOSE_TIMEOUT)
