"""An episode's own browser, which an outside harness drives while the kit records what it does."""

from __future__ import annotations

import asyncio
import json
from dataclasses import replace
from typing import Any

from cuakit.core.actions import Action, Turn
from cuakit.core.errors import EnvironmentFailure, Fault
from cuakit.core.observation import Observation
from cuakit.episode.runtime import Runtime
from cuakit.gateway.cdp import CdpProxy
from cuakit.rollout.loop import Rollout
from cuakit.surfaces.browser.dedicated import DedicatedBrowser
from cuakit.surfaces.browser.surface import BrowserProvider
from cuakit.surfaces.browser.watching.watcher import Watcher

_NAVIGATING = ("Page.navigate", "Page.reload", "Page.navigateToHistoryEntry")
# A harness may give an input from a script, or take away the page on which it gave one.
_MAY_CHANGE_THE_PAGE = (
    "Runtime.evaluate",
    "Runtime.callFunctionOn",
    "Target.closeTarget",
    "Page.close",
    "Browser.close",
)
_MODIFIERS = ("Shift", "Control", "Alt", "Meta")
_CHORD = 0b0111  # Alt, Control and Meta, in CDP's `modifiers`


def _input_begun_by(method: str, params: dict[str, Any]) -> str | None:
    """Return the kind of action that a CDP command begins, if it is an input."""
    event, key = params.get("type"), str(params.get("key", ""))
    if method == "Input.dispatchKeyEvent" and event in ("keyDown", "rawKeyDown") and key not in _MODIFIERS:
        # Selenium sends a character that is on no key, such as é, with neither a name nor a code.
        is_character = len(key) == 1 or not (key or params.get("windowsVirtualKeyCode"))
        return "type" if is_character and not int(params.get("modifiers", 0)) & _CHORD else "key"
    if method == "Input.dispatchMouseEvent" and event == "mousePressed":
        return "click" if params.get("clickCount", 1) in (0, 1) else None
    if method == "Input.dispatchMouseEvent" and event == "mouseWheel":
        return "scroll"
    return "insert" if method == "Input.insertText" else "navigate" if method in _NAVIGATING else None


class HarnessBrowser:
    """The harness's commands pass through a proxy, which holds each input until the one before has been recorded.

    With a `step_limit`, the input after the last allowed one is never passed on, and `out_of_steps` is set.
    """

    def __init__(self, rollout: Rollout, runtime: Runtime, step_limit: int | None = None) -> None:
        self.out_of_steps = asyncio.Event()
        self.is_recording = True
        self._rollout, self._runtime, self._step_limit = rollout, runtime, step_limit
        self._browser, self._watcher = DedicatedBrowser(runtime.sandbox.new_folder()), Watcher(self._note)
        self._proxy: CdpProxy | None = None
        self._was_used = self._asked_to_crash = False
        self._as_left: Observation | None = None  # the screen when the harness hung up, if nothing came after
        self._looking = asyncio.Lock()

    @property
    def cdp_url(self) -> str:
        return self._proxy.url if self._proxy else ""

    @property
    def display(self) -> str | None:
        return self._browser.display

    async def start(self, *, headed: bool = False) -> None:
        """Open the apps of an episode that has started, in place of the kit's own surface."""
        episode, provider = self._rollout.episode, self._runtime.provider("browser")
        assert isinstance(provider, BrowserProvider)
        urls = list(episode.urls.values())
        await episode.close_surface()
        try:
            async with self._runtime.starting:
                front_url = await self._browser.start(
                    provider.pool, urls, episode.settings.viewport, headed=headed
                )
        except Fault as fault:
            await episode.abort(fault, "load")
            assert episode.failure
            raise EnvironmentFailure(episode.failure) from None
        await self._watcher.start(self._browser.socket_url, front_url)
        self._proxy = CdpProxy(self._browser.cdp_url, self._hold, self._hold_close)
        await self._proxy.start()
        if (first := await self._watcher.look()).screenshot:
            self._rollout.restart_record(
                replace(self._rollout.seen, screenshot=first.screenshot, size=first.size)
            )

    def _note(self, action: Action, seen: Observation) -> None:
        self._was_used, self._as_left = True, None
        if self.is_recording:
            self._rollout.note(Turn(action, in_pixels=True), seen)
        if self._step_limit and self._rollout.episode.steps > self._step_limit:
            self.out_of_steps.set()

    async def _hold(self, message: str) -> None:
        self._was_used = self._watcher.inputs_are_held = True
        self._as_left = None
        try:
            command = json.loads(message)
            method, params = command["method"], command.get("params") or {}
            kind = _input_begun_by(method, params)
        except (ValueError, KeyError, TypeError, AttributeError):  # Chromium will say what is wrong with it
            return
        self._asked_to_crash |= method == "Page.crash" or str(params.get("url")).startswith("chrome:")
        if kind:
            await self._watcher.catch_up({kind} & {"type", "scroll"})
            if (
                self._step_limit
                and self._rollout.episode.steps >= self._step_limit
                and not self._watcher.pending
            ):
                self.out_of_steps.set()
                await asyncio.Future()
        elif method in _MAY_CHANGE_THE_PAGE and self._watcher.pending:
            await self._watcher.catch_up({"type", "scroll"} if method.startswith("Runtime.") else ())
            await self._watcher.keep_screen()

    async def _hold_close(self) -> None:
        """A viewport that the harness has set ends with its connection, so the last screen is taken before that."""
        async with self._looking:
            await self._watcher.catch_up()
            self._as_left = await self._watcher.look()

    async def finish(self, done: Action | None = None) -> None:
        """Record the last inputs and the final screen, and fail the episode if the browser or a page has crashed."""
        rollout = self._rollout
        async with self._looking:
            await self._watcher.catch_up()
            # A harness that used only the URL, in a browser of its own, has left this one's page as it was.
            last = (self._as_left or await self._watcher.look()) if self._was_used else Observation()
        rollout.viewport = self._watcher.viewport if self._was_used else None
        if done:
            rollout.note(Turn(done), last)
        elif self.is_recording and last.screenshot not in (None, rollout.seen.screenshot):
            rollout.note(Turn(Action("screenshot")), last, is_step=False)
        try:
            self._browser.check_alive()
            if self._watcher.has_crashed and not self._asked_to_crash:
                raise Fault("page_crashed", "the renderer of a page in the episode's browser crashed")
        except Fault as fault:
            await rollout.episode.abort(fault, "grade")

    async def aclose(self) -> None:
        await self._watcher.close()
        await self._browser.close()
        if self._proxy:
            await self._proxy.close()
