"""Which apps are built in, what upstream calls them, and which files make each one."""

from __future__ import annotations

import hashlib
import importlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cuakit.erp import installation

if TYPE_CHECKING:
    from cuakit.apps.base import Site

ROOT = Path(__file__).parent

# Our name for each app, and the `app_type` of the CUA-Gym site whose state it shares.
UPSTREAM = {
    "calendar": "google_calendar_mock",
    "crm": "hubspot_mock",
    "documents": "google_docs_mock",
    "drive": "google_drive_mock",
    "food_delivery": "uber_eats_mock",
    "grocery": "instacart_mock",
    "groupware": "outlook_web_mock",
    "mail": "gmail_mock",
    "messenger": "wechat_mock",
    "photo_feed": "instagram_mock",
    "pinboard": "pinterest_mock",
    "team_chat": "microsoft_teams_mock",
    "work_boards": "monday_mock",
}
# Real software, which `cuakit install <name>` sets up. Each one's tasks are a dataset config of that name.
PROGRAMS = ("erp",)
NAMES = (*UPSTREAM, *PROGRAMS)
_FIRST_PORT = 8601


def app_type(name: str) -> str:
    return UPSTREAM.get(name, name)


def site(name: str) -> Site:
    """A web app's definition."""
    found: Site = importlib.import_module(f"cuakit.apps.{name}").site
    return found


def config_of(name: str) -> str | None:
    """The dataset config that holds an app's tasks. None is the default one."""
    return name if name in PROGRAMS else None


def why_missing(name: str) -> str | None:
    """What to do before an app can run on this machine, if anything."""
    return installation.why_missing() if name in PROGRAMS else None


def site_key(name: str) -> str:
    """The `<APP>` in a built-in app's placeholder and URL variable."""
    return app_type(name).removesuffix("_mock").upper()


def builtin_for(key: str) -> str | None:
    """The built-in app that serves a placeholder's `<APP>`, under upstream's name or ours."""
    return next((name for name in NAMES if key in (site_key(name), name.upper())), None)


def default_port(name: str) -> int:
    """Where `cuakit apps` serves an app."""
    return _FIRST_PORT + list(UPSTREAM).index(name)


def code_files(name: str) -> dict[str, Path]:
    """The files that decide what an app shows and stores, by their path under `apps/`, or the package."""
    if name in PROGRAMS:
        return {path.relative_to(ROOT.parent).as_posix(): path for path in installation.code_files()}
    paths = [ROOT / "store.py", ROOT / "state_api.py", *(ROOT / "base").rglob("*"), *(ROOT / name).rglob("*")]
    code = (path for path in paths if path.suffix in (".py", ".html", ".css", ".js"))
    return dict(sorted((path.relative_to(ROOT).as_posix(), path) for path in code))


@cache
def code_hash(name: str) -> str:
    digest = hashlib.sha256()
    for member, path in code_files(name).items():
        digest.update(member.encode() + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
