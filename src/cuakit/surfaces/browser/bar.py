"""The bar at the foot of the screen that shows open tabs and downloads, for agents that see only screenshots.

It appears once there is a second tab or a download. The page's viewport then ends above it, so it covers nothing,
and a point on the screen is still the same point of the page.
"""

from __future__ import annotations

import asyncio
import base64
import struct
import zlib
from collections.abc import Iterator

from cuakit.core.observation import Viewport
from cuakit.surfaces.browser.tab import Tab
from cuakit.surfaces.browser.tabs import Tabs

HEIGHT = 34  # CSS pixels
_WIDEST_TAB = 240
_DOWNLOAD_WIDTH = 280
_SIGNATURE = 8  # bytes at the start of a PNG file
_RGBA = 6


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = _SIGNATURE
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + length]
        at += length + 12


def png_size(png: bytes) -> tuple[int, int]:
    width, height = struct.unpack_from(">II", png, _SIGNATURE + 8)
    return width, height


def append_rows(png: bytes, rgba: bytes) -> bytes:
    """Return one of Chromium's screenshots, with more rows of pixels below it."""
    chunks = list(_chunks(png))
    header, (width, height) = chunks[0][1], png_size(png)
    pixels, added = bytearray(rgba), len(rgba) // (4 * width)
    if header[9] != _RGBA:
        del pixels[3::4]
    stride = len(pixels) // added
    rows = zlib.decompress(b"".join(data for kind, data in chunks if kind == b"IDAT"))
    rows += b"".join(b"\0" + pixels[at : at + stride] for at in range(0, len(pixels), stride))
    parts = (
        b"IHDR" + struct.pack(">II", width, height + added) + header[8:],
        b"IDAT" + zlib.compress(rows, 1),
        b"IEND",
    )
    return png[:_SIGNATURE] + b"".join(
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in parts
    )


class Bar:
    def __init__(self, tabs: Tabs, screen: Viewport) -> None:
        self._tabs, self._screen = tabs, screen
        self._drawn: tuple[object, bytes] | None = None

    @property
    def shown(self) -> bool:
        return len(self._tabs) > 1 or bool(self._tabs.downloads)

    @property
    def _tab_width(self) -> float:
        room = self._screen.width - min(_DOWNLOAD_WIDTH, self._screen.width / 2) * bool(self._tabs.downloads)
        return min(_WIDEST_TAB, room / len(self._tabs))

    async def make_room(self, tab: Tab) -> bool:
        """Give the page the height that the bar leaves it. Says whether that changed."""
        size = self._screen.width, self._screen.height - HEIGHT * self.shown
        if tab.page.viewport_size == {"width": size[0], "height": size[1]}:
            return False
        await tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        return True

    def tab_at(self, x: float, y: float) -> int | None:
        """The index of the tab that is drawn at a point of the screenshot, if any."""
        on_bar = self.shown and 0 <= self._screen.height - y / self._screen.scale <= HEIGHT
        index = int(x / self._screen.scale // self._tab_width)
        return index if on_bar and 0 <= index < len(self._tabs) else None

    async def add_to(self, screenshot: bytes) -> bytes:
        width, height = png_size(screenshot)
        if (rows := self._screen.pixels[1] - height) <= 0 or not self.shown:
            return screenshot
        tabs = [(tab.title or "Untitled", tab.active) for tab in self._tabs.describe()]
        content = (width, rows, self._screen.scale, self._tab_width, tabs, self._tabs.downloads[-1:])
        if self._drawn is None or self._drawn[0] != content:
            pixels = await self._tabs.active.call("drawBar", *content)
            self._drawn = content, base64.b64decode(pixels) if pixels else b"\xff" * (4 * width * rows)
        return await asyncio.to_thread(append_rows, screenshot, self._drawn[1])
