"""What episodes share: the gateway, app servers, surface providers and the script interpreters."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from types import TracebackType

from cuakit.apps.servers import AppServers
from cuakit.gateway.server import Gateway
from cuakit.sandbox.runner import Sandbox
from cuakit.sandbox.tiers import choose_tier
from cuakit.surfaces.interface import SurfaceProvider, provider_class


@dataclass(frozen=True)
class ClockSettings:
    """The clock that apps, scripts and surfaces see. Proofs move it, to show that nothing depends on it."""

    clock_offset: float = 0
    time_zone: str = "UTC"


class Runtime:
    """The processes and servers that episodes share. Create and use it inside one event loop."""

    def __init__(self, clock: ClockSettings | None = None, gateway: Gateway | None = None) -> None:
        self.clock = clock = clock or ClockSettings()
        self._environment = {"TZ": clock.time_zone}
        self.gateway = gateway or Gateway()
        self.sandbox = Sandbox(choose_tier(), clock.time_zone, clock.clock_offset)
        self._providers: dict[str, SurfaceProvider] = {}
        self.apps = AppServers(self._environment, clock.clock_offset)
        # A reset takes a core, so more at once would only make each one slower.
        self.starting = asyncio.Semaphore(2 * (os.cpu_count() or 1))

    def provider(self, surface: str) -> SurfaceProvider:
        """Return the provider of one kind of surface."""
        if surface not in self._providers:
            make = provider_class(surface)
            self._providers[surface] = make(self.gateway.address, self._environment, self.clock.clock_offset)
        return self._providers[surface]

    async def __aenter__(self) -> Runtime:
        await self.gateway.start()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        closing = (provider.close() for provider in self._providers.values())
        await asyncio.gather(*closing, self.sandbox.close(), return_exceptions=True)
        await asyncio.gather(self.apps.close(), self.gateway.close())
