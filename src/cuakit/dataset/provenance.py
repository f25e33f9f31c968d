"""Checking a dataset's files against the hashes in its `provenance.json`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cuakit.core.errors import InputError
from cuakit.core.files import safe_name
from cuakit.core.text import parse_json, read_file, sha256, tidied_lines
from cuakit.dataset.archive import Archive

FORMAT = "cuakit-provenance"
VERSION = 1
_RESTORE = "restore it, or run `cuakit build` if the change is yours"


@dataclass(frozen=True)
class Provenance:
    version: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    members: dict[str, dict[str, str]] = field(default_factory=dict)  # by archive


def read_provenance(root: Path) -> Provenance | None:
    """None if the dataset has no hashes in our layout."""
    path = root / "provenance.json"
    if not path.exists():
        return None
    document = parse_json(read_file(path), str(path))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        return None
    if document.get("schema_version") != VERSION:
        raise InputError(
            f"{path}: has schema_version {document.get('schema_version')}; upgrade cua-bench-kit"
        )
    files, members = document.get("files"), document.get("members")
    if not (files and isinstance(files, dict) and isinstance(members, dict)):
        raise InputError(f"{path}: lacks `files` or `members`; {_RESTORE}")
    return Provenance(document.get("version"), files, members)


def member_faults(where: str, expected: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    faults = []
    for name in sorted(expected.keys() | found.keys()):
        if name not in found:
            faults.append(f"{where}: the member {name} is missing; {_RESTORE}")
        elif name not in expected:
            faults.append(f"{where}: the member {name} is not in provenance.json; {_RESTORE}")
        elif expected[name] != found[name]:
            faults.append(f"{where}: the member {name} does not match its SHA-256 hash; {_RESTORE}")
    return faults


def hash_faults(root: Path, provenance: Provenance, open_archive: Callable[[str], Archive]) -> list[str]:
    rows = (path.relative_to(root).as_posix() for path in sorted(root.glob("data/**/*.jsonl")))
    faults = [
        f"{root / name}: is not in provenance.json; {_RESTORE}"
        for name in rows
        if name not in provenance.files
    ]
    for name, expected in provenance.files.items():
        try:
            path = root / safe_name(name, "provenance.json")
            # A member that changed says more than the archive's own hash does.
            members = provenance.members.get(name)
            inside = [] if members is None else member_faults(str(path), members, open_archive(name).hashes())
            changed = not inside and not _matches(path, expected)
            faults += [f"{path}: does not match its SHA-256 hash; {_RESTORE}"] if changed else inside
        except InputError as error:
            faults.append(str(error))
    return faults


def _matches(path: Path, expected: str) -> bool:
    data = read_file(path)
    return sha256(data) == expected or (path.suffix == ".jsonl" and sha256(tidied_lines(data)) == expected)
