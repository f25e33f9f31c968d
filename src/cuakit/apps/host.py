"""The server process for every app that is written on `cuakit.apps.web`. Only the gateway calls it.

It prints its port, and lives until its standard input closes, so it cannot outlive its parent.
"""

from __future__ import annotations

import base64
import contextlib
import gc
import hmac
import json
import logging
import os
import sys
import threading
import traceback
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from waitress.server import create_server
from werkzeug import Request, Response

from cuakit.apps import registry
from cuakit.apps.looks import in_look
from cuakit.apps.store import MAX_UPLOAD_BYTES, Clock, File, Scope, Session
from cuakit.apps.web.rendering import environment
from cuakit.apps.web.server import SCOPE, create_app
from cuakit.apps.world import World
from cuakit.core.home import home

# No element has this id, so the page is first drawn when its script has run, and not before as well.
_DRAW_ONCE_PARSED = b'<link rel="expect" href="#end" blocking="render">'


class _TemplateCache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):  # a full or read-only disk only makes the next start slower
            super().dump_bytecode(bucket)


@cache
def _application(name: str) -> Flask:
    site = registry.get(name).load_site()
    # Compiling an app's templates takes longer than a whole reset, so it is done once per machine.
    with contextlib.suppress(OSError):
        folder = home() / "templates"
        folder.mkdir(exist_ok=True)
        environment(site).bytecode_cache = _TemplateCache(str(folder))
    return create_app(site)


def _serve(name: str, scope: Scope, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    environ[SCOPE] = scope
    with scope.lock:
        return _application(name)(environ, start)


def _finish(response: Response, name: str, look: int) -> Response:
    if response.mimetype == "text/html" and "Content-Disposition" not in response.headers:  # not an upload
        html = response.get_data().replace(b"<head>", b"<head>" + _DRAW_ONCE_PARSED, 1)
        response.set_data(in_look(html, name, look) if look else html)
    return response


def standalone(name: str, now: datetime | None = None) -> WSGIApplication:
    """Return a WSGI application of one app, with its state API open to all as on CUA-Gym's sites."""
    scope = Scope(now)
    return lambda environ, start: _serve(name, scope, environ, start)


def listen(application: WSGIApplication, port: int = 0) -> Any:
    # Waitress warns whenever a request waits for a thread, which is normal here.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        application,
        host="127.0.0.1",
        port=port,
        threads=4,
        connection_limit=1000,
        asyncore_use_poll=True,
        channel_timeout=3600,
        max_request_body_size=2 * MAX_UPLOAD_BYTES,
    )


def _save(session: Session, clock: Clock) -> dict[str, Any]:
    files = {
        name: (f.name, f.content_type, base64.b64encode(f.data).decode()) for name, f in session.files.items()
    }
    return {
        "initial": session.initial,
        "current": session.current,
        "irreversible": session.irreversible,
        "files": files,
        "now": clock.now().isoformat(),
        "actions_run": sorted(session.actions_run),
    }


def _load(session: Session, clock: Clock, saved: dict[str, Any]) -> bool:
    """Restore what `_save` returned, and return whether that changed the state."""
    changed: bool = session.current != saved["current"]
    session.initial, session.current = saved["initial"], saved["current"]
    session.irreversible = saved.get("irreversible", [])
    session.files = {
        key: File(name, kind, base64.b64decode(data)) for key, (name, kind, data) in saved["files"].items()
    }
    clock.advance(datetime.fromisoformat(saved["now"]) - clock.now())
    return changed


class Host:
    """Routes each request to its episode and app, by the headers that `hosted.py` sets. It needs the secret."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._scopes: dict[str, Scope] = {}
        self._worlds: dict[str, World] = {}

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        if not hmac.compare_digest(request.headers.get("X-Cuakit-Secret", "").encode(), self._secret):
            return Response(status=403)(environ, start)
        episode, name = request.headers["X-Cuakit-Episode"], request.headers["X-Cuakit-App"]
        try:
            if command := request.headers.get("X-Cuakit-Command"):
                answer = self._run_command(command, episode, name, json.loads(request.get_data()))
                return Response(json.dumps(answer), mimetype="application/json")(environ, start)
            if episode not in self._scopes:
                return Response("the episode's state is gone", 503)(environ, start)
            _application(name).config["PROPAGATE_EXCEPTIONS"] = True
            serve = partial(_serve, name, self._scopes[episode])
            if request.method == "GET":
                look = int(request.headers.get("X-Cuakit-Look", 0))
                return _finish(Response.from_app(serve, environ, buffered=True), name, look)(environ, start)
            return serve(environ, start)
        except Exception:
            # The gateway keeps this as evidence, and does not pass it to the page.
            return Response(traceback.format_exc().encode(errors="replace"), 500)(environ, start)

    def _run_command(self, command: str, episode: str, name: str, argument: Any) -> Any:
        if command == "open":
            scope = self._scopes.setdefault(episode, Scope(datetime.fromisoformat(argument["now"])))
            scope.reward_strings.update(argument["reward_strings"])
            world = self._worlds.setdefault(episode, World(scope, argument["rules"]))
            if argument[
                "rules"
            ]:  # this makes a cycle, which would keep a released episode's states for longer
                scope.update = world.update
            return registry.get(name).load_site().needed_spellings()
        if command in ("save", "load") and episode in self._scopes:
            scope, world = self._scopes[episode], self._worlds[episode]
            with scope.lock:
                session = scope.session(name, argument["sid"])
                if command == "save":
                    return _save(session, scope.clock) | {"rules": world.progress}
                world.progress = argument["saved"].get("rules", {})
                return _load(session, scope.clock, argument["saved"])
        if command == "collections":
            state = self._scopes[episode].session(name, argument["sid"]).current or {}
            return [key for key, value in state.items() if isinstance(value, list | dict)]
        if command == "release":
            self._scopes.pop(episode, None)
            self._worlds.pop(episode, None)
        elif command == "advance" and episode in self._scopes:
            with (scope := self._scopes[episode]).lock:
                scope.clock.advance(timedelta(seconds=argument))
                scope.update()
        return episode in self._scopes


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    if settings["clock_offset"]:
        import time

        import time_machine

        time_machine.travel(time.time() + settings["clock_offset"]).start()
    # Drawing a page makes thousands of short-lived objects, which the default would scan again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    server = listen(Host(settings["secret"]))
    threading.Thread(target=server.run, daemon=True).start()
    print(server.effective_port, flush=True)
    os.dup2(2, 1)  # nothing reads the pipe from here on, so an app that prints would fill it and hang
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
