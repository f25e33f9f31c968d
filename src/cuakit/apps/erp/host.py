"""The Tryton process that episodes' servers are forked from."""

from __future__ import annotations

import asyncio
import contextlib
import json
import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cuakit.apps.erp.installation import DATABASE, INSIDE, Installation, tryton_environment
from cuakit.core.errors import Fault

_TIMEOUT = 120
_FILE = f"{DATABASE}.sqlite"


@dataclass(frozen=True)
class ServerProcess:
    """One episode's Tryton, in a folder that only this user can enter."""

    folder: Path
    clerk: int  # the id of the user that every request is made as

    @property
    def socket(self) -> Path:
        return self.folder / "socket"

    @property
    def database(self) -> Path:
        return self.folder / _FILE

    def evidence(self) -> dict[str, str]:
        return _log(self.folder)


def _log(folder: Path) -> dict[str, str]:
    try:
        return {"tryton.txt": (folder / "log.txt").read_text(errors="replace")}
    except OSError:
        return {}


class ErpHost:
    """Starts `inside/serve.py` when first needed, and again if it has died."""

    def __init__(self, clock_offset: float = 0) -> None:
        self._clock_offset = clock_offset
        self._process: asyncio.subprocess.Process | None = None
        self._folder: Path | None = None
        self._clerk = 0
        self._lock = asyncio.Lock()

    async def serve(self, erp: Installation, now: datetime) -> ServerProcess:
        async with self._lock:
            if self._process is None or self._process.returncode is not None:
                await self.close()
                await self._start(erp)
            server = ServerProcess(Path(tempfile.mkdtemp(dir=self._folder, prefix="")), self._clerk)
            shutil.copyfile(erp.golden, server.database)
            await self._ask({"folder": str(server.folder), "now": now.isoformat()})
            return server

    async def stop(self, server: ServerProcess) -> None:
        async with self._lock:
            if self._process and server.folder.parent == self._folder:
                with contextlib.suppress(Fault):
                    await self._ask({"folder": str(server.folder)})
        shutil.rmtree(server.folder, ignore_errors=True)

    async def _start(self, erp: Installation) -> None:
        self._folder = folder = Path(tempfile.mkdtemp(prefix="cuakit-erp-"))
        shutil.copyfile(erp.golden, folder / _FILE)
        with (folder / "log.txt").open("wb") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(erp.python, "-B", INSIDE / "serve.py", folder, str(self._clock_offset)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                # Python looks for a script's neighbours where a link to it leads, as in the Hub's cache.
                env=tryton_environment(folder)
                | {"TRYTOND_DATABASE_NAMES": DATABASE, "PYTHONPATH": str(INSIDE)},
                start_new_session=True,
            )
        try:
            self._clerk = (await self._ask(None))["clerk"]
        except asyncio.CancelledError:
            await self.close()
            raise

    async def _ask(self, command: dict[str, str] | None) -> Any:
        process, folder = self._process, self._folder
        assert process is not None
        assert process.stdin is not None
        assert process.stdout is not None
        assert folder is not None
        if command:
            process.stdin.write(json.dumps(command).encode() + b"\n")
        try:
            async with asyncio.timeout(_TIMEOUT):
                # An earlier command may have been cancelled before its answer was read.
                while (answer := json.loads(await process.stdout.readline())) != (command or answer):
                    pass
                return answer
        except (ValueError, TimeoutError):
            evidence = _log(folder)
            await self.close()
            raise Fault("app_unreachable", "the ERP's server did not start, or has ended", evidence) from None

    async def close(self) -> None:
        process, folder, self._process, self._folder = self._process, self._folder, None, None
        if process is not None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
        if folder is not None:
            shutil.rmtree(folder, ignore_errors=True)
