"""Finding the action in what a small model wrote."""

from __future__ import annotations

import json
import re
from typing import Any

from cuakit.agents.formats.calls import Fields
from cuakit.errors import ActionError

_MAX_STARTS = 200


def split_thinking(text: str) -> tuple[str, str]:
    """The reasoning, and the rest. Some templates open the tag themselves, so only its end may be there."""
    thought, closed, rest = text.rpartition("</think>")
    return (thought.replace("<think>", "").strip(), rest.strip()) if closed else ("", text.strip())


def function_as_action(name: str, arguments: Any) -> dict[str, Any]:
    return {"action": name, **Fields(arguments or {})}


def _action(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, dict):
        return None
    if isinstance(value.get("name"), str) and "arguments" in value:
        return function_as_action(value["name"], value["arguments"])
    if isinstance(value.get("action"), dict):
        return _action(value["action"])
    asides = ("thought", "thoughts", "reason", "reasoning")
    return {key: item for key, item in value.items() if key not in asides} if "action" in value else None


def actions_in(text: str) -> list[dict[str, Any]]:
    """The first JSON action, or list of actions, whatever prose and fences surround it."""
    decoder = json.JSONDecoder(strict=False)
    for start, _ in zip(re.finditer(r"[\[{]", text), range(_MAX_STARTS), strict=False):
        try:
            value = decoder.raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            continue
        found = [_action(item) for item in (value if isinstance(value, list) else [value])]
        if found and all(found):
            return [action for action in found if action]
    raise ActionError(
        'your reply held no action: reply with one JSON object, such as {"action": "click", "ref": "e1"}'
    )
