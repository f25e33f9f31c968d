"""Moving an episode's files in and out of a worker's folders, which a script may have left in any state."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Container
from pathlib import Path


def inodes(root: Path) -> dict[Path, int]:
    """Identify every folder under `root`. In a fresh worker these are mount points, which must stay."""
    return {Path(folder): Path(folder).lstat().st_ino for folder, _, _ in os.walk(root)}


def copy_into(source: Path, target: Path) -> None:
    """Copy a folder's contents. Links are never followed, and sockets and pipes are left out."""
    target.mkdir(exist_ok=True)
    with os.scandir(source) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                copy_into(Path(entry), target / entry.name)
            elif entry.is_symlink() or entry.is_file():
                shutil.copy2(entry, target / entry.name, follow_symlinks=False)


def size(root: Path) -> int:
    return sum(Path(folder, name).lstat().st_size for folder, _, names in os.walk(root) for name in names)


def share(root: Path) -> None:
    """Let a worker's own user, whose group they are in, take over the files that the kit has put there."""
    for folder, names, files in os.walk(root):
        for path in (Path(folder, name) for name in (*names, *files)):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | (0o070 if path.is_dir() else 0o040))


def remove(root: Path) -> None:
    """Remove a file or folder, whatever modes a script has left on it."""
    with contextlib.suppress(OSError, RecursionError):
        empty(root)
    with contextlib.suppress(RecursionError):
        shutil.rmtree(root, ignore_errors=True)


def empty(folder: Path, kept: Container[Path] = ()) -> None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        folder.chmod(0o700)
    for path in list(folder.iterdir()):
        if path.is_symlink() or not path.is_dir():
            path.unlink()
            continue
        empty(path, kept)
        if path not in kept:
            path.rmdir()
