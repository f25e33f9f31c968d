"""The process backend: a child process on this machine. The container and Ray backends build on it."""

from __future__ import annotations

import asyncio
import contextlib
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import IO

from cuakit.remote.backend import END_OF_INPUT, BackendFailure, Connection, Requirements

_MAX_LINE = 2**26
_EXIT_TIMEOUT = 20


def python_command(module: str) -> tuple[list[str], dict[str, str]]:
    """Return the command and the environment that run a module with this process's interpreter and path."""
    path = os.pathsep.join(filter(None, sys.path))
    return [sys.executable, "-P", "-m", module], os.environ | {"PYTHONPATH": path}


class ProcessConnection(Connection):
    def __init__(self, name: str, process: Process, errors: IO[bytes] | None) -> None:
        self.name, self._process, self._errors = name, process, errors

    async def send(self, line: bytes) -> None:
        assert self._process.stdin
        with contextlib.suppress(ConnectionError):  # `lines` says why
            self._process.stdin.write(line)
            await self._process.stdin.drain()

    async def lines(self) -> AsyncIterator[bytes]:
        assert self._process.stdout
        while (line := await self._process.stdout.readline()).endswith(b"\n"):
            yield line
        status, reason = await self._process.wait(), ""
        if self._errors:
            self._errors.seek(0)
            reason = " ".join(" ".join(last_lines(self._errors.read(), 2)).split())
        raise BackendFailure(f"{self.name} ended with status {status}{f': {reason}' if reason else ''}")


def last_lines(output: bytes, count: int) -> list[str]:
    return output.decode(errors="replace").strip().splitlines()[-count:]


@contextlib.asynccontextmanager
async def spawn(
    name: str,
    command: Sequence[str],
    environment: Mapping[str, str] | None = None,
    *,
    errors: IO[bytes] | None = None,
    clean_up: Callable[[], None] = lambda: None,
) -> AsyncIterator[Connection]:
    """Start a command, with its standard error in `errors`. `clean_up` is called unless it ends well."""
    process = await asyncio.create_subprocess_exec(
        *command,
        stdin=PIPE,
        stdout=PIPE,
        stderr=errors,
        env=environment,
        limit=_MAX_LINE,
        start_new_session=True,  # Ctrl-C reaches only this process, which may still want results from it
    )
    try:
        yield ProcessConnection(name, process, errors)
    finally:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(END_OF_INPUT), _EXIT_TIMEOUT)
        if process.returncode != 0:
            await asyncio.to_thread(clean_up)
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class ProcessBackend:
    def connect(
        self, module: str, requirements: Requirements
    ) -> contextlib.AbstractAsyncContextManager[Connection]:
        return spawn("a worker process", *python_command(module))
