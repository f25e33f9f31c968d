"""Inline icons from the Lucide package."""

from __future__ import annotations

import io
from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from markupsafe import Markup


@cache
def _archive() -> ZipFile:
    # The package's own loader reads the archive's index again for each icon, which slows a first page.
    return ZipFile(io.BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@cache
def icon_paths(name: str) -> str:
    """Return the SVG shapes of an icon, on a grid of 24."""
    svg = _archive().read(f"{name}.svg").decode()
    return " ".join(svg[svg.index(">") + 1 : svg.rindex("</svg>")].split()).replace("> <", "><")


@cache
def icon(name: str, size: int = 18, css: str = "") -> Markup:
    start = Markup('<svg class="icon {}" width="{}" height="{}" viewBox="0 0 24 24" aria-hidden="true">')
    return start.format(css, size, size) + Markup(f"{icon_paths(name)}</svg>")
