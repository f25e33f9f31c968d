"""Inline icons from the Lucide package."""

from __future__ import annotations

import re
from functools import cache

import lucide
from markupsafe import Markup


@cache
def icon_paths(name: str) -> str:
    """Return the SVG shapes of an icon, on a grid of 24."""
    svg = lucide._render_icon(name, size=None)
    return re.sub(r"\s*\n\s*", "", svg[svg.index(">") + 1 : svg.rindex("</svg>")])


@cache
def icon(name: str, size: int = 18, css: str = "") -> Markup:
    start = Markup('<svg class="icon {}" width="{}" height="{}" viewBox="0 0 24 24" aria-hidden="true">')
    return start.format(css, size, size) + Markup(f"{icon_paths(name)}</svg>")
