"""Stand-ins for the pictures and stylesheets that a page loads from the internet, which episodes cannot reach.

Without them a picture is a broken icon whose alt text spills over the page, and a page that waits for its
stylesheet never shows.
"""

from __future__ import annotations

import base64
import contextlib
import re
import zlib
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, Error

_USUAL_SIZE = (160, 120)
# How picture services name a size: /400/300, /400x300, ?w=400&h=300, /150 or ?size=150.
_BOTH_SIDES = re.compile(r"/(\d{2,4})[/x](\d{2,4})(?:[/?.]|$)|\bw(?:idth)?=(\d{2,4})&h(?:eight)?=(\d{2,4})")
_ONE_SIDE = re.compile(r"/(\d{2,3})(?:\?|$)|\b(?:s|size|w|width)=(\d{2,4})\b")


def picture(url: str) -> bytes:
    """A plain picture of the size that the address asks for, in a colour of its own."""
    found = _BOTH_SIDES.search(url) or _ONE_SIDE.search(url)
    sides = [int(side) for side in found.groups() if side] if found else _USUAL_SIZE
    hue = zlib.crc32(url.encode(errors="replace")) % 360
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{sides[0]}" height="{sides[-1]}" viewBox="0 0 8 8" '
        f'preserveAspectRatio="xMidYMid slice"><path d="M0 0h8v8H0z" fill="hsl({hue} 35% 84%)"/>'
        f'<path d="M0 8V7l3-3 1.6 1.7L6 4.6 8 7v1z" fill="hsl({hue} 30% 66%)"/></svg>'
    ).encode()


def answerer(cdp: CDPSession, own_address: str) -> Callable[[dict[str, Any]], Awaitable[None]]:
    """Return what answers a tab's paused requests with stand-ins, except those to `own_address`, the episode's apps."""

    async def answer(event: dict[str, Any]) -> None:
        url, request = event["request"]["url"], {"requestId": event["requestId"]}
        is_picture = event["resourceType"] == "Image"
        headers = {
            "Content-Type": "image/svg+xml" if is_picture else "text/css",
            "Access-Control-Allow-Origin": "*",
        }
        with contextlib.suppress(Error):  # the page has moved on
            if urlsplit(url).netloc == own_address:
                await cdp.send("Fetch.continueRequest", request)
                return
            response = {
                "responseCode": 200,
                "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
                "body": base64.b64encode(picture(url) if is_picture else b"").decode(),
            }
            await cdp.send("Fetch.fulfillRequest", request | response)

    return answer


async def intercept(cdp: CDPSession) -> None:
    """Have a tab pause its requests for pictures and stylesheets."""
    patterns = [{"urlPattern": "http*", "resourceType": kind} for kind in ("Image", "Stylesheet")]
    await cdp.send("Fetch.enable", {"patterns": patterns})
