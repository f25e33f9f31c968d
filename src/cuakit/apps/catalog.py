"""Which apps are built in, what upstream calls them, and which files make each one."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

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
_FIRST_PORT = 8601


def site_key(name: str) -> str:
    """The `<APP>` in a built-in app's placeholder and URL variable."""
    return UPSTREAM[name].removesuffix("_mock").upper()


def builtin_for(key: str) -> str | None:
    """The built-in app that serves a placeholder's `<APP>`, under upstream's name or ours."""
    return next((name for name in UPSTREAM if key in (site_key(name), name.upper())), None)


def default_port(name: str) -> int:
    """Where `cuakit apps` serves an app."""
    return _FIRST_PORT + list(UPSTREAM).index(name)


def code_files(name: str) -> dict[str, Path]:
    """The files that decide what an app shows and stores, by their path under `apps/`."""
    paths = [ROOT / "store.py", ROOT / "state_api.py", *(ROOT / "base").rglob("*"), *(ROOT / name).rglob("*")]
    code = (path for path in paths if path.suffix in (".py", ".html", ".css", ".js"))
    return dict(sorted((path.relative_to(ROOT).as_posix(), path) for path in code))


@cache
def code_hash(name: str) -> str:
    digest = hashlib.sha256()
    for member, path in code_files(name).items():
        digest.update(member.encode() + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
