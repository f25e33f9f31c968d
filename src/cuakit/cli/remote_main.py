"""A command's parsed flags, carried to where it runs. They come on standard input, as some are secrets."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from cuakit.cli import perform
from cuakit.remote.file_sync import inner


def path_inside(path: Path) -> str:
    path = path.expanduser()
    return inner(path) if path.is_absolute() or ".." in path.parts else str(path)


def written(args: Namespace) -> dict[str, Any]:
    return {
        name: {"path": path_inside(value)} if isinstance(value, Path) else value
        for name, value in vars(args).items()
    }


def _read(flags: dict[str, Any]) -> Namespace:
    return Namespace(
        **{name: Path(value["path"]) if isinstance(value, dict) else value for name, value in flags.items()}
    )


if __name__ == "__main__":
    sys.exit(perform(_read(json.load(sys.stdin))))
