"""Running the service until it is stopped."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import json
import os
import secrets
import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass

from filelock import Timeout

from cuakit.episode.runtime import Runtime
from cuakit.errors import InputError
from cuakit.gateway.server import Gateway
from cuakit.serve.api import Api, Defaults
from cuakit.serve.client import Address, address_file, service_lock
from cuakit.serve.episodes import Episodes

_IDLE_EXIT = 600  # seconds, for a service that `setup` started


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    public_url: str | None
    token: str | None

    def __post_init__(self) -> None:
        try:
            local = self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            local = False
        if not local and not self.token:
            raise InputError(f"listening on {self.host} needs a token: set CUAKIT_TOKEN, or pass --token")


@contextlib.contextmanager
def _registered(address: Address) -> Iterator[None]:
    """The first service of a user is the one that `setup`, `grade` and `stop` find."""
    lock = service_lock()
    try:
        lock.acquire(timeout=0.5)  # a client holds it for a moment, to see whether it is free
    except Timeout:
        yield
        return
    try:
        draft = address_file().with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(asdict(address)))
        draft.replace(address_file())
        yield
    finally:
        address_file().unlink(missing_ok=True)
        lock.release()


async def serve(
    listening: Listening,
    defaults: Defaults,
    *,
    capacity: int,
    expire: float,
    exit_when_idle: bool,
    ready: Callable[[Address], None],
) -> None:
    gateway = Gateway(listening.host, listening.port, listening.public_url)
    address = Address(gateway.origin, listening.token or secrets.token_urlsafe(24), os.getpid())
    with _registered(address):
        async with Runtime(gateway=gateway) as runtime:
            episodes = Episodes(runtime, capacity, expire)
            gateway.api = api = Api(episodes, defaults, address.token)
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, api.stopping.set)
            ready(address)
            while not api.stopping.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(api.stopping.wait(), min(expire / 4, 10))
                if exit_when_idle and not episodes and time.monotonic() - episodes.last_used > _IDLE_EXIT:
                    break
                await episodes.close_abandoned(everything=api.stopping.is_set())
