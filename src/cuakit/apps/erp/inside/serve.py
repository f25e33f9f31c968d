"""Loads Tryton once, then forks a server for each episode, with a database and a clock of its own.

It takes one JSON command a line, repeats each when it is done, and ends with its standard input.
"""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import base64
import contextlib
import gc
import io
import json
import os
import select
import shutil
import signal
import socket
import socketserver
import sqlite3
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler

import shortcuts
import time_machine
from trytond import config, security, sendmail
from trytond.application import app
from trytond.pool import Pool
from trytond.protocols.wrappers import Response
from trytond.transaction import Transaction
from werkzeug.test import Client

DATABASE = "books"
CONTEXT = ("company", "company_filter", "groups", "language", "language_direction")
COMMON_MODELS = (
    "ir.ui.menu account.invoice account.move purchase.purchase sale.sale stock.shipment.out".split()
)


def sign_in_clerk() -> int:
    """Whoever reaches an episode's socket is its clerk, so there is no password to lose or session to expire."""
    with Transaction().start(DATABASE, 0, readonly=True):
        (clerk,) = Pool().get("res.user").search([("login", "=", "clerk")])
    security.check = lambda *_, **__: clerk.id
    security.check_timeout = security.reset = lambda *_, **__: True
    return int(clerk.id)


def warm_up(clerk: int) -> Iterator[object]:
    """Fills the caches that every fork inherits, a call at a time, with what the client asks for most."""

    def call(method: str, *params: Any) -> Any:
        body = {"id": 0, "method": f"model.{method}", "params": params}
        answer = Client(app).post(f"/{DATABASE}/rpc/", json=body, headers={"Authorization": session(clerk)})
        return json.loads(answer.data)["result"]

    yield None  # the first episode does not wait for any of it
    preferences = call("res.user.get_preferences", True, {})
    context = {name: preferences[name] for name in CONTEXT}
    for method in ("ir.model.list_models", "res.notification.get_count", "ir.chat.channel.get_models"):
        yield call(method, context)
    yield call("ir.ui.menu.search_read", [], 0, None, None, ["name", "action", "childs"], context)
    context |= {"screen_size": [1280, 800], "view_tree_width": True}
    for name in COMMON_MODELS:
        yield call(f"{name}.view_toolbar_get", context)
        for kind in ("tree", "form"):
            (view, *_) = call("ir.ui.view.search", [("model", "=", name), ("type", "=", kind)], context)
            yield call(f"{name}.fields_view_get", view, kind, context)


def session(clerk: int) -> str:
    return "Session " + base64.b64encode(f"clerk:{clerk}:-".encode()).decode()


def breakdown(_app: object, _request: object, error: Exception) -> Any:
    """Tryton shows any error to the user. One that comes from the machine must also void the episode."""
    if isinstance(error, OSError | MemoryError) or type(error) is sqlite3.DatabaseError:
        return Response("".join(traceback.format_exception(error)), status=500)
    return None


class Handler(WSGIRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(socketserver.UnixStreamServer):
    """One request at a time, so that SQLite is never locked and a replay numbers its records the same way."""

    request_queue_size = 128
    clock: Any

    def __init__(self, folder: Path, clerk: int) -> None:
        super().__init__(str(folder / "socket"), Handler)
        self.base_environ = {"SERVER_NAME": "localhost", "SERVER_PORT": "80", "SCRIPT_NAME": ""}
        self._session = session(clerk)

    def get_request(self) -> tuple[socket.socket, Any]:
        return self.socket.accept()[0], ("127.0.0.1", 0)

    def get_app(self) -> Any:
        return self._answer

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"] == "/clock":
            self.clock.shift(float(environ["QUERY_STRING"].partition("=")[2]))
            start_response("204 No Content", [])
            return []
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        if environ["PATH_INFO"] != "/rpc/" and (refusal := shortcuts.refusal(DATABASE, body)):
            start_response("200 OK", [("Content-Type", "application/json")])
            return [refusal]
        signed = {"HTTP_AUTHORIZATION": self._session, "wsgi.input": io.BytesIO(body)}
        answer: Iterable[bytes] = app(environ | signed, start_response)
        # Tryton yields JSON a token at a time, and each would be a write to the socket.
        return [b"".join(answer)]


def fork(folder: Path, now: datetime, clerk: int, lifeline: tuple[int, int]) -> int:
    with Server(folder, clerk) as server:
        gc.freeze()  # so that the collector does not copy the pages that forks share
        if pid := os.fork():
            return pid
        try:
            os.close(lifeline[1])
            os.dup2(os.open(folder / "log.txt", os.O_WRONLY | os.O_CREAT), sys.stderr.fileno())
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            threading.Thread(target=end_with_parent, args=(lifeline[0],), daemon=True).start()
            config.set("database", "path", str(folder))
            server.clock = time_machine.travel(now).start()
            server.serve_forever()
        finally:
            os._exit(1)


def end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)


def commands(meanwhile: Iterator[object]) -> Iterator[dict[str, str]]:
    with os.fdopen(sys.stdin.fileno(), "rb", buffering=0) as pipe:
        for _ in meanwhile:
            while select.select([pipe], [], [], 0)[0] and (line := pipe.readline()):
                yield json.loads(line)
        yield from map(json.loads, pipe)


def main() -> None:
    # Proofs move the machine's clock, to show that nothing depends on it.
    time_machine.travel(time.time() + float(sys.argv[2])).start()
    sendmail.get_smtp_server = lambda *_, **__: None  # mail goes nowhere
    app.error_handler(breakdown)
    clerk, lifeline = sign_in_clerk(), os.pipe()
    print(json.dumps({"clerk": clerk}), flush=True)
    children: dict[str, int] = {}
    for command in commands(warm_up(clerk)):
        folder = command["folder"]
        if "now" in command:
            children[folder] = fork(Path(folder), datetime.fromisoformat(command["now"]), clerk, lifeline)
        elif pid := children.pop(folder, None):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        print(json.dumps(command), flush=True)


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        main()
    shutil.rmtree(sys.argv[1], ignore_errors=True)  # the kit was killed, or it would have done this
