"""Finding the user's services, starting one when needed, and calling it."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from cuakit.core.errors import EnvironmentFailure, Failure, InputError
from cuakit.core.home import home
from cuakit.core.text import sha256

_STOP_TIMEOUT = 120


class NotFound(InputError):
    pass


class Silent(InputError):
    """The service has ended, or is ending."""


@dataclass(frozen=True)
class Address:
    url: str
    token: str
    pid: int

    @classmethod
    def own(cls, url: str, token: str) -> Address:
        return cls(url, token, os.getpid())

    def call(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        request = urllib.request.Request(
            self.url + path, json.dumps(body).encode(), {"Authorization": f"Bearer {self.token}"}
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return dict(json.load(response))
        except urllib.error.HTTPError as refusal:
            kind = NotFound if refusal.code == 404 else InputError
            answer: dict[str, Any] = (
                json.load(refusal)
                if "json" in refusal.headers.get_content_type()
                else {"error": str(refusal)}
            )
        except OSError as error:
            raise Silent(
                f"the service at {self.url} did not answer ({error}): see its log, in {home()}"
            ) from None
        raise (
            EnvironmentFailure(Failure(**answer["failure"])) if "failure" in answer else kind(answer["error"])
        )


@dataclass(frozen=True)
class ServiceRegistry:
    """Where a user's first service on a backend leaves its address, for `setup`, `grade` and `stop`."""

    name: str = "service"

    @classmethod
    def of(cls, backend: str, programs: Sequence[str] = ()) -> ServiceRegistry:
        """Return the registry for a backend's image, since each image has a service of its own."""
        return cls() if backend == "local" else cls("-".join(("service", backend, *programs)))

    @classmethod
    def all(cls, backend: str | None) -> list[ServiceRegistry]:
        start = cls.of(backend or "local").name
        names = sorted(path.stem for path in home().glob("service*.json"))
        return [
            cls(name) for name in names if name == start or (backend != "local" and name.startswith(start))
        ]

    def _file(self, suffix: str) -> Path:
        return home() / f"{self.name}{suffix}"

    def _lock(self) -> BaseFileLock:
        """Return the lock that the service holds while it lives, so that a stale address is never used."""
        return FileLock(self._file(".lock"))

    @contextlib.contextmanager
    def holding(self, address: Address) -> Iterator[None]:
        lock = self._lock()
        try:
            lock.acquire(timeout=0.5)  # a client holds it for a moment, to see whether it is free
        except Timeout:
            yield
            return
        try:
            draft = self._file(".new")
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(asdict(address)))
            draft.replace(self._file(".json"))
            yield
        finally:
            self._file(".json").unlink(missing_ok=True)
            lock.release()

    def _running(self) -> Address | None:
        try:
            with self._lock().acquire(timeout=0):
                return None
        except Timeout:
            with contextlib.suppress(FileNotFoundError):
                return Address(**json.loads(self._file(".json").read_text()))
            return None

    def find(self) -> Address | None:
        with FileLock(self._file(".start")):
            return self._running()

    def find_or_start(
        self, flags: Sequence[str] = (), environment: Mapping[str, str] | None = None
    ) -> Address:
        with FileLock(self._file(".start")):
            return self._running() or self._start(flags, environment or {})

    def _start(self, flags: Sequence[str], environment: Mapping[str, str]) -> Address:
        command = [sys.executable, "-P", "-m", "cuakit", "serve", "--json", "--exit-when-idle"]
        with self._file(".log").open("wb") as log:
            process = subprocess.Popen(
                [*command, "--max-episodes", "1000", *flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home(),
                env=os.environ | dict(environment),
                start_new_session=True,
            )
        assert process.stdout
        try:
            with process.stdout as lines:
                greeting = lines.readline()
        except KeyboardInterrupt:
            process.terminate()
            raise
        if greeting and (address := self._running()):
            return address
        process.terminate()
        last = "".join(self._file(".log").read_text().strip().splitlines()[-1:]).removeprefix("cuakit: ")
        reason = f"the service did not start: {last}"
        raise (
            EnvironmentFailure(Failure("setup", "place_failed", reason))
            if process.wait() == 3
            else InputError(reason)
        )

    def stop(self) -> int | None:
        """Stop the service and wait for it. Return how many episodes ended, or None if there was no service."""
        address = self.find()
        if address is None:
            return None
        episodes: int = address.call("/stop", {})["episodes"]
        self.wait_until_gone()
        return episodes

    def wait_until_gone(self) -> None:
        with contextlib.suppress(Timeout), self._lock().acquire(timeout=_STOP_TIMEOUT):
            pass


def _loss_file(episode: str) -> Path:
    return home() / "lost" / f"{sha256(episode.encode(errors='replace'))[:16]}.json"


def note_loss(episode: str, result: dict[str, Any]) -> None:
    _loss_file(episode).parent.mkdir(exist_ok=True)
    _loss_file(episode).write_text(json.dumps(result))


def loss(episode: str) -> dict[str, Any] | None:
    """The result of an episode whose container or sandbox ended under it."""
    return json.loads(_loss_file(episode).read_text()) if _loss_file(episode).exists() else None
