"""A vendor's final message, which ends the episode and is its answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from cuakit.agents.formats.calls import Canonical, Fields
from cuakit.core.actions import MAX_TEXT

_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")


def done_with(message: str) -> Canonical:
    """Return the action that ends an episode with a message. Of a very long one, it keeps the end."""
    return {"action": "done", "text": re.sub("[\0\ud800-\udfff]", "", message).strip()[-MAX_TEXT:]}


def _words(item: Any) -> str | None:
    """Return the text of an Anthropic block, an OpenAI item or a Gemini part. Return None for a call."""
    if not (isinstance(item, dict) or hasattr(item, "model_dump")):
        return None
    given = Fields(item)
    if given.get("type") in _THOUGHTS or (given.get("thought") and "text" in given):
        return ""
    if given.get("type") == "message" and isinstance(given.get("content"), list):
        return "\n".join(filter(None, map(_words, given["content"])))
    # The input of a call that types has a `text` too.
    is_text = given.get("type") in ("text", "output_text") or given.keys() <= {"text", "thoughtSignature"}
    return given["text"] if is_text and isinstance(given.get("text"), str) else None


def final_message(items: Sequence[Any]) -> str | None:
    """Return a reply's text if it has some and makes no call."""
    parts = [_words(item) for item in items]
    return None if None in parts else "\n".join(filter(None, parts)) or None
