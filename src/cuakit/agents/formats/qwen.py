"""Qwen's `computer_use` function. Points are on a grid of 0 to 1000, and a positive scroll goes up."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from cuakit.agents.formats.calls import CLICKS, LOOK, Canonical, Fields, pair, parse_json, unknown
from cuakit.browser.actions import number
from cuakit.browser.observation import Observation
from cuakit.errors import ActionError


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """`call` is the function call, its arguments, or the model's text with `<tool_call>` tags in it."""
    calls = calls_in(call) if isinstance(call, str) else [call]
    return [action for each in calls for action in _actions(_arguments(each), seen.size)]


def calls_in(text: str) -> list[Any]:
    blocks = [part.partition("</tool_call>")[0] for part in text.split("<tool_call>")[1:]] or [text]
    return [_parameters(block) if "<parameter=" in block else parse_json(block) for block in blocks]


def _parameters(block: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for part in block.split("<parameter=")[1:]:
        name, _, rest = part.partition(">")
        value = given[name] = re.sub(r"\A\n|\n\Z", "", rest.partition("</parameter>")[0])
        if name != "text":
            with contextlib.suppress(ActionError):
                given[name] = parse_json(value)
    return given


def _arguments(call: Any) -> Fields:
    outer = Fields(call)
    function = Fields(outer.get("function", outer))
    return Fields(function.get("arguments", function))


def _actions(given: Fields, size: tuple[int, int]) -> list[Canonical]:
    def at(prefix: str = "") -> Canonical:
        x, y = (number(value, 0, 1000) for value in pair(given["coordinate"]))
        return {f"{prefix}x": round(x / 1000 * size[0]), f"{prefix}y": round(y / 1000 * size[1])}

    name = str(given.get("action") or given.get("type") or given["action"])
    here = at() if "coordinate" in given else {}
    match name:
        case _ if name in CLICKS:
            return [{"action": "click", **here, **CLICKS[name]}]
        case "mouse_move":
            return [{"action": "hover", **at()}]
        case "left_click_drag":
            return [{"action": "drag", **at("to_")}]
        case "key":
            return [{"action": "key", "keys": given["keys"]}]
        case "type":
            return [{"action": "type", "text": given["text"]}]
        case "scroll":
            return [{"action": "scroll", "dy": -number(given["pixels"]), **here}]
        case "hscroll":
            return [{"action": "scroll", "dx": given["pixels"], **here}]
        case "wait":
            return [{"action": "wait", "seconds": given.get("time")}]
        case "answer" | "terminate":
            return [{"action": "done", "text": given.get("text") or given.get("status")}]
        case "screenshot":
            return [LOOK]
    raise unknown("Qwen's", name)
