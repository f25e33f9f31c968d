"""Loads Tryton once, then forks a server for each episode, with a database and a clock of its own.

It takes one JSON command a line, repeats each when it is done, and ends with its standard input.
"""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import base64
import gc
import json
import os
import shutil
import signal
import socket
import socketserver
import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler

import time_machine
from trytond import config, security, sendmail
from trytond.application import app
from trytond.pool import Pool
from trytond.protocols.wrappers import Response
from trytond.transaction import Transaction

DATABASE = "books"


def sign_in_clerk() -> int:
    """Whoever reaches an episode's socket is its clerk, so there is no password to lose or session to expire."""
    with Transaction().start(DATABASE, 0, readonly=True):
        (clerk,) = Pool().get("res.user").search([("login", "=", "clerk")])
    security.check = lambda *_, **__: clerk.id
    security.check_timeout = security.reset = lambda *_, **__: True
    return int(clerk.id)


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
        self._session = "Session " + base64.b64encode(f"clerk:{clerk}:-".encode()).decode()

    def get_request(self) -> tuple[socket.socket, Any]:
        return self.socket.accept()[0], ("127.0.0.1", 0)

    def get_app(self) -> Any:
        return self._answer

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"] == "/clock":
            self.clock.shift(float(environ["QUERY_STRING"].partition("=")[2]))
            start_response("204 No Content", [])
            return []
        answer: Iterable[bytes] = app(environ | {"HTTP_AUTHORIZATION": self._session}, start_response)
        # Tryton yields JSON a token at a time, and each would be a write to the socket.
        return [b"".join(answer)]


def fork(folder: Path, now: datetime, clerk: int, lifeline: tuple[int, int]) -> int:
    with Server(folder, clerk) as server:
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


def main() -> None:
    sendmail.get_smtp_server = lambda *_, **__: None  # mail goes nowhere
    app.error_handler(breakdown)
    clerk, lifeline = sign_in_clerk(), os.pipe()
    gc.freeze()
    print(json.dumps({"clerk": clerk}), flush=True)
    children: dict[str, int] = {}
    for line in sys.stdin:
        command = json.loads(line)
        folder = command["folder"]
        if "now" in command:
            children[folder] = fork(Path(folder), datetime.fromisoformat(command["now"]), clerk, lifeline)
        elif pid := children.pop(folder, None):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        print(json.dumps(command), flush=True)


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
