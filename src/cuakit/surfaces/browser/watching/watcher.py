"""Recording the inputs that a harness gives a browser, each with the screen that follows it."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import json
import struct
import time
from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from cuakit.core.actions import Action
from cuakit.core.observation import Observation
from cuakit.surfaces.browser.watching.connection import Connection, Params

_WORLD = "cuakit"
_PAUSE = 0.4  # seconds without input, after which typing, scrolling or clicking has ended
_HELD_PAUSE = 2  # the same where no input can overtake a screenshot, so that a busy machine splits no typing
_REQUESTS_CAP = 2  # seconds to wait for a page's requests; one that takes longer may be a long poll
# A hidden tab draws no frames.
_AFTER_FRAMES = """new Promise((done) => {
  requestAnimationFrame(() => requestAnimationFrame(done));
  setTimeout(done, 200);
}).then(() => [location.href, innerWidth, innerHeight])"""


@dataclass
class _Page:
    session: str
    requests: dict[str, float] = field(default_factory=dict)  # when each that is under way began
    has_dialog: bool = False
    is_leaving: bool = False  # whether the page itself has asked for another


def _joined(last: Action, new: Action) -> Action | None:
    """Return the one action that two inputs in a row make, if they are parts of one."""
    if last.action != new.action:
        return None
    if new.action == "type" and not new.clear:
        return replace(last, text=last.text + new.text)
    return replace(last, dx=last.dx + new.dx, dy=last.dy + new.dy) if new.action == "scroll" else None


class Watcher:
    """Watches each page of a browser. `on_input` gets every input, with what the page showed once it had settled."""

    def __init__(self, on_input: Callable[[Action, Observation], None]) -> None:
        self.has_crashed = False
        self.inputs_are_held = False  # whether `catch_up` is awaited before each
        self.viewport: list[int] | None = None  # of the page that was last looked at, in CSS pixels
        self.pending: list[tuple[_Page, Action]] = []  # inputs whose screen is yet to be taken
        self._on_input, self._connection = on_input, Connection(self._note_event)
        self._pages: dict[str, _Page] = {}
        self._front: _Page | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_focus_moved = False  # since the last input
        self._so_far: tuple[Action, Observation] | None = None  # an input that was kept back, and its screen
        self._front_url, self._lock = "", asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    async def start(self, socket_url: str, front_url: str) -> None:
        await self._connection.open(socket_url)
        self._front_url = front_url
        await self._connection.call(
            "", "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=False, flatten=True
        )
        await asyncio.gather(*self._tasks)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _attach(self, page: _Page) -> None:
        source = Path(__file__).with_name("inputs.js").read_text(encoding="utf-8")
        commands: dict[str, Params] = {
            **{f"{domain}.enable": {} for domain in ("Inspector", "Page", "Runtime")},
            "Network.enable": {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0},
            "Runtime.addBinding": {"name": "reportInput", "executionContextName": _WORLD},
            "Page.addScriptToEvaluateOnNewDocument": {
                "source": source,
                "worldName": _WORLD,
                "runImmediately": True,
            },
        }
        await asyncio.gather(
            *(self._connection.call(page.session, name, **given) for name, given in commands.items())
        )

    def _note_event(self, name: str, params: Params, session: str) -> None:
        if name == "Target.attachedToTarget" and params["targetInfo"]["type"] == "page":
            new = self._pages[params["sessionId"]] = _Page(params["sessionId"])
            if not self._front or params["targetInfo"]["url"] == self._front_url:
                self._front = new
            self._spawn(self._attach(new))
        elif name == "Target.detachedFromTarget":
            self._pages.pop(params["sessionId"], None)
        elif page := self._pages.get(session):
            self._note_page_event(page, name, params)

    def _note_page_event(self, page: _Page, name: str, params: Params) -> None:
        match name:
            case "Runtime.bindingCalled" if params["name"] == "reportInput":
                if params["payload"] == "focus":
                    self._has_focus_moved = True
                else:
                    self._add(page, msgspec.convert(json.loads(params["payload"]), Action))
            case "Network.requestWillBeSent":
                page.requests[params["requestId"]] = time.monotonic()
            case "Network.loadingFinished" | "Network.loadingFailed":
                page.requests.pop(params["requestId"], None)
            case "Page.javascriptDialogOpening" | "Page.javascriptDialogClosed":
                page.has_dialog = name.endswith("Opening")
            case "Page.frameRequestedNavigation":
                page.is_leaving = True
            case "Page.frameNavigated" if "parentId" not in params["frame"]:
                url = params["frame"]["url"] + params["frame"].get("urlFragment", "")
                if not page.is_leaving and url != "about:blank":
                    self._add(page, Action("navigate", url=url))
                page.is_leaving = False
            case "Inspector.targetCrashed":
                self.has_crashed = True
                del self._pages[page.session]

    def _add(self, page: _Page, action: Action) -> None:
        self._front = page
        if action.action == "click" and action.count > 1:
            # Each press of a double click has been reported already, as a click.
            last = [each for _, each in self.pending[-2:] if each.action == "click"]
            if len(last) == 2:
                self.pending[-2:] = [(page, replace(last[0], count=action.count))]
        elif (
            self._may_go_on(("type", "scroll"))
            and self.pending[-1][0] is page
            and (joined := _joined(self.pending[-1][1], action))
        ):
            self.pending[-1] = page, joined
        else:
            self.pending.append((page, action))
        self._has_focus_moved = False
        if self._timer:
            self._timer.cancel()
        pause = _HELD_PAUSE if self.inputs_are_held else _PAUSE
        self._timer = asyncio.get_running_loop().call_later(pause, lambda: self._spawn(self.catch_up()))

    def _may_go_on(self, kinds: Collection[str]) -> bool:
        """Whether the last input is of one of these kinds, and more of it may follow."""
        return bool(self.pending) and self.pending[-1][1].action in kinds and not self._has_focus_moved

    async def _evaluate(self, page: _Page, expression: str) -> Any:
        if page.has_dialog or page.session not in self._pages:
            return None
        given = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        answer = await self._connection.call(page.session, "Runtime.evaluate", **given)
        return (answer or {}).get("result", {}).get("value")

    async def catch_up(self, going_on: Collection[str] = ()) -> None:
        """Record the inputs so far. The last is kept back if it is of a kind that is still `going_on`."""
        async with self._lock:
            # A page answers only after it has reported what came before.
            await asyncio.gather(*(self._evaluate(page, "0") for page in self._pages.values()))
            count = len(self.pending) - self._may_go_on(going_on)
            ended, self.pending = self.pending[:count], self.pending[count:]
            for number, (page, action) in enumerate(ended, 1):
                # Inputs that came faster than they could be recorded have no screen of their own.
                earlier = self._so_far[1] if self._so_far and self._so_far[0] is action else Observation()
                self._on_input(action, await self._look(page) if number == count else earlier)

    async def keep_screen(self) -> None:
        """Take the screen of the input that was kept back, in case a script gives the next one unannounced."""
        async with self._lock:
            if self.pending and not (self._so_far and self._so_far[0] is self.pending[-1][1]):
                page, action = self.pending[-1]
                self._so_far = action, await self._look(page)

    async def look(self) -> Observation:
        """Return the screen of the page that had the last input or, if that is closed, of another."""
        front = self._front if self._front and self._front.session in self._pages else None
        page = front or next(iter(self._pages.values()), None)
        return await self._look(page) if page else Observation()

    async def _look(self, page: _Page) -> Observation:
        deadline = time.monotonic() + _REQUESTS_CAP
        while page.session in self._pages and (now := time.monotonic()) < deadline:
            if all(now - began > _REQUESTS_CAP for began in page.requests.values()):
                break
            await asyncio.sleep(0.005)
        if not (facts := await self._evaluate(page, _AFTER_FRAMES)):
            return Observation()
        url, *self.viewport = facts
        if not (
            shot := await self._connection.call(page.session, "Page.captureScreenshot", optimizeForSpeed=True)
        ):
            return Observation(url=url)
        picture = base64.b64decode(shot["data"])
        width, height = struct.unpack(">II", picture[16:24])
        return Observation(url=url, screenshot=picture, size=(width, height))

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        for task in list(self._tasks):
            task.cancel()
        with contextlib.suppress(ConnectionError):
            await self._connection.close()
