"""Converting between aiohttp's messages and those of the `App` interface."""

from __future__ import annotations

import contextlib

from aiohttp import web

from cuakit.apps.interface import Request, Response

MAX_BODY = 128 * 2**20
PAGE_KEY = "cuakit_sid"  # the cookie, and a WebSocket's query parameter, that names a page's episode
_PER_HOP = frozenset(
    "host connection keep-alive transfer-encoding content-length content-encoding accept-encoding "
    "upgrade te trailer expect proxy-authorization server date".split()
)


async def read(
    request: web.BaseRequest, sid: str | None, *, from_page: bool, own_sid: bool = False
) -> Request:
    """Read a request. With `own_sid`, its `sid` means something else to the app, and is kept."""
    private = ("x-cuakit-", "x-cua-admin") if from_page else ("x-cuakit-",)
    # Without its validators, every answer has a body that the gateway can look at.
    dropped = _PER_HOP | {"if-none-match", "if-modified-since"}
    headers = {
        k: v
        for k, v in request.headers.items()
        if k.lower() not in dropped and not k.lower().startswith(private)
    }
    ours = (PAGE_KEY,) if own_sid else (PAGE_KEY, "sid")
    query = tuple((key, value) for key, value in request.query.items() if key not in ours)
    body = await request.clone(client_max_size=MAX_BODY).read() if request.body_exists else b""
    return Request(request.method, request.rel_url.raw_path, sid, query, headers, body, from_page)


def _headers(answer: Response) -> list[tuple[str, str]]:
    return [(name, value) for name, value in answer.headers if name.lower() not in _PER_HOP]


def reply(answer: Response) -> web.Response:
    return web.Response(status=answer.status, headers=_headers(answer), body=answer.body)


async def stream(incoming: web.BaseRequest, answer: Response) -> web.StreamResponse:
    """Pass each part of the answer on as it comes, until the app ends it or the page has gone."""
    assert answer.stream is not None
    response = web.StreamResponse(status=answer.status, headers=_headers(answer))
    with contextlib.suppress(ConnectionError):
        async with contextlib.aclosing(answer.stream) as chunks:
            await response.prepare(incoming)
            async for chunk in chunks:
                await response.write(chunk)
    return response
