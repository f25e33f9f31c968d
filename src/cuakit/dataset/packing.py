"""A bundle's files as one zip archive."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Mapping

from cuakit.core.errors import InputError

_MAX_UNPACKED = 2**30


def pack(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def unpack(data: bytes, where: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise zipfile.BadZipFile("it unpacks to more than 1 GiB")
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise InputError(f"{where}: is damaged ({error}); copy it again, or pass --dataset") from None
