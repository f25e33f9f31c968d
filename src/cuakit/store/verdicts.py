"""A judge's verdicts, kept beside the trajectory so that the same question is paid for once."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cuakit.core.errors import InputError
from cuakit.core.files import write_atomically
from cuakit.core.text import dump, parse_object, read_file


def _path(trajectory: Path, key: str) -> Path:
    return trajectory.with_name(f"judge-{key[:12]}.json")


def kept_verdict(trajectory: Path, key: str) -> dict[str, Any]:
    """Return the verdict on the question with this hash. It is empty if none can be read."""
    try:
        return parse_object(read_file(_path(trajectory, key)), key)
    except InputError:
        return {}


def keep_verdict(trajectory: Path, key: str, verdict: dict[str, Any]) -> None:
    write_atomically(_path(trajectory, key), dump(verdict))
