"""Running the service until it is stopped."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import re
import secrets
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass

from cuakit.core.errors import InputError
from cuakit.episode.runtime import Runtime
from cuakit.gateway.server import Gateway
from cuakit.integrations.http.api import Api, Defaults
from cuakit.integrations.http.client import Address, ServiceRegistry
from cuakit.integrations.http.episodes import Episodes

_IDLE_EXIT = 600  # seconds, for a service that `setup` started


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    public_url: str | None
    token: str | None

    @property
    def local(self) -> bool:
        try:
            return self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return False

    def __post_init__(self) -> None:
        if self.public_url and not re.fullmatch(r"https?://[^/?#\s]+/?", self.public_url):
            raise InputError(
                f"--public-url {self.public_url}: give an origin, such as http://kit.example:8000"
            )
        if not self.local and not self.token:
            raise InputError(f"listening on {self.host} needs a token: set CUAKIT_TOKEN, or pass --token")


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
    address = Address.own(gateway.origin, listening.token or secrets.token_urlsafe(24))
    with ServiceRegistry().holding(address):
        async with Runtime(gateway=gateway) as runtime:
            episodes = Episodes(runtime, capacity, expire)
            gateway.api = api = Api(
                episodes, defaults, address.token, one_port=bool(listening.public_url or not listening.local)
            )
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, api.stopping.set)
            ready(address)
            while not api.stopping.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(api.stopping.wait(), min(expire / 4, 10))
                if exit_when_idle and not episodes and time.monotonic() - episodes.last_used > _IDLE_EXIT:
                    break
                await episodes.close_abandoned(everything=api.stopping.is_set())
