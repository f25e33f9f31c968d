"""`states.json`: an episode's first and last states, and what else its reward needs to run again."""

from __future__ import annotations

import base64
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cuakit.core.errors import InputError
from cuakit.core.text import parse_object, read_file

STATES_FILE = "states.json"
STATES_VERSION = 1


@dataclass(frozen=True)
class Stored:
    apps: dict[str, dict[str, Any]]  # each with `initial_state`, `current_state` and `irreversible`
    sids: dict[str, str] | None  # None in runs of the first release, which kept nothing of setup
    files: dict[str, bytes]


def write_states(folder: Path, apps: dict[str, dict[str, Any]], prepared: Prepared) -> None:
    files = {path: base64.b64encode(data).decode() for path, data in prepared.files.items()}
    states = {
        "schema_version": STATES_VERSION,
        "apps": apps,
        "setup": {"sids": prepared.sids, "files": files},
    }
    (folder / STATES_FILE).write_text(json.dumps(states, separators=(",", ":")))


def read_states(path: Path) -> Stored:
    states = parse_object(read_file(path), str(path))
    if states.get("schema_version") != STATES_VERSION:
        raise InputError(f"{path}: has schema_version {states.get('schema_version')}; upgrade cua-bench-kit")
    try:
        setup = states.get("setup") or {}
        return Stored(
            {
                name: {key: app[key] for key in ("initial_state", "current_state")}
                | {"irreversible": list(app.get("irreversible", ()))}
                for name, app in states["apps"].items()
            },
            {name: str(sid) for name, sid in setup["sids"].items()} if setup else None,
            {name: base64.b64decode(data) for name, data in setup.get("files", {}).items()},
        )
    except (KeyError, TypeError, AttributeError, ValueError):
        raise InputError(f"{path}: does not hold an episode's states; copy it again") from None


@dataclass(frozen=True)
class Prepared:
    """What setup leaves behind, besides the apps' states. With these a reward runs without setup."""

    sids: dict[str, str]  # by app
    files: dict[str, bytes]  # by absolute path, without the bundle's own
