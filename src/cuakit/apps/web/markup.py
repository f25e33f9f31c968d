"""HTML that comes from a state or from a user: cleaned for display, or reduced to its words."""

from __future__ import annotations

import html
import re
from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from cuakit.apps.web.pictures import picture

_TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav"} | {"font", "tfoot"}
_ATTRIBUTES = {
    "*": {"style", "title", "align", "dir"},
    "a": {"href"},
    "img": {"src", "alt", "width", "height"},
    "font": {"color", "size", "face"},
    "ol": {"start"},
    "ul": {"data-type"},
    "li": {"data-type", "data-checked"},
    "mark": {"data-color"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_STYLES = {
    *("color", "background-color", "text-align", "text-decoration", "text-indent", "line-height"),
    *("font-family", "font-size", "font-style", "font-weight", "vertical-align", "width", "max-width"),
    *("padding", "padding-left", "margin-left", "border", "border-left", "border-collapse", "border-radius"),
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])


def _filter(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "href" and value.strip().lower().startswith("data:") else value


def _filter_for_display(tag: str, attribute: str, value: str) -> str | None:
    return picture(value) if attribute == "src" else _filter(tag, attribute, value)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=512)
def sanitize(source: str, *, for_storage: bool = False) -> Markup:
    """Return the HTML with only its formatting. Pictures that cannot load are drawn, unless `for_storage`."""
    cleaned = nh3.clean(
        _encodable(source),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=_filter if for_storage else _filter_for_display,
        filter_style_properties=_STYLES,
        url_schemes={"http", "https", "mailto", "tel", "data"},
        link_rel=None,
    )
    return Markup(cleaned)


@lru_cache(maxsize=512)
def markdown(source: str) -> Markup:
    """Return Markdown as safe HTML. Tags in the source stay text."""
    return sanitize(_MARKDOWN.render(_encodable(source)))


@lru_cache(maxsize=4096)
def plain_text(source: str) -> str:
    """Return the words of some HTML, on one line."""
    spaced = re.sub(r"(?i)<(?=/?(?:p|div|br|li|tr|td|th|h[1-6]|blockquote)\b)", " <", _encodable(source))
    return " ".join(html.unescape(nh3.clean(spaced, tags=set())).split())


def text_to_html(text: str) -> str:
    """Return plain text as HTML, with its line breaks."""
    return html.escape(text, quote=False).replace("\r\n", "\n").replace("\n", "<br>")
