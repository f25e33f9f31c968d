"""Moving an episode's files in and out of a worker's folders, which a script may have left in any state."""

from __future__ import annotations

import os
import shutil
from collections.abc import Container
from pathlib import Path


def inodes(root: Path) -> dict[Path, int]:
    """Every folder under `root`. In a fresh worker these are mount points, which must stay as they are."""
    return {Path(folder): Path(folder).lstat().st_ino for folder, _, _ in os.walk(root)}


def copy_into(source: Path, target: Path) -> None:
    """Links are copied as links and never followed; sockets and pipes are left out."""
    target.mkdir(exist_ok=True)
    with os.scandir(source) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                copy_into(Path(entry), target / entry.name)
            elif entry.is_symlink() or entry.is_file():
                shutil.copy2(entry, target / entry.name, follow_symlinks=False)


def empty(folder: Path, kept: Container[Path] = ()) -> None:
    folder.chmod(0o700)
    for path in list(folder.iterdir()):
        if path.is_symlink() or not path.is_dir():
            path.unlink()
            continue
        empty(path, kept)
        if path not in kept:
            path.rmdir()
