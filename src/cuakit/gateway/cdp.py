"""Passing a harness's Chrome DevTools Protocol (CDP) traffic on to an episode's own browser."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from cuakit.gateway import websockets
from cuakit.gateway.websockets import Hook

CloseHook = Callable[[], Awaitable[None]]


def _socket_class(before_closing: CloseHook | None) -> type[aiohttp.ClientWebSocketResponse]:
    class Socket(aiohttp.ClientWebSocketResponse):
        async def close(self, **options: Any) -> bool:
            if before_closing and not self.closed:
                await before_closing()
            return await super().close(**options)

    return Socket


async def relay(
    request: web.BaseRequest,
    browser: str,
    public: str,
    route: str,
    before_sending: Hook | None = None,
    before_closing: CloseHook | None = None,
) -> web.StreamResponse:
    """Pass a request on to the CDP endpoint at `browser`, whose address from outside is `public`."""
    own, outside = urlsplit(browser).netloc, public.partition("://")[2]
    url = f"{browser}/{route.rstrip('/')}{'?' if request.query_string else ''}{request.rel_url.raw_query_string}"
    try:
        async with aiohttp.ClientSession(ws_response_class=_socket_class(before_closing)) as session:
            if request.headers.get("Upgrade", "").lower() == "websocket":
                socket = await session.ws_connect(url, max_msg_size=0)
                return await websockets.join(request, socket, limit=0, before_sending=before_sending)
            async with session.request(request.method, url) as answer:
                scheme = "wss" if public.startswith("https:") else "ws"
                text = (await answer.text()).replace(f"ws://{own}", f"{scheme}://{outside}")
                return web.Response(status=answer.status, text=text, content_type=answer.content_type)
    except aiohttp.ClientError as error:
        return web.Response(status=502, text=f"The episode's browser did not answer: {error}")


class CdpProxy:
    """A CDP endpoint on a loopback port of its own, which awaits a hook before it passes on a command or a close."""

    def __init__(self, browser: str, before_sending: Hook, before_closing: CloseHook) -> None:
        self.url = ""
        self._browser, self._hooks = browser, (before_sending, before_closing)
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        # As Chromium itself does, so that no web page can take the browser over.
        if "Origin" in request.headers or request.url.host not in ("127.0.0.1", "localhost"):
            return web.Response(status=403, text="CDP takes no requests from web pages.")
        return await relay(request, self._browser, self.url, request.path.lstrip("/"), *self._hooks)

    async def start(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def close(self) -> None:
        await self._runner.cleanup()
