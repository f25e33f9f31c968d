"""Between aiohttp's messages and the App interface's."""

from __future__ import annotations

from aiohttp import web

from cuakit.apps.interface import Request, Response

MAX_BODY = 128 * 2**20
_PER_HOP = frozenset(
    "host connection keep-alive transfer-encoding content-length content-encoding accept-encoding "
    "upgrade te trailer expect proxy-authorization server date".split()
)


async def read(request: web.BaseRequest, sid: str | None, *, from_page: bool) -> Request:
    private = ("x-cuakit-", "x-cua-admin") if from_page else ("x-cuakit-",)
    # Without its validators, every answer has a body that the gateway can look at.
    dropped = _PER_HOP | {"if-none-match", "if-modified-since"}
    headers = {
        k: v
        for k, v in request.headers.items()
        if k.lower() not in dropped and not k.lower().startswith(private)
    }
    query = tuple((key, value) for key, value in request.query.items() if key != "sid")
    body = await request.clone(client_max_size=MAX_BODY).read() if request.body_exists else b""
    return Request(request.method, request.rel_url.raw_path, sid, query, headers, body, from_page)


def reply(answer: Response) -> web.Response:
    headers = [(name, value) for name, value in answer.headers if name.lower() not in _PER_HOP]
    return web.Response(status=answer.status, headers=headers, body=answer.body)
