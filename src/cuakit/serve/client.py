"""Finding the user's service, starting it when needed, and calling it."""

from __future__ import annotations

import json
import subprocess
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from cuakit.errors import EnvironmentFailure, Failure, InputError
from cuakit.home import home

_STOP_TIMEOUT = 120


@dataclass(frozen=True)
class Address:
    url: str
    token: str
    pid: int

    def call(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        request = urllib.request.Request(
            self.url + path, json.dumps(body).encode(), {"Authorization": f"Bearer {self.token}"}
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return dict(json.load(response))
        except urllib.error.HTTPError as refusal:
            answer: dict[str, Any] = (
                json.load(refusal)
                if "json" in refusal.headers.get_content_type()
                else {"error": str(refusal)}
            )
        except OSError as error:
            raise InputError(
                f"the service at {self.url} did not answer ({error}): see {log_file()}"
            ) from None
        raise (
            EnvironmentFailure(Failure(**answer["failure"]))
            if "failure" in answer
            else InputError(answer["error"])
        )


def address_file() -> Path:
    return home() / "service.json"


def log_file() -> Path:
    return home() / "service.log"


def service_lock() -> BaseFileLock:
    """Held for as long as the service lives, so a stale address is never used."""
    return FileLock(home() / "service.lock")


def _running() -> Address | None:
    try:
        with service_lock().acquire(timeout=0):
            return None
    except Timeout:
        return Address(**json.loads(address_file().read_text())) if address_file().exists() else None


def connect(*, start: bool) -> Address | None:
    with FileLock(home() / "start.lock"):
        address = _running()
        if address or not start:
            return address
        command = [
            sys.executable,
            "-P",
            "-m",
            "cuakit",
            "serve",
            "--json",
            "--exit-when-idle",
            "--max-episodes",
            "1000",
        ]
        with log_file().open("wb") as log:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home(),
                start_new_session=True,
            )
        assert process.stdout
        with process.stdout as lines:
            greeting = lines.readline()
        if not greeting:
            reason = "".join(log_file().read_text().strip().splitlines()[-1:]).removeprefix("cuakit: ")
            raise InputError(f"the service did not start: {reason}")
        return Address(**json.loads(greeting))


def stop() -> int | None:
    """How many episodes ended with the service; None if there was none. Returns once it has cleaned up."""
    address = connect(start=False)
    if address is None:
        return None
    episodes: int = address.call("/stop", {})["episodes"]
    with service_lock().acquire(timeout=_STOP_TIMEOUT):
        return episodes
