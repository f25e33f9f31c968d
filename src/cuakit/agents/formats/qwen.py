"""Qwen's `computer_use` function. Points are on a grid of 0 to 1000, and a positive scroll goes up."""

from __future__ import annotations

from typing import Any

from cuakit.agents.formats import markup
from cuakit.agents.formats.calls import CLICKS, LOOK, NOTCH, Canonical, Fields, point, unknown
from cuakit.core.actions import number
from cuakit.core.answer import STATUSES
from cuakit.core.observation import Observation
from cuakit.llm.client import split_thinking

# Qwen's own runners take `pixels` as notches of the wheel. A larger number can only be meant as pixels.
_MOST_NOTCHES = 30


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate a function call, its arguments, or the model's text with `<tool_call>` tags in it."""

    def on_screen(name: str, value: Any) -> Any:
        is_point = name in ("x", "y", "to_x", "to_y")
        return round(number(value, 0, 1000) / 1000 * seen.size[name.endswith("y")]) if is_point else value

    return [{name: on_screen(name, value) for name, value in action.items()} for action in unscaled(call)]


def calls_in(call: Any) -> list[Fields]:
    calls = markup.calls_in(markup.with_call(*split_thinking(call))) if isinstance(call, str) else [call]
    return [_arguments(each) for each in calls]


def unscaled(call: Any) -> list[Canonical]:
    """Translate it, but leave its points as they are written."""
    return [action for given in calls_in(call) for action in _actions(given)]


def _distance(given: Fields) -> float:
    amount = number(given["pixels"])
    return amount * NOTCH if abs(amount) <= _MOST_NOTCHES else amount


def _arguments(call: Any) -> Fields:
    outer = Fields(call)
    function = Fields(outer.get("function", outer))
    return Fields(function.get("arguments", function))


def _actions(given: Fields) -> list[Canonical]:
    def at(prefix: str = "") -> Canonical:
        return point(given["coordinate"], prefix)

    name = str(given.get("action") or given.get("type") or given["action"])
    here = at() if "coordinate" in given else {}
    held = {"modifiers": given.get("text") or given.get("keys")}
    match name:
        case _ if name in CLICKS:
            return [{"action": "click", **here, **CLICKS[name], **held}]
        case "mouse_move":
            return [{"action": "hover", **at()}]
        case "left_click_drag":
            return [{"action": "drag", **at("to_"), **held}]
        case "key" | "key_down" | "key_up":
            return [{"action": name, "keys": given["keys"]}]
        case "type":
            return [{"action": "type", "text": given["text"]}]
        case "scroll":
            return [{"action": "scroll", "dy": -_distance(given), **here, **held}]
        case "hscroll":
            return [{"action": "scroll", "dx": _distance(given), **here, **held}]
        case "wait":
            return [{"action": "wait", "seconds": given.get("time")}]
        case "answer" | "terminate":
            status = given.get("status", "success")
            return [
                {
                    "action": "done",
                    "text": given.get("text"),
                    "status": status if status in STATUSES else "failure",
                }
            ]
        case "screenshot":
            return [LOOK]
    raise unknown("Qwen's", name)
