"""Starting a new task as a copy of a working one, which its author then changes."""

from __future__ import annotations

import re
from pathlib import Path

from cuakit.apps import registry
from cuakit.apps.spec import AppSpec
from cuakit.compile.sources import all_sources
from cuakit.core.errors import InputError
from cuakit.core.protocol import CANARY
from cuakit.dataset.datasets import builtin_root

_GUIDE = '''"""Change this into your own task, then prove it: `cuakit validate --dataset tasks`.

Draw every name and value from `rng`, so that other seeds give variants. `_world.py` makes the app's data.
"""

'''


def _example(root: Path, app: AppSpec) -> Path:
    """Return the app's shortest task: one of the kit's, else of this dataset's, else of the app's package."""
    folders = [builtin_root() / "tasks" / app.name, root / "tasks" / app.name]
    if (point := registry.entry_point(app)) and point.dist:
        shipped = (file for file in point.dist.files or () if file.parent.parts[-2:] == ("tasks", app.name))
        folders += [Path(file.locate()).parent for file in shipped]
    for folder in folders:
        if sources := all_sources(folder):
            return min((source.path for source in sources), key=lambda path: path.stat().st_size)
    raise InputError(
        f"there is no task of {app.name} to start from, in {folders[1]} or in its package: give a dataset that has "
        "one as --out, or write the first as docs/authoring.md describes"
    )


def scaffold(root: Path, app: str, name: str) -> Path:
    """Write `tasks/<app>/<name>.py` under `root`, with the shared files that it needs, and return its path."""
    spec = registry.get(app)
    if not re.fullmatch(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*", name) or len(name) > 80:
        raise InputError(
            f"{name!r} cannot name a task: use lower-case words and dashes, such as star-the-receipt"
        )
    target = root / "tasks" / app / f"{name.replace('-', '_')}.py"
    if target.exists():
        raise InputError(f"{target}: already exists; choose another name")
    example = _example(root, spec)
    target.parent.mkdir(parents=True, exist_ok=True)
    for shared in example.parent.glob("_*.py"):
        if not (target.parent / shared.name).exists():
            (target.parent / shared.name).write_bytes(shared.read_bytes())
    # The canary marks the published tasks, and the copy is the user's own.
    source = example.read_bytes().removeprefix(f"# {CANARY}\n".encode())
    target.write_bytes(_GUIDE.encode() + source.removeprefix(_GUIDE.encode()))
    return target
