"""An app that is no more than the states which a run kept, behind the built-in apps' own state API."""

from __future__ import annotations

from datetime import datetime
from functools import cache

from flask import Flask, g, request

from cuakit.apps.interface import App, Request, Response
from cuakit.apps.state_api import api
from cuakit.apps.store import Scope, clean_sid, same
from cuakit.core.errors import Fault
from cuakit.formats.states import AppStates


@cache
def _server() -> Flask:
    server = Flask(__name__, static_folder=None)
    server.register_blueprint(api)

    @server.before_request
    def choose_scope() -> None:
        g.scope, g.app_name = request.environ["cuakit.app"]

    return server


class StoredApp(App):
    """An app that serves an episode's stored states. Until `put_states`, it takes what setup sends."""

    def __init__(self, name: str) -> None:
        self.name, self._scope = name, Scope()
        self._only_sid: str | None = None

    def put_states(self, sid: str, states: AppStates, *, after_setup: bool) -> bool:
        """Take the stored states, and return whether setup, if it ran, made the same initial one."""
        session = self._scope.session(self.name, sid)
        alike = same(session.initial, states["initial_state"])
        session.initial, session.current = states["initial_state"], states["current_state"]
        session.irreversible = states.get("irreversible", [])
        self._only_sid = None if after_setup else clean_sid(sid)
        return alike

    async def send(self, request: Request) -> Response:
        """Answer a script. Asking for what the run did not keep is a fault, as an empty answer would score 0."""
        answer = (
            _server()
            .test_client()
            .open(
                request.path,
                method=request.method,
                query_string={"sid": request.sid} if request.sid else None,
                headers=request.headers,
                data=request.body,
                environ_overrides={"cuakit.app": (self._scope, self.name)},
            )
        )
        if answer.status_code in (404, 405, 500) or self._only_sid not in (None, clean_sid(request.sid)):
            asked = f"{request.path:.80} under the sid {request.sid!r:.60}"
            raise Fault("state_lost", f"the script asked {self.name} for {asked}, which the run did not keep")
        return Response(answer.status_code, list(answer.headers), answer.data)

    def describe(self) -> dict[str, str]:
        return {"name": self.name}

    async def open(self, episode: str, now: datetime) -> None: ...

    async def release(self) -> None: ...

    async def check_health(self) -> None: ...
