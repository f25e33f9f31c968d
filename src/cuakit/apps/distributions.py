"""Copying the installed packages of other people's apps, for a Python environment that lacks them."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cuakit.apps import registry
from cuakit.apps.spec import AppSpec
from cuakit.core.errors import InputError

_THE_KIT = re.compile(r"cua[-_.]bench[-_.]kit(?![\w.-])", re.IGNORECASE)
_COMPILED = (".so", ".pyd", ".dylib")


def _module_files(name: str) -> Iterator[tuple[str, Path]]:
    """Yield the files of a top-level module or package, found as an import would, so editable installs work too."""
    if not (found := importlib.util.find_spec(name)):
        return
    if found.origin and not found.submodule_search_locations:
        yield Path(found.origin).name, Path(found.origin)
    for folder in found.submodule_search_locations or ():
        for path in sorted(Path(folder).rglob("*")):
            parts = path.relative_to(folder).parts
            if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in parts):
                yield "/".join((name, *parts)), path


def portable_copy(apps: Iterable[AppSpec]) -> tuple[dict[str, bytes], list[str]]:
    """Return the files that register these apps in a folder on Python's path, and their packages' requirements.

    Built-in apps need none. Nothing depends on where or how a package was installed.
    """
    files: dict[str, bytes] = {}
    requirements = set[str]()
    for app in apps:
        if not ((point := registry.entry_point(app)) and (package := point.dist)):
            continue
        code = (point.value, app.server, app.site, app.installer and app.installer.install)
        modules = {re.split(r"[.:]", name)[0] for name in code if name}
        modules |= {file.parts[0].removesuffix(".py") for file in package.files or () if file.suffix == ".py"}
        for module in sorted(filter(str.isidentifier, modules - {"cuakit"})):
            for name, path in _module_files(module):
                if path.suffix in _COMPILED:
                    raise InputError(
                        f"the app {app.name} has compiled code ({name}), which cannot be copied into an image: "
                        f"build one that installs {package.name}, and name it in CUAKIT_IMAGE"
                    )
                files[name] = path.read_bytes()
        info = f"{re.sub(r'[-_.]+', '_', package.name)}-{package.version}.dist-info"
        metadata = f"Metadata-Version: 2.1\nName: {package.name}\nVersion: {package.version}\n"
        files[f"{info}/METADATA"] = metadata.encode()
        files.setdefault(f"{info}/entry_points.txt", f"[{point.group}]\n".encode())
        files[f"{info}/entry_points.txt"] += f"{point.name} = {point.value}\n".encode()
        requirements |= {line for line in package.requires or () if not _THE_KIT.match(line)}
    return files, sorted(requirements)
