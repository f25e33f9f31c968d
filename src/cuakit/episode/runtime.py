"""What episodes share: the gateway, the app server, the browsers and the script interpreters."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from types import TracebackType

from cuakit.browser.pool import BrowserPool
from cuakit.dataset.datasets import Dataset
from cuakit.episode.apps import Apps
from cuakit.errors import InputError
from cuakit.gateway.server import Gateway
from cuakit.sandbox.runner import Sandbox
from cuakit.sandbox.tiers import choose_tier, why_not_confined, why_not_container
from cuakit.sandbox.users import script_users


@dataclass(frozen=True)
class Machine:
    """The clock that apps, scripts and browsers find. Proofs move it, to show that nothing depends on it."""

    clock_offset: float = 0
    time_zone: str = "UTC"


def is_trusted(dataset: Dataset, trust_scripts: bool) -> bool:
    return dataset.trusted or trust_scripts or os.environ.get("CUAKIT_TRUST_SCRIPTS") == "1"


def check_trust(dataset: Dataset, trust_scripts: bool) -> None:
    if not is_trusted(dataset, trust_scripts):
        check_scripts_may_run(dataset.name)


def check_scripts_may_run(name: str) -> None:
    if choose_tier() == "redirected":
        reason = why_not_container() if script_users() else why_not_confined()
        reason = reason or "CUAKIT_SANDBOX is redirected"
        raise InputError(
            f"{name} has scripts of its own, which would run with your permissions because {reason}: "
            "run it --on docker, or pass --trust-scripts (trust_scripts=True) if you trust them"
        )


class Runtime:
    """Create and use it inside one event loop."""

    def __init__(self, machine: Machine | None = None, gateway: Gateway | None = None) -> None:
        self.machine = machine = machine or Machine()
        tier, environment = choose_tier(), {"TZ": machine.time_zone}
        self.gateway = gateway or Gateway()
        self.sandbox = Sandbox(tier, machine.time_zone, machine.clock_offset)
        self.browsers = BrowserPool(self.gateway.address, environment, machine.clock_offset)
        self.apps = Apps(environment, machine.clock_offset)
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
