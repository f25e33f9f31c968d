"""Tar archives: read once and checked on the way, and written the same on every machine."""

from __future__ import annotations

import contextlib
import errno
import gzip
import hashlib
import io
import os
import tarfile
import tempfile
import weakref
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import zstandard

from cuakit.core.errors import InputError
from cuakit.core.files import safe_name

MAX_UNPACKED = 4 * 2**30
MAX_MEMBER = 256 * 2**20
MAX_MEMBERS = 500_000
_CHUNK = 2**12  # small, because a chunk of zstd can unpack to 30,000 times its size


def is_clutter(name: str) -> bool:
    """Return whether a file is one that macOS or Python leaves beside real ones."""
    return any(
        part.startswith("._") or part in (".DS_Store", "__MACOSX", "__pycache__") for part in name.split("/")
    )


def _unpack(path: Path, into: IO[bytes]) -> None:
    def new_stream() -> Any:
        return (
            zlib.decompressobj(31) if path.suffix == ".gz" else zstandard.ZstdDecompressor().decompressobj()
        )

    stream = new_stream()
    with path.open("rb") as packed:
        while chunk := packed.read(_CHUNK):
            while chunk:
                stream = new_stream() if stream.eof else stream
                into.write(stream.decompress(chunk))
                chunk = stream.unused_data if stream.eof else b""
            if into.tell() > MAX_UNPACKED:
                raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED // 2**30} GiB")
    if not stream.eof:
        raise InputError(f"{path}: is truncated; download or build it again")


class Archive:
    """An open archive. Its members are kept in a temporary file, so memory does not grow with its size."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._spans: dict[str, tuple[int, int]] = {}
        self._folders: dict[str, list[str]] = {}
        try:
            _unpack(path, self._file)
            self._file.seek(0)
            with tarfile.open(fileobj=self._file, mode="r:") as tar:
                for member in tar:
                    self._index(member)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                with contextlib.suppress(OSError):  # or it would try to write again at exit
                    self._file.close()
                raise InputError(
                    f"{tempfile.gettempdir()}: has no room to unpack {path.name} ({error.strerror}); "
                    "free some space, or set TMPDIR to a roomier folder"
                ) from None
            raise InputError(f"{path}: cannot be read ({error.strerror}); restore it") from None
        except (zstandard.ZstdError, zlib.error, tarfile.TarError) as error:
            raise InputError(f"{path}: is damaged ({error}); download or build it again") from None

    def _index(self, member: tarfile.TarInfo) -> None:
        name = safe_name(member.name, str(self.path))
        if member.isdir() or is_clutter(name):
            return
        if not member.isreg() or member.issparse():
            raise InputError(
                f"{self.path}: the member {name!r} is a link or a device, which could escape its folder"
            )
        if member.size > MAX_MEMBER:
            raise InputError(f"{self.path}: {name} is larger than the limit of {MAX_MEMBER // 2**20} MiB")
        if name in self._spans:
            raise InputError(f"{self.path}: holds {name} twice; build it again")
        if len(self._spans) >= MAX_MEMBERS:
            raise InputError(f"{self.path}: has more than the limit of {MAX_MEMBERS:,} members")
        self._spans[name] = member.offset_data, member.size
        folder = name
        while folder:
            folder = folder.rpartition("/")[0]
            self._folders.setdefault(folder or ".", []).append(name)

    def __contains__(self, name: str) -> bool:
        return name in self._spans

    def read(self, name: str) -> bytes:
        offset, size = self._spans[name]
        if hasattr(os, "pread"):
            return os.pread(self._file.fileno(), size, offset)
        self._file.seek(offset)
        return self._file.read(size)

    def folder(self, name: str) -> dict[str, bytes]:
        return {member.removeprefix(f"{name}/"): self.read(member) for member in self._folders.get(name, ())}

    def hashes(self) -> dict[str, str]:
        return {name: hashlib.sha256(self.read(name)).hexdigest() for name in self._spans}


def pack(members: Mapping[str, bytes], suffix: str) -> bytes:
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w", format=tarfile.PAX_FORMAT) as tar:
        for name in sorted(members):
            info = tarfile.TarInfo(name)
            info.size, info.mode = len(members[name]), 0o644
            tar.addfile(info, io.BytesIO(members[name]))
    if suffix == ".gz":
        return gzip.compress(plain.getvalue(), mtime=0)
    return zstandard.ZstdCompressor(level=15, write_checksum=True).compress(plain.getvalue())
