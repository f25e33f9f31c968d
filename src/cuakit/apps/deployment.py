"""A user's own deployment of a CUA-Gym site, behind the App interface."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
from datetime import datetime

import aiohttp

from cuakit.apps.interface import App, Request, Response
from cuakit.apps.store import clean_sid
from cuakit.errors import Fault

# These sites save 300 ms after the last change, and a browser that is not ours cannot tell us of it.
_QUIET = 0.6
_FLUSH_CAP = 5
_STATE_ROUTES = ("/post", "/go", "/state")


class Deployment(App):
    pages_save_state = True

    def __init__(self, name: str, http: aiohttp.ClientSession, origin: str, token: str | None) -> None:
        super().__init__(name, http)
        self._origin, self._token = origin, token
        self._prefix = ""
        self._sids: set[str] = set()
        self._last_save = 0.0

    def describe(self) -> dict[str, str]:
        return {"name": self.name, "served_by": "deployment", "url": self._origin}

    async def open(self, episode: str, now: datetime) -> None:
        self._prefix = f"{episode}-"
        await self.check_health()

    async def release(self) -> None:
        reset = json.dumps({"action": "reset"}).encode()
        with contextlib.suppress(Fault, TimeoutError):
            async with asyncio.timeout(_FLUSH_CAP):
                for sid in list(self._sids):
                    await self.send(
                        Request("POST", "/post", sid, (), {"Content-Type": "application/json"}, reset)
                    )

    async def send(self, request: Request) -> Response:
        # The deployment is shared, so each episode's sids are its own, even hard-coded or missing ones.
        sid = clean_sid(request.sid)
        own = sid or request.path in (*_STATE_ROUTES, "/upload")
        answer = await self._fetch(self._origin, request, self._prefix + sid if own else None, {})
        if request.path == "/post":
            self._sids.add(sid)
            self._last_save = time.monotonic()
        if answer.status in (502, 503, 504) or (answer.status >= 500 and request.path in _STATE_ROUTES):
            evidence = {"app.txt": answer.body.decode(errors="replace")}
            raise Fault("app_error", f"{self.name} answered HTTP {answer.status} to {request.path}", evidence)
        if request.path == "/state" and "sid" in (body := answer.json()):
            return Response(answer.status, answer.headers, json.dumps(body | {"sid": request.sid}).encode())
        moved = [(k, self._relative(v) if k.lower() == "location" else v) for k, v in answer.headers]
        return Response(answer.status, moved, answer.body)

    def _relative(self, location: str) -> str:
        return location.removeprefix(self._origin).replace(self._prefix, "") or "/"

    async def check_health(self) -> None:
        await self.send(Request("GET", "/state", "health"))

    async def flush(self) -> None:
        began = time.monotonic()
        while (left := max(began, self._last_save) + _QUIET - time.monotonic()) > 0:
            if time.monotonic() - began > _FLUSH_CAP:
                return
            await asyncio.sleep(left)
