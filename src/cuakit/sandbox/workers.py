"""The kit's side of a warm interpreter: starting one, and running a job in it."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cuakit.core.errors import Fault
from cuakit.sandbox.tiers import INSIDE, SCRATCH, Tier, confine, package_folders
from cuakit.sandbox.users import ScriptUser, as_user

MAX_OUTPUT = 4 * 2**20
_START_TIMEOUT = 60
_PROGRAM = INSIDE / "worker.py"
Serve = Callable[[Sequence[socket.socket]], contextlib.AbstractAsyncContextManager[None]]


@dataclass(frozen=True)
class Finished:
    stdout: str
    stderr: str
    status: int | None  # None if the script was stopped
    stopped_for: str | None = None  # "time" or "output"

    @property
    def evidence(self) -> dict[str, str]:
        return {"stdout.txt": self.stdout, "stderr.txt": self.stderr}

    @property
    def last_words(self) -> str:
        return "".join((self.stderr.strip() or self.stdout.strip()).splitlines()[-1:])[:300]


def base_environment() -> dict[str, str]:
    return {
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONNOUSERSITE": "1",
        "PYTHONPATH": os.pathsep.join([str(INSIDE), *package_folders()]),
        "no_proxy": "*",  # macOS's proxy lookup crashes in a forked process
    }


async def _readable(fd: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(fd, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(fd)


class _TooMuchOutput(Exception):
    pass


async def _collect(fd: int, into: bytearray) -> None:
    while True:
        await _readable(fd)
        if not (chunk := os.read(fd, 2**16)):
            return
        into += chunk
        if len(into) > MAX_OUTPUT:
            raise _TooMuchOutput


def scratch_folders(root: Path) -> list[Path]:
    return [Path(f"{root}{folder}") for folder in SCRATCH]


class Worker:
    """A warm interpreter. `root` holds the scratch folders of the episode whose script it is running."""

    def __init__(
        self, root: Path, process: asyncio.subprocess.Process, control: socket.socket, user: ScriptUser | None
    ) -> None:
        self.root, self._process, self._control, self.user = root, process, control, user
        self.usable = True

    @classmethod
    async def start(cls, tier: Tier, root: Path, user: ScriptUser | None = None) -> Worker:
        for folder in scratch_folders(root):
            folder.mkdir(parents=True)
        wrapper = confine(root) if tier == "confined" else []
        if user:
            user.admit(root, scratch_folders(root))
            wrapper = as_user(user.name, base_environment())
        control, theirs = socket.socketpair()
        control.setblocking(False)
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *wrapper,
                *(sys.executable, "-P", str(_PROGRAM), *(["--own-user"] if user else [])),
                stdin=theirs.fileno(),
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.PIPE,
                env=base_environment() | {"PATH": os.environ.get("PATH", os.defpath)},
                cwd="/",
                start_new_session=True,
            )
        worker, greeting = cls(root, process, control, user), b""
        try:
            greeting = await asyncio.wait_for(
                asyncio.get_running_loop().sock_recv(control, 16), _START_TIMEOUT
            )
        finally:
            errors = b"" if greeting else await worker.close()
        if not greeting:
            raise Fault("sandbox_failed", "the script sandbox did not start", {"stderr.txt": errors.decode()})
        return worker

    @property
    def alive(self) -> bool:
        return self.usable and self._process.returncode is None

    async def run(self, job: dict[str, Any], serve: Serve, timeout: float) -> Finished:
        """Run one job. `serve` is given the sockets that the job listens on inside the sandbox."""
        self.usable = False
        (out, out_end), (err, err_end) = os.pipe(), os.pipe()
        stdout, stderr, status, stopped_for = bytearray(), bytearray(), None, None
        try:
            async with asyncio.timeout(timeout):
                listeners = await self._submit(job, [out_end, err_end])
                async with serve(listeners), asyncio.TaskGroup() as readers:
                    readers.create_task(_collect(out, stdout))
                    readers.create_task(_collect(err, stderr))
                    reply = await asyncio.get_running_loop().sock_recv(self._control, 16)
            status, self.usable = int(reply) if reply else None, bool(reply)
        except* ConnectionError:
            pass
        except* TimeoutError:
            stopped_for = "time"
        except* _TooMuchOutput:
            stopped_for = "output"
        finally:
            os.close(out)
            os.close(err)
        finished = Finished(
            stdout.decode(errors="replace"), stderr.decode(errors="replace"), status, stopped_for
        )
        if status is None and not stopped_for:
            raise Fault("sandbox_failed", "the script sandbox ended before the script did", finished.evidence)
        return finished

    async def _submit(self, job: dict[str, Any], outputs: list[int]) -> list[socket.socket]:
        try:
            socket.send_fds(self._control, [b" "], outputs)
        finally:
            for output in outputs:
                os.close(output)
        await asyncio.get_running_loop().sock_sendall(self._control, json.dumps(job).encode() + b"\n")
        await _readable(self._control.fileno())
        acknowledged, fds, _, _ = socket.recv_fds(self._control, 1, len(job["listen"]))
        if not acknowledged:
            raise ConnectionResetError
        return [socket.socket(fileno=fd) for fd in fds]

    async def close(self) -> bytes:
        """End the worker and its script, and return what it wrote to standard error."""
        self.usable = False
        self._control.close()
        try:
            return (await asyncio.wait_for(self._process.communicate(), 3))[1]
        except TimeoutError:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                self._process.kill()
            return b""
        finally:
            user, self.user = self.user, None
            if user:
                await user.release(_PROGRAM, scratch_folders(self.root))
