"""Daytona, through its SDK."""

from __future__ import annotations

import asyncio
import contextlib
import os
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from pathlib import Path
from typing import Any

from daytona import AsyncDaytona, AsyncDaytonaV2Client, DaytonaConfig
from daytona.v2 import AsyncProcessHandle, AsyncSandbox, Resources, errors

from cuakit.core.envfile import saved_variables
from cuakit.core.errors import InputError
from cuakit.remote.image import DOCKERFILE, Recipe
from cuakit.remote.rpc import INSIDE, Needs, PlaceFailed, decode

_BUILD_TIMEOUT, _START_TIMEOUT = 3600, 600
# Daytona deletes a sandbox whose lease runs out, so not even a kit that is killed leaves one behind.
_LEASE, _RENEW_EVERY = 900, 120
_TRIES = 5
# Through sudo, which gives the kit its user's groups whichever user Daytona starts it as.
_COMMAND = ("sudo", "-n", "-u", "cuakit", *INSIDE)
_PASSING = (
    errors.ConnectionError,
    errors.ClientTimeoutError,
    errors.ServiceUnavailableError,
    errors.InternalServerError,
    errors.RateLimitError,
)
_USERS_TO_MEND = (
    errors.AuthenticationError,
    errors.ForbiddenError,
    errors.OrgSuspendedError,
    errors.ProjectBudgetExceededError,
)


def opener(recipe: Recipe) -> Callable[[Needs], contextlib.AbstractAsyncContextManager[Sandbox]]:
    key = os.environ.get("DAYTONA_API_KEY") or saved_variables().get("DAYTONA_API_KEY")
    if not (key or os.environ.get("DAYTONA_JWT_TOKEN")):
        raise InputError("there is no key for Daytona: set DAYTONA_API_KEY in the environment, or in .env")
    return lambda needs: _open(DaytonaConfig(api_key=key or None), recipe, needs)


async def _image(client: AsyncDaytonaV2Client, recipe: Recipe) -> str:
    if own := os.environ.get("CUAKIT_IMAGE"):
        return own
    name = f"cuakit-{recipe.digest}"
    with contextlib.suppress(errors.NotFoundError):
        known = await client.images.get(name, wait="ready", timeout=_BUILD_TIMEOUT)
        if known.status == "ready":
            return known.id
        await client.images.delete(known.id)
    print(f"Building {name} on Daytona; the first time takes some minutes", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as context, contextlib.suppress(errors.ImageNameTakenError):
        recipe.write(Path(context))
        await client.images.build_from_context(context, dockerfile=DOCKERFILE, name=name)
    built = await client.images.get(name, wait="ready", timeout=_BUILD_TIMEOUT)
    if built.status != "ready":
        raise PlaceFailed(f"Daytona could not build the image {name}: {built.error or built.status}")
    return built.id


async def _again(call: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
    """For calls that do no harm when they arrive twice."""
    for tried in range(_TRIES - 1):
        with contextlib.suppress(*_PASSING):
            return await call()
        await asyncio.sleep(2**tried / 4)
    return await call()


async def _delete(client: AsyncDaytonaV2Client, creating: asyncio.Future[AsyncSandbox]) -> None:
    """Also one whose creation was under way at an interrupt, or that failed as it was created."""
    try:
        sandbox_id: str | None = (await creating).id
    except errors.DaytonaError as error:
        sandbox_id = getattr(error, "sandbox_id", None)
    try:
        if sandbox_id:
            await _again(lambda: client.delete(sandbox_id))
    except errors.NotFoundError:
        pass
    except errors.DaytonaError as error:
        print(
            f"cuakit: the sandbox {sandbox_id} could not be deleted ({error}); "
            f"Daytona will delete it within {_LEASE // 60} minutes",
            file=sys.stderr,
        )


async def _renew(sandbox: AsyncSandbox) -> None:
    while True:
        with contextlib.suppress(errors.DaytonaError):
            await sandbox.update_lifecycle_policy(timeout_seconds=_LEASE, on_timeout="delete")
        await asyncio.sleep(_RENEW_EVERY)


@contextlib.asynccontextmanager
async def _open(config: DaytonaConfig, recipe: Recipe, needs: Needs) -> AsyncIterator[Sandbox]:
    options: dict[str, Any] = {
        "labels": {"made-by": "cuakit"},
        "resources": Resources(cpu=max(1, needs.jobs / 2), memory_mib=2048 + 512 * needs.jobs),
        "lifecycle_policy": {"timeout_seconds": _LEASE, "on_timeout": "delete"},
        "idempotency_key": secrets.token_hex(16),
        "wait_seconds": 0,
    }
    options |= {} if needs.network else {"network_policy": {"block_all": True}}
    async with contextlib.AsyncExitStack() as on_exit:
        try:
            client = (await on_exit.enter_async_context(AsyncDaytona(config))).v2
            image = await _image(client, recipe)
            creating = asyncio.ensure_future(_again(lambda: client.create(image, **options)))
            on_exit.push_async_callback(_delete, client, creating)
            sandbox: AsyncSandbox = await asyncio.shield(creating)
            if sandbox.state != "started":
                await sandbox.wait(timeout=_START_TIMEOUT)
            on_exit.callback(asyncio.create_task(_renew(sandbox)).cancel)
            process = await sandbox.process.start(argv=_COMMAND, stdin="open")
        except _USERS_TO_MEND as error:
            raise InputError(f"Daytona refused ({error}): check DAYTONA_API_KEY, and its project") from None
        except errors.DaytonaError as error:
            raise PlaceFailed(f"Daytona did not start a sandbox: {error}") from None
        yield Sandbox(sandbox.id, process)


class Sandbox:
    publishes = shares_loopback = False

    def __init__(self, sandbox_id: str, process: AsyncProcessHandle) -> None:
        self.id, self.name = sandbox_id, f"the Daytona sandbox {sandbox_id}"
        self._process, self._sending = process, asyncio.Lock()

    async def send(self, line: bytes) -> None:
        """Inside, a line that arrives twice is taken once, and half a line is dropped."""
        try:
            async with self._sending:
                await _again(lambda: self._process.write_stdin(b"\n" + line))
        except errors.DaytonaError as error:
            raise PlaceFailed(f"{self.name} is gone: {error}") from None

    async def lines(self) -> AsyncIterator[bytes]:
        cursor, pending, complaints, failures = None, b"", b"", 0
        while True:
            try:
                async for event in self._process.stream_logs(cursor=cursor, encoding="base64"):
                    cursor, failures = event.cursor, 0
                    if event.type == "warning":
                        raise PlaceFailed(f"{self.name} dropped some of its output: {event.message}")
                    if event.type == "log" and event.frame.channel == "stderr":
                        complaints = (complaints + decode(event.frame.data))[-300:]
                    elif event.type == "log":
                        *whole, pending = (pending + decode(event.frame.data)).split(b"\n")
                        for line in whole:
                            yield line
                reason = " ".join(complaints.decode(errors="replace").split())
                raise PlaceFailed(f"the kit ended in {self.name}{f': {reason}' if reason else ''}")
            except errors.DaytonaError as error:
                if not isinstance(error, _PASSING) or (failures := failures + 1) == _TRIES:
                    raise PlaceFailed(f"{self.name} is gone: {error}") from None
                await asyncio.sleep(2**failures / 8)
