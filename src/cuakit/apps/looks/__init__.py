"""Looks: other colours, fonts, densities and panels for the built-in web apps.

A look rewrites an app's stylesheet as the page is served. The markup, the script and the state stay as they are.
"""

from __future__ import annotations

from functools import lru_cache

from cuakit.apps import registry
from cuakit.apps.looks.look import Look
from cuakit.apps.looks.stylesheet import restyle
from cuakit.apps.web.rendering import bundle


@lru_cache(maxsize=256)
def _stylesheets(app: str, look: int) -> tuple[bytes, bytes]:
    own = str(bundle(registry.get(app).load_site(), ".css"))
    return own.encode(), restyle(app, own, Look.numbered(look)).encode()


def in_look(page: bytes, app: str, look: int) -> bytes:
    """Return a page with its stylesheet in a look."""
    return page.replace(*_stylesheets(app, look), 1)
