"""Files on their way in and out, as tar archives.

Inside, this machine's paths are kept under one prefix. So relative paths mean what they meant here, and
taking the prefix away turns any path in a message or a result into the user's own.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import tarfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO

from cuakit.core.files import safe_name, write_atomically
from cuakit.store.folder import RunFolder

PREFIX = "/home/cuakit/.host"
STARTED = "process.json"  # a run writes it once it has accepted its flags; the one outside is the user's own
_RESULTS, _LOG = "results.jsonl", "run.log"
_APPEND = "CUAKIT.append"
Stamp = tuple[int, int, int]


def inner(path: Path) -> str:
    return PREFIX + os.path.normpath(path.expanduser().absolute())


def outer(text: bytes) -> bytes:
    return text.replace(PREFIX.encode(), b"")


def stamp(path: Path) -> Stamp:
    facts = path.stat() if path.exists() else path.lstat()
    return facts.st_ino, facts.st_size, facts.st_mtime_ns


def _add(archive: tarfile.TarFile, name: str, data: bytes, *, append: bool = False) -> None:
    member = tarfile.TarInfo(name)
    member.size, member.pax_headers = len(data), {_APPEND: "1"} if append else {}
    archive.addfile(member, io.BytesIO(data))


def pack(files: Mapping[str, Path | bytes], into: IO[bytes]) -> None:
    with tarfile.open(fileobj=into, mode="w") as archive:
        for name, source in files.items():
            if isinstance(source, bytes):
                _add(archive, name, source)
                continue
            with source.open("rb") as file:
                member = tarfile.TarInfo(name)
                member.size = os.fstat(file.fileno()).st_size
                archive.addfile(member, file)


def unpack(parcel: IO[bytes]) -> None:
    with tarfile.open(fileobj=parcel) as archive:
        for member in archive:
            path, content = Path(member.name), archive.extractfile(member)
            assert content
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)


class Outbox:
    """Inside: what a command has written to a folder since it was last asked."""

    def __init__(self, folder: Path, *, once_started: bool) -> None:
        self._folder, self._once_started = folder, once_started
        self._stamps: dict[Path, Stamp] = {}
        self._grown: dict[str, bytes] = {}
        self._seen: object = None

    @property
    def live(self) -> bool:
        return RunFolder(self._folder).live

    def _look(self) -> object:
        if self._once_started and not (self._folder / STARTED).exists():
            return None
        with contextlib.suppress(FileNotFoundError):
            return {path: stamp(path) for path in self._folder.glob("[!.]*")}, self.live
        return object()

    @property
    def changed(self) -> bool:
        return self._look() != self._seen

    def pack(self, into: IO[bytes]) -> None:
        """A result comes after its episode's files, so that the folder outside is always whole."""
        self._seen = self._look()
        with tarfile.open(fileobj=into, mode="w") as archive:
            if self._seen is None:
                return
            (old, results), (old_log, log) = self._growth(_RESULTS), self._growth(_LOG)
            grew = bool(old) and results.startswith(old)
            fresh = results[len(old) :] if grew else results
            for line in set(fresh.splitlines()) - set(() if grew else old.splitlines()):
                self._add_episode(archive, json.loads(line))
            for path in self._other_files():
                with contextlib.suppress(FileNotFoundError):
                    if self._stamps.get(path) != (now := stamp(path)):
                        _add(archive, path.relative_to(self._folder).as_posix(), path.read_bytes())
                        self._stamps[path] = now
            if fresh or (not old and (self._folder / _RESULTS).exists()):
                _add(archive, _RESULTS, fresh, append=grew)
            if log != old_log:
                _add(archive, _LOG, log[len(old_log) :], append=True)

    def _growth(self, name: str) -> tuple[bytes, bytes]:
        """A file's whole lines, as they were last time and as they are."""
        path, old = self._folder / name, self._grown.get(name, b"")
        data = path.read_bytes() if path.exists() else b""
        self._grown[name] = data[: data.rfind(b"\n") + 1]
        return old, self._grown[name]

    def _add_episode(self, archive: tarfile.TarFile, result: dict[str, object]) -> None:
        name = f"episodes/{result['task_id']}/{result['attempt']}"
        if (self._folder / name).is_dir():
            archive.add(self._folder / name, name)

    def _other_files(self) -> Iterable[Path]:
        for top in sorted(self._folder.glob("[!.]*")):
            if top.name not in ("episodes", _RESULTS, _LOG):
                yield from (path for path in (top, *top.rglob("[!.]*")) if path.is_file())


def deliver(parcel: IO[bytes], folder: Path) -> set[str]:
    """Outside: write an outbox's files, as this user's own. Gives their names."""
    names = set()
    with tarfile.open(fileobj=parcel) as archive:
        for member in archive:
            name = safe_name(member.name, "the files that came back")
            path, depth = folder / name, name.count("/")
            names.add(name)
            if member.isdir() and name.startswith("episodes/") and depth == 2:
                shutil.rmtree(path, ignore_errors=True)  # what an interrupted try left
            if not member.isfile() or name == STARTED or not (content := archive.extractfile(member)):
                continue
            names_paths = not depth or path.name == "trajectory.json" or path.suffix == ".txt"
            data = outer(content.read()) if names_paths else content.read()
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
    return names
