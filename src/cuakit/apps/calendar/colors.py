"""Stored colors, in any of their spellings, as hex that is safe to draw."""

from __future__ import annotations

import re

from cuakit.apps.calendar.state import DEFAULT_COLOR, PALETTE, site
from cuakit.apps.web import Record

_NAMED = {name.lower(): color for color, name in PALETTE.items()} | {
    "bg-blue-500": "#039BE5",
    "bg-green-500": "#33B679",
    "bg-purple-500": "#8E24AA",
    "bg-yellow-500": "#F6BF26",
    "bg-indigo-500": "#3F51B5",
    "bg-red-500": "#D50000",
}


def own_color(record: Record | None) -> str:
    """An event's or a calendar's color, or "" if it has none."""
    stored: str = record.color if record else ""
    if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", stored):
        return stored.upper()
    return _NAMED.get(stored.lower(), "")


def color_of(*records: Record | None) -> str:
    """The color of the first record that has one."""
    return next(filter(None, map(own_color, records)), DEFAULT_COLOR)


def paint(record: Record, color: str) -> None:
    if color != own_color(record):
        record.color = color


site.helpers.update(own_color=own_color, color_of=color_of)
