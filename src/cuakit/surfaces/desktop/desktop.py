"""A running desktop, as its surface and its task's scripts use it."""

from __future__ import annotations

import base64
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from cuakit.apps.desktop.installation import find_file
from cuakit.core.errors import Fault
from cuakit.sandbox.workers import MAX_OUTPUT, Finished
from cuakit.surfaces.desktop.inputs import Event
from cuakit.surfaces.desktop.sandbox import ENVIRONMENT, DesktopSandbox, script_path
from cuakit.surfaces.desktop.status import Status
from cuakit.surfaces.desktop.tools import ENVIRONMENT_FILE

_MARGIN = 60  # seconds that the server has to answer, beyond what a call itself may take
_ACCESSIBLE = {"AT_SPI_BUS_ADDRESS": "unix:path=/run/user/accessibility"}
# LibreOffice catches its own crash, and lives on until this window is closed.
_CRASH_NOTICE = re.compile(r"LibreOffice[ 0-9.]* Document Recovery")
_OVERLOAD_SHARE = 1 / 3  # of a step's time limit


class Desktop:
    """Knows which of its programs have ended well, and so whether one has crashed."""

    def __init__(self, sandbox: DesktopSandbox, timeout: float) -> None:
        self.sandbox, self.timeout = sandbox, timeout
        self.accessible = False
        self.status: Status
        # Whether the agent gave a program more work than it could do in a step. What follows from that is its own.
        self.overloaded = False
        self._environment: dict[str, str] = {}
        self._excused: set[str] = set()

    async def call(self, method: str, **given: Any) -> Any:
        return await self.sandbox.call(
            method, given.get("seconds", given.get("timeout", 0)) + _MARGIN, **given
        )

    async def configure(self, *, clock_shift: float, accessible: bool) -> None:
        """Set what programs and scripts start with. Accessibility slows them down, so it must be asked for."""
        self.accessible = accessible
        self._environment = dict(_ACCESSIBLE if accessible else {"NO_AT_BRIDGE": "1"})
        if accessible:
            await self.call("start_accessibility")
        if round(clock_shift):
            self._environment |= {
                "LD_PRELOAD": str(find_file("libfaketime")),
                "FAKETIME": f"{clock_shift:+.0f}",
            }
            self._environment |= {"NO_FAKE_STAT": "1", "FAKETIME_DISABLE_SHM": "1"}
        variables = ENVIRONMENT | self._environment | {"CUAKIT_SCRIPT": ""}
        lines = [f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()]
        await self.write({ENVIRONMENT_FILE: "".join(lines).encode()})
        await self.look()

    async def write(self, files: Mapping[str, bytes]) -> None:
        encoded = {path: base64.b64encode(data).decode() for path, data in files.items()}
        await self.call("files", function="write", files=encoded)

    async def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        found = await self.call("files", function="read", paths=list(paths))
        return {path: base64.b64decode(data) for path, data in found.items()}

    async def remove(self, paths: Iterable[str]) -> None:
        await self.call("files", function="remove", paths=list(paths))

    async def listing(self) -> dict[str, list[Any]]:
        """Return the SHA-256 and the size of each file."""
        return dict(await self.call("files", function="listing"))

    async def open_documents(self) -> dict[str, object]:
        """Return the documents that are open for editing, each with a stamp that a save changes."""
        return dict(await self.call("files", function="open_documents"))

    async def run(self, argv: Sequence[str], timeout: float, given: str = "") -> tuple[Finished, list[str]]:
        """Run a task's script, and return how it ended, and what `inside/reward.py` noted."""
        environment = self._environment | {"CUAKIT_SCRIPT": "1", "PYTHONPATH": script_path()}
        ended = await self.call(
            "run", argv=argv, environment=environment, given=given, timeout=timeout, max_output=MAX_OUTPUT
        )
        notes = ended.pop("notes").splitlines()
        return Finished(**ended), notes

    async def launch(self, *argv: str) -> None:
        await self.call("launch", argv=argv, environment=self._environment)

    async def send(self, events: Sequence[Event]) -> int:
        """Send inputs, and return how many of them were sent within the time limit."""
        return int(await self.call("send", events=events, seconds=self.timeout))

    async def look(self) -> Status:
        return self._take(await self.call("status"))

    async def settle(self, horizon: float = 0, seconds: float | None = None) -> Status:
        return self._take(await self.call("settle", horizon=horizon, seconds=seconds or self.timeout))

    def _take(self, answer: Any) -> Status:
        self.status = msgspec.convert(answer, Status)
        if self.status.ended:
            raise Fault("desktop_died", f"{self.status.ended[0]} has ended")
        return self.status

    async def settle_after_input(self, horizon: float = 0) -> bool:
        """Wait for the screen, and raise if a program broke. Return False if one is still at work."""
        used = self.status.cpu
        status = await self.settle(horizon)
        self.check_programs()
        if status.settled:
            self.overloaded = False
        elif not status.stopped and (self.overloaded or status.cpu - used > self.timeout * _OVERLOAD_SHARE):
            self.overloaded = True
        else:
            raise Fault("program_hung", f"a program did not answer within {self.timeout:g} s")
        return status.settled

    def _crashes(self) -> dict[str, str]:
        started, exits = self.status.logged("start"), self.status.logged("exit")
        notices = (w for w in self.status.windows if w.dialog and _CRASH_NOTICE.fullmatch(w.title))
        crashes = {f"window {window.id}": "LibreOffice has crashed" for window in notices} | {
            pid: f"{name} ended with status {exits[pid]}" if pid in exits else f"{name} was killed"
            for pid, name in started.items()
            if exits.get(pid) != "0" and (pid in exits or not self.status.running)
        }
        return {key: crash for key, crash in crashes.items() if key not in self._excused}

    def check_programs(self) -> None:
        if self.overloaded:
            self.excuse_exits()
        if crash := next(iter(self._crashes().values()), None):
            raise Fault("program_crashed", crash)

    def excuse_exits(self) -> None:
        """Count no program as crashed that has ended by now, since scripts may end them on purpose."""
        self._excused |= set(self._crashes())

    async def end_programs(self) -> None:
        await self.call("end_programs")
        await self.look()
        self.excuse_exits()
