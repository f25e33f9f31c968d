"""An episode's browser: its tabs and dialogs, and the round of acting, settling and observing."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Dialog, Error, Page

from cuakit.browser.actions import Action
from cuakit.browser.dialogs import DialogCover
from cuakit.browser.inputs import Inputs
from cuakit.browser.observation import Box, Observation, TabInfo
from cuakit.browser.pool import BrowserPool, Lease, Screen
from cuakit.browser.tab import Reading, Refs, Tab
from cuakit.errors import ActionError, Fault

MAX_TABS = 12
_POPUP_TIMEOUT = 5
_FLUSH_HORIZON = 2.5
_MAX_ERRORS = 50
_OUTSIDE = "that address is outside this task's apps"

# Given an address and the page that it is relative to, the address to open; None if it is off limits.
Resolver = Callable[[str, str], str | None]


@dataclass(frozen=True)
class Senses:
    screenshot: bool = True
    dom: bool = True
    marks: bool = False


class Window:
    def __init__(self, pool: BrowserPool, lease: Lease, screen: Screen, timeout: float) -> None:
        self._pool, self._lease, self._screen, self._timeout = pool, lease, screen, timeout
        self.version = lease.version
        self.page_errors: list[str] = []
        self.last_screenshot: bytes | None = None
        self._tabs: list[Tab] = []
        self._opened = 0
        self._listeners = contextlib.ExitStack()
        self._inputs = Inputs(screen.pixels, screen.scale)
        self._active = self._adopt(lease.tab)
        self._resolve: Resolver = lambda url, base: None
        self._start = ""
        self._refs = Refs()
        self._zoom: Box | None = None
        self._strayed = False
        self._clock_shift: float | None = None
        self._arrivals: asyncio.Queue[Page] = asyncio.Queue()
        self._expected = 0
        self._dialog: asyncio.Future[Dialog] = asyncio.get_running_loop().create_future()
        self._blocked: list[asyncio.Task[Any]] = []
        self._cover: DialogCover | None = None
        self._listen(lease.context, "page", lambda page: self._arrivals.put_nowait(page))
        self._listen(lease.context, "dialog", self._on_dialog)

    def _listen(self, source: Any, event: str, handler: Callable[[Any], None]) -> None:
        source.on(event, handler)
        self._listeners.callback(source.remove_listener, event, handler)

    async def open(self, urls: Sequence[str], resolve: Resolver, clock_shift: float | None) -> None:
        """Load a tab per address, with the first in front. A page that does not render is a fault.

        `clock_shift` moves the pages' clock. It is None for our own pages, which are told the time by their server.
        """
        self._resolve, self._start = resolve, urls[0]
        async with self._guard():
            self._clock_shift = clock_shift
            await self._shift_clock(0)
            for index, url in enumerate(urls):
                if index:
                    await self._new_tab()
                await self._unless_dialog(self._load(url))
            await self._switch(self._tabs[0])

    async def _shift_clock(self, seconds: float) -> None:
        if self._clock_shift is not None:
            self._clock_shift += seconds
            await self._lease.context.add_init_script(f"__cuakit.setClock({self._clock_shift * 1000})")

    async def _load(self, url: str) -> None:
        response = await self._active.page.goto(url, wait_until="domcontentloaded", timeout=0)
        if response and response.status >= 400:
            raise Fault("app_error", f"the start page answered HTTP {response.status}")
        await self._active.cdp.send("Page.resetNavigationHistory")
        report = await self._active.settle(frame=False)
        if report["blank"] and not self.page_errors:
            await self._active.call("content")
            report = await self._active.settle()
        self._check_page(report)
        if report["blank"]:
            raise Fault("page_blank", "the start page loaded, and shows nothing")

    def _check_page(self, report: dict[str, Any]) -> None:
        """Other people's pages throw harmless errors, so there one counts only if nothing is left to use."""
        if report.get("threw") and (report["ours"] or not report["usable"]):
            raise Fault("page_crashed", f"the page crashed: {report['threw']}")

    async def act(self, action: Action, *, framed: bool = True) -> None:
        """Carry out one action and let the page settle. `framed` is false when a screenshot follows."""
        async with self._guard(len(action.text) / 100):
            if self._dialog.done():
                await self._answer_dialog(action)
            elif action.action == "dialog":
                raise ActionError("no dialog is open")
            else:
                await self._unless_dialog(self._act(action, framed))

    async def _act(self, action: Action, framed: bool) -> None:
        tab = self._active
        try:
            await self._perform(action)
        except Error:
            if not tab.page.is_closed():  # a page may close itself in answer to a click
                raise
        await self._settle(action, framed)

    async def _perform(self, action: Action) -> None:
        page = self._active.page
        match self._inputs.shortcut(action) or action.action:
            case "navigate":
                self._strayed = True
                await self._navigate(page.goto(self._allowed(action.url), wait_until="commit", timeout=0))
            case "reload":
                await self._navigate(page.reload(wait_until="commit", timeout=0))
            case "back" | "forward" as way:
                history = await self._active.cdp.send("Page.getNavigationHistory")
                index = history["currentIndex"] + (1 if way == "forward" else -1)
                if (
                    not 0 <= index < len(history["entries"])
                    or history["entries"][index]["url"] == "about:blank"
                ):
                    raise ActionError(f"there is no page to go {way} to")
                move = page.go_forward if way == "forward" else page.go_back
                await self._navigate(move(wait_until="commit", timeout=0))
            case "new_tab":
                self._strayed = True
                url = self._allowed(action.url or self._start)
                await self._new_tab()
                await self._navigate(self._active.page.goto(url, wait_until="commit", timeout=0))
            case "switch_tab":
                await self._switch(self._tab(action.tab))
            case "close_tab":
                closing = self._active if action.tab is None else self._tab(action.tab)
                if len(self._tabs) == 1:
                    raise ActionError("the last tab cannot be closed")
                await closing.page.close()
            case "zoom":
                self._zoom = self._inputs.region(action)
            case "wait":
                await self._shift_clock(action.seconds)
                for tab in self._tabs:
                    await tab.call("waited", (self._clock_shift or 0) * 1000)
            case "screenshot" | "done":
                pass
            case _:
                await self._inputs.perform(self._active, action)

    def _allowed(self, url: str) -> str:
        resolved = self._resolve(url, self._active.page.url)
        if resolved is None:
            raise ActionError(_OUTSIDE)
        return resolved

    @staticmethod
    async def _navigate(navigation: Coroutine[Any, Any, object]) -> None:
        try:
            await navigation
        except Error as error:
            # A download, or an address that the server cannot take. An outage is seen by the gateway.
            if not any(
                sign in error.message for sign in ("net::ERR", "Download is", "invalid URL", "interrupted")
            ):
                raise
            raise ActionError("that address did not open as a page") from None

    async def _settle(self, action: Action, framed: bool) -> None:
        horizon = min(action.seconds, 5) if action.action == "wait" else 0
        refusal, report = None, {}
        for _ in range(MAX_TABS):
            tab = self._active
            try:
                report = await tab.settle(horizon, frame=framed)
            except Error:
                if not tab.page.is_closed():
                    raise
            refusal = refusal or await self._keep_inside(report) or await self._follow_tabs()
            if self._active is tab:
                break
        self._inputs.clipboard = report.get("copied") or self._inputs.clipboard
        if refusal:
            raise ActionError(refusal)
        # An address that the agent made up may well show nothing; that is not the page's fault.
        if report.get("ours") or not self._strayed:
            self._check_page(report)

    async def _keep_inside(self, report: dict[str, Any]) -> str | None:
        page = self._active.page
        if page.is_closed() or page.url == "about:blank" or self._resolve(page.url, page.url):
            return _OUTSIDE if report.get("refused") else None
        if await page.go_back(wait_until="commit", timeout=0) is None and len(self._tabs) > 1:
            await page.close()
            await self._follow_tabs()
        await self._active.settle()
        return _OUTSIDE

    async def _follow_tabs(self) -> str | None:
        refusal = None
        while self._expected > 0 or not self._arrivals.empty():
            self._expected = max(0, self._expected - 1)
            with contextlib.suppress(TimeoutError):
                page = await asyncio.wait_for(self._arrivals.get(), _POPUP_TIMEOUT)
                if len(self._tabs) >= MAX_TABS:
                    refusal = f"no more than {MAX_TABS} tabs can be open"
                    await page.close()
                elif not page.is_closed():
                    self._active = self._adopt(await Tab.attach(page, self._screen.scale))
        self._check_alive()
        self._tabs = [tab for tab in self._tabs if not tab.page.is_closed()]
        if not self._tabs:
            await self._new_tab()
            await self._active.page.goto(self._start, timeout=0)
            return "the last tab cannot be closed"
        if self._active not in self._tabs:
            await self._switch(self._tabs[-1])
        return refusal

    def _adopt(self, tab: Tab) -> Tab:
        def expect(event: dict[str, Any]) -> None:
            self._expected += event.get("disposition", "newTab") in ("newTab", "newWindow")

        self._opened += 1
        tab.id = f"tab_{self._opened}"
        self._listen(tab.page, "pageerror", self._on_error)
        self._listen(tab.page, "filechooser", self._inputs.on_chooser)
        self._listen(tab.cdp, "Page.windowOpen", expect)
        self._listen(tab.cdp, "Page.frameRequestedNavigation", expect)
        self._tabs.append(tab)
        return tab

    def _on_error(self, error: Error) -> None:
        if len(self.page_errors) < _MAX_ERRORS:
            self.page_errors.append(error.stack or error.message)

    async def _new_tab(self) -> None:
        if len(self._tabs) >= MAX_TABS:
            raise ActionError(f"no more than {MAX_TABS} tabs can be open")
        await self._lease.context.new_page()
        self._active = self._adopt(await Tab.attach(await self._arrivals.get(), self._screen.scale))

    def _tab(self, which: int | str | None) -> Tab:
        for index, tab in enumerate(self._tabs):
            if which in (index, tab.id):
                return tab
        raise ActionError(f"there is no tab {which!r}; the indexes run from 0 to {len(self._tabs) - 1}")

    async def _switch(self, tab: Tab) -> None:
        if tab is not self._active:
            self._active = tab
            await tab.page.bring_to_front()

    def _on_dialog(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload" or self._dialog.done():
            answer = dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss()
            self._blocked.append(asyncio.create_task(answer))
        else:
            self._dialog.set_result(dialog)

    async def _unless_dialog(self, work: Coroutine[Any, Any, None]) -> None:
        """A native dialog stops the page, and `work` with it; it goes on once the dialog is answered."""
        task = asyncio.create_task(work)
        self._blocked.append(task)
        await asyncio.wait((task, self._dialog), return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            self._blocked.remove(task)
            task.result()

    async def _covering(self) -> DialogCover:
        if self._cover is None:
            lease = await self._pool.lease(self._screen)
            self._cover = DialogCover(lease, self._dialog.result())
            await self._cover.show(self.last_screenshot)
        return self._cover

    async def _answer_dialog(self, action: Action) -> None:
        cover = await self._covering()
        answer = await cover.answer(action, self._inputs)
        if answer is None:
            return
        self._cover, self._dialog = None, asyncio.get_running_loop().create_future()
        await cover.dismiss(*answer)
        await self._pool.release(cover.lease)
        await self._unless_dialog(self._resume(list(self._blocked), action))

    async def _resume(self, blocked: list[asyncio.Task[Any]], action: Action) -> None:
        for task in blocked:
            with contextlib.suppress(ActionError):
                await task
        self._blocked = [task for task in self._blocked if not task.done()]
        await self._settle(action, framed=True)

    async def observe(self, senses: Senses) -> Observation:
        seen: list[tuple[bytes | None, Reading]] = []

        async def look(tab: Tab) -> None:
            # The screenshot comes first: drawing a frame brings hover states up to date for the reading.
            plain = senses.screenshot and not senses.marks
            screenshot = await self._screenshot(tab) if plain else None
            reading = await tab.read(self._refs) if senses.dom or senses.marks else Reading()
            if senses.screenshot and senses.marks:
                await tab.call("mark", [(e.ref, e.box) for e in reading.elements if e.point], tab.scale)
                screenshot = await self._screenshot(tab)
                await tab.call("mark", [], 1)
            seen.append((screenshot, reading))

        async with self._guard():
            if not self._dialog.done():
                await self._unless_dialog(look(self._active))
            cover = None if seen else await self._covering()
            if cover:
                await look(cover.lease.tab)
        screenshot, reading = seen[-1]
        return Observation(
            url=self._active.page.url,
            screenshot=screenshot,
            dom=reading.dom if senses.dom else None,
            elements=reading.elements,
            tabs=[TabInfo(n, t.id, t.title, t.page.url, t is self._active) for n, t in enumerate(self._tabs)],
            dialog=cover.shown if cover else None,
            size=self._screen.pixels,
            cursor=self._inputs.cursor,
        )

    async def _screenshot(self, tab: Tab) -> bytes:
        region, self._zoom = self._zoom, None
        if region:
            width, height = self._screen.pixels
            return await tab.screenshot(region, min(width / region.width, height / region.height))
        screenshot = await tab.screenshot()
        if not self._dialog.done():
            self.last_screenshot = screenshot
        return screenshot

    async def flush(self) -> None:
        """Let pending saves land. A page that is stopped by a dialog has none that could."""

        async def settle_all() -> None:
            for tab in self._tabs:
                if not tab.page.is_closed():
                    await tab.settle(_FLUSH_HORIZON, frame=False)

        async with self._guard():
            if not self._dialog.done():
                await self._unless_dialog(settle_all())

    async def snapshot_for_evidence(self) -> bytes | None:
        """The page as it is now if it still answers, else as it was last seen."""
        with contextlib.suppress(Error, TimeoutError):
            return await asyncio.wait_for(self._active.screenshot(), 2)
        return self.last_screenshot

    def _check_alive(self) -> None:
        if not self._lease.slot.browser.is_connected():
            raise Fault("browser_died", "the browser process ended")
        if any(tab.crashed for tab in self._tabs):
            raise Fault("page_crashed", "the page's renderer crashed")

    @contextlib.asynccontextmanager
    async def _guard(self, extra: float = 0) -> AsyncIterator[None]:
        self._check_alive()
        try:
            async with asyncio.timeout(self._timeout + extra):
                yield
        except TimeoutError:
            self._check_alive()
            raise Fault("page_hung", f"the page did not answer within {self._timeout:g} s") from None
        except Error as error:
            self._check_alive()
            if "crashed" in error.message:
                raise Fault("page_crashed", "the page's renderer crashed") from None
            if "has been closed" in error.message:
                raise Fault("browser_died", "the browser closed") from None
            raise

    async def close(self, *, intact: bool) -> None:
        plain = (
            self._clock_shift is None and self._opened == 1 and not (self._blocked or self._inputs.held_down)
        )
        self._listeners.close()
        for task in self._blocked:
            task.cancel()
        await asyncio.gather(*self._blocked, return_exceptions=True)
        if self._cover:
            await self._pool.release(self._cover.lease)
        await (self._pool.recycle if intact and plain else self._pool.release)(self._lease)
