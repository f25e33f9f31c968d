"""Passing a page's WebSocket on to its app."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from aiohttp import ClientWebSocketResponse, WSMsgType, web

from cuakit.gateway.relay import MAX_BODY

Hook = Callable[[str], Awaitable[None]]
Socket = ClientWebSocketResponse | web.WebSocketResponse
_NORMAL_CLOSE = 1000
_NEVER_SENT = (0, 1005, 1006, 1015)  # codes that only describe a close


async def _copy(source: Socket, target: Socket, before_sending: Hook | None = None) -> None:
    with contextlib.suppress(ConnectionError):
        while (message := await source.receive()).type in (WSMsgType.TEXT, WSMsgType.BINARY):
            if before_sending:
                await before_sending(message.data)
            await (target.send_str if message.type is WSMsgType.TEXT else target.send_bytes)(message.data)
        said = message.type is WSMsgType.CLOSE and message.data not in _NEVER_SENT
        reason = (message.extra or "") if said else ""
        await target.close(code=message.data if said else _NORMAL_CLOSE, message=reason.encode())


async def join(
    incoming: web.BaseRequest,
    app: ClientWebSocketResponse,
    limit: int = MAX_BODY,
    before_sending: Hook | None = None,
) -> web.WebSocketResponse:
    """Copy messages both ways until either side closes. `limit` is the largest message in bytes; 0 is any.

    Each of the caller's messages waits for `before_sending`.
    """
    page = web.WebSocketResponse(
        protocols=[app.protocol] if app.protocol else (), max_msg_size=limit, compress=False
    )
    async with app:
        await page.prepare(incoming)
        await asyncio.gather(_copy(page, app, before_sending), _copy(app, page))
    return page
