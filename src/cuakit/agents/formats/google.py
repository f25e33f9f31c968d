"""Gemini's function calls, legacy and current. Points are on a grid of 0 to 999 along each side."""

from __future__ import annotations

from typing import Any

from cuakit.agents.formats.calls import CLICKS, LOOK, Canonical, Fields, scroll, unknown
from cuakit.core.actions import number
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation

_CLICKS: dict[str, Canonical] = CLICKS | {"click": {}, "click_at": {}}
_POINTING = {"hover_at": "hover", "move": "hover", "mouse_down": "mouse_down", "mouse_up": "mouse_up"}
_KEYS = {
    "key_combination": "key",
    "hotkey": "key",
    "press_key": "key",
    "key_down": "key_down",
    "key_up": "key_up",
}
_PLAIN: dict[str, Canonical] = {
    "open_web_browser": LOOK,
    "take_screenshot": LOOK,
    "wait_5_seconds": {"action": "wait", "seconds": 5},
    "go_back": {"action": "back"},
    "go_forward": {"action": "forward"},
}
_ENTER = {"action": "key", "keys": "Enter"}


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate a function call with `name` and `args`, or a part that holds one."""
    outer = Fields(call)
    function = Fields(outer.get("function_call") or outer.get("functionCall") or outer)
    name, given = str(function["name"]), Fields(function.get("args") or function.get("arguments") or {})
    width, height = seen.size

    def at(*spellings: str, prefix: str = "") -> Canonical:
        source = next(
            (spelling for spelling in spellings if f"{spelling}x" in given), "" if not prefix else "end_"
        )
        x, y = (number(given[source + axis], 0, 1000) for axis in "xy")
        return {f"{prefix}x": int(x / 1000 * width), f"{prefix}y": int(y / 1000 * height)}

    def along(size: float) -> float:
        """A distance on the grid, in pixels along the direction of the scroll."""
        return int(size / 1000 * (height if str(given["direction"]).lower() in ("up", "down") else width))

    match name:
        case _ if name in _PLAIN:
            return [_PLAIN[name]]
        case _ if name in _CLICKS:
            return [{"action": "click", **at(), **_CLICKS[name]}]
        case _ if name in _POINTING:
            return [{"action": _POINTING[name], **at()}]
        case _ if name in _KEYS:
            return [{"action": _KEYS[name], "keys": given.get("keys") or given["key"]}]
        case "type_text_at":
            typing = {
                "action": "type",
                "text": given["text"],
                "clear": given.get("clear_before_typing", True),
            }
            return [
                {"action": "click", **at()},
                typing,
                *([_ENTER] if given.get("press_enter", True) else []),
            ]
        case "type":
            return [
                {"action": "type", "text": given["text"]},
                *([_ENTER] if given.get("press_enter") else []),
            ]
        case "scroll_document":
            return [scroll(given["direction"], along(800)) | {"x": width // 2, "y": height // 2}]
        case "scroll_at" | "scroll":
            on_grid = name == "scroll_at" or "magnitude" in given
            distance = along(number(given.get("magnitude", 800), 0)) if on_grid else 300
            return [scroll(given["direction"], number(given.get("magnitude_in_pixels", distance), 0)) | at()]
        case "drag_and_drop":
            return [{"action": "drag", **at("start_"), **at("destination_", prefix="to_")}]
        case "wait":
            return [{"action": "wait", "seconds": given.get("seconds")}]
        case "navigate":
            return [{"action": "navigate", "url": given["url"]}]
        case "search":
            raise ActionError("there is no search engine here: stay in the task's app")
    raise unknown("Gemini's", name)
