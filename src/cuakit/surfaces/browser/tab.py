"""One page: waiting for it to settle, reading it, and finding a ref in it."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import CDPSession, Error, Frame, Page

from cuakit.core.errors import ActionError, Fault
from cuakit.core.observation import Box, Element
from cuakit.core.pictures import JPEG_QUALITY, ImageFormat

_MAX_NAVIGATIONS = 10
_MARKUP_HAS_ROOTS = 147  # a version of Chromium that is known to take `includeShadowDOM`
_EVERY_STEP = ("settle", "observe", "observeDrawn", "digest", "takesText")
Matrix = Sequence[float]  # the six numbers of a 2D transform
_IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
_REGISTER_ROOT = (
    "function () { (this.ownerDocument.defaultView ?? globalThis).__cuakit?.addShadowRoot(this) }"
)


@dataclass
class Refs:
    """Numbers refs across all of an episode's documents, so that one never comes to mean another element."""

    next: int = 1


@dataclass
class Reading:
    dom: str = ""
    elements: list[Element] = field(default_factory=list)
    in_view: list[str] = field(default_factory=list)


def _closed_roots(document: dict[str, Any]) -> Iterator[int]:
    nodes = [document]
    while nodes:
        node = nodes.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        nodes += [*node.get("children", ()), *node.get("shadowRoots", ())]
        nodes += [node["contentDocument"]] if "contentDocument" in node else []


class Tab:
    def __init__(self, page: Page, cdp: CDPSession, scale: float) -> None:
        self.page, self.cdp, self.scale = page, cdp, scale
        self.number, self.title = 0, ""  # the episode's tabs are numbered from 1 as they open
        self.crashed = self.ours = False
        self._frame_of: dict[str, Frame] = {}
        page.on("crash", lambda _: setattr(self, "crashed", True))

    @property
    def id(self) -> str:
        return f"tab_{self.number}"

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
        if frame is self.page.main_frame and function in _EVERY_STEP:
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
        inner = [
            await self.call("settle", horizon * 1000, False, frame=child) for child in self.page.frames[1:]
        ]
        self.title, self.ours = report.get("title", ""), bool(report.get("ours"))
        parsed = any(each and each.get("parsedMarkup") for each in (report, *inner))
        if parsed and not self.ours and await self._find_declared_roots():
            return await self.settle(frame=frame) | {key: report[key] for key in ("threw", "refused")}
        return report

    async def _find_declared_roots(self) -> bool:
        """Tell the page's script of closed shadow roots that were written in markup, which it cannot see."""
        roots = []
        with contextlib.suppress(Error):  # the page has moved on, or is nested deeper than CDP can describe
            if not await self._may_have_closed_roots():
                return False
            document = await self.cdp.send("DOM.getDocument", {"depth": -1, "pierce": True})
            roots = list(_closed_roots(document["root"]))
            for root in roots:
                found = await self.cdp.send("DOM.resolveNode", {"backendNodeId": root})
                call = {"objectId": found["object"]["objectId"], "functionDeclaration": _REGISTER_ROOT}
                await self.cdp.send("Runtime.callFunctionOn", call)
            await self.cdp.send("DOM.disable")
        return bool(roots)

    async def _may_have_closed_roots(self) -> bool:
        """The markup of a page comes several times sooner than its tree, but leaves out its frames."""
        browser = self.page.context.browser
        if self.page.frames[1:] or not browser or int(browser.version.split(".")[0]) < _MARKUP_HAS_ROOTS:
            return True
        document = (await self.cdp.send("Runtime.evaluate", {"expression": "document"}))["result"]
        asked = {"objectId": document.get("objectId"), "includeShadowDOM": True}
        return 'shadowrootmode="closed"' in (await self.cdp.send("DOM.getOuterHTML", asked))["outerHTML"]

    async def screenshot(
        self, region: Box | None = None, zoom: float = 1, kind: ImageFormat = "png"
    ) -> bytes:
        options: dict[str, Any] = {"format": kind, "optimizeForSpeed": True}
        options |= {"quality": JPEG_QUALITY} if kind == "jpeg" else {}
        if region or self.scale != 1:
            left, top, width, height = await self.call("viewport")
            x, y, width, height = (side / self.scale for side in region) if region else (0, 0, width, height)
            options["clip"] = {"x": left + x, "y": top + y, "width": width, "height": height}
            options["clip"]["scale"] = zoom * self.scale
        return base64.b64decode((await self.cdp.send("Page.captureScreenshot", options))["data"])

    async def read(self, refs: Refs, limit: int = 0, *, after_frame: bool = False) -> Reading:
        """Read the page. Past `limit` characters, each document's outline leaves out what is off the screen."""
        self._frame_of.clear()
        function = "observeDrawn" if after_frame else "observe"
        return await self._read(self.page.main_frame, refs, limit, _IDENTITY, None, function)

    async def _read(
        self,
        frame: Frame,
        refs: Refs,
        limit: int,
        matrix: Matrix,
        parent: str | None,
        function: str = "observe",
    ) -> Reading:
        found = await self.call(function, refs.next, matrix, self.scale, limit, frame=frame)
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
            inner = Reading()
            if owner and child:
                placed = await owner.evaluate(
                    "(frame, outer) => __cuakit.frameMatrix(frame, outer)", list(matrix)
                )
                inner = await self._read(child, refs, limit, placed, ref)
            await handle.dispose()
            dom = dom.replace(f"\0{ref}\0", "".join(f"\n{indent}{line}" for line in inner.dom.splitlines()))
            elements += inner.elements
            found["inView"] += inner.in_view
        return Reading(dom, elements, found["inView"])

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
        frame = self._frame_of.get(ref, self.page.main_frame)
        while frame.parent_frame:
            owner = await frame.frame_element()
            x, y, reached = await owner.evaluate(
                "(frame, point) => __cuakit.outOfFrame(frame, point)", [x, y]
            )
            await owner.dispose()
            if not reached and purpose != "drop":
                raise ActionError(f"{ref} is covered by something else: close that first")
            frame = frame.parent_frame
        return x, y

    async def call_where_focused(self, function: str, *args: Any) -> Any:
        """Call a function of the kit's in each frame until one answers, as only the focused frame will."""
        for frame in self.page.frames:
            if answer := await self.call("focused", function, args, frame=frame):
                return answer
        return None
