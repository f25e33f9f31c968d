"""The `container` tier: the image has a pool of users, and each worker runs as one of them, through sudo."""

from __future__ import annotations

import asyncio
import contextlib
import os
import shutil
import socket
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

GROUP = "cuakit-scripts"
_CLAIMS = Path("/var/lib/cuakit/claims")  # every kit in the container shares it, and no script can
_SWEEP_TIMEOUT = 30


def script_users() -> list[str]:
    import grp  # which Windows lacks, where the kit still lists and verifies tasks

    try:
        return grp.getgrnam(GROUP).gr_mem
    except KeyError:
        return []


def may_use(name: str) -> bool:
    import grp

    return os.geteuid() == 0 or grp.getgrnam(name).gr_gid in os.getgroups()


def as_user(name: str, environment: Mapping[str, str]) -> list[str]:
    return ["sudo", "-n", "-u", name, "env", "-i", *(f"{key}={value}" for key, value in environment.items())]


def _owner(local: tuple[str, int], remote: tuple[str, int]) -> int | None:
    """The user id behind a loopback connection, from the kernel's table."""
    ends = [
        f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
        for host, port in (local, remote)
    ]
    with Path("/proc/net/tcp").open() as table:
        return next((int(row[7]) for row in map(str.split, table) if row[1:3] == ends), None)


class _OneUserListener(socket.socket):
    """A listener that accepts one user only, since everyone in a container shares its loopback."""

    user_id = -1

    def accept(self) -> tuple[socket.socket, Any]:
        while True:
            connection, peer = super().accept()
            # A read of the table can miss a row while others come and go.
            owners = (_owner(peer, self.getsockname()) for _ in range(3))
            if next((owner for owner in owners if owner is not None), None) == self.user_id:
                return connection, peer
            connection.close()


class ScriptUser:
    """A user that no other worker has, so that scripts which run at once cannot touch each other."""

    def __init__(self, name: str, claim: FileLock) -> None:
        self.name, self._claim = name, claim

    @classmethod
    def claim(cls) -> ScriptUser | None:
        for name in script_users():
            lock = FileLock(_CLAIMS / name, thread_local=False, mode=0o660)
            with contextlib.suppress(Timeout):
                lock.acquire(timeout=0)
                return cls(name, lock)
        return None

    def admit(self, root: Path, writable: list[Path]) -> None:
        """Let the user write in those folders, but not replace them. Nobody else gets into `root`."""
        for folder, _, _ in os.walk(root):
            shutil.chown(folder, group=self.name)
            Path(folder).chmod(0o2770 if Path(folder) in writable else 0o750)

    def restrict(self, listener: socket.socket) -> socket.socket:
        """A copy of `listener` that hangs up on every other user."""
        import pwd

        restricted = _OneUserListener(fileno=os.dup(listener.fileno()))
        restricted.user_id = pwd.getpwnam(self.name).pw_uid
        return restricted

    async def release(self, worker: Path, folders: list[Path]) -> None:
        """End what a script left running, even one that killed its worker, and make its files removable."""
        sweep = await asyncio.create_subprocess_exec(
            *as_user(self.name, {}),
            *(sys.executable, "-IS", str(worker), "--sweep", *map(str, folders)),
            stdin=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            cwd="/",
            start_new_session=True,
        )
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(sweep.wait(), _SWEEP_TIMEOUT)
        self._claim.release()
