"""One episode's use of one app: what scripts and pages may ask of it, and what they did."""

from __future__ import annotations

import asyncio
import contextlib
import json
import re
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum

from aiohttp import web

from cuakit.apps.interface import App, Request, Response, segments
from cuakit.apps.store import clean_sid
from cuakit.core.errors import Fault
from cuakit.gateway import relay, websockets

CONTROLLER_ROUTES = frozenset({"go", "post", "state", "upload"})


class Script(Enum):
    """Which of a task's scripts is calling the state API."""

    SETUP = "setup"
    REWARD = "reward"
    BASELINE = "baseline"  # the reward, shown the state as it was before the agent


def controller_route(path: str, method: str = "GET") -> str | None:
    """Return the state API's route that `path` could reach, before or after its dots are resolved."""
    for first in (segments(path)[0], *segments(path.lstrip("/").partition("/")[0])[:1]):
        if (name := re.split(r"[.;?#\s]", first.lower())[0]) in CONTROLLER_ROUTES:
            # `/post/42` is a page on some sites, and only a POST to it could write.
            is_page = method == "GET" and name in ("post", "upload") and len(segments(path)) > 1
            return None if is_page and segments(path)[0] == name else name
    return None


def _action(body: bytes) -> object:
    return Response(0, [], body).json().get("action") or "set"


class AppProxy:
    """Passes on one episode's requests to one app, and keeps pages away from the state API."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.key = secrets.token_urlsafe(12)  # the sid that the page sees
        self.sid: str | None = None  # the one that the scripts know, and the page's stands for
        self.fault: Fault | None = None
        self.state_read = False
        self.refusal: str | None = None
        self.page_last_seen = 0.0
        self._has_baseline = False
        self._serving: set[asyncio.Task[web.StreamResponse]] = set()
        self._page_requests = 0
        self._pages_idle = asyncio.Event()
        self._pages_idle.set()

    async def _send(self, request: Request) -> Response:
        try:
            return await self.app.send(request)
        except Fault as fault:
            self.fault = self.fault or fault
            body = json.dumps({"error": "The app is not available."}).encode()
            return Response(502, [("Content-Type", "application/json")], body)

    async def for_script(self, script: Script, incoming: web.BaseRequest) -> web.Response:
        if "Sec-Fetch-Mode" in incoming.headers:
            return web.Response(status=403, text="This address is for the task's scripts.")
        request = await relay.read(incoming, incoming.query.get("sid"), from_page=False)
        sid, route = clean_sid(request.sid), controller_route(request.path, request.method)
        if route == "post" and script is not Script.SETUP:
            return web.json_response({"success": True, "message": "Ignored: grading changes nothing."})
        if script is Script.BASELINE and route in ("go", "state"):
            return await self._baseline(request)
        answer = await self._send(request)
        if route == "post" and answer.status == 200 and (action := _action(request.body)) != "reset":
            self.sid = sid
            self._has_baseline |= action == "set" and bool(answer.json().get("state"))
        elif route == "post" and answer.status != 200:
            self.refusal = f"{self.app.name} refused the state: {answer.json().get('error', answer.status)}"
        elif route in ("go", "state") and script is Script.REWARD and sid == self.sid:
            self._note_read(answer, "initial_state" if route == "go" else "stored_state")
        return relay.reply(answer)

    def _note_read(self, answer: Response, key: str) -> None:
        body = answer.json()
        if answer.status != 200 or key not in body:
            self.fault = self.fault or Fault("state_not_read", f"{self.app.name} did not answer with a state")
        elif self._has_baseline and not body[key]:
            self.fault = self.fault or Fault("state_lost", f"{self.app.name} has lost this episode's state")
        else:
            self.state_read = True

    async def _baseline(self, request: Request) -> web.Response:
        initial = (await self._send(replace(request, path="/go"))).json().get("initial_state")
        if controller_route(request.path) == "go":
            return web.json_response({"initial_state": initial, "current_state": initial, "state_diff": {}})
        return web.json_response({"stored_state": initial, "has_custom_state": True, "sid": request.sid})

    async def for_page(
        self, incoming: web.BaseRequest, finish: Callable[[Response], Response]
    ) -> web.StreamResponse:
        """Answer a page's request. `finish` makes the gateway's own changes to the answer's headers."""
        self.page_last_seen = time.monotonic()
        task = asyncio.create_task(self._serve_page(incoming, finish))
        self._serving.add(task)
        try:
            return await task
        finally:
            self._serving.discard(task)

    async def _serve_page(
        self, incoming: web.BaseRequest, finish: Callable[[Response], Response]
    ) -> web.StreamResponse:
        route = controller_route(incoming.rel_url.raw_path, incoming.method)
        # A site's own assets are asked for without a sid, and some servers insist on that.
        named = bool(route or incoming.query.get("sid") == self.key or not self.app.pages_save_state)
        with self._pending():
            request = await relay.read(
                incoming, self.sid if named else None, from_page=True, own_sid=not named
            )
            if route and not self._page_may(request):
                return web.Response(status=403, text="That address is not part of the app.")
            wants_socket = not route and incoming.headers.get("Upgrade", "").lower() == "websocket"
            answer = None if wants_socket else finish(await self._send(request))
        if answer and request.path == "/state" and "sid" in (body := answer.json()):
            answer = replace(answer, body=json.dumps(body | {"sid": self.key}).encode())
        try:
            if answer:
                return await relay.stream(incoming, answer) if answer.stream else relay.reply(answer)
            socket = await self.app.open_socket(request)
            return await websockets.join(incoming, socket) if socket else web.Response(status=404)
        except Fault as fault:
            self.fault = self.fault or fault
            raise

    @contextlib.contextmanager
    def _pending(self) -> Iterator[None]:
        self._page_requests += 1
        self._pages_idle.clear()
        try:
            yield
        finally:
            self._page_requests -= 1
            if not self._page_requests:
                self._pages_idle.set()

    def close(self) -> None:
        """End the streams, sockets and long polls that pages have left open."""
        for task in self._serving:
            task.cancel()

    def _page_may(self, request: Request) -> bool:
        if not self.app.pages_save_state or request.headers.get("Sec-Fetch-Mode") == "navigate":
            return False
        if request.path == "/post":
            return _action(request.body) == "set_current"
        return request.path in ("/state", "/upload")

    async def drain(self, cap: float) -> None:
        """Wait for the page's requests that are under way; a long poll is given up on after `cap`."""
        try:
            await asyncio.wait_for(self._pages_idle.wait(), cap)
        except TimeoutError:
            return
