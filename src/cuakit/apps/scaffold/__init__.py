"""Writing the package of a new app, from the files in `template/`."""

from __future__ import annotations

import importlib.util
import keyword
import sys
from pathlib import Path
from string import Template

from cuakit.apps import registry
from cuakit.apps.spec import check_name
from cuakit.core.errors import InputError
from cuakit.dataset.bundle import DESKTOP_APP
from cuakit.dataset.endpoints import UPSTREAM_KEYS

_TEMPLATE = Path(__file__).with_name("template")


def _is_module(name: str) -> bool:
    """Return whether `name` can be imported. A plain folder in the working directory does not count."""
    if name in sys.stdlib_module_names or name in sys.modules:
        return True
    if not (found := importlib.util.find_spec(name)):
        return False
    return bool(found.origin) or any(
        Path(folder).resolve().parent != Path.cwd().resolve()
        for folder in found.submodule_search_locations or ()
    )


def _why_taken(name: str) -> str | None:
    if other := registry.for_key(name.upper()):
        return f"the app {other.name} already answers to it"
    if name.upper() in UPSTREAM_KEYS or DESKTOP_APP.fullmatch(name.upper()):
        return "CUA-Gym's tasks use it for a program of their own"
    if keyword.iskeyword(name):
        return "it is a Python keyword"
    return "its package would shadow the Python module of that name" if _is_module(name) else None


def write_package(name: str, out: Path) -> list[Path]:
    """Write a pip-installable package with a small app and one task into an empty folder, and return its files."""
    check_name(name)
    if reason := _why_taken(name):
        raise InputError(f"{name!r} cannot name a new app, because {reason}: choose another name")
    if out.exists() and not (out.is_dir() and all(path.name == ".git" for path in out.iterdir())):
        raise InputError(f"{out}: is not an empty folder; give a new or an empty one as --out")
    values = {"name": name, "dashed": name.replace("_", "-"), "title": name.replace("_", " ").title()}
    written = []
    for source in sorted(_TEMPLATE.rglob("*.tmpl")):
        member = source.relative_to(_TEMPLATE).as_posix().removesuffix(".tmpl")
        target = out / member.replace("gitignore", ".gitignore").replace("NAME", name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(Template(source.read_text(encoding="utf-8")).substitute(values), encoding="utf-8")
        written.append(target)
    return written
