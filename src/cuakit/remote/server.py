"""The first process of a container or sandbox. It runs one command for a `RemoteSession`, and syncs its files."""

from __future__ import annotations

import asyncio
import contextlib
import os
import shutil
import signal
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import msgspec

from cuakit.remote.paths import IMAGE_VARIABLES
from cuakit.remote.rpc import CHUNK, LONG_POLL, Chunk, json_line
from cuakit.remote.tunnels import TunnelService
from cuakit.store.folder import RunFolder
from cuakit.store.transfer import ChangedFiles

_POLL_SECONDS = 0.05
_EXIT_TIMEOUT = 10


class Update(msgspec.Struct):
    """What a command has done since the last poll. It has a status only once all its output has been sent."""

    stdout: bytes
    stderr: bytes
    changed: list[str]  # folders
    status: int | None


def _unpack(source: IO[bytes]) -> None:
    source.seek(0)
    with source, tarfile.open(fileobj=source) as archive:
        for member in archive:
            path, content = Path(member.name), archive.extractfile(member)
            assert content
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)


class _Output:
    """A command's standard output or error."""

    def __init__(self) -> None:
        self.file, self._offset = tempfile.TemporaryFile(), 0  # noqa: SIM115

    def read_new(self, ended: bool) -> bytes:
        data = os.pread(self.file.fileno(), CHUNK, self._offset)
        whole_lines = data[: data.rfind(b"\n") + 1]  # so that no path is cut in two
        data = whole_lines or (data if ended or len(data) == CHUNK else b"")
        self._offset += len(data)
        return data


class CommandService(TunnelService):
    def __init__(self) -> None:
        super().__init__()
        self._uploads: dict[str, IO[bytes]] = defaultdict(tempfile.TemporaryFile)
        self._watched: dict[str, ChangedFiles] = {}
        self._command: asyncio.subprocess.Process | None = None
        self._stdout, self._stderr = _Output(), _Output()

    async def upload(self, name: str, data: bytes, last: bool) -> None:
        """Take a chunk of an archive, and unpack the archive after its last chunk."""
        self._uploads[name].write(data)
        if last:
            await asyncio.to_thread(_unpack, self._uploads.pop(name))

    async def remove(self, paths: list[str]) -> None:
        for path in map(Path, paths):
            self._watched.pop(str(path), None)
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)

    async def watch(self, folder: str, once_started: bool) -> None:
        self._watched[folder] = ChangedFiles(Path(folder), once_started=once_started)

    async def changes(self, folder: str) -> tuple[bool, Chunk]:
        """Return whether a process is writing a watched folder, and an archive of what has changed in it."""
        return RunFolder(Path(folder)).live, await self._offer(self._watched[folder].pack)

    async def start(self, module: str, arguments: Any, environment: dict[str, str], cwd: str) -> None:
        """Run a module. Its arguments are JSON on its standard input, since some are secrets."""
        Path(cwd).mkdir(parents=True, exist_ok=True)
        self._command = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-u", "-m", module),
            stdin=asyncio.subprocess.PIPE,
            stdout=self._stdout.file,
            stderr=self._stderr.file,
            env=os.environ | IMAGE_VARIABLES | environment,
            cwd=cwd,
        )
        assert self._command.stdin
        self._command.stdin.write(json_line(arguments))
        self._command.stdin.close()

    async def poll(self) -> Update:
        """Wait until the command has printed, written or ended."""
        assert self._command
        deadline = time.monotonic() + LONG_POLL
        while True:
            status = self._command.returncode
            stdout, stderr = (each.read_new(status is not None) for each in (self._stdout, self._stderr))
            changed = [folder for folder, files in self._watched.items() if files.changed]
            if stdout or stderr or changed or status is not None or time.monotonic() > deadline:
                return Update(stdout, stderr, changed, None if stdout or stderr else status)
            await asyncio.sleep(_POLL_SECONDS)

    async def post(self, url: str, token: str, body: Any) -> tuple[int, str]:
        """Call the HTTP API of a service in this container."""
        from aiohttp import ClientSession, ClientTimeout

        headers = {"Authorization": f"Bearer {token}"}
        async with (
            ClientSession(timeout=ClientTimeout()) as session,
            session.post(url, json=body, headers=headers) as answer,
        ):
            return answer.status, await answer.text()

    async def interrupt(self) -> None:
        if self._command:
            with contextlib.suppress(ProcessLookupError):
                self._command.send_signal(signal.SIGINT)

    async def serve(self) -> None:
        await super().serve()
        await self.interrupt()
        if self._command:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._command.wait(), _EXIT_TIMEOUT)
        os._exit(0)


if __name__ == "__main__":
    asyncio.run(CommandService().serve())
