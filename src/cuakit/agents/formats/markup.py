"""Calls that a model wrote as text: `<tool_call>` tags around JSON, or around `<function=...>` and its parameters."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from cuakit.agents.formats.calls import parse_json
from cuakit.core.errors import ActionError

_OPEN, _CLOSE = "<tool_call>", "</tool_call>"
_ALWAYS_TEXT = ("text", "option", "url", "name")


def has_call(text: str) -> bool:
    return _OPEN in text or "<function=" in text


def with_call(thought: str, text: str) -> str:
    """`text`, or if it holds no call, the one that the model made while it was still thinking.

    That is a call which ends the reasoning, or its only call when nothing follows. Any other is a draft.
    """
    ends_thought = thought.rstrip().endswith(_CLOSE)
    is_only_call = not text and thought.count(_OPEN) == 1
    if has_call(text) or not (ends_thought or is_only_call) or _CLOSE not in thought.rpartition(_OPEN)[2]:
        return text
    return f"{_OPEN}{thought.rpartition(_OPEN)[2].partition(_CLOSE)[0]}{_CLOSE}"


def calls_in(text: str) -> list[Any]:
    """Return each call in a text, as its JSON or as its `name` and `arguments`."""
    blocks = [part.partition(_CLOSE)[0] for part in text.split(_OPEN)[1:]] or [text]
    return [
        _function(block) if re.match(r"[^{]*?<(function|parameter)=", block) else parse_json(block)
        for block in blocks
    ]


def _function(block: str) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for part in block.split("<parameter=")[1:]:
        name, _, rest = part.partition(">")
        value, closed, _ = rest.partition("</parameter>")
        if not closed and "</function>" not in block:
            raise ActionError(f"the call ends in the middle of its parameter {name!r:.40}")
        arguments[name] = value = re.sub(r"\A\n|\n\Z", "", value.partition("</function>")[0])
        if name not in _ALWAYS_TEXT:
            with contextlib.suppress(ActionError):
                arguments[name] = parse_json({"True": "true", "False": "false"}.get(value, value))
    return {"name": block.partition("<function=")[2].partition(">")[0].strip(), "arguments": arguments}
