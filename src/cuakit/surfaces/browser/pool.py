"""Long-lived browsers that hand out a clean context per episode."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import socket
import sys
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from playwright.async_api import Browser, CDPSession, Error, Playwright, async_playwright

from cuakit.core.errors import Fault, InputError
from cuakit.core.observation import Viewport
from cuakit.surfaces.browser.flags import FLAGS, IN_ONE_PROCESS, driver_options, unwanted_defaults
from cuakit.surfaces.browser.lease import Lease, Slot
from cuakit.surfaces.browser.locate import HOW_TO_GET, find_chromium
from cuakit.surfaces.browser.tab import Tab

CONTEXTS_PER_BROWSER = 8  # what one crash can cost
_CONTEXTS_PER_LIFE = 500  # that one browser makes; using one again is not counted
_IDLE_LIFE = 30  # seconds for which more contexts than one browser holds are kept unused
_CLOSE_TIMEOUT = 10
_CREATE_TIMEOUT = 120


async def shrink_window(cdp: CDPSession, screen: Viewport) -> None:
    """Shrink the unseen window that Chromium paints each frame into. Only a screenshot needs the whole page."""
    if not (await cdp.send("Browser.getVersion"))["product"].startswith("HeadlessChrome"):
        return  # a full Chromium's windows have a least size
    view = {"width": screen.width, "height": screen.height}
    await cdp.send("Emulation.setVisibleSize", view)  # first too: a browser without it must keep its window
    window = (await cdp.send("Browser.getWindowForTarget"))["windowId"]
    await cdp.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"width": 1, "height": 1}})
    await cdp.send("Emulation.setVisibleSize", view)


@cache
def _page_script() -> str:
    parts = (path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("scripts/*.js")))
    return "\n".join(parts)


@dataclass(eq=False)
class _Returned:
    lease: Lease
    cleared: asyncio.Task[bool]
    since: float = field(default_factory=time.monotonic)


@contextlib.asynccontextmanager
async def _while_alive(browser: Browser) -> AsyncIterator[None]:
    """Playwright may never answer a call that is under way when its browser dies, so give up on it then."""

    def give_up(_: Browser) -> None:
        if not limit.expired():
            limit.reschedule(0)

    try:
        async with asyncio.timeout(_CREATE_TIMEOUT) as limit:
            browser.on("disconnected", give_up)
            try:
                yield
            finally:
                browser.remove_listener("disconnected", give_up)
    except TimeoutError:
        raise Error("the browser ended or hung while it made a page") from None


async def _is_running(driver: Playwright) -> bool:
    """The driver's death raises no event, and its browsers still claim to be connected, so ask it something."""
    try:
        async with asyncio.timeout(_CREATE_TIMEOUT):
            await (await driver.request.new_context()).dispose()
    except Exception:  # which one depends on Playwright's version
        return False
    return True


class BrowserPool:
    """Chromium processes whose pages reach only `gateway`, a host and port. `clock_offset` shifts their
    clock.
    """

    def __init__(self, gateway: str, environment: Mapping[str, str], clock_offset: float = 0) -> None:
        self._gateway, self._environment, self._clock_offset = gateway, environment, clock_offset
        self._playwright: Playwright | None = None
        self._slots: list[Slot] = []
        self._lock, self._driver_lock = asyncio.Lock(), asyncio.Lock()
        self._spare: tuple[Viewport, asyncio.Task[Lease]] | None = None
        self._returned: list[_Returned] = []  # the oldest first
        self._expiry: asyncio.Task[None] | None = None
        # A port that is ours and never listens: as a proxy, it refuses whatever is not for the gateway.
        self._nowhere = socket.socket()
        self._nowhere.bind(("127.0.0.1", 0))

    async def lease(self, screen: Viewport) -> Lease:
        """Hand out a context that is new, or like new."""
        while returned := self._latest_returned(screen):
            self._returned.remove(returned)
            lease = returned.lease
            if await returned.cleared and await lease.tab.answers():
                lease.uses += 1
                return lease
            await self.release(lease)
        return await self._fresh(screen)

    def _latest_returned(self, screen: Viewport) -> _Returned | None:
        return next((each for each in reversed(self._returned) if each.lease.screen == screen), None)

    def has_returned(self, screen: Viewport) -> bool:
        return self._latest_returned(screen) is not None

    async def _fresh(self, screen: Viewport) -> Lease:
        spare, self._spare = self._spare, None
        if spare:
            with contextlib.suppress(Error, Fault):
                lease = await spare[1]
                if spare[0] == screen and await lease.tab.answers():
                    return lease
                await self.release(lease)
        try:
            return await self._create(screen)
        except Error:
            # A browser that has just died is only found out by using it. A dead driver takes all with it.
            await self.driver()
            return await self._create(screen)

    def prepare(self, screen: Viewport) -> None:
        """Make the next context while the agent thinks."""
        if self._spare is None and not self.has_returned(screen):
            self._spare = screen, asyncio.create_task(self._create(screen))

    async def recycle(self, lease: Lease, *, has_storage: bool) -> None:
        """Keep a context for another episode: a warm renderer saves more than half of a reset."""
        if lease.is_worn or lease.slot.served >= _CONTEXTS_PER_LIFE:
            await self.release(lease)
            return
        clearing = lease.clear(f"http://{self._gateway}" if has_storage else None)
        self._returned.append(_Returned(lease, asyncio.create_task(clearing)))
        if len(self._returned) > CONTEXTS_PER_BROWSER and (self._expiry is None or self._expiry.done()):
            self._expiry = asyncio.create_task(self._release_idle())

    async def _release_idle(self) -> None:
        """A batch of episodes that ends is usually followed by another as large. Free its memory if none comes."""
        while len(self._returned) > CONTEXTS_PER_BROWSER:
            if (left := self._returned[0].since + _IDLE_LIFE - time.monotonic()) > 0:
                await asyncio.sleep(left)
            else:
                oldest = self._returned.pop(0)
                await oldest.cleared
                await self.release(oldest.lease)

    async def release(self, lease: Lease) -> None:
        slot = lease.slot
        try:
            await asyncio.wait_for(lease.context.close(), _CLOSE_TIMEOUT)
        except (Error, TimeoutError):
            slot.served = _CONTEXTS_PER_LIFE
        await self._vacate(slot)

    async def _vacate(self, slot: Slot) -> None:
        """Count one context less in a browser, and close the browser if it is no longer needed."""
        slot.live -= 1
        if not slot.live and (slot.served >= _CONTEXTS_PER_LIFE or slot is not next(iter(self._slots), None)):
            self._slots = [other for other in self._slots if other is not slot]
            with contextlib.suppress(Error, TimeoutError):
                await asyncio.wait_for(slot.browser.close(), _CLOSE_TIMEOUT)

    async def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        pending = [*(each.cleared for each in self._returned), self._spare and self._spare[1], self._expiry]
        await asyncio.gather(*filter(None, pending), return_exceptions=True)
        async with self._lock:
            if self._playwright:
                await self._playwright.stop()
            self._playwright, self._spare, self._slots = None, None, []
        self._nowhere.close()

    @property
    def proxy(self) -> tuple[str, str]:
        """The proxy and its bypass list that keep a browser to the gateway."""
        return f"http://127.0.0.1:{self._nowhere.getsockname()[1]}", f"<-loopback>,{self._gateway}"

    async def _create(self, screen: Viewport) -> Lease:
        slot = await self._take_slot()
        try:
            async with _while_alive(slot.browser):
                context = await slot.browser.new_context(
                    viewport={"width": screen.width, "height": screen.height},
                    device_scale_factor=screen.scale,
                    timezone_id="UTC",
                    locale="en-US",
                    accept_downloads=False,
                    service_workers="block",
                    proxy={"server": self.proxy[0], "bypass": self.proxy[1]},
                )
                settings = json.dumps(
                    {"clockOffset": self._clock_offset * 1000, "window": [screen.width, screen.height]}
                )
                await context.add_init_script(f"(() => {{ const kit = {settings};\n{_page_script()}\n}})()")
                tab = await Tab.attach(await context.new_page(), screen.scale)
                if sys.platform == "linux":
                    await shrink_window(tab.cdp, screen)
        except BaseException:
            slot.served = _CONTEXTS_PER_LIFE
            await self._vacate(slot)
            raise
        return Lease(context, tab, slot.browser.version, slot, screen)

    async def _take_slot(self) -> Slot:
        async with self._lock:
            self._slots = [slot for slot in self._slots if slot.browser.is_connected()]
            usable = (
                s for s in self._slots if s.live < CONTEXTS_PER_BROWSER and s.served < _CONTEXTS_PER_LIFE
            )
            slot = next(usable, None)
            if slot is None:
                slot = Slot(await self._launch())
                self._slots.append(slot)
            slot.live, slot.served = slot.live + 1, slot.served + 1
            return slot

    async def driver(self) -> Playwright:
        """Return Playwright's driver, which is started anew if it has died."""
        starting = asyncio.create_task(self._start_driver())
        try:
            return await asyncio.shield(starting)
        finally:
            # Cancelled half-way, it would leave a process that `close` knows nothing of.
            await asyncio.gather(starting, return_exceptions=True)

    async def _start_driver(self) -> Playwright:
        async with self._driver_lock:
            if self._playwright and not await _is_running(self._playwright):
                dead, self._playwright, self._slots = self._playwright, None, []
                await dead.stop()
            if not self._playwright:
                with driver_options():
                    self._playwright = await async_playwright().start()
            return self._playwright

    async def _launch(self) -> Browser:
        path, playwright = find_chromium(), await self.driver()
        try:
            # Playwright's driver ends its browsers when our end of its pipe closes, even after KILL.
            return await playwright.chromium.launch(
                executable_path=path,
                args=[*FLAGS, *IN_ONE_PROCESS],
                ignore_default_args=unwanted_defaults(),
                env={**os.environ, **self._environment},
                handle_sigint=False,
            )
        except Error as error:
            if "Executable doesn't exist" in error.message:
                raise InputError(HOW_TO_GET) from None
            raise Fault("browser_died", "Chromium did not start", {"browser.txt": error.message}) from None
