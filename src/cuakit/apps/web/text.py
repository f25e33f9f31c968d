"""Small helpers for plain text and addresses."""

from __future__ import annotations

import re
from urllib.parse import quote, urlencode


def matches(query: str, *texts: str | None) -> bool:
    """Return whether `query` is part of any text, ignoring case. An empty query matches."""
    needle = query.strip().casefold()
    return not needle or any(needle in text.casefold() for text in texts if text)


def is_email(text: str) -> bool:
    return len(text) <= 254 and re.fullmatch(r"[^@\s,<>]+@[^@\s,<>]+\.[^@\s,<>]+", text) is not None


def whole_number(text: str | None, default: int = 0) -> int:
    """Return the non-negative number in part of a URL, or `default` if it holds anything else."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else default


def plural(count: float, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def file_size(size: float) -> str:
    for unit in ("B", "KB", "MB", "GB"):
        if size < 1024:
            return f"{size:.0f} B" if unit == "B" else f"{size:.1f} {unit}"
        size /= 1024
    return f"{size:.1f} TB"


def initials(name: str) -> str:
    words = re.findall(r"[^\W_]+", name.split("@")[0])
    return "".join(word[0] for word in words[:2]).upper() or "?"


def url(base: str, *segments: object, **query: object) -> str:
    """Build a quoted route, as in `url("/label", id, q=text)`. Empty query values are left out."""
    parts = (quote(str(segment), safe="", errors="replace") for segment in segments)
    path = "/".join((base.rstrip("/"), *parts)) or "/"
    pairs = urlencode({k: v for k, v in query.items() if v not in (None, "")}, errors="replace")
    return f"{path}?{pairs}" if pairs else path
