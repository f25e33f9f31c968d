"""A browser context that an episode has the use of, and how it is made like new for the next one."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass

from playwright.async_api import Browser, BrowserContext, Error

from cuakit.core.observation import Viewport
from cuakit.surfaces.browser.tab import Tab

_MOST_USES = 250
_MOST_CLOCK_SCRIPTS = 50  # they cannot be removed, and each runs in every new document
_USES_PER_COLLECTION = 10  # a renderer would otherwise keep the documents of its last fifty episodes or more
_MOST_GARBAGE = 64 * 2**20  # bytes of heap; collecting after every episode of a large app slows its resets
_CLEAR_TIMEOUT = 10


@dataclass
class Slot:
    """A browser, with how many contexts it has and how many it has made."""

    browser: Browser
    live: int = 0
    served: int = 0


@dataclass
class Lease:
    """A context with one tab."""

    context: BrowserContext
    tab: Tab
    version: str
    slot: Slot
    screen: Viewport
    uses: int = 1
    _clock_shift: float = 0
    _clock_scripts: int = 0

    @property
    def is_worn(self) -> bool:
        return self.uses >= _MOST_USES or self._clock_scripts >= _MOST_CLOCK_SCRIPTS

    async def shift_clock(self, seconds: float) -> None:
        """Set how far ahead the clock is in the documents that load from now on."""
        if seconds != self._clock_shift:
            self._clock_shift, self._clock_scripts = seconds, self._clock_scripts + 1
            await self.context.add_init_script(f"__cuakit.setClock({seconds * 1000})")

    async def clear(self, stored_at: str | None) -> bool:
        """Remove what an episode has left, and return whether that worked.

        `stored_at` is the origin at which its pages may have stored things. Our own pages store nothing.
        """
        try:
            async with asyncio.timeout(_CLEAR_TIMEOUT):
                if stored_at:
                    await self._clear_storage(stored_at)
                await asyncio.gather(
                    self.context.clear_cookies(),
                    self.tab.page.mouse.move(-1, -1),
                    self.tab.cdp.send("Page.resetNavigationHistory"),
                )
                if not self.uses % _USES_PER_COLLECTION or (stored_at and await self._heap() > _MOST_GARBAGE):
                    await self.tab.cdp.send("HeapProfiler.collectGarbage")
        except (Error, TimeoutError):
            return False
        return True

    async def _heap(self) -> float:
        """Return the bytes that scripts and documents take up. Once the page has been left, they are garbage."""
        usage = await self.tab.cdp.send("Runtime.getHeapUsage")
        return float(usage["usedSize"] + usage.get("embedderHeapUsedSize", 0))

    async def _clear_storage(self, origin: str) -> None:
        cdp = self.tab.cdp
        # The page is left first, as it could store more. Session storage is reached only from its own origin,
        # where the gateway answers an unknown sid with a line of text.
        await self.tab.page.goto(f"{origin}/?sid=none", wait_until="commit", timeout=0)
        emptying = {"expression": "localStorage.clear(); sessionStorage.clear(); name = ''"}
        if "exceptionDetails" in await cdp.send("Runtime.evaluate", emptying):
            raise Error("the page's storage was not cleared")
        await asyncio.gather(
            cdp.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}),
            cdp.send("Network.clearBrowserCache"),
            # The renderer has a cache of its own, and turning caches off empties it.
            cdp.send("Network.setCacheDisabled", {"cacheDisabled": True}),
            cdp.send("Network.setCacheDisabled", {"cacheDisabled": False}),
            cdp.send("Fetch.disable"),
        )
