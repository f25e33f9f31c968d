"""Paths in the kit's image.

A container keeps this machine's paths under one prefix. Relative paths therefore mean what they mean here, and
removing the prefix from a message or a result gives the user's own path.
"""

from __future__ import annotations

import os
from pathlib import Path

PYTHON = ("/opt/venv/bin/python", "-P", "-m")
HUB_CACHE = "/home/cuakit/hub"
# The Dockerfile sets these too, but not every backend passes an image's variables on.
IMAGE_VARIABLES = {
    "PATH": "/opt/venv/bin:/usr/local/bin:/usr/bin:/bin",
    "HOME": "/home/cuakit",
    "LANG": "C.UTF-8",
    "CUAKIT_PROGRAMS": "/opt/programs",
}
_PREFIX = "/home/cuakit/.host"


def remote_path(path: Path) -> str:
    """Return the absolute path that a file of this machine has in the container."""
    return _PREFIX + os.path.normpath(path.expanduser().absolute())


def remote_argument(path: Path) -> str:
    """Return a path for a command in the container. It stays relative if it can, so that messages quote it."""
    path = path.expanduser()
    return remote_path(path) if path.is_absolute() or ".." in path.parts else str(path)


def with_local_paths(text: bytes) -> bytes:
    return text.replace(_PREFIX.encode(), b"")
