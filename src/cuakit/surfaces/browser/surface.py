"""The browser as a surface: acting, settling and observing, any of which a native dialog can interrupt."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import hashlib
from collections.abc import AsyncIterator, Coroutine, Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Dialog, Error

from cuakit.core.actions import Action
from cuakit.core.errors import ActionError, Fault
from cuakit.core.observation import Box, Observation, ObservationSpec, Viewport
from cuakit.core.pictures import JPEG_QUALITY, ImageFormat, suffix
from cuakit.surfaces.browser.bar import Bar
from cuakit.surfaces.browser.dialogs import DialogCover
from cuakit.surfaces.browser.inputs import Inputs
from cuakit.surfaces.browser.navigation import NAVIGATIONS, Navigator
from cuakit.surfaces.browser.pacing import Pacer
from cuakit.surfaces.browser.placeholders import answerer, intercept
from cuakit.surfaces.browser.pool import BrowserPool
from cuakit.surfaces.browser.shortcuts import shortcut
from cuakit.surfaces.browser.tab import Reading, Refs, Tab
from cuakit.surfaces.browser.tabs import MAX_TABS, Tabs
from cuakit.surfaces.interface import Start, Surface
from cuakit.surfaces.shared import SharedScreenshots

_FLUSH_HORIZON = 2.5
_DOM_LIMIT = 12_000  # characters, for our own pages


class BrowserProvider:
    """Makes browser surfaces that share one pool of Chromium processes."""

    def __init__(self, gateway: str, environment: Mapping[str, str], clock_offset: float) -> None:
        self.pool = BrowserPool(gateway, environment, clock_offset)

    def new_surface(self, viewport: Viewport, timeout: float) -> Surface:
        return BrowserSurface(self.pool, viewport, timeout)

    def warm_up(self, viewport: Viewport) -> None:
        self.pool.prepare(viewport)

    async def close(self) -> None:
        await self.pool.close()


class BrowserSurface(Surface):
    """A browser context with a tab for each of an episode's apps."""

    def __init__(self, pool: BrowserPool, viewport: Viewport, timeout: float) -> None:
        self._pool, self._viewport, self._timeout = pool, viewport, timeout
        self._pacer = Pacer(timeout)
        self._inputs = Inputs(viewport.pixels, viewport.scale, self._pacer)
        self._refs = Refs()
        self._zoom: Box | None = None
        self._dialog: asyncio.Future[Dialog] = asyncio.get_running_loop().create_future()
        self._blocked: list[asyncio.Task[Any]] = []
        self._cover: DialogCover | None = None
        self._last_screenshot: bytes | None = None
        self._opened = False
        self._urls: Sequence[str] = ()
        self._clock_shift: float | None = None
        self._leasing: asyncio.Task[None] | None = None
        self._shared: SharedScreenshots | None = None
        self._history = hashlib.sha256()  # of the actions so far

    @property
    def _active(self) -> Tab:
        return self._tabs.active

    async def prepare(self) -> None:
        if self._pool.has_returned(self._viewport):
            self._leasing = asyncio.create_task(self._take_context())
        else:
            self._pool.prepare(self._viewport)

    async def _take_context(self) -> None:
        self._lease = lease = await self._pool.lease(self._viewport)
        self._tabs = Tabs(lease, self._inputs.on_chooser, self._prepare_tab)
        self._bar = Bar(self._tabs, self._viewport)
        self._tabs.listen(lease.context, "dialog", self._on_dialog)
        self.version, self._opened = lease.version, True

    async def open(self, start: Start) -> None:
        """Load a tab per address, with the first in front. A page that does not render is a fault."""
        self._urls, self._clock_shift = start.locations, start.clock_shift
        self._shared = start.shared
        await (self._leasing or self._take_context())
        self._navigator = Navigator(self._tabs, self._urls[0], start.resolve)
        async with self._guard():
            await asyncio.gather(self._shift_clock(0), self._prepare_tab(self._active))
            for _ in self._urls[1:]:
                await self._tabs.add()
            for tab, url in zip(self._tabs, self._urls, strict=False):
                await self._tabs.switch(tab)
                await self._bar.make_room(tab)
                await self._unless_dialog(self._load(url))
                self._pacer.answered()
            await self._tabs.switch(self._lease.tab)

    async def _prepare_tab(self, tab: Tab) -> None:
        if self._clock_shift is not None:  # our own pages load nothing from elsewhere
            self._tabs.listen(
                tab.cdp, "Fetch.requestPaused", answerer(tab.cdp, urlsplit(self._urls[0]).netloc)
            )
            await intercept(tab.cdp)

    async def _shift_clock(self, seconds: float) -> None:
        if self._clock_shift is not None:
            self._clock_shift += seconds
        await self._lease.shift_clock(self._clock_shift or 0)

    async def _load(self, url: str) -> None:
        response = await self._active.page.goto(url, wait_until="domcontentloaded", timeout=0)
        if response and response.status >= 400:
            raise Fault("app_error", f"the start page answered HTTP {response.status}")
        report, _ = await asyncio.gather(
            self._active.settle(frame=False), self._active.cdp.send("Page.resetNavigationHistory")
        )
        if report["blank"] and not self._tabs.errors:
            report = await self._await_content()
        self._check_page(report)
        if report["blank"]:
            raise Fault("page_blank", "the start page loaded, and shows nothing")

    async def _await_content(self) -> dict[str, Any]:
        await self._active.call("content", self._timeout * 1000 / 2)
        return await self._active.settle()

    def _check_page(self, report: dict[str, Any]) -> None:
        """Raise if the page crashed. On other people's pages an error counts only if nothing is left to use."""
        if report.get("threw") and (report["ours"] or not report["usable"]):
            raise Fault("page_crashed", f"the page crashed: {report['threw']}")

    async def act(self, action: Action, *, framed: bool = True) -> None:
        self._history.update(repr(action).encode())
        async with self._guard():
            if self._dialog.done():
                await self._answer_dialog(action)
            elif action.action == "dialog":
                raise ActionError("no dialog is open")
            else:
                await self._unless_dialog(self._act(action, framed))

    async def _act(self, action: Action, framed: bool) -> None:
        tab = self._active
        action = self._on_the_bar(shortcut(action, self._inputs.held_keys, self._tabs, len(self._urls)))
        self._tabs.download_began.clear()
        try:
            await self._perform(action)
        except ActionError as refusal:
            # What was carried out of it has had its effect.
            self._history.update(str(refusal).encode())
            await self._settle(action, framed)
            raise
        except Error:
            if not tab.page.is_closed():  # a page may close itself in answer to a click
                raise
        await self._settle(action, framed)

    def _on_the_bar(self, action: Action) -> Action:
        if action.action != "click" or action.ref:
            return action
        x, y = self._inputs.cursor if action.x is None or action.y is None else (action.x, action.y)
        index = self._bar.tab_at(x, y)
        return action if index is None else Action("switch_tab", tab=index)

    async def _perform(self, action: Action) -> None:
        match action.action:
            case name if name in NAVIGATIONS:
                await self._navigator.perform(action)
                if name in ("switch_tab", "close_tab"):  # its app's state may have changed since it was drawn
                    await self._active.call("shown")
            case "zoom":
                self._zoom = self._inputs.region(action)
            case "wait":
                await self._shift_clock(action.seconds)
                for tab in self._tabs:
                    await tab.call("waited", (self._clock_shift or 0) * 1000)
                    self._pacer.answered(0)
            case "screenshot" | "done":
                pass
            case _:
                await self._inputs.perform(self._active, action)

    async def _settle(self, action: Action, framed: bool) -> None:
        horizon = min(action.seconds, 5) if action.action == "wait" else 0
        refusal, report = None, {}
        self._pacer.answered()
        for _ in range(MAX_TABS):
            tab = self._active
            try:
                report = await tab.settle(horizon, frame=framed)
                if report.get("blank") and report["parsedMarkup"] and not report["threw"]:
                    report = await self._await_content()
                if report.get("downloads"):
                    await self._tabs.await_download()
            except Error:
                if not tab.page.is_closed():
                    raise
            refusal = refusal or await self._navigator.keep_inside(bool(report.get("refused")))
            if self._active is tab:
                break
        self._inputs.clipboard = report.get("copied") or self._inputs.clipboard
        if refusal:
            raise ActionError(refusal)
        # An address that the agent made up may well show nothing; that is not the page's fault.
        if report.get("ours") or not self._navigator.strayed:
            self._check_page(report)
        if report.get("blank") and action.action == "reload":
            raise ActionError("the page has loaded, and shows nothing so far: wait, reload or go back")

    def _on_dialog(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload" or self._dialog.done():
            answer = dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss()
            self._blocked.append(asyncio.create_task(answer))
        else:
            self._dialog.set_result(dialog)

    async def _unless_dialog(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` until it ends or a native dialog stops the page. It goes on once the dialog is answered."""
        task = asyncio.create_task(work)
        self._blocked.append(task)
        await asyncio.wait((task, self._dialog), return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            self._blocked.remove(task)
            task.result()

    async def _covering(self) -> DialogCover:
        if self._cover is None:
            lease = await self._pool.lease(self._viewport)
            self._cover = DialogCover(lease, self._dialog.result())
            await self._cover.show(self._last_screenshot)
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

    async def observe(self, spec: ObservationSpec) -> Observation:
        seen: list[tuple[bytes | None, Reading]] = []

        async def look(tab: Tab) -> None:
            seen.append(await self._look(tab, spec))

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
            dom=reading.dom if spec.dom else None,
            elements=reading.elements,
            tabs=self._tabs.describe(),
            dialog=cover.shown if cover else None,
            size=self._viewport.pixels,
            cursor=self._inputs.cursor,
            downloads=tuple(self._tabs.downloads),
            in_view=tuple(reading.in_view),
        )

    async def _look(self, tab: Tab, spec: ObservationSpec) -> tuple[bytes | None, Reading]:
        if tab is self._active and await self._bar.make_room(tab):
            await tab.settle()
        limit = _DOM_LIMIT * tab.ours if spec.dom_limit is None else spec.dom_limit
        take, read = (
            partial(self._screenshot, tab, spec.image_format),
            partial(tab.read, self._refs, limit),
        )
        plain = spec.screenshot and not spec.marks
        if plain and tab.scale == 1 and not self._zoom:
            if self._shared and tab.ours and not self._bar.shown:
                key = self._history.digest(), *await tab.call("digest")
                if self._shared.has(key):
                    reading = await read(after_frame=True) if spec.dom else Reading()
                    return await self._shared.get(key, take), reading
                take = partial(self._shared.get, key, take)
            if spec.dom:
                # The page is read right after the frame is drawn, while Chromium encodes it.
                picture, reading = await asyncio.gather(take(), read(after_frame=True))
                return picture, reading
        # The screenshot comes first: drawing a frame brings hover states up to date for the reading.
        screenshot = await take() if plain else None
        reading = await read() if spec.dom or spec.marks else Reading()
        if spec.screenshot and spec.marks:
            await tab.call("mark", [(e.ref, e.box) for e in reading.elements if e.point], tab.scale)
            screenshot = await take()
            await tab.call("mark", [], 1)
        return screenshot, reading

    async def _screenshot(self, tab: Tab, kind: ImageFormat) -> bytes:
        region, self._zoom = self._zoom, None
        if region:
            width, height = self._viewport.pixels
            return await tab.screenshot(region, min(width / region.width, height / region.height), kind)
        if self._dialog.done():
            return await tab.screenshot(kind=kind)
        if not self._bar.shown:
            screenshot = await tab.screenshot(kind=kind)
        elif (screenshot := await self._bar.add_to(await tab.screenshot())) and kind == "jpeg":
            encoded = await tab.call("toJpeg", base64.b64encode(screenshot).decode(), JPEG_QUALITY)
            screenshot = base64.b64decode(encoded) if encoded else screenshot
        self._last_screenshot = screenshot
        return screenshot

    async def flush(self) -> None:
        """Let pending saves land. A page that is stopped by a dialog has none that could."""

        async def settle_all() -> None:
            for tab in self._tabs:
                await tab.settle(_FLUSH_HORIZON, frame=False)
                self._pacer.answered(0)

        async with self._guard():
            if not self._dialog.done():
                await self._unless_dialog(settle_all())

    @property
    def locations(self) -> list[str]:
        return [tab.page.url for tab in sorted(self._tabs, key=lambda tab: tab is not self._active)]

    async def redraw(self) -> None:
        async with self._guard():
            for tab in self._tabs:
                await tab.call("waited", 0)
                await tab.settle()

    async def evidence(self) -> dict[str, bytes]:
        if not (self._opened and self._urls):  # before that, the tab may show the episode before
            return {}
        screenshot = self._last_screenshot
        with contextlib.suppress(
            Error, TimeoutError
        ):  # a page that no longer answers is shown as it was last seen
            screenshot = await asyncio.wait_for(self._active.screenshot(), 2)
        errors = "\n\n".join(self._tabs.errors).encode(errors="replace")
        return {f"screenshot{suffix(screenshot or b'')}": screenshot or b"", "page-errors.txt": errors}

    @contextlib.asynccontextmanager
    async def _guard(self) -> AsyncIterator[None]:
        self._tabs.check_alive()
        try:
            async with self._pacer.timing():
                yield
            self._tabs.check_alive()
        except TimeoutError:
            self._tabs.check_alive()
            raise Fault("page_hung", f"the page did not answer within {self._pacer.patience:g} s") from None
        except Error as error:
            self._tabs.check_alive()
            if "has been closed" in error.message:
                raise Fault("browser_died", "the browser closed") from None
            # News of a crash can come after the error that it caused.
            if "crashed" in error.message or not (
                self._active.page.is_closed() or await self._active.answers()
            ):
                self._tabs.check_alive()
                raise Fault("page_crashed", "the page's renderer crashed") from None
            raise

    async def close(self, *, intact: bool) -> None:
        if self._leasing:
            await asyncio.gather(self._leasing, return_exceptions=True)
        if not self._opened:
            return
        untouched = self._tabs.ever_opened == 1 and not (
            self._blocked or self._inputs.held_down or self._bar.shown
        )
        self._tabs.stop_listening()
        for task in self._blocked:
            task.cancel()
        await asyncio.gather(*self._blocked, return_exceptions=True)
        if self._cover:
            await self._pool.release(self._cover.lease)
        if intact and untouched:
            await self._pool.recycle(self._lease, has_storage=self._clock_shift is not None)
        else:
            await self._pool.release(self._lease)
