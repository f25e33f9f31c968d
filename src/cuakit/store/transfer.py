"""Copying a run's files from the worker or container that wrote them to the user's folder, as tar archives."""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import tarfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO

from cuakit.core.files import safe_name, write_atomically
from cuakit.core.text import dump_lines
from cuakit.store.folder import RunFolder
from cuakit.store.losses import never_started, played_results
from cuakit.store.run_registry import PROCESS_FILE
from cuakit.store.trajectory import clear_for_try

_RESULTS, _LOG = "results.jsonl", "run.log"
_APPEND = "CUAKIT.append"  # the header of a member that is added to the end of its file
FileVersion = tuple[int, int, int]


def file_version(path: Path) -> FileVersion:
    """Return a value that changes whenever the file does."""
    facts = path.stat() if path.exists() else path.lstat()
    return facts.st_ino, facts.st_size, facts.st_mtime_ns


def _add(archive: tarfile.TarFile, name: str, source: Path | bytes, *, append: bool = False) -> None:
    member = tarfile.TarInfo(name)
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        member.size, member.pax_headers = file.seek(0, os.SEEK_END), {_APPEND: "1"} if append else {}
        file.seek(0)
        archive.addfile(member, file)


def pack(files: Mapping[str, Path | bytes], into: IO[bytes]) -> None:
    """Write an archive of these files, by name."""
    with tarfile.open(fileobj=into, mode="w") as archive:
        for name, source in files.items():
            _add(archive, name, source)


def read_files(folder: Path, *names: str) -> dict[str, bytes]:
    """Return the contents of those of these files that exist."""
    return {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}


def files_to_resume(folder: RunFolder) -> dict[str, bytes]:
    """Return the files from which a run continues elsewhere. Lost episodes are left out, so it plays them."""
    if never_started(folder):
        return {}
    results = dump_lines(result.to_dict() for result in played_results(folder))
    return read_files(folder.path, "run.json", "spent.json") | {_RESULTS: results}


class ChangedFiles:
    """Tracks what is written to a folder, and packs it for `receive`.

    With `once_started`, nothing is packed until a run has accepted its options and registered its process.
    """

    def __init__(self, folder: Path, *, once_started: bool) -> None:
        self.folder, self._once_started = folder, once_started
        self._versions: dict[Path, FileVersion] = {}
        self._lines: dict[str, bytes] = {}
        self._packed_state: object = None

    def _state(self) -> object:
        if self._once_started and not (self.folder / PROCESS_FILE).exists():
            return None
        with contextlib.suppress(FileNotFoundError):
            return {path: file_version(path) for path in self.folder.glob("[!.]*")}, RunFolder(
                self.folder
            ).live
        return object()

    @property
    def changed(self) -> bool:
        return self._state() != self._packed_state

    def pack(self, into: IO[bytes]) -> None:
        """Archive what has changed. A result follows its episode's files, so that the copy is always whole."""
        self._packed_state = self._state()
        with tarfile.open(fileobj=into, mode="w") as archive:
            if self._packed_state is None:
                return
            (old, results), (old_log, log) = self._whole_lines(_RESULTS), self._whole_lines(_LOG)
            grew = bool(old) and results.startswith(old)
            fresh = results[len(old) :] if grew else results
            for result in map(json.loads, set(fresh.splitlines()) - set(() if grew else old.splitlines())):
                if (self.folder / (name := f"episodes/{result['task_id']}/{result['attempt']}")).is_dir():
                    archive.add(self.folder / name, name)
            for path in self._other_files():
                with contextlib.suppress(FileNotFoundError):
                    if self._versions.get(path) != (version := file_version(path)):
                        _add(archive, path.relative_to(self.folder).as_posix(), path.read_bytes())
                        self._versions[path] = version
            if fresh or (not old and (self.folder / _RESULTS).exists()):
                _add(archive, _RESULTS, fresh, append=grew)
            if log != old_log:
                _add(archive, _LOG, log[len(old_log) :], append=True)

    def _whole_lines(self, name: str) -> tuple[bytes, bytes]:
        """Return a file's complete lines as they were at the last call, and as they are now."""
        old, data = self._lines.get(name, b""), read_files(self.folder, name).get(name, b"")
        self._lines[name] = data[: data.rfind(b"\n") + 1]
        return old, self._lines[name]

    def _other_files(self) -> Iterable[Path]:
        # The user's folder has a process file of its own.
        for top in sorted(self.folder.glob("[!.]*")):
            if top.name not in ("episodes", _RESULTS, _LOG, PROCESS_FILE):
                yield from (path for path in (top, *top.rglob("[!.]*")) if path.is_file())


def receive(source: IO[bytes], folder: Path, fix_paths: Callable[[bytes], bytes] = bytes) -> None:
    """Write an archive's regular files into a folder. `fix_paths` is applied to those that may hold paths."""
    with tarfile.open(fileobj=source) as archive:
        for member in archive:
            name = safe_name(member.name, "the files that came back")
            path, depth = folder / name, name.count("/")
            if member.isdir() and name.startswith("episodes/") and depth == 2:
                shutil.rmtree(path, ignore_errors=True)  # what an interrupted try left
            if not member.isfile() or name == PROCESS_FILE or not (content := archive.extractfile(member)):
                continue
            holds_paths = not depth or path.name == "trajectory.json" or path.suffix == ".txt"
            data = fix_paths(content.read()) if holds_paths else content.read()
            path.parent.mkdir(parents=True, exist_ok=True)
            if _APPEND in member.pax_headers:
                with path.open("ab") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
            elif depth:
                path.write_bytes(data)
            else:
                write_atomically(path, data)


def pack_episode(scratch: RunFolder, into: IO[bytes]) -> None:
    """Archive the one episode that a worker has recorded in a folder, and delete the folder."""
    files = (path for path in scratch.path.glob("episodes/**/*") if path.is_file())
    pack({path.relative_to(scratch.path).as_posix(): path for path in files}, into)
    shutil.rmtree(scratch.path)


def receive_episode(source: IO[bytes], run: RunFolder, task_id: str, attempt: int, retry: int) -> None:
    """Write what `pack_episode` archived, in place of the files of the attempt's earlier try."""
    clear_for_try(run.episode(task_id, attempt), retry)
    receive(source, run.path)


def remove_if_unused(folder: RunFolder) -> None:
    """Delete a run folder that was claimed and never written to."""
    with contextlib.suppress(OSError):
        if [path.name for path in folder.path.iterdir()] in ([], [".lock"]) and not folder.live:
            (folder.path / ".lock").unlink(missing_ok=True)
            folder.path.rmdir()
