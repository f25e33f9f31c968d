"""A bare CDP connection. Unlike Playwright's, it leaves dialogs, downloads and focus to the harness."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
from collections.abc import Callable
from typing import Any

import aiohttp

Params = dict[str, Any]
_TIMEOUT = 5


class Connection:
    def __init__(self, on_event: Callable[[str, Params, str], None]) -> None:
        """`on_event` takes an event's name, its parameters and its session."""
        self._on_event, self._ids = on_event, itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Params | None]] = {}
        self._on_close = contextlib.AsyncExitStack()

    async def open(self, url: str) -> None:
        http = await self._on_close.enter_async_context(aiohttp.ClientSession())
        self._socket = await self._on_close.enter_async_context(http.ws_connect(url, max_msg_size=0))
        self._reader = asyncio.create_task(self._read())
        self._on_close.callback(self._reader.cancel)

    async def _read(self) -> None:
        async for received in self._socket:
            if received.type is not aiohttp.WSMsgType.TEXT:
                return
            message = json.loads(received.data)
            if "method" in message:
                self._on_event(message["method"], message.get("params", {}), message.get("sessionId", ""))
            elif (waiting := self._waiting.get(message.get("id"))) and not waiting.done():
                waiting.set_result(message.get("result"))

    async def call(self, session: str, method: str, **params: Any) -> Params | None:
        """Return a command's result, or None if it failed or got no answer. The harness may close any page."""
        number = next(self._ids)
        waiting = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            with contextlib.suppress(ConnectionError):
                command = {"id": number, "method": method, "params": params}
                await self._socket.send_json(command | ({"sessionId": session} if session else {}))
                await asyncio.wait(
                    (waiting, self._reader), timeout=_TIMEOUT, return_when=asyncio.FIRST_COMPLETED
                )
        finally:
            del self._waiting[number]
        return waiting.result() if waiting.done() else None

    async def close(self) -> None:
        await self._on_close.aclose()
