"""An episode's open tabs: which is in front, and those that its pages open and close."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from playwright.async_api import Download, Error, FileChooser, Page, Request

from cuakit.core.errors import ActionError, Fault
from cuakit.core.observation import TabInfo
from cuakit.surfaces.browser.lease import Lease
from cuakit.surfaces.browser.tab import Tab

MAX_TABS = 12
LAST_TAB = "the last tab cannot be closed"
_TOO_MANY = f"no more than {MAX_TABS} tabs can be open"
_POPUP_TIMEOUT = 5
_DOWNLOAD_TIMEOUT = 3
_MAX_ERRORS = 50
_MAX_DOWNLOADS = 50
# How a request is lost on its way to the gateway. One to anywhere else fails at the proxy, in other words.
_LOST = ("NETWORK_CHANGED", "CONNECTION_RESET", "CONNECTION_CLOSED", "CONNECTION_REFUSED", "EMPTY_RESPONSE")


class Tabs:
    """The open tabs of one context. `prepare` is given each tab that is opened after the first."""

    def __init__(
        self,
        lease: Lease,
        on_chooser: Callable[[FileChooser], None],
        prepare: Callable[[Tab], Awaitable[None]],
    ) -> None:
        self._lease, self._on_chooser, self._prepare = lease, on_chooser, prepare
        self.downloads: list[str] = []
        self.download_began = asyncio.Event()
        self.errors: list[str] = []
        self.ever_opened = 0
        self._open: list[Tab] = []
        self._listeners = contextlib.ExitStack()
        self._arrivals: asyncio.Queue[Page] = asyncio.Queue()
        self._expected = 0
        self._lost: str | None = None
        self.active = self._adopt(lease.tab)
        self.listen(lease.context, "page", lambda page: self._arrivals.put_nowait(page))

    def __iter__(self) -> Iterator[Tab]:
        return iter([tab for tab in self._open if not tab.page.is_closed()])

    def __len__(self) -> int:
        return len(self._open)

    def listen(self, source: Any, event: str, handler: Callable[[Any], object]) -> None:
        source.on(event, handler)
        self._listeners.callback(source.remove_listener, event, handler)

    def stop_listening(self) -> None:
        self._listeners.close()

    def _adopt(self, tab: Tab) -> Tab:
        def expect(event: dict[str, Any]) -> None:
            self._expected += event.get("disposition", "newTab") in ("newTab", "newWindow")

        self.ever_opened += 1
        tab.number = self.ever_opened
        self.listen(tab.page, "pageerror", self._note_error)
        self.listen(tab.page, "requestfailed", self._note_lost)
        self.listen(tab.page, "filechooser", self._on_chooser)
        self.listen(tab.page, "download", self._note_download)
        self.listen(tab.cdp, "Page.windowOpen", expect)
        self.listen(tab.cdp, "Page.frameRequestedNavigation", expect)
        self._open.append(tab)
        return tab

    def _note_error(self, error: Error) -> None:
        if len(self.errors) < _MAX_ERRORS:
            self.errors.append(error.stack or error.message)

    def _note_download(self, download: Download) -> None:
        self.downloads = [*self.downloads, download.suggested_filename][-_MAX_DOWNLOADS:]
        self.download_began.set()

    async def await_download(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.download_began.wait(), _DOWNLOAD_TIMEOUT)

    async def _attach(self, page: Page) -> None:
        self.active = self._adopt(await Tab.attach(page, self._lease.screen.scale))
        await self._prepare(self.active)

    def _note_lost(self, request: Request) -> None:
        if (request.failure or "").removeprefix("net::ERR_") in _LOST:
            self._lost = request.failure

    async def add(self) -> None:
        if len(self) >= MAX_TABS:
            raise ActionError(_TOO_MANY)
        await self._lease.context.new_page()
        await self._attach(await self._arrivals.get())

    def pick(self, which: int | str | None) -> Tab:
        """Return a tab by its index or id. None is the one in front."""
        for index, tab in enumerate(self._open):
            if which in (index, tab.id) or (which is None and tab is self.active):
                return tab
        raise ActionError(f"there is no tab {which!r}; the indexes run from 0 to {len(self) - 1}")

    async def switch(self, tab: Tab) -> None:
        if tab is not self.active:
            self.active = tab
            await tab.page.bring_to_front()

    async def follow(self, home: str) -> str | None:
        """Catch up with what the pages opened and closed. Returns what had to be refused, if anything."""
        refusal = None
        while self._expected > 0 or not self._arrivals.empty():
            self._expected = max(0, self._expected - 1)
            with contextlib.suppress(TimeoutError):
                page = await asyncio.wait_for(self._arrivals.get(), _POPUP_TIMEOUT)
                if len(self) >= MAX_TABS:
                    refusal = _TOO_MANY
                    await page.close()
                elif not page.is_closed():
                    await self._attach(page)
        self.check_alive()
        self._open = list(iter(self))
        if not self._open:
            await self.add()
            await self.active.page.goto(home, timeout=0)
            return LAST_TAB
        if self.active not in self._open:
            await self.switch(self._open[-1])
        return refusal

    def check_alive(self) -> None:
        if not self._lease.slot.browser.is_connected():
            raise Fault("browser_died", "the browser process ended")
        if any(tab.crashed for tab in self._open):
            raise Fault("page_crashed", "the page's renderer crashed")
        if self._lost:
            raise Fault("app_unreachable", f"a request of the page was lost on its way ({self._lost})")

    def describe(self) -> list[TabInfo]:
        return [TabInfo(n, t.id, t.title, t.page.url, t is self.active) for n, t in enumerate(self._open)]
