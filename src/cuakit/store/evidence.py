"""Saving the files that explain a failure."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from cuakit.core.home import home


def write_evidence(folder: Path, files: Mapping[str, bytes]) -> Path:
    """Replace the folder's contents with those of the files that are not empty, and return it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if data:
            (folder / name).write_bytes(data)
    return folder


def evidence_in(folder: Path | None) -> Callable[[str, Mapping[str, bytes]], Path]:
    """Return an episode's `save_evidence`. Without a folder, it uses one for the episode in the kit's home."""
    return lambda episode_id, files: write_evidence(folder or home() / "evidence" / episode_id, files)
