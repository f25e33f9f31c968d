"""An app's Jinja environment, and its styles and script."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cuakit.apps.web import charts, emoji, lookup, markup, photos, pictures, text, times
from cuakit.apps.web.icons import icon
from cuakit.apps.web.site import Site

_BASE = Path(__file__).parent
_FILTERS: dict[str, Callable[..., Any]] = {
    "fmt": times.fmt,
    "ago": times.ago,
    "sanitize": markup.sanitize,
    "markdown": markup.markdown,
    "plain_text": markup.plain_text,
    "initials": text.initials,
    "plural": text.plural,
    "file_size": text.file_size,
    "tint": pictures.tint,
    "aria": lambda flag: "true" if flag else "false",
    "money": lambda amount: f"{'-' if amount < 0 else ''}${abs(amount):,.2f}",
}


@cache
def environment(site: Site) -> Environment:
    env = Environment(
        loader=FileSystemLoader([site.folder / "templates", _BASE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.filters.update(_FILTERS)
    env.globals.update(icon=icon, url=text.url, picture=pictures.picture, can_load=pictures.can_load)
    env.globals.update(photo=photos.photo, PHOTO_LIBRARY=photos.LIBRARY)
    env.globals.update(chart=charts.chart, find_emoji=emoji.find_emoji, look_up=lookup.look_up)
    env.globals.update(first_matches=lookup.first_matches)
    env.globals.update(timedelta=timedelta, site=site, **site.helpers)
    return env


@cache
def bundle(site: Site, suffix: str) -> Markup:
    """Return the framework's CSS or JavaScript and then the app's, to inline so that a page loads at once."""
    paths = [path for folder in (_BASE, site.folder) for path in sorted(folder.glob(f"static/*{suffix}"))]
    return Markup("\n".join(path.read_text(encoding="utf-8") for path in paths))
