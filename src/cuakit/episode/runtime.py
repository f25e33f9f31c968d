"""What episodes share: the gateway, the app server, the browsers and the script interpreters."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from types import TracebackType

from cuakit.apps.servers import AppServers
from cuakit.gateway.server import Gateway
from cuakit.sandbox.runner import Sandbox
from cuakit.sandbox.tiers import choose_tier
from cuakit.surfaces.browser.pool import BrowserPool


@dataclass(frozen=True)
class ClockSettings:
    """The clock that apps, scripts and browsers find. Proofs move it, to show that nothing depends on it."""

    clock_offset: float = 0
    time_zone: str = "UTC"


class Runtime:
    """Create and use it inside one event loop."""

    def __init__(self, machine: ClockSettings | None = None, gateway: Gateway | None = None) -> None:
        self.machine = machine = machine or ClockSettings()
        tier, environment = choose_tier(), {"TZ": machine.time_zone}
        self.gateway = gateway or Gateway()
        self.sandbox = Sandbox(tier, machine.time_zone, machine.clock_offset)
        self.browsers = BrowserPool(self.gateway.address, environment, machine.clock_offset)
        self.apps = AppServers(environment, machine.clock_offset)
        # A reset takes a core, so more at once would only make each one slower.
        self.starting = asyncio.Semaphore(2 * (os.cpu_count() or 1))

    async def __aenter__(self) -> Runtime:
        await self.gateway.start()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await asyncio.gather(self.browsers.close(), self.sandbox.close(), return_exceptions=True)
        await asyncio.gather(self.apps.close(), self.gateway.close())
