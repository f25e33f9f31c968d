"""An episode's own browser, reached through the service's one port."""

from __future__ import annotations

from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from cuakit.gateway import websockets


async def relay(request: web.BaseRequest, browser: str, public: str, route: str) -> web.StreamResponse:
    """Pass a request on to the CDP endpoint at `browser`, whose address from outside is `public`."""
    own, outside = urlsplit(browser).netloc, public.partition("://")[2]
    url = f"{browser}/{route.rstrip('/')}{'?' if request.query_string else ''}{request.rel_url.raw_query_string}"
    try:
        async with aiohttp.ClientSession() as session:
            if request.headers.get("Upgrade", "").lower() == "websocket":
                return await websockets.join(request, await session.ws_connect(url, max_msg_size=0), limit=0)
            async with session.request(request.method, url) as answer:
                scheme = "wss" if public.startswith("https:") else "ws"
                text = (await answer.text()).replace(f"ws://{own}", f"{scheme}://{outside}")
                return web.Response(status=answer.status, text=text, content_type=answer.content_type)
    except aiohttp.ClientError as error:
        return web.Response(status=502, text=f"The episode's browser did not answer: {error}")
