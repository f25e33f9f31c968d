"""Checking a dataset's files against the hashes in its `provenance.json`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

from cuakit.core.errors import InputError
from cuakit.core.files import safe_name
from cuakit.core.text import parse_json, read_file, sha256, tidied_lines
from cuakit.dataset.archive import Archive
from cuakit.formats.dataset import PROVENANCE, PROVENANCE_MARK, RESTORE, Provenance


def read_provenance(root: Path) -> Provenance | None:
    """Return the dataset's hashes, or None if it has none in our layout."""
    path = root / "provenance.json"
    if not path.exists():
        return None
    document = parse_json(read_file(path), str(path))
    if not isinstance(document, dict) or document.get("format") != PROVENANCE_MARK:
        return None
    return PROVENANCE.read(document, str(path))


def member_faults(where: str, expected: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    faults = []
    for name in sorted(expected.keys() | found.keys()):
        if name not in found:
            faults.append(f"{where}: the member {name} is missing; {RESTORE}")
        elif name not in expected:
            faults.append(f"{where}: the member {name} is not in provenance.json; {RESTORE}")
        elif expected[name] != found[name]:
            faults.append(f"{where}: the member {name} does not match its SHA-256 hash; {RESTORE}")
    return faults


def hash_faults(root: Path, provenance: Provenance, open_archive: Callable[[str], Archive]) -> list[str]:
    rows = (path.relative_to(root).as_posix() for path in sorted(root.glob("data/**/*.jsonl")))
    faults = [
        f"{root / name}: is not in provenance.json; {RESTORE}"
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
            faults += [f"{path}: does not match its SHA-256 hash; {RESTORE}"] if changed else inside
        except InputError as error:
            faults.append(str(error))
    return faults


def _matches(path: Path, expected: str) -> bool:
    data = read_file(path)
    return sha256(data) == expected or (path.suffix == ".jsonl" and sha256(tidied_lines(data)) == expected)
