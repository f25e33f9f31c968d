"""Finding runs, and the files through which other processes follow and stop them."""

from __future__ import annotations

import contextlib
import os
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from cuakit.core.errors import InputError
from cuakit.core.files import write_atomically
from cuakit.core.home import home
from cuakit.core.text import printable, sha256
from cuakit.formats.run import PROCESS, Process
from cuakit.store.folder import RunFolder

POLL_SECONDS = 0.2
PROCESS_FILE = "process.json"


def _index() -> Path:
    return home() / "runs"


def _stop_file(folder: RunFolder) -> Path:
    return folder.path / ".stop"


def log(folder: RunFolder, line: str) -> None:
    """Add a line to the run's log. Errors are ignored, since they are no reason to lose a run."""
    with contextlib.suppress(OSError), folder.log_file.open("a", encoding="utf-8") as file:
        file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}Z {printable(line)}\n")


def redirect_output(folder: RunFolder) -> None:
    """Send this process's standard output and error to the run's log."""
    with folder.log_file.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)


def remember(folder: RunFolder) -> None:
    """Add the run to this user's index, so that `cuakit runs` finds it from any folder."""
    with contextlib.suppress(OSError):
        _index().mkdir(exist_ok=True)
        (_index() / sha256(bytes(folder.path))[:16]).write_bytes(bytes(folder.path))


def register(folder: RunFolder, finished: int, command: Sequence[str]) -> None:
    """Record that this process is writing the run. `command` is its arguments, or empty for `cuakit.run`."""
    remember(folder)
    process: Process = {
        "pid": os.getpid(),
        "host": socket.gethostname(),
        "began": time.time(),
        "had": finished,
        "command": list(command),
        "cwd": str(Path.cwd()),
    }
    write_atomically(folder.path / PROCESS_FILE, PROCESS.dump(process))


@contextlib.contextmanager
def stop_requests(folder: RunFolder) -> Iterator[Callable[[], bool]]:
    """Yield a function that says whether `stop` has been called on the run.

    The request is a file and not a signal, because it may come from another machine.
    """

    def requested() -> bool:
        if found := _stop_file(folder).exists():
            log(folder, "asked to stop")
        return found

    _stop_file(folder).unlink(missing_ok=True)
    try:
        yield requested
    finally:
        _stop_file(folder).unlink(missing_ok=True)


def last_process(folder: RunFolder) -> Process | None:
    path = folder.path / PROCESS_FILE
    return PROCESS.load(path) if path.exists() else None


def stop(folder: RunFolder, timeout: float) -> bool:
    """Ask the run to stop, and return whether it ended within `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while folder.live:
        if time.monotonic() > deadline:
            return False
        _stop_file(folder).touch()
        time.sleep(POLL_SECONDS)
    _stop_file(folder).unlink(missing_ok=True)
    return True


def known_runs(*within: Path) -> list[RunFolder]:
    """Return the runs in these folders, newest first. With none given, this user's and those in `runs/`."""
    paths = [] if within else [Path(os.fsdecode(note.read_bytes())) for note in _index().glob("*")]
    for parent in within or [Path("runs")]:
        paths += [parent, *(plan.parent for plan in parent.glob("*/run.json"))]
    found = {path.resolve() for path in paths if os.access(path / "run.json", os.R_OK)}
    return [RunFolder(path) for path in sorted(found, key=lambda p: -(p / "run.json").stat().st_mtime)]


def find_run(name: str | Path | None) -> RunFolder:
    """Return the run with this path or folder name or, without one, the newest run."""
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
