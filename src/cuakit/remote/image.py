"""What the image is built from. A checkout, a snapshot and an installed wheel all give the same context."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cuakit.apps import registry
from cuakit.core.errors import InputError
from cuakit.core.text import read_file
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import builtin_root

DOCKERFILE = "environment/Dockerfile"
_PACKAGE = Path(__file__).parent.parent
_DATASET = ("artifacts", "data", "environment", "provenance.json", "tasks", "validation")


def files_under(top: Path) -> Iterable[Path]:
    """Without caches and hidden files."""
    if top.is_file():
        yield top
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(
            n for n in folders if not n.startswith(".") and n not in ("__pycache__", "_dataset")
        )
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def package_files() -> dict[str, Path]:
    """By their paths in a checkout."""
    return {f"src/cuakit/{path.relative_to(_PACKAGE).as_posix()}": path for path in files_under(_PACKAGE)}


def programs_for(bundles: Iterable[Bundle]) -> tuple[str, ...]:
    """The real software that these tasks run on, which the image holds only on request."""
    apps = {registry.name_for(key) for bundle in bundles for key in bundle.app_keys}
    return tuple(app.name for app in registry.programs() if app.name in apps)


@dataclass(frozen=True)
class Recipe:
    programs: tuple[str, ...] = ()
    with_dataset: bool = True

    @cached_property
    def files(self) -> Mapping[str, bytes]:
        root = builtin_root()
        tops = _DATASET if self.with_dataset else ("environment/requirements.txt",)
        paths = {path.relative_to(root).as_posix(): path for top in tops for path in files_under(root / top)}
        paths |= package_files()
        return {name: read_file(path) for name, path in paths.items()} | {DOCKERFILE: self._dockerfile()}

    def _dockerfile(self) -> bytes:
        """With its arguments as defaults, since Daytona and Harbor pass none."""
        text = read_file(builtin_root() / DOCKERFILE).decode()
        base = os.environ.get("CUAKIT_BASE_IMAGE", "")
        if not re.fullmatch(r"[\w./:@-]*", base):
            raise InputError(f"CUAKIT_BASE_IMAGE is {base!r}: give an image's name, such as debian:bookworm")
        for name, value in {"BASE_IMAGE": base, "INSTALL": " ".join(self.programs)}.items():
            if value:
                text = re.sub(rf"(?m)^ARG {name}=.*", f'ARG {name}="{value}"', text)
        return text.encode()

    @cached_property
    def digest(self) -> str:
        hashes = (f"{name} {hashlib.sha256(data).hexdigest()}\n" for name, data in sorted(self.files.items()))
        return "-".join((*self.programs, hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]))

    def write(self, folder: Path) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o644)
