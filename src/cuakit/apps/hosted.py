"""The `AppServer` and the `App` of apps that are written on `cuakit.apps.web`."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import secrets
import sys
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import aiohttp

from cuakit.apps.builtin import WEB_APPS
from cuakit.apps.interface import App, Request, Response
from cuakit.apps.spec import AppSpec
from cuakit.core.errors import Fault

_START_TIMEOUT = 60


class AppHost:
    """Runs the server process of `host.py`: it starts when first needed, and again if it has died."""

    def __init__(self, environment: Mapping[str, str], clock_offset: float = 0) -> None:
        self.secret = secrets.token_urlsafe()
        self._environment, self._clock_offset = environment, clock_offset
        self._process: asyncio.subprocess.Process | None = None
        self._origin = ""
        self._lock = asyncio.Lock()

    def new_app(self, spec: AppSpec, http: aiohttp.ClientSession) -> App:
        return HostedApp(spec, http, self)

    async def origin(self) -> str:
        async with self._lock:
            if self._process is None or self._process.returncode is not None or not self._origin:
                await self.close()
                await self._start()
            return self._origin

    async def _start(self) -> None:
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "cuakit.apps.host"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, **self._environment, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(
            json.dumps({"secret": self.secret, "clock_offset": self._clock_offset}).encode() + b"\n"
        )
        try:
            self._origin = (
                f"http://127.0.0.1:{int(await asyncio.wait_for(process.stdout.readline(), _START_TIMEOUT))}"
            )
        except (ValueError, TimeoutError):
            raise Fault("app_unreachable", "the server of the built-in apps did not start") from None

    async def close(self) -> None:
        process, self._process, self._origin = self._process, None, ""
        if process is not None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class HostedApp(App):
    """One episode's use of an app in that process."""

    sets_page_clock = True

    def __init__(self, spec: AppSpec, http: aiohttp.ClientSession, host: AppHost) -> None:
        super().__init__(spec.name, http)
        self._spec, self._host, self.clock = spec, host, "builtin"
        self.has_looks = spec in WEB_APPS
        self._origin = ""
        self._headers: dict[str, str] = {}
        self._needs: list[list[str]] = []

    def describe(self) -> dict[str, str]:
        return {"name": self.name, "served_by": "builtin", "sha256": self._spec.sha256}

    async def open(self, episode: str, now: datetime) -> None:
        self._origin = await self._host.origin()
        self._headers = {
            "X-Cuakit-Secret": self._host.secret,
            "X-Cuakit-Episode": episode,
            "X-Cuakit-App": self.name,
            "X-Cuakit-Look": str(self.look),
        }
        self._needs = await self._command(
            "open", {"now": now.isoformat(), "reward_strings": self.reward_strings, "rules": self.rules}
        )

    async def release(self) -> None:
        if self._origin:
            with contextlib.suppress(Fault):
                await self._command("release")

    async def send(self, request: Request) -> Response:
        return self._checked(await self._fetch(self._origin, request, request.sid, self._headers))

    async def check_health(self) -> None:
        if not await self._command("check"):
            raise Fault("state_lost", f"{self.name} no longer has this episode's state")

    def lacks(self, state: dict[str, Any]) -> str | None:
        present = {key for key, value in state.items() if isinstance(value, list | dict)}
        missing = [names[0] for names in self._needs if present.isdisjoint(names)]
        if not missing:
            return None
        return f"its setup gives {self.name} no `{missing[0]}`, so it relies on the upstream site's sample records"

    async def cannot_start(self, sid: str) -> str | None:
        return self.lacks({key: [] for key in await self._command("collections", {"sid": sid})})

    async def advance_clock(self, seconds: float) -> None:
        await self._command("advance", seconds)

    async def save(self, sid: str) -> bytes:
        await self.check_health()
        return json.dumps(await self._command("save", {"sid": sid})).encode()

    async def load(self, sid: str, saved: bytes) -> bool:
        return bool(await self._command("load", {"sid": sid, "saved": json.loads(saved)}))

    async def _command(self, command: str, argument: object = None) -> Any:
        request = Request("POST", "/", body=json.dumps(argument).encode())
        answer = await self._fetch(self._origin, request, None, self._headers | {"X-Cuakit-Command": command})
        return json.loads(self._checked(answer).body)

    def _checked(self, answer: Response) -> Response:
        if answer.status == 503:
            raise Fault("state_lost", f"{self.name} no longer has this episode's state")
        if answer.status >= 500:
            trace = answer.body.decode(errors="replace")
            reason = "".join(trace.strip().splitlines()[-1:])
            raise Fault(
                "app_error", f"{self.name} answered HTTP {answer.status}: {reason}", {"app.txt": trace}
            )
        return answer
