"""The Daytona backend: a cloud sandbox of the kit's image, through Daytona's SDK."""

from __future__ import annotations

import asyncio
import base64
import contextlib
import os
import secrets
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from pathlib import Path
from typing import Any

from daytona import AsyncDaytona, AsyncDaytonaV2Client, DaytonaConfig
from daytona.v2 import AsyncProcessHandle, AsyncSandbox, Resources, errors

from cuakit.core.envfile import saved_variables
from cuakit.core.errors import InputError
from cuakit.remote.backend import BackendFailure, Connection, Requirements
from cuakit.remote.image import DOCKERFILE, ImageSpec
from cuakit.remote.paths import PYTHON

_BUILD_TIMEOUT, _START_TIMEOUT = 3600, 600
# Daytona deletes a sandbox whose lease runs out, so not even a kit that is killed leaves one behind.
_LEASE, _RENEW_EVERY = 900, 120
_TRIES = 5
# Through sudo, which gives the kit its user's groups whichever user Daytona starts it as.
_COMMAND = ("sudo", "-n", "-u", "cuakit", *PYTHON)
_TRANSIENT_ERRORS = (
    errors.ConnectionError,
    errors.ClientTimeoutError,
    errors.ServiceUnavailableError,
    errors.InternalServerError,
    errors.RateLimitError,
)
_ACCOUNT_ERRORS = (
    errors.AuthenticationError,
    errors.ForbiddenError,
    errors.OrgSuspendedError,
    errors.ProjectBudgetExceededError,
)


async def _with_retries(call: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
    """Repeat a call after transient errors. It must do no harm if it arrives twice."""
    for tried in range(_TRIES - 1):
        with contextlib.suppress(*_TRANSIENT_ERRORS):
            return await call()
        await asyncio.sleep(2**tried / 4)
    return await call()


async def _renew_lease(sandbox: AsyncSandbox) -> None:
    while True:
        with contextlib.suppress(errors.DaytonaError):
            await sandbox.update_lifecycle_policy(timeout_seconds=_LEASE, on_timeout="delete")
        await asyncio.sleep(_RENEW_EVERY)


class DaytonaBackend:
    def __init__(self, spec: ImageSpec, notify: Callable[[str], None]) -> None:
        key = os.environ.get("DAYTONA_API_KEY") or saved_variables().get("DAYTONA_API_KEY")
        if not (key or os.environ.get("DAYTONA_JWT_TOKEN")):
            raise InputError(
                "there is no key for Daytona: set DAYTONA_API_KEY in the environment, or in .env"
            )
        self._key, self._spec, self._notify = key or None, spec, notify

    async def _image(self, client: AsyncDaytonaV2Client) -> str:
        """Return the image's id, after building it if Daytona lacks it."""
        if own := os.environ.get("CUAKIT_IMAGE"):
            return own
        name = f"cuakit-{self._spec.digest}"
        with contextlib.suppress(errors.NotFoundError):
            known = await client.images.get(name, wait="ready", timeout=_BUILD_TIMEOUT)
            if known.status == "ready":
                return known.id
            await client.images.delete(known.id)
        self._notify(f"Building {name} on Daytona; the first time takes some minutes")
        with tempfile.TemporaryDirectory() as context, contextlib.suppress(errors.ImageNameTakenError):
            self._spec.write(Path(context))
            await client.images.build_from_context(context, dockerfile=DOCKERFILE, name=name)
        built = await client.images.get(name, wait="ready", timeout=_BUILD_TIMEOUT)
        if built.status != "ready":
            raise BackendFailure(f"Daytona could not build the image {name}: {built.error or built.status}")
        return built.id

    async def _delete(self, client: AsyncDaytonaV2Client, creating: asyncio.Future[AsyncSandbox]) -> None:
        """Delete a sandbox, even one that is still being created or whose creation failed."""
        try:
            sandbox_id: str | None = (await creating).id
        except errors.DaytonaError as error:
            sandbox_id = getattr(error, "sandbox_id", None)
        try:
            if sandbox_id:
                await _with_retries(lambda: client.delete(sandbox_id))
        except errors.NotFoundError:
            pass
        except errors.DaytonaError as error:
            self._notify(
                f"cuakit: the sandbox {sandbox_id} could not be deleted ({error}); "
                f"Daytona will delete it within {_LEASE // 60} minutes"
            )

    @contextlib.asynccontextmanager
    async def connect(self, module: str, requirements: Requirements) -> AsyncIterator[Connection]:
        jobs = requirements.jobs
        options: dict[str, Any] = {
            "labels": {"made-by": "cuakit"},
            "resources": Resources(cpu=max(1, jobs / 2), memory_mib=2048 + 512 * jobs),
            "lifecycle_policy": {"timeout_seconds": _LEASE, "on_timeout": "delete"},
            "idempotency_key": secrets.token_hex(16),
            "wait_seconds": 0,
        }
        options |= {} if requirements.network else {"network_policy": {"block_all": True}}
        async with contextlib.AsyncExitStack() as on_exit:
            try:
                client = (
                    await on_exit.enter_async_context(AsyncDaytona(DaytonaConfig(api_key=self._key)))
                ).v2
                image = await self._image(client)
                creating = asyncio.ensure_future(_with_retries(lambda: client.create(image, **options)))
                on_exit.push_async_callback(self._delete, client, creating)
                sandbox: AsyncSandbox = await asyncio.shield(creating)
                if sandbox.state != "started":
                    await sandbox.wait(timeout=_START_TIMEOUT)
                on_exit.callback(asyncio.create_task(_renew_lease(sandbox)).cancel)
                process = await sandbox.process.start(argv=(*_COMMAND, module), stdin="open")
            except _ACCOUNT_ERRORS as error:
                raise InputError(
                    f"Daytona refused ({error}): check DAYTONA_API_KEY, and its project"
                ) from None
            except errors.DaytonaError as error:
                raise BackendFailure(f"Daytona did not start a sandbox: {error}") from None
            yield _SandboxConnection(sandbox.id, process)


class _SandboxConnection(Connection):
    def __init__(self, sandbox_id: str, process: AsyncProcessHandle) -> None:
        self.id, self.name = sandbox_id, f"the Daytona sandbox {sandbox_id}"
        self._process, self._sending = process, asyncio.Lock()

    async def send(self, line: bytes) -> None:
        # A retry is safe: the service ignores a repeated line, and the line break ends a partial one.
        try:
            async with self._sending:
                await _with_retries(lambda: self._process.write_stdin(b"\n" + line))
        except errors.DaytonaError as error:
            raise BackendFailure(f"{self.name} is gone: {error}") from None

    async def lines(self) -> AsyncIterator[bytes]:
        cursor, pending, stderr, failures = None, b"", b"", 0
        while True:
            try:
                async for event in self._process.stream_logs(cursor=cursor, encoding="base64"):
                    cursor, failures = event.cursor, 0
                    if event.type == "warning":
                        raise BackendFailure(f"{self.name} dropped some of its output: {event.message}")
                    if event.type == "log" and event.frame.channel == "stderr":
                        stderr = (stderr + base64.b64decode(event.frame.data))[-300:]
                    elif event.type == "log":
                        *whole, pending = (pending + base64.b64decode(event.frame.data)).split(b"\n")
                        for line in whole:
                            yield line
                reason = " ".join(stderr.decode(errors="replace").split())
                raise BackendFailure(f"the kit ended in {self.name}{f': {reason}' if reason else ''}")
            except errors.DaytonaError as error:
                if not isinstance(error, _TRANSIENT_ERRORS) or (failures := failures + 1) == _TRIES:
                    raise BackendFailure(f"{self.name} is gone: {error}") from None
                await asyncio.sleep(2**failures / 8)
