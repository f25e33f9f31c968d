"""Hands on the user's Ray cluster. Each is an actor that only passes bytes to a process of its own."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
import os
from collections.abc import Iterator
from typing import Any

from cuakit.core.errors import InputError
from cuakit.remote.process import HandProcess
from cuakit.runs.worker_pool import CORES_PER_HAND

_CLOSE_TIMEOUT = 30


@contextlib.contextmanager
def connected(address: str | None) -> Iterator[list[int]]:
    """Gives the cores of each hand that the cluster has room for. It never starts a cluster."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    address = address or os.environ.get("RAY_ADDRESS") or "auto"
    advice = "start one with `ray start --head`, or name yours with --ray-address"
    if address == "local":
        raise InputError(f"--on ray uses a cluster that is running: {advice}")
    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise InputError(f"there is no Ray cluster at {address} ({str(error)[:120]}): {advice}") from None
    try:
        nodes = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
        hands = [(cores, math.ceil(cores / CORES_PER_HAND)) for cores in nodes if cores]
        if not hands:
            raise InputError("the Ray cluster has no node with a CPU: add one")
        yield [cores // count for cores, count in hands for _ in range(count)]
    finally:
        ray.shutdown()


class RayLink:
    name = "a Ray worker"

    def __init__(self, cores: int) -> None:
        import ray

        actor: Any = ray.remote(HandProcess)
        self._actor = actor.options(num_cpus=cores, max_concurrency=3, scheduling_strategy="SPREAD").remote()
        self._sending, self._has_answered = asyncio.Lock(), False

    async def _call(self, method: str, *arguments: bytes) -> Any:
        from ray.exceptions import RayError

        try:
            return await getattr(self._actor, method).remote(*arguments)
        except RayError as error:
            if "No module named 'cuakit'" in str(error):
                raise InputError(
                    "a Ray node lacks cua-bench-kit: install it, and a Chromium, on every node"
                ) from None
            raise ConnectionError(" ".join(str(error).split())[-200:]) from None

    async def send(self, message: bytes) -> None:
        async with self._sending:
            await self._call("send", message)
        self._has_answered = True

    async def receive(self) -> bytes:
        return bytes(await self._call("receive"))

    async def close(self) -> None:
        import ray

        # One that is still waiting for room would never answer.
        if self._has_answered:
            with contextlib.suppress(ConnectionError, InputError, TimeoutError):
                await asyncio.wait_for(self._call("close"), _CLOSE_TIMEOUT)
        ray.kill(self._actor)
