"""One page: waiting for it to settle, reading it, and finding a ref in it."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import json
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import CDPSession, Error, Frame, Page

from cuakit.browser.observation import Box, Element
from cuakit.errors import ActionError, Fault

_MAX_NAVIGATIONS = 10
_EVERY_STEP = ("settle", "observe", "observeDrawn")
_FRAME_ORIGIN = """frame => {
  const box = frame.getBoundingClientRect(), style = getComputedStyle(frame);
  return [box.x + frame.clientLeft + parseFloat(style.paddingLeft),
    box.y + frame.clientTop + parseFloat(style.paddingTop)];
}"""


@dataclass
class Refs:
    """Refs are numbered across all of an episode's documents, so one never comes to mean another element."""

    next: int = 1


@dataclass
class Reading:
    dom: str = ""
    elements: list[Element] = field(default_factory=list)


class Tab:
    def __init__(self, page: Page, cdp: CDPSession, scale: float) -> None:
        self.page, self.cdp, self.scale = page, cdp, scale
        self.id = self.title = ""
        self.crashed = self.ours = False
        self._frame_of: dict[str, Frame] = {}
        page.on("crash", lambda _: setattr(self, "crashed", True))

    @classmethod
    async def attach(cls, page: Page, scale: float) -> Tab:
        cdp = await page.context.new_cdp_session(page)
        await cdp.send("Page.enable")
        return cls(page, cdp, scale)

    async def answers(self) -> bool:
        try:
            await asyncio.wait_for(self.cdp.send("Runtime.evaluate", {"expression": "1"}), 5)
        except (Error, TimeoutError):
            return False
        return True

    async def call(self, function: str, *args: Any, frame: Frame | None = None) -> Any:
        """Call one of the kit's functions in the page, in the next document if this one is leaving."""
        frame = frame or self.page.main_frame
        expression = (
            f"Promise.resolve(globalThis.__cuakit?.{function}(...{json.dumps(args)})).then(JSON.stringify)"
        )
        if self.ours and frame is self.page.main_frame and function in _EVERY_STEP:
            # This spares Playwright's own script in each document. Its way below copes with a navigation.
            with contextlib.suppress(Error):
                asked = {"expression": expression, "awaitPromise": True, "returnByValue": True}
                answer = (await self.cdp.send("Runtime.evaluate", asked))["result"].get("value")
                if isinstance(answer, str):
                    return json.loads(answer)
        for _ in range(_MAX_NAVIGATIONS):
            try:
                return json.loads(await frame.evaluate(expression) or "null")
            except Error as error:
                if frame is not self.page.main_frame and frame.is_detached():
                    return None
                if "context was destroyed" not in error.message:
                    raise
        raise Fault("page_hung", "the page keeps navigating, and never settles")

    async def settle(self, horizon: float = 0, *, frame: bool = True) -> dict[str, Any]:
        """Wait for pending work, and for timers due within `horizon` seconds. Returns the page's report."""
        report: dict[str, Any] = await self.call("settle", horizon * 1000, frame) or {}
        for child in self.page.frames[1:]:
            await self.call("settle", horizon * 1000, False, frame=child)
        self.title, self.ours = report.get("title", ""), bool(report.get("ours"))
        return report

    async def screenshot(self, region: Box | None = None, zoom: float = 1) -> bytes:
        options: dict[str, Any] = {"format": "png", "optimizeForSpeed": True}
        if region or self.scale != 1:
            left, top, width, height = await self.call("viewport")
            x, y, width, height = (side / self.scale for side in region) if region else (0, 0, width, height)
            options["clip"] = {"x": left + x, "y": top + y, "width": width, "height": height}
            options["clip"]["scale"] = zoom * self.scale
        return base64.b64decode((await self.cdp.send("Page.captureScreenshot", options))["data"])

    async def read(self, refs: Refs, *, after_frame: bool = False) -> Reading:
        self._frame_of.clear()
        return await self._read(
            self.page.main_frame, refs, (0, 0), None, "observeDrawn" if after_frame else "observe"
        )

    async def _read(
        self,
        frame: Frame,
        refs: Refs,
        origin: tuple[float, float],
        parent: str | None,
        function: str = "observe",
    ) -> Reading:
        found = await self.call(function, refs.next, origin, self.scale, frame=frame)
        if found is None:
            return Reading()
        refs.next = found["next"]
        elements = [
            Element(
                ref,
                role,
                name,
                Box(*box),
                up or parent,
                at and tuple(at),
                pane and Box(*pane),
                value,
                (*states,),
                (*options,),
            )
            for ref, role, name, box, up, at, pane, value, states, options in found["elements"]
        ]
        if parent:
            self._frame_of |= dict.fromkeys((element.ref for element in elements), frame)
        dom: str = found["dom"]
        for ref, indent in found["frames"]:
            handle = await frame.evaluate_handle(f"__cuakit.node({json.dumps(ref)})")
            owner = handle.as_element()
            child = owner and await owner.content_frame()
            await handle.dispose()
            inner = await self._read(child, refs, await self._origin(child), ref) if child else Reading()
            dom = dom.replace(f"\0{ref}\0", "".join(f"\n{indent}{line}" for line in inner.dom.splitlines()))
            elements += inner.elements
        return Reading(dom, elements)

    async def _origin(self, frame: Frame) -> tuple[float, float]:
        if frame.parent_frame is None:
            return 0, 0
        owner = await frame.frame_element()
        (x, y), (left, top) = await owner.evaluate(_FRAME_ORIGIN), await self._origin(frame.parent_frame)
        await owner.dispose()
        return x + left, y + top

    async def use(self, function: str, ref: str, *args: Any) -> Any:
        """Call a function of the kit's on the element behind `ref`."""
        answer = await self.call("use", function, ref, args, frame=self._frame_of.get(ref))
        if answer is None:
            raise ActionError(f"{ref} is stale or unknown: use a ref from the latest observation")
        if "error" in answer:
            raise ActionError(f"{ref} {answer['error']}")
        return answer.get("value")

    async def point(self, ref: str, purpose: str = "click") -> tuple[float, float]:
        """Scroll `ref` into view, and give a point of the viewport that reaches it."""
        x, y = await self.use("aim", ref, purpose)
        left, top = await self._origin(self._frame_of.get(ref, self.page.main_frame))
        return x + left, y + top
