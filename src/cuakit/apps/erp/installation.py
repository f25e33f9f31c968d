"""Where the ERP is installed, and which of our files decide what it shows and stores.

$CUAKIT_ERP_HOME/
  <hash of the pins>/
    server/          a virtual environment
    client/          the web client
    empty.sqlite     Tryton's modules, with no company
    <hash of the seed>.sqlite
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cuakit.apps.spec import program_folder

ROOT = Path(__file__).parent
INSIDE = ROOT / "inside"
SERVER_PINS = ROOT / "pins" / "server.txt"
CLIENT_PINS = ROOT / "pins" / "client.json"
CUSTOM_SCRIPT = ROOT / "custom.js"
DATABASE = "books"


def _seed_files() -> list[Path]:
    return sorted(INSIDE.glob("seed/*.py"))


def code_files() -> dict[str, Path]:
    """Return the pins, the seed, our changes to the client, and the view that rewards read."""
    paths = [SERVER_PINS, CLIENT_PINS, *_seed_files(), CUSTOM_SCRIPT, ROOT / "books.py"]
    return {path.relative_to(ROOT.parent).as_posix(): path for path in paths}


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]


@cache
def _names() -> tuple[str, str]:
    return _digest((SERVER_PINS, CLIENT_PINS)), _digest(_seed_files())


@dataclass(frozen=True)
class Installation:
    folder: Path

    @classmethod
    def here(cls) -> Installation:
        return cls(program_folder("erp") / _names()[0])

    @property
    def python(self) -> Path:
        return self.folder / "server" / "bin" / "python"

    @property
    def client(self) -> Path:
        return self.folder / "client"

    @property
    def empty(self) -> Path:
        return self.folder / "empty.sqlite"

    @property
    def golden(self) -> Path:
        return self.folder / f"{_names()[1]}.sqlite"

    @property
    def complete(self) -> bool:
        return self.golden.exists() and self.python.exists() and self.client.exists()


def tryton_environment(databases: Path) -> dict[str, str]:
    """Nothing of the user's is passed on: not their keys, nor the settings of a Tryton of their own."""
    return {
        "PATH": os.defpath,
        "HOME": str(databases),
        "USER": "tryton",
        "TZ": "UTC",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # Tryton numbers some records in the order of a set
        "TRYTOND_DATABASE__PATH": str(databases),
    }
