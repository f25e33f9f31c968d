"""A warm interpreter that forks once per script, so that no script sees what another left in memory.

It takes one job at a time from the socket that is its standard input, and exits when that closes.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import gc
import importlib
import io
import json
import os
import pwd
import resource
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import types
from pathlib import Path
from typing import Any

_PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 36, 38
# In the image, no other process has our user id but those that scripts start.
_OWN_USER = bool(sys.argv[1:]) and pwd.getpwuid(os.getuid()).pw_name.startswith("cuakit-script-")
_PRELOADED = (
    "requests",
    "urllib.request",
    "uuid",
    "datetime",
    "random",
    "re",
    "shutil",
    "tempfile",
    "encodings.idna",
    "html",
    "copy",
)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def _take_over(folder: Path) -> None:
    """Replace the kit's files with copies of our own, as only its owner can change a file's mode."""
    for path in list(folder.iterdir()):
        if not path.is_symlink():
            with tempfile.TemporaryDirectory(dir=folder) as aside:
                given = path.rename(Path(aside, "given"))
                if given.is_dir():
                    shutil.copytree(given, path, symlinks=True)
                else:
                    shutil.copy2(given, path)


def _hand_back(folder: Path) -> None:
    """Let the kit, which is in our group, read and remove what a script has left."""
    with contextlib.suppress(OSError, RecursionError):
        for path in folder.iterdir():
            if not path.is_symlink():
                with contextlib.suppress(OSError):
                    os.chown(path, -1, os.getgid())
                    path.chmod(path.stat().st_mode & 0o777 | (0o770 if path.is_dir() else 0o440))
                if path.is_dir():
                    _hand_back(path)


def _sweep(folders: list[str]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.kill(-1, signal.SIGKILL)
    for folder in folders:
        _hand_back(Path(folder))


def _end_descendants(child: int) -> None:
    """Also those that left the child's process group, which Linux hands to us as their reaper."""
    while True:
        strays = Path(f"/proc/self/task/{os.getpid()}/children")
        pids = (
            [-1]
            if os.getpid() == 1 or _OWN_USER
            else [-child, *map(int, strays.read_text().split() if strays.exists() else ())]
        )
        for pid in pids:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        try:
            os.waitpid(-1, 0)
        except ChildProcessError:
            return


def _wait(child: int, control: socket.socket, signals: socket.socket) -> int | None:
    """The child's exit status, or None if the kit hung up first."""
    while True:
        pid, status = os.waitpid(child, os.WNOHANG)
        if pid:
            return os.waitstatus_to_exitcode(status)
        if control in select.select([control, signals], [], [])[0]:
            return None
        signals.recv(4096)


def _serve() -> dict[str, Any]:
    """Returns only in a child, with its job."""
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    signal.set_wakeup_fd(wakeup.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    control.sendall(b"ready\n")
    while True:
        message, outputs, _, _ = socket.recv_fds(control, 2**16, 2)
        while message and not message.endswith(b"\n") and (more := control.recv(2**16)):
            message += more
        if not message:
            os._exit(0)
        job: dict[str, Any] = json.loads(message)
        for folder in job["folders"] if _OWN_USER else ():
            _take_over(Path(folder))
        listeners = [socket.create_server(("127.0.0.1", port)) for port in job["listen"]]
        socket.send_fds(control, [b"."], [listener.fileno() for listener in listeners])
        for listener in listeners:
            listener.close()
        child = os.fork()
        if not child:
            signal.set_wakeup_fd(-1)
            for own in (control, signals, wakeup):
                own.close()
            os.dup2(outputs[0], 1)
            os.dup2(outputs[1], 2)
        for output in outputs:
            os.close(output)
        if not child:
            return job
        status = _wait(child, control, signals)
        with contextlib.suppress(ProcessLookupError):
            if status is None:
                os.kill(child, signal.SIGKILL)
        _end_descendants(child)
        if _OWN_USER:
            _sweep(job["folders"])
        if status is None:
            os._exit(0)
        control.sendall(f"{status}\n".encode())


def _catch_browser_launch(log: Path, browsers: list[str]) -> None:
    """Note the address that a script opens in a browser, and skip its wait for that browser."""
    start, sleep = subprocess.Popen.__init__, time.sleep

    def start_or_note(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        words = [str(word) for word in args] if isinstance(args, list | tuple) else []
        with contextlib.suppress(ValueError):
            words = shlex.split(args) if isinstance(args, str) and "$" not in args else words
        if words and Path(words[0]).name in browsers:
            with log.open("a", encoding="utf-8") as lines:
                lines.writelines(f"{word}\n" for word in words[1:])
            args = "true" if options.get("shell") else [str(log.with_name(browsers[0]))]
        start(self, args, *rest, **options)

    def sleep_until_launch(seconds: float) -> None:
        end = time.monotonic() + seconds
        while not log.exists() and (left := end - time.monotonic()) > 0:
            sleep(min(left, 0.01))

    subprocess.Popen.__init__ = start_or_note  # type: ignore[method-assign]
    time.sleep = sleep_until_launch  # type: ignore[assignment]


def _limit(kind: int, value: int) -> None:
    with contextlib.suppress(ValueError, OSError):  # macOS has no limit on address space
        resource.setrlimit(kind, (value, value))


def _run(job: dict[str, Any]) -> None:
    os.setsid()
    _prctl(_PR_SET_DUMPABLE, 1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    _limit(resource.RLIMIT_AS, job["memory"])
    _limit(resource.RLIMIT_FSIZE, job["file_size"])
    _limit(resource.RLIMIT_CORE, 0)
    if _OWN_USER:  # the limit counts all of a user's processes
        _limit(resource.RLIMIT_NPROC, job["processes"])
    os.chdir(job["cwd"])
    os.environ.clear()
    os.environ.update(job["environment"])
    time.tzset()
    if job["shell"]:
        os.execv("/bin/sh", ["sh", "-c", job["shell"]])
    if job["clock_offset"]:
        importlib.import_module("time_machine").travel(time.time() + job["clock_offset"]).start()
    importlib.import_module("sitecustomize").install()
    if job["launch_log"]:
        _catch_browser_launch(Path(job["launch_log"]), job["browsers"])
    sys.argv = job["argv"]
    script = Path(sys.argv[0]).absolute()
    sys.path.insert(0, str(script.parent))
    # Kept alive, or replacing it would take this module's globals away.
    sys.modules["_worker"], main = sys.modules["__main__"], types.ModuleType("__main__")
    sys.modules["__main__"], main.__file__ = main, str(script)
    try:
        exec(compile(script.read_bytes(), str(script), "exec", dont_inherit=True), vars(main))
    except Exception as error:
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        sys.exit(1)
    _exit_quickly(main)


def _exit_quickly(main: types.ModuleType) -> None:
    """Do what a script can notice of the interpreter's exit. The rest would copy every page that we share."""
    if threading.active_count() > 1:
        return
    atexit._run_exitfuncs()
    # Frozen objects are not listed, so these are the files that the script left open.
    for file in [each for each in gc.get_objects() if isinstance(each, io.TextIOWrapper | io.BufferedWriter)]:
        with contextlib.suppress(OSError, ValueError):
            file.flush()
    vars(main).clear()
    gc.collect()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(0)


if __name__ == "__main__" and _OWN_USER and sys.argv[1] == "--sweep":
    _sweep(sys.argv[2:])
elif __name__ == "__main__":
    # A script has our user id, and must not be able to reach into this process, which later scripts share.
    _prctl(_PR_SET_DUMPABLE, 0)
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    for name in _PRELOADED:
        importlib.import_module(name)
    gc.freeze()
    _run(_serve())
