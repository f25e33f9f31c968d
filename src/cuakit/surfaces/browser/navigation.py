"""Moving between pages and tabs, without ever leaving the episode's apps."""

from __future__ import annotations

from collections.abc import Coroutine
from typing import Any

from playwright.async_api import Error

from cuakit.core.actions import Action
from cuakit.core.errors import ActionError
from cuakit.surfaces.browser.tabs import LAST_TAB, Tabs
from cuakit.surfaces.interface import Resolver

NAVIGATIONS = ("navigate", "reload", "back", "forward", "new_tab", "switch_tab", "close_tab")
_OUTSIDE = "that address is outside this task's apps"
# A download, or an address that the server cannot take. An outage is seen by the gateway.
_NOT_A_PAGE = ("net::ERR", "Download is", "invalid URL", "interrupted")


async def _arrive(navigation: Coroutine[Any, Any, object]) -> None:
    try:
        await navigation
    except Error as error:
        if not any(sign in error.message for sign in _NOT_A_PAGE):
            raise
        raise ActionError("that address did not open as a page") from None


class Navigator:
    def __init__(self, tabs: Tabs, home: str, resolve: Resolver) -> None:
        self._tabs, self._home, self._resolve = tabs, home, resolve
        self.strayed = False  # whether the agent has opened an address of its own making

    async def perform(self, action: Action) -> None:
        tabs = self._tabs
        match name := action.action:
            case "navigate" | "new_tab":
                url = self._resolve(action.url or self._home, tabs.active.page.url)
                if url is None:
                    raise ActionError(_OUTSIDE)
                self.strayed = True
                if name == "new_tab":
                    await tabs.add()
                await _arrive(tabs.active.page.goto(url, wait_until="commit", timeout=0))
            case "reload":
                await _arrive(tabs.active.page.reload(wait_until="commit", timeout=0))
            case "back" | "forward":
                await self._travel(name)
            case "switch_tab":
                await tabs.switch(tabs.pick(action.tab))
            case "close_tab":
                closing = tabs.pick(action.tab)
                if len(tabs) == 1:
                    raise ActionError(LAST_TAB)
                await closing.page.close()

    async def _travel(self, way: str) -> None:
        tab = self._tabs.active
        history = await tab.cdp.send("Page.getNavigationHistory")
        entries, index = history["entries"], history["currentIndex"] + (1 if way == "forward" else -1)
        if not 0 <= index < len(entries) or entries[index]["url"] == "about:blank":
            raise ActionError(f"there is no page to go {way} to")
        move = tab.page.go_forward if way == "forward" else tab.page.go_back
        await _arrive(move(wait_until="commit", timeout=0))

    async def keep_inside(self, page_refused: bool) -> str | None:
        """Follow the tabs after an action, and come back from anywhere off limits. Return any refusal."""
        tabs, page = self._tabs, self._tabs.active.page
        if page.is_closed() or page.url == "about:blank" or self._resolve(page.url, page.url):
            return await tabs.follow(self._home) or (_OUTSIDE if page_refused else None)
        if await page.go_back(wait_until="commit", timeout=0) is None and len(tabs) > 1:
            await page.close()
            await tabs.follow(self._home)
        await tabs.active.settle()
        return _OUTSIDE
