"""The interface between the kit and an app: an `AppServer` that episodes share, and an `App` for each one."""

from __future__ import annotations

import json
import posixpath
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol
from urllib.parse import unquote

import aiohttp
from yarl import URL

from cuakit.apps.spec import AppSpec
from cuakit.core.errors import Fault

_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10)
_OPEN_ENDED = aiohttp.ClientTimeout(total=None, sock_connect=10)


@dataclass(frozen=True)
class Request:
    """An HTTP request to an app, from a page or from one of the task's scripts."""

    method: str
    path: str  # as it came, still quoted
    sid: str | None = None  # the session id under which the task's scripts keep the state
    query: tuple[tuple[str, str], ...] = ()
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    from_page: bool = False


@dataclass(frozen=True)
class Response:
    """An app's HTTP response."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes
    stream: AsyncGenerator[bytes] | None = None  # in place of a body that is still being sent

    def json(self) -> dict[str, Any]:
        """Return the body as a JSON object, or an empty one if it is anything else."""
        try:
            body = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return body if isinstance(body, dict) else {}


class App(ABC):
    """One app, as one episode uses it. The gateway passes it the requests of pages and of task scripts."""

    # Whether its pages keep the state themselves, and so need `/state`, `/upload` and `set_current`.
    pages_save_state = False
    # Whether it tells its pages the episode's time, and they keep nothing in the browser.
    sets_page_clock = False
    # Whether the state API gives all of its state that a reward can read.
    exports_state = True
    # Whether it can be shown in another look than its own.
    has_looks = False

    def __init__(self, name: str, http: aiohttp.ClientSession) -> None:
        self.name, self._http = name, http
        self.clock = name  # apps of an episode that name the same clock share it
        self.reward_strings: list[str] = []  # set before `open`: the string constants in the task's reward
        self.rules: list[dict[str, Any]] = []  # set before `open`: what arrives during the episode
        self.look = 0  # set before `open`, if it has looks

    @abstractmethod
    def describe(self) -> dict[str, str]:
        """Return what results record of the app: its `name`, `served_by` and, for receipts, its spec's `sha256`."""

    @abstractmethod
    async def open(self, episode: str, now: datetime) -> None:
        """Prepare for the episode with this id, whose clock starts at `now`."""

    @abstractmethod
    async def release(self) -> None:
        """Free all that the episode used. It must not raise."""

    @abstractmethod
    async def send(self, request: Request) -> Response:
        """Answer a request of this episode. Raise a `Fault` if the app is broken."""

    @abstractmethod
    async def check_health(self) -> None:
        """Raise a `Fault` unless the app is up."""

    async def open_socket(self, request: Request) -> aiohttp.ClientWebSocketResponse | None:
        """Connect a page's WebSocket, or return None if the app takes none at that address."""
        return None

    async def start_route(self, launched: str, sid: str) -> str:
        """Return the route where the browser starts, given the one that setup launched. An app can log in here."""
        return launched

    def lacks(self, state: dict[str, Any]) -> str | None:
        """Return why the app cannot run a task that starts from `state`, or None if it can."""
        return None

    async def cannot_start(self, sid: str) -> str | None:
        """Return what `lacks` says of the state that setup has stored."""
        return self.lacks((await self.export_state(sid))["current_state"]) if self.exports_state else None

    async def flush(self) -> None:  # noqa: B027
        """Return once the saves that a page has pending have landed."""

    async def advance_clock(self, seconds: float) -> None:  # noqa: B027
        """Move the episode's logical clock, where the app has one."""

    async def save(self, sid: str) -> bytes:
        """Return all that the episode has stored in the app. Needed if its spec has `snapshots`."""
        raise NotImplementedError

    async def load(self, sid: str, saved: bytes) -> bool:
        """Put back what `save` returned, and say whether the state differed from it."""
        raise NotImplementedError

    async def export_state(self, sid: str) -> dict[str, Any]:
        """Return the initial and the current state, as `/go` gives them."""
        answer = await self.send(Request("GET", "/go", sid))
        if answer.status != 200:
            raise Fault("app_error", f"{self.name} answered HTTP {answer.status} when asked for the state")
        states = answer.json()
        kept = {key: states.get(key) or {} for key in ("initial_state", "current_state")}
        return kept | ({"irreversible": states["irreversible"]} if states.get("irreversible") else {})

    async def forward(self, origin: str, request: Request) -> Response:
        """Send a request to the app's HTTP server at `origin`, as `send` usually does. No answer is a `Fault`."""
        return await self._fetch(origin, request, request.sid, {})

    @staticmethod
    def _url(origin: str, request: Request, sid: str | None) -> URL:
        query = [*request.query, *([("sid", sid)] if sid else [])]
        return URL(origin + request.path, encoded=True).with_query(query)

    def _unreachable(self, error: Exception) -> Fault:
        reason = str(error) or "it did not answer in time"
        return Fault("app_unreachable", f"{self.name} cannot be reached: {reason}")

    async def _fetch(
        self,
        origin: str,
        request: Request,
        sid: str | None,
        headers: dict[str, str],
        *,
        open_ended: bool = False,
    ) -> Response:
        """Send a request to `origin`. An `open_ended` one may be a long poll or a stream, so it has no time limit."""
        try:
            answer = await self._http.request(
                request.method,
                self._url(origin, request, sid),
                headers=request.headers | headers,
                data=request.body or None,
                allow_redirects=False,
                timeout=_OPEN_ENDED if open_ended else _TIMEOUT,
            )
            if open_ended and answer.status == 200 and answer.content_length is None:
                return Response(answer.status, list(answer.headers.items()), b"", self._chunks(answer))
            async with answer:
                return Response(answer.status, list(answer.headers.items()), await answer.read())
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self._unreachable(error) from None

    async def _chunks(self, answer: aiohttp.ClientResponse) -> AsyncGenerator[bytes]:
        async with answer:
            try:
                async for chunk in answer.content.iter_any():
                    yield chunk
            except aiohttp.ClientError as error:
                # A page opens a broken event stream again by itself, and that finds out whether the app is up.
                if answer.content_type != "text/event-stream":
                    raise self._unreachable(error) from None


class AppServer(Protocol):
    """What an app's episodes share, such as a server process. One is made when an episode first needs it."""

    def __init__(self, environment: Mapping[str, str], clock_offset: float) -> None:
        """Start nothing yet. Its processes get `environment`, and a clock that is `clock_offset` seconds ahead."""

    def new_app(self, spec: AppSpec, http: aiohttp.ClientSession) -> App:
        """Return an `App` for one episode."""

    async def close(self) -> None:
        """Stop all that it started."""


def segments(path: str) -> list[str]:
    """Split a path as the most lenient server would: fully unquoted, with its dots resolved."""
    while (plain := unquote(path)) != path:
        path = plain
    return posixpath.normpath("/" + path.replace("\\", "/").lstrip("/")).strip("/").split("/")
