"""A first task for a new author: a working one of ours, under their name, to change into their own."""

from __future__ import annotations

import re
from pathlib import Path

from cuakit.apps import registry
from cuakit.compile.sources import find_sources
from cuakit.core.errors import InputError
from cuakit.dataset.datasets import builtin_root

_GUIDE = '''"""Change this into your own task, then prove it: `cuakit validate --dataset tasks`.

Draw every name and value from `rng`, so that other seeds give variants. `_world.py` makes the app's data.
"""

'''


def scaffold(root: Path, app: str, name: str) -> Path:
    registry.get(app)
    if not re.fullmatch(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*", name) or len(name) > 80:
        raise InputError(
            f"{name!r} cannot name a task: use lower-case words and dashes, such as star-the-receipt"
        )
    target = root / "tasks" / app / f"{name.replace('-', '_')}.py"
    if target.exists():
        raise InputError(f"{target}: already exists; choose another name")
    ours = builtin_root() / "tasks" / app
    simplest = min(find_sources(ours), key=lambda source: len(source.path.read_bytes()))
    target.parent.mkdir(parents=True, exist_ok=True)
    for shared in ours.glob("_*.py"):
        if not (target.parent / shared.name).exists():
            (target.parent / shared.name).write_bytes(shared.read_bytes())
    target.write_bytes(_GUIDE.encode() + simplest.path.read_bytes())
    return target
