"""A document's HTML, as the editor, the thumbnails and the outline need it."""

from __future__ import annotations

import html
import re

from markupsafe import Markup

from cuakit.apps.documents.state import site
from cuakit.apps.web import picture, plain_text, sanitize

_THUMBNAIL_CHARACTERS = 1800
_IMAGE_SOURCE = re.compile(r'(<img(?: [\w-]+="[^"]*")*?) src="([^"]*)"')


def editable(content: str) -> Markup:
    """Each picture keeps its stored address in `data-src`, so that an edit does not store its stand-in."""

    def drawn(image: re.Match[str]) -> str:
        shown = html.escape(picture(html.unescape(image[2])))
        return f'{image[1]} src="{shown}"' + ("" if shown == image[2] else f' data-src="{image[2]}"')

    return Markup(_IMAGE_SOURCE.sub(drawn, str(sanitize(content, for_storage=True))))


def thumbnail(content: str) -> Markup:
    return sanitize(content[:_THUMBNAIL_CHARACTERS])


def outline(content: str) -> list[tuple[int, str]]:
    """Every heading's level and words."""
    headings = re.findall(r"(?s)<h([1-6])\b[^>]*>(.*?)</h\1>", sanitize(content))
    return [(int(level), plain_text(words)) for level, words in headings]


def counts(content: str) -> dict[str, int]:
    text = plain_text(content)
    return {
        "Words": len(text.split()),
        "Characters": len(text),
        "Characters excluding spaces": len(text.replace(" ", "")),
    }


site.helpers.update(editable=editable, thumbnail=thumbnail, outline=outline, counts=counts)
