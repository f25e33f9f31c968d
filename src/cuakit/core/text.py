"""Reading JSON as people's tools save it, with errors that name the place."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cuakit.core.errors import InputError


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def printable(text: object) -> str:
    """Replace control characters with spaces, so that a task's or a model's text cannot steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); restore it") from None


def decode(data: bytes, where: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(f"{where}: is not UTF-8 text (at byte {error.start}); save it as UTF-8") from None


def _value(text: str, where: str) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{where}: is nested too deeply to be read") from None
    except ValueError as error:
        raise InputError(f"{where}: is not valid JSON ({error})") from None


def _object(text: str, where: str) -> dict[str, Any]:
    if not isinstance(value := _value(text, where), dict):
        raise InputError(f"{where}: must be a JSON object, and is {type(value).__name__}")
    return value


def parse_json(data: bytes, where: str) -> object:
    return _value(decode(data, where), where)


def parse_object(data: bytes, where: str) -> dict[str, Any]:
    return _object(decode(data, where), where)


def parse_lines(data: bytes, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each object of a JSONL file, with its file and line for messages."""
    for number, line in enumerate(
        decode(data, name).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1
    ):
        if line.strip():
            yield f"{name}, line {number}", _object(line, f"{name}, line {number}")


def tidied_lines(data: bytes) -> bytes:
    """Return a JSONL file without the byte order mark, carriage returns and blank lines that editors add."""
    return b"".join(line + b"\n" for line in data.removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip())


def dump(value: object) -> bytes:
    return json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def dump_lines(values: Iterable[object]) -> bytes:
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values).encode(
        errors="backslashreplace"
    )
