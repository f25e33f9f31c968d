"""Tryton's web client, served from its folder."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from cuakit.apps.erp.installation import CUSTOM_SCRIPT
from cuakit.apps.interface import Response, segments

NOT_FOUND = Response(404, [("Content-Type", "text/plain")], b"That address is not part of the app.")


def asset(client: Path, route: str, clerk: int) -> Response:
    name = "/".join(segments(route)) or "index.html"
    # The client's own two files for a site's changes.
    custom = {
        "custom.js": f"const clerk = {clerk};\n{CUSTOM_SCRIPT.read_text(encoding='utf-8')}",
        "custom.css": "",
    }
    try:
        body = custom[name].encode() if name in custom else _smallest(client / name).read_bytes()
    except (OSError, ValueError):
        return NOT_FOUND
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(200, [("Content-Type", kind), ("Cache-Control", "private, max-age=86400")], body)


def _smallest(path: Path) -> Path:
    """Every episode has a new browser context, which loads and parses all of the client's libraries."""
    minified = path.with_name(f"{path.stem}.min{path.suffix}")
    return minified if minified.exists() else path
