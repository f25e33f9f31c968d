"""The events that a page sends to the server. An agent may forge one, so every part is checked."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, field
from typing import Any

from cuakit.apps.store import File

MAX_TEXT = 2_000_000  # characters in one event's fields; `static/2-page.js` holds back more


@dataclass(frozen=True)
class Event:
    token: str = ""
    dragged: str = ""
    visit: str | None = None
    close_menu: bool = False
    waited: bool = False  # the clock has moved
    shown: bool = False  # the tab has come to the front
    too_large: bool = False  # the page held back what the user entered
    value: str = ""
    form: dict[str, list[str]] = field(default_factory=dict)
    point: tuple[float, float] = (0.5, 0.5)
    modifiers: frozenset[str] = frozenset()
    files: tuple[File, ...] = ()


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        raise ValueError("expected text of a usual length")
    return value.encode(errors="replace").decode()


def _file(part: dict[str, Any]) -> File:
    kind = _text(part["type"])
    kind = kind if re.fullmatch(r"[\w.+-]+/[\w.+-]+", kind, re.ASCII) else "application/octet-stream"
    return File(_text(part["name"]), kind, base64.b64decode(part["data"]))


def parse_event(body: Any) -> Event:
    """Read an event from its JSON. Raise ValueError for anything that the page's script would not send."""
    try:
        x, y = (min(0.9999, max(0.0, float(part))) for part in body.get("point", (0.5, 0.5)))
        return Event(
            token=_text(body.get("token", "")),
            dragged=_text(body.get("dragged", "")),
            visit="/" + _text(body["visit"]).lstrip("/") if "visit" in body else None,
            close_menu=bool(body.get("closeMenu")),
            waited=bool(body.get("waited")),
            shown=bool(body.get("shown")),
            too_large=bool(body.get("tooLarge")),
            value=_text(body.get("value", "")),
            form={name: [_text(value) for value in values] for name, values in body.get("form", {}).items()},
            point=(x, y),
            modifiers=frozenset(map(_text, body.get("modifiers", ()))),
            files=tuple(map(_file, body.get("files", ()))),
        )
    except (AttributeError, KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"malformed event: {error}") from None
