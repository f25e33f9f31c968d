"""Runs a command in a container. Its parsed flags come as JSON on standard input, since some are secrets."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path

from cuakit.cli import perform

if __name__ == "__main__":
    flags = json.load(sys.stdin)
    paths = {name: Path(value["path"]) for name, value in flags.items() if isinstance(value, dict)}
    sys.exit(perform(Namespace(**flags | paths)))
