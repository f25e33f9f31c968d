"""The one port behind which every episode's pages are served, and the sockets that scripts are served on."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol
from urllib.parse import parse_qs, parse_qsl, urlencode, urljoin, urlsplit

from aiohttp import web

from cuakit.apps.interface import Response
from cuakit.core.errors import InputError
from cuakit.gateway.proxy import AppProxy, Script, controller_route
from cuakit.gateway.relay import PAGE_KEY

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
_MAX_URL = 2000  # bytes; still within what servers take once each is percent-encoded
# A client that hangs up or sends nonsense is no news; an app's faults are recorded by its proxy.
_QUIET = logging.getLogger("cuakit.gateway")
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


def _server(handler: Handler) -> web.Server:
    return web.Server(handler, access_log=None, logger=_QUIET)


def sid_in(url: str) -> str | None:
    try:
        return next(iter(parse_qs(urlsplit(url).query).get("sid", ())), None)
    except ValueError:
        return None


def with_sid(url: str, sid: str) -> str:
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "sid"]
    return parts._replace(path=parts.path or "/", query=urlencode([*query, ("sid", sid)])).geturl()


class Gateway:
    """The HTTP server for pages. It finds a request's episode by `?sid=`, the referrer or a cookie."""

    def __init__(self, host: str = "127.0.0.1", port: int = 0, public_url: str | None = None) -> None:
        try:
            self._socket = socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on {host}:{port} ({error}): choose another port") from None
        reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        self.address = f"{reachable}:{self._socket.getsockname()[1]}"
        self.origin = f"http://{self.address}"
        self.public_origin = (public_url or self.origin).rstrip("/")
        self.api: Handler | None = None  # takes the requests that belong to no episode
        self._proxies: dict[str, AppProxy] = {}
        self._runner = web.ServerRunner(_server(self._handle), shutdown_timeout=1)

    async def start(self) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket).start()

    async def close(self) -> None:
        await self._runner.cleanup()
        self._socket.close()

    def add(self, proxy: AppProxy) -> None:
        self._proxies[proxy.key] = proxy

    def remove(self, proxy: AppProxy) -> None:
        self._proxies.pop(proxy.key, None)
        proxy.close()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        named = request.query.get("sid")
        opens_page = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
        referred = request.query.get(PAGE_KEY) or sid_in(request.headers.get("Referer", ""))
        if referred and named not in self._proxies and not opens_page:
            named = None  # the page's own use of that name
        from_page = named or referred
        key = from_page or request.cookies.get(PAGE_KEY)
        # A controller that has also fetched a page has its cookie, and is known by its token.
        if self.api and not from_page and (not key or "Authorization" in request.headers):
            return await self.api(request)
        proxy = self._proxies.get(key or "")
        if proxy is None:
            return web.Response(status=404, text="No episode is running at this address.")
        if opens_page and not named and not controller_route(request.rel_url.raw_path):
            address = with_sid("/" + request.raw_path.lstrip("/\\"), proxy.key)
            return web.Response(status=307, headers={"Location": address})

        def finish(answer: Response) -> Response:
            headers = [
                (name, with_sid(value, proxy.key) if name.lower() == "location" and sid_in(value) else value)
                for name, value in answer.headers
            ]
            if named and request.cookies.get(PAGE_KEY) != named:
                headers.append(("Set-Cookie", f"{PAGE_KEY}={named}; HttpOnly; Path=/; SameSite=Lax"))
            return replace(answer, headers=headers)

        return await proxy.for_page(request, finish)

    def resolve(self, own: Sequence[AppProxy], url: str, base: str) -> str | None:
        """Return `url` as an address of one of an episode's apps, or None if it leads anywhere else."""
        url = url.strip()
        if not url.isprintable() or "\\" in url or len(url.encode()) > _MAX_URL:
            return None
        try:
            parts = urlsplit(urljoin(base, f"http://{url}" if url.startswith(self.address) else url))
        except ValueError:
            return None
        keys = [proxy.key for proxy in own]
        key = sid_in(parts.geturl()) or sid_in(base) or keys[0]
        if (
            (parts.scheme, parts.netloc) != ("http", self.address)
            or key not in keys
            or controller_route(parts.path)
        ):
            return None
        return with_sid(parts.geturl(), key)


class ScriptHandler(Protocol):
    async def for_script(self, script: Script, incoming: web.BaseRequest) -> web.Response: ...


@contextlib.asynccontextmanager
async def serve_script(
    script: Script, proxies: Sequence[ScriptHandler], sockets: Sequence[socket.socket]
) -> AsyncIterator[None]:
    """Serve each app's state API on a listening socket, for as long as a script runs."""
    loop = asyncio.get_running_loop()
    handlers = [_server(partial(each.for_script, script)) for each in proxies]
    servers = [
        await loop.create_server(handler, sock=sock) for handler, sock in zip(handlers, sockets, strict=True)
    ]
    try:
        yield
    finally:
        for server, handler in zip(servers, handlers, strict=True):
            server.close()
            handler.pre_shutdown()
            await handler.shutdown(1)
