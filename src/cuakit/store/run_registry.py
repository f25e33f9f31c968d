"""A run as other processes find it: its log, whether it is live, and the way to stop it."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cuakit.core.errors import InputError
from cuakit.core.files import write_atomically
from cuakit.core.home import home
from cuakit.core.text import dump, parse_object, read_file, sha256
from cuakit.store.folder import RUN_VERSION, RunFolder

POLL_SECONDS = 0.2


def _register() -> Path:
    return home() / "runs"


def _stop_file(folder: RunFolder) -> Path:
    return folder.path / ".stop"


def log(folder: RunFolder, line: str) -> None:
    """A log that cannot be written is no reason to lose a run."""
    with contextlib.suppress(OSError), folder.log_file.open("a", encoding="utf-8") as file:
        file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}Z {line}\n")


def remember(folder: RunFolder) -> None:
    """So that `cuakit runs` finds it from any folder."""
    with contextlib.suppress(OSError):
        _register().mkdir(exist_ok=True)
        (_register() / sha256(bytes(folder.path))[:16]).write_bytes(bytes(folder.path))


@contextlib.contextmanager
def announced(folder: RunFolder, finished: int, command: list[str]) -> Iterator[None]:
    """For the process that holds the folder. It is interrupted, as by Ctrl-C, when asked to stop."""
    remember(folder)
    process = {"pid": os.getpid(), "host": socket.gethostname(), "began": time.time(), "had": finished}
    process |= {"command": command, "cwd": str(Path.cwd())}
    write_atomically(folder.path / "process.json", dump({"schema_version": RUN_VERSION} | process))
    over = threading.Event()

    # A file, and not a signal from outside: the process may be in a container, or on another machine.
    def listen() -> None:
        while not over.wait(POLL_SECONDS):
            if _stop_file(folder).exists():
                log(folder, "asked to stop")
                return os.kill(os.getpid(), signal.SIGINT)
        return None

    _stop_file(folder).unlink(missing_ok=True)
    threading.Thread(target=listen, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        _stop_file(folder).unlink(missing_ok=True)


def last_process(folder: RunFolder) -> dict[str, Any]:
    path = folder.path / "process.json"
    return parse_object(read_file(path), str(path)) if path.exists() else {}


def stop(folder: RunFolder, patience: float) -> bool:
    """Whether the run has ended, by the time that `patience` has run out."""
    deadline = time.monotonic() + patience
    while folder.live:
        if time.monotonic() > deadline:
            return False
        _stop_file(folder).touch()
        time.sleep(POLL_SECONDS)
    _stop_file(folder).unlink(missing_ok=True)
    return True


def known_runs(*within: Path) -> list[RunFolder]:
    """The runs in these folders or, with none given, this user's and those in `runs/`. Newest first."""
    paths = [] if within else [Path(os.fsdecode(note.read_bytes())) for note in _register().glob("*")]
    for parent in within or [Path("runs")]:
        paths += [parent, *(plan.parent for plan in parent.glob("*/run.json"))]
    found = {path.resolve() for path in paths if os.access(path / "run.json", os.R_OK)}
    return [RunFolder(path) for path in sorted(found, key=lambda p: -(p / "run.json").stat().st_mtime)]


def find_run(name: str | Path | None) -> RunFolder:
    """By its path or its folder's name. With neither, the newest."""
    if name is not None and Path(name).expanduser().exists():
        path = Path(name).expanduser()
        folder = RunFolder(path.parent if path.name in ("results.jsonl", "summary.json") else path)
    else:
        runs = [run for run in known_runs() if name is None or run.path.name == str(name)]
        if not runs:
            what = f"{name}: there is no such run" if name else "there is no run yet"
            raise InputError(f"{what}; give its folder, or see `cuakit runs list`")
        if name and runs[1:]:
            raise InputError(f"{name} may be {runs[0].path} or {runs[1].path}: give its folder")
        folder = runs[0]
    folder.plan()
    return folder
