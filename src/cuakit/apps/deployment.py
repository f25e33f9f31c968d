"""The `App` for a user's own deployment of a CUA-Gym site."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
from dataclasses import dataclass, replace
from datetime import datetime
from http.cookies import SimpleCookie

import aiohttp
from yarl import URL

from cuakit.apps.interface import App, Request, Response
from cuakit.apps.store import clean_sid
from cuakit.core.errors import Fault
from cuakit.dataset.endpoints import ADMIN_TOKEN

# These sites save 300 ms after the last change, and a browser that is not ours cannot tell us of it.
_QUIET = 0.6
_FLUSH_CAP = 5
_STATE_ROUTES = ("/post", "/go", "/state")
_TOKEN_HEADER = "x-cua-admin-token"
_MAX_REDIRECTS = 5


@dataclass(frozen=True)
class _Session:
    """The login that a single-use launch URL gave. Keeping it here lets any browser open the page, repeatedly."""

    cookies: str
    sid: str | None


class Deployment(App):
    """Passes an episode's requests to a site that runs elsewhere, under sids of the episode's own."""

    pages_save_state = True

    def __init__(self, name: str, http: aiohttp.ClientSession, origin: str, token: str | None) -> None:
        super().__init__(name, http)
        self._origin, self._token = origin, token
        self._prefix = ""
        self._sids: set[str] = set()
        self._last_save = 0.0
        self._launch_urls: dict[str, str] = {}  # by sid, from a hardened deployment
        self._session: _Session | None = None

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

    def _addressed(self, request: Request) -> tuple[Request, str | None, dict[str, str]]:
        """Return the request to send to the deployment, its sid there, and the headers to add."""
        # The deployment is shared, so each episode's sids are its own, even hard-coded or missing ones.
        sid = clean_sid(request.sid)
        own = sid or request.path in (*_STATE_ROUTES, "/upload")
        sent, headers = self._prefix + sid if own else None, {}
        if request.from_page and self._session:
            sent = sent and (self._session.sid or sent)
            headers["Cookie"] = "; ".join(
                filter(None, (self._session.cookies, request.headers.get("Cookie")))
            )
        elif self._token and not request.from_page:
            kept = {name: value for name, value in request.headers.items() if name.lower() != _TOKEN_HEADER}
            request, headers = replace(request, headers=kept), {_TOKEN_HEADER: self._token}
        return request, sent, headers

    async def open_socket(self, request: Request) -> aiohttp.ClientWebSocketResponse | None:
        request, sent, headers = self._addressed(request)
        given = {name.title(): value for name, value in request.headers.items()}
        protocols = given.get("Sec-Websocket-Protocol", "").replace(",", " ").split()
        kept = {name: value for name, value in given.items() if not name.startswith("Sec-Websocket-")}
        try:
            return await self._http.ws_connect(
                self._url(self._origin, request, sent),
                protocols=protocols,
                headers=kept | headers | {"Origin": self._origin},
                max_msg_size=0,
            )
        except aiohttp.ClientConnectorError as error:
            raise self._unreachable(error) from None
        except aiohttp.WSServerHandshakeError as error:
            if error.status < 500:
                return None
            message = f"{self.name} answered HTTP {error.status} to the WebSocket at {request.path}"
            raise Fault("app_error", message) from None
        except aiohttp.ClientError:
            return None

    async def send(self, request: Request) -> Response:
        sid = clean_sid(request.sid)
        open_ended = request.from_page and request.path not in (*_STATE_ROUTES, "/upload")
        answer = await self._fetch(self._origin, *self._addressed(request), open_ended=open_ended)
        if answer.status in (401, 403) and not request.from_page and request.path in ("/post", "/go"):
            problem = "refused the token" if self._token else "is hardened"
            raise Fault("app_error", f"{self.name} {problem}: set {ADMIN_TOKEN} to its admin token")
        if request.path == "/post":
            self._sids.add(sid)
            self._last_save = time.monotonic()
        if answer.status in (502, 503, 504) or (answer.status >= 500 and request.path in _STATE_ROUTES):
            evidence = {"app.txt": answer.body.decode(errors="replace")}
            raise Fault("app_error", f"{self.name} answered HTTP {answer.status} to {request.path}", evidence)
        if request.path == "/state" and "sid" in (body := answer.json()):
            return Response(answer.status, answer.headers, json.dumps(body | {"sid": request.sid}).encode())
        if request.path == "/post" and isinstance(launch := answer.json().get("launch_url"), str):
            self._launch_urls[sid] = launch
            body = answer.json() | {"launch_url": launch.replace(self._prefix, "")}
            return Response(answer.status, answer.headers, json.dumps(body).encode())
        moved = [(k, self._relative(v) if k.lower() == "location" else v) for k, v in answer.headers]
        return replace(answer, headers=moved)

    def _relative(self, location: str) -> str:
        return location.removeprefix(self._origin).replace(self._prefix, "") or "/"

    async def start_route(self, launched: str, sid: str) -> str:
        if sid not in self._launch_urls:
            return launched
        launch = URL(self._launch_urls[sid])
        landing = await self._redeem(launch.relative() if launch.absolute else launch)
        opened = URL(launched)
        spent = opened.path == launch.path and opened.query.keys() >= launch.query.keys()
        return landing if spent or opened.path_qs == "/" else launched

    async def _redeem(self, url: URL) -> str:
        cookies, header = SimpleCookie(), ""
        for hop in range(_MAX_REDIRECTS):
            request = Request("GET", url.raw_path, query=tuple(url.query.items()))
            answer = await self._fetch(self._origin, request, None, {"Cookie": header} if header else {})
            for name, value in answer.headers:
                if name.lower() == "set-cookie":
                    cookies.load(value)
            header = "; ".join(f"{name}={morsel.coded_value}" for name, morsel in cookies.items())
            location = next((value for name, value in answer.headers if name.lower() == "location"), None)
            if answer.status >= 400:
                raise Fault("app_error", f"{self.name} answered HTTP {answer.status} to its own launch_url")
            if not location:
                self._session = _Session(header, url.query.get("sid"))
                return "/" if cookies and not hop else str(url)
            url = URL(self._origin).join(url).join(URL(location)).relative()
        raise Fault("app_error", f"the launch_url of {self.name} keeps redirecting")

    async def check_health(self) -> None:
        await self.send(Request("GET", "/state", "health"))

    async def flush(self) -> None:
        began = time.monotonic()
        while (left := max(began, self._last_save) + _QUIET - time.monotonic()) > 0:
            if time.monotonic() - began > _FLUSH_CAP:
                return
            await asyncio.sleep(left)
