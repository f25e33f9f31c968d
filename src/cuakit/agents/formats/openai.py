"""OpenAI's `computer_call`, with one `action` or a batch of `actions`."""

from __future__ import annotations

from typing import Any

from cuakit.agents.formats.calls import LOOK, Canonical, Fields, point, unknown
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate a `computer_call` item, or one of its actions."""
    item = Fields(call)
    actions = item.get("actions", [item.get("action", item)])
    if not isinstance(actions, list | tuple):
        raise ActionError("`actions` must be a list")
    return [_action(Fields(action)) for action in actions]


def _at(given: Fields) -> Canonical:
    return {"x": given["x"], "y": given["y"]}


def _action(given: Fields) -> Canonical:
    held = {"modifiers": given.get("keys")}
    match given["type"]:
        case "click" if given.get("button") in ("back", "forward"):
            return {"action": given["button"]}
        case "click":
            button = "middle" if given.get("button") == "wheel" else given.get("button")
            return {"action": "click", **_at(given), "button": button, **held}
        case "double_click":
            return {"action": "click", **_at(given), "count": 2, **held}
        case "move":
            return {"action": "hover", **_at(given), **held}
        case "drag":
            if not isinstance(given["path"], list | tuple) or len(given["path"]) < 2:
                raise ActionError("a drag's `path` needs at least two points")
            start, *via, end = (
                p if isinstance(p, list | tuple) else [*_at(Fields(p)).values()] for p in given["path"]
            )
            return {"action": "drag", **point(start), "via": via, **point(end, "to_"), **held}
        case "scroll":
            return {
                "action": "scroll",
                **_at(given),
                "dx": given.get("scroll_x", 0),
                "dy": given.get("scroll_y", 0),
                **held,
            }
        case "keypress":
            return {"action": "key", "keys": given["keys"]}
        case "type":
            return {"action": "type", "text": given["text"]}
        case "wait":
            return {"action": "wait"}
        case "screenshot":
            return LOOK
    raise unknown("OpenAI's", given["type"])
