"""An episode's scratch space, and the pool of warm interpreters that run its scripts."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import os
import posixpath
import re
import shlex
import shutil
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cuakit.core.errors import Fault
from cuakit.sandbox import folders
from cuakit.sandbox.inside.sitecustomize import redirect_text
from cuakit.sandbox.tiers import SCRATCH, Tier, python_folders
from cuakit.sandbox.users import ScriptUser
from cuakit.sandbox.workers import Finished, Serve, Worker, base_environment, scratch_folders

MEMORY_LIMIT = 4 * 2**30
FILE_SIZE_LIMIT = 256 * 2**20
SCRATCH_LIMIT = 2**30  # of what setup leaves behind, which the kit copies and reads
PROCESS_LIMIT = 1024
_BROWSERS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "xdg-open")
_TOOLS = "/run/cuakit"
_LAUNCH_LOG = f"{_TOOLS}/launched"
_NOTE_LAUNCH = '#!/bin/sh\n[ $# = 0 ] || printf "%s\\n" "$@" >> "${0%/*}/launched"\n'
_TOOL_SCRIPTS = {
    _BROWSERS: _NOTE_LAUNCH,
    ("python3", "python"): f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n',
}
_FIRST_CONFINED_PORT = 18601
_IDLE_PER_CORE = 2  # as many as start at once; a new worker costs ten scripts' time
_PATIENCE = 0.25  # seconds to wait for a busy worker before starting another


def _remove_abandoned(parent: Path, prefix: str) -> None:
    """Delete the scratch space of kits that were killed, which no longer hold their lock."""
    for lock in parent.glob(f"{prefix}*/owned"):
        with contextlib.suppress(Timeout, OSError), FileLock(lock.with_name("lock"), timeout=0):
            shutil.rmtree(lock.parent)


class Sandbox:
    """The pool of warm interpreters that run tasks' scripts."""

    def __init__(self, tier: Tier, time_zone: str = "UTC", clock_offset: float = 0) -> None:
        self.tier, self.time_zone, self.clock_offset = tier, time_zone, clock_offset
        prefix = f"cuakit-{os.getuid()}-"
        _remove_abandoned(Path(tempfile.gettempdir()), prefix)
        self._root = Path(tempfile.mkdtemp(prefix=prefix)).resolve()
        self._lock = FileLock(self._root / "lock", thread_local=False)
        self._lock.acquire()
        (self._root / "owned").touch()
        (self._root / "private").mkdir(0o700)
        if tier == "container":
            self._root.chmod(0o711)
        self._names = itertools.count()
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        self._mounts: dict[Worker, dict[Path, int]] = {}
        self._starting = asyncio.Lock()

    def new_folder(self) -> Path:
        """Return the path for a new folder that no script's user can look into."""
        return self._root / "private" / str(next(self._names))

    async def _acquire(self) -> Worker:
        async with self._starting:
            user, waited = None, False
            while True:
                with contextlib.suppress(TimeoutError):
                    while self._mounts or waited:
                        worker = await asyncio.wait_for(self._idle.get(), _PATIENCE)
                        if worker.alive:
                            return worker
                        await self._discard(worker)
                if self.tier != "container" or (user := ScriptUser.claim()):
                    break
                waited = True
            worker = await Worker.start(self.tier, self._root / str(next(self._names)), user)
            self._mounts[worker] = folders.inodes(worker.root)
            return worker

    @contextlib.asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        """Borrow a worker with empty folders. One that cannot be emptied afterwards is not used again."""
        worker = await self._acquire()
        try:
            yield worker
        finally:
            reusable = False
            with contextlib.suppress(OSError, RecursionError):
                if worker.alive and self._idle.qsize() < _IDLE_PER_CORE * (os.cpu_count() or 1):
                    folders.empty(worker.root, self._mounts[worker])
                    reusable = folders.inodes(worker.root) == self._mounts[worker]
            if reusable:
                self._idle.put_nowait(worker)
            else:
                await self._discard(worker)

    async def _discard(self, worker: Worker) -> None:
        self._mounts.pop(worker, None)
        await worker.close()
        folders.remove(worker.root)

    async def close(self) -> None:
        await asyncio.gather(*map(self._discard, list(self._mounts)))
        shutil.rmtree(self._root, ignore_errors=True)
        self._lock.release()


class Scratch:
    """One episode's `/tmp`, `/home/user` and bundle folder, and the ports at which its scripts find its apps."""

    def __init__(self, sandbox: Sandbox, app_count: int) -> None:
        self._sandbox = sandbox
        self._root = sandbox.new_folder()
        self._confined = sandbox.tier == "confined"
        self._sockets = [
            socket.create_server(("127.0.0.1", 0)) for _ in range(0 if self._confined else app_count)
        ]
        own = [sock.getsockname()[1] for sock in self._sockets]
        self.ports: list[int] = own or [_FIRST_CONFINED_PORT + index for index in range(app_count)]
        self.launched: list[str] = []
        self._written: dict[str, bytes] = {}

    def write(self, path: str, data: bytes) -> None:
        path = posixpath.normpath(posixpath.join("/task", path))
        target = Path(f"{self._root}{path}")
        if not path.startswith(tuple(f"{folder}/" for folder in SCRATCH)) or target.resolve() != target:
            raise Fault("setup_crashed", f"setup wants to write {path}, which is outside /tmp and /home/user")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        target.chmod(0o755)
        self._written[path] = data

    def changed_files(self) -> dict[str, bytes]:
        """Return what setup wrote, by the path at which scripts see it."""
        paths = (Path(folder, name) for folder, _, names in os.walk(self._root) for name in names)
        found = ((f"/{p.relative_to(self._root)}", p.read_bytes()) for p in paths if not p.is_symlink())
        mounted = python_folders()  # under /tmp, a mounted file leaves an empty one
        return {path: data for path, data in found if self._written.get(path) != data and path not in mounted}

    async def run(self, command: str, serve: Serve, *, timeout: float, setup: bool) -> Finished:
        """Run a shell command. Only setup's changes to the files are kept, so grading can be repeated."""
        async with self._sandbox.worker() as worker:
            folders.copy_into(self._root, worker.root)
            tools = Path(f"{worker.root}{_TOOLS}")
            for (first, *others), text in _TOOL_SCRIPTS.items():
                (tools / first).write_text(text)
                (tools / first).chmod(0o755)
                for name in others:
                    (tools / name).symlink_to(first)
            if worker.user:
                for folder in scratch_folders(worker.root):
                    folders.share(folder)

            def serve_ports(inside: Sequence[socket.socket]) -> contextlib.AbstractAsyncContextManager[None]:
                restrict = worker.user.restrict if worker.user else socket.socket.dup
                return serve(inside or [restrict(sock) for sock in self._sockets])

            finished = await worker.run(self._job(command, worker.root, setup), serve_ports, timeout)
            if setup and finished.status == 0:
                self._keep(worker.root, tools)
            return finished

    def _keep(self, root: Path, tools: Path) -> None:
        if folders.size(root) > SCRATCH_LIMIT:
            raise Fault("output_limit", f"setup left more than {SCRATCH_LIMIT // 2**30} GiB of files")
        log = Path(f"{root}{_LAUNCH_LOG}")
        if log.is_file() and log.resolve() == log:
            self.launched += re.findall(r"https?://\S.*", log.read_text(encoding="utf-8", errors="replace"))
        folders.empty(tools)
        folders.empty(self._root)
        folders.copy_into(root, self._root)

    def _job(self, command: str, root: Path, setup: bool) -> dict[str, Any]:
        top = "" if self._confined else str(root)
        environment = base_environment() | {
            "PATH": f"{top}{_TOOLS}:/usr/local/bin:/usr/bin:/bin",
            "HOME": f"{top}/home/user",
            "TMPDIR": f"{top}/tmp",
            "USER": "user",
            "CUA_GYM_ADMIN_TOKEN": "held-by-the-kit",  # scripts send it, and the gateway puts the real one in
            "TZ": self._sandbox.time_zone,
        }
        if not self._confined:
            redirection = top, ["/tmp", "/home/user", "/root"], python_folders()
            environment["CUAKIT_REDIRECT"] = json.dumps(redirection)
            command = redirect_text(command, *redirection)
        argv = _python_arguments(command)
        return {
            "argv": argv,
            "shell": None if argv else command,
            "cwd": f"{top}/task",
            "environment": environment,
            "listen": self.ports if self._confined else [],
            "launch_log": f"{top}{_LAUNCH_LOG}" if setup else None,
            "browsers": _BROWSERS,
            "memory": MEMORY_LIMIT,
            "file_size": FILE_SIZE_LIMIT,
            "processes": PROCESS_LIMIT,
            "folders": [str(folder) for folder in scratch_folders(root)],
            "clock_offset": self._sandbox.clock_offset,
        }

    def close(self) -> None:
        for sock in self._sockets:
            sock.close()
        # The next episode need not wait for this, and the sandbox removes what is left when it closes.
        asyncio.get_running_loop().run_in_executor(
            None, partial(shutil.rmtree, self._root, ignore_errors=True)
        )


def _python_arguments(command: str) -> list[str] | None:
    """The script and its arguments, if the command is no more than `python script.py ...`."""
    if re.search(r"[;&|<>$`*~(\n]", command):
        return None
    try:
        words = [word for word in shlex.split(command) if word != "-u"]
    except ValueError:
        return None
    is_python = len(words) > 1 and re.fullmatch(r"python[0-9.]*", posixpath.basename(words[0]))
    return words[1:] if is_python and words[1].endswith(".py") else None
