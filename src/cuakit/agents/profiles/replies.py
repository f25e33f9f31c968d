"""Finding the action in what a small model wrote."""

from __future__ import annotations

import json
import re
from typing import Any

from cuakit.agents.formats import markup
from cuakit.agents.formats.calls import Fields
from cuakit.core.errors import ActionError

_MAX_STARTS = 200


def function_as_action(name: str, arguments: Any) -> dict[str, Any]:
    return {"action": name, **Fields(arguments or {})}


def valid_arguments(arguments: str) -> str:
    """A call's arguments as they are sent back. Servers refuse a history that holds broken JSON."""
    try:
        return arguments if isinstance(json.loads(arguments), dict) else "{}"
    except (TypeError, ValueError, RecursionError):
        return "{}"


def _action(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, dict):
        return None
    if isinstance(value.get("name"), str) and "arguments" in value:
        return function_as_action(value["name"], value["arguments"])
    if isinstance(value.get("action"), dict):
        return _action(value["action"])
    asides = ("thought", "thoughts", "reason", "reasoning")
    return {key: item for key, item in value.items() if key not in asides} if "action" in value else None


def has_action(text: str) -> bool:
    return markup.has_call(text) or '"action"' in text


def actions_in(text: str) -> list[dict[str, Any]]:
    """The calls in its markup, or else its first JSON action or list of them, whatever prose surrounds it."""
    if "<function=" in text:
        return [action for call in markup.calls_in(text) if (action := _action(call))] or [{}]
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
