"""The first process of a container or sandbox. It answers the calls of a link, and ends when the link does."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import os
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Any

from cuakit.core.errors import InputError
from cuakit.remote import file_sync
from cuakit.remote.rpc import CHUNK, GOODBYE, IMAGE_VARIABLES, LONG_POLL, MAX_LINE, VERSION, decode, encode
from cuakit.remote.tunnels import FarEnds

_LOOK_EVERY = 0.05
_GRACE = 10


class Inside(FarEnds):
    """Each public method is a call of the link."""

    def __init__(self) -> None:
        super().__init__()
        self._spool_numbers = itertools.count()
        self._spools: dict[str, IO[bytes]] = {}
        self._outboxes: dict[str, file_sync.Outbox] = {}
        self._command: asyncio.subprocess.Process | None = None
        self._outputs = [self._spool(f"output {number}") for number in (1, 2)]
        self._passed_on = [0, 0]

    def _spool(self, name: str) -> IO[bytes]:
        if name not in self._spools:
            self._spools[name] = tempfile.TemporaryFile()  # noqa: SIM115
        return self._spools[name]

    async def hello(self) -> int:
        return VERSION

    async def put(self, spool: str, data: str, last: bool) -> None:
        self._spool(spool).write(decode(data))
        if last:
            with self._spools.pop(spool) as parcel:
                parcel.seek(0)
                await asyncio.to_thread(file_sync.unpack, parcel)

    async def remove(self, paths: list[str]) -> None:
        for path in map(Path, paths):
            self._outboxes.pop(str(path), None)
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)

    async def watch(self, folder: str, once_started: bool) -> None:
        self._outboxes[folder] = file_sync.Outbox(Path(folder), once_started=once_started)

    async def collect(self, folder: str) -> dict[str, Any]:
        outbox, spool = self._outboxes[folder], str(next(self._spool_numbers))
        live = outbox.live
        await asyncio.to_thread(outbox.pack, self._spool(spool))
        self._spools[spool].seek(0)
        return await self.get(spool) | {"live": live}

    async def get(self, spool: str) -> dict[str, Any]:
        data = self._spools[spool].read(CHUNK)
        if last := len(data) < CHUNK:
            self._spools.pop(spool).close()
        return {"data": encode(data), "more": None if last else spool}

    async def start(self, arguments: dict[str, Any], environment: dict[str, str], cwd: str) -> None:
        Path(cwd).mkdir(parents=True, exist_ok=True)
        self._command = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-u", "-m", "cuakit.cli.remote_main"),
            stdin=asyncio.subprocess.PIPE,
            stdout=self._outputs[0],
            stderr=self._outputs[1],
            env=os.environ | IMAGE_VARIABLES | environment,
            cwd=cwd,
        )
        assert self._command.stdin
        self._command.stdin.write(json.dumps(arguments).encode())
        self._command.stdin.close()

    def _new_output(self, number: int, ended: bool) -> bytes:
        data = os.pread(self._outputs[number].fileno(), CHUNK, self._passed_on[number])
        whole = data[: data.rfind(b"\n") + 1]  # so that no path is cut in two
        data = whole or (data if ended or len(data) == CHUNK else b"")
        self._passed_on[number] += len(data)
        return data

    async def news(self) -> dict[str, Any]:
        """The status is given only once there is nothing else to tell."""
        assert self._command
        deadline = time.monotonic() + LONG_POLL
        while True:
            status = self._command.returncode
            outputs = [encode(self._new_output(number, status is not None)) for number in (0, 1)]
            changed = [folder for folder, outbox in self._outboxes.items() if outbox.changed]
            if any(outputs) or changed or status is not None or time.monotonic() > deadline:
                return {"outputs": outputs, "changed": changed, "status": None if any(outputs) else status}
            await asyncio.sleep(_LOOK_EVERY)

    async def post(self, url: str, token: str, body: dict[str, Any]) -> tuple[int, str]:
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

    async def _answer(self, number: int, method: str, arguments: dict[str, Any]) -> None:
        try:
            answer = {"value": await getattr(self, method)(**arguments)}
        except InputError as error:
            answer = {"refused": str(error)}
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        with contextlib.suppress(BrokenPipeError):
            sys.stdout.write(json.dumps({"id": number, **answer}) + "\n")
            sys.stdout.flush()

    async def _serve(self) -> None:
        reader, calls = asyncio.StreamReader(MAX_LINE), set()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), sys.stdin
        )
        os.set_blocking(1, True)  # it may be the same socket, which reading has made non-blocking
        last = b""
        while (line := await reader.readline()) not in (b"", GOODBYE):
            # A link that is unsure whether a line arrived sends it again, after a line break.
            with contextlib.suppress(ValueError):
                if line != last:
                    calls.add(call := asyncio.create_task(self._answer(*json.loads(line))))
                    call.add_done_callback(calls.discard)
                    last = line
        await self.interrupt()
        if self._command:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._command.wait(), _GRACE)
        os._exit(0)


if __name__ == "__main__":
    asyncio.run(Inside()._serve())
