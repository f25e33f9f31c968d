"""The declaration of an app: everything that the kit needs to know before it starts one.

A spec names its code as `module:name`, so that listing apps and tasks imports none of it.
"""

from __future__ import annotations

import hashlib
import importlib.util
import pkgutil
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from cuakit.apps.web import Site

NAME_PATTERN = r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
_APPS = Path(__file__).parent
_CODE_SUFFIXES = (".py", ".html", ".css", ".js")


@dataclass(frozen=True, kw_only=True)
class Installer:
    """How `cuakit install NAME` sets up a program that pip does not bring."""

    title: str  # what messages call it, such as "the ERP"
    install: str  # a function that takes a callback for progress lines, and returns the folder that it filled
    is_installed: Callable[[], bool]


@dataclass(frozen=True, kw_only=True)
class AppSpec:
    """Declares an app. A package offers one through the entry-point group `cuakit.apps`."""

    name: str  # also the folder of its task sources, `tasks/<name>/`
    server: str  # an `AppServer` class; apps that name the same one share an instance
    code_files: Callable[[], Mapping[str, Path]]  # by a stable name, the files that decide its behaviour
    upstream: tuple[str, ...] = ()  # the `app_type` of each CUA-Gym site that it stands in for
    port: int | None = None  # where `cuakit apps` serves it
    config: str | None = None  # the dataset config that holds its tasks; None is the default one
    site: str | None = None  # its `Site`, if it is written on `cuakit.apps.web`
    installer: Installer | None = None
    surface: str = "browser"  # what the agent sees it on
    snapshots: bool = False  # whether its `App` can `save` and `load` an episode
    reward: Literal["state", "books"] = "state"  # checks from `cuakit.authoring`, or `cuakit.authoring.books`

    def __post_init__(self) -> None:
        if not re.fullmatch(NAME_PATTERN, self.name):
            raise ValueError(f"{self.name!r} cannot name an app: use lower-case words joined by underscores")

    @property
    def app_type(self) -> str:
        """The `app_type` that its tasks carry."""
        return self.upstream[0] if self.upstream else self.name

    @property
    def keys(self) -> tuple[str, ...]:
        """Each `<APP>` that it answers to in `CUA_GYM_<APP>_URL`. Its own tasks use the first."""
        return tuple(name.removesuffix("_mock").upper() for name in (*self.upstream, self.name))

    @cached_property
    def sha256(self) -> str:
        """The hash of its code files, which results and receipts record."""
        digest = hashlib.sha256()
        for member, path in self.code_files().items():
            digest.update(member.encode() + b"\0" + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()

    def load_site(self) -> Site:
        """Import the app, and return its definition."""
        assert self.site
        site: Site = pkgutil.resolve_name(self.site)
        site.name = self.name
        return site

    def why_missing(self) -> str | None:
        """Say what to do before the app can run on this machine, or return None if it is ready."""
        if self.installer and not self.installer.is_installed():
            return f"{self.installer.title} is not installed: run `cuakit install {self.name}`"
        return None


def web_app(name: str, package: str, *, upstream: tuple[str, ...] = (), port: int | None = None) -> AppSpec:
    """Declare an app that is written on `cuakit.apps.web`. `package` holds its code, and its `Site` as `site`."""
    return AppSpec(
        name=name,
        server="cuakit.apps.hosted:AppHost",
        code_files=partial(_web_app_files, name, package),
        upstream=upstream,
        port=port,
        site=f"{package}:site",
        snapshots=True,
    )


def _web_app_files(name: str, package: str) -> dict[str, Path]:
    found = importlib.util.find_spec(package)
    assert found
    assert found.origin
    files = {own: _APPS / own for own in ("store.py", "state_api.py")}
    for prefix, folder in (("web", _APPS / "web"), (name, Path(found.origin).parent)):
        code = (path for path in folder.rglob("*") if path.suffix in _CODE_SUFFIXES)
        files |= {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in code}
    return dict(sorted(files.items()))
