"""The calls of UI-TARS, such as `click(start_box='(644,406)')`.

They look like Python, but the models leave quotes and line breaks in text unescaped, so they are read by pattern.
"""

from __future__ import annotations

import re
from typing import Any

from cuakit.agents.formats.calls import NOTCH, Canonical, Fields, scroll, unknown
from cuakit.agents.formats.messages import done_with
from cuakit.core.actions import number
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation
from cuakit.llm.client import split_thinking

SCROLL = 5 * NOTCH
_WAIT_SECONDS = 5
_CLICKS: dict[str, Canonical] = {
    "click": {},
    "left_single": {},
    "left_double": {"count": 2},
    "right_single": {"button": "right"},
}
_ESCAPES = {"n": "\n", "t": "\t", "'": "'", '"': '"', "\\": "\\"}
_BETWEEN_CALLS = re.compile(r"(?<=\))[ \t]*\n[ \t]*\n\s*(?=[a-z_]+\((?:\)|\w+=))")
_EXAMPLE = "end with a line such as Action: click(start_box='(100,200)')"


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate a whole reply, or only what follows its `Action:`."""
    if not isinstance(call, str):
        raise ActionError(f"a UI-TARS call is text, not {call!r:.80}: {_EXAMPLE}")
    text = split_thinking(call)[1]
    is_bare = re.match(r"[a-z_]+\(", text)
    marker = None if is_bare else re.search(r"\bAction:\s*(?=[a-z_]+\()", text)
    calls = _BETWEEN_CALLS.split(text[marker.end() :] if marker else text)
    return [_action(*_parse(each.strip())) for each in calls]


def _parse(call: str) -> tuple[str, Fields]:
    if not (found := re.fullmatch(r"([a-z_]+)\((.*)\)", call, re.DOTALL)):
        raise ActionError(f"your reply held no whole call: {_EXAMPLE}")
    name, arguments = found.groups()
    if content := re.fullmatch(r"""\s*content\s*=\s*(['"])(.*)\1\s*""", arguments, re.DOTALL):
        return name, Fields(
            {"content": re.sub(r"\\(.)", lambda each: _ESCAPES.get(each[1], each[0]), content[2])}
        )
    pairs = re.findall(r"""\b(\w{1,20})\s*=\s*(['"])([^'"]*)\2""", arguments)
    return name, Fields({key: value for key, _, value in pairs})


def _point(given: Fields, end: str, prefix: str = "") -> Canonical:
    """Read a point, or the middle of a box."""
    names = [f"{end}_box", f"{end}_point", *["point"] * (end == "start")]
    written = next((given[name] for name in names if name in given), None) or given[names[0]]
    values = [number(each) for each in re.findall(r"-?\d+(?:\.\d+)?", written)]
    if len(values) not in (2, 4):
        raise ActionError(f"a point must be '(x,y)', not {written!r:.60}")
    return {f"{prefix}x": (values[0] + values[-2]) / 2, f"{prefix}y": (values[1] + values[-1]) / 2}


def _action(name: str, given: Fields) -> Canonical:
    match name:
        case _ if name in _CLICKS:
            return {"action": "click", **_point(given, "start"), **_CLICKS[name]}
        case "hover":
            return {"action": "hover", **_point(given, "start")}
        case "drag" | "select":
            return {"action": "drag", **_point(given, "start"), **_point(given, "end", "to_")}
        case "hotkey" | "press":
            return {"action": "key", "keys": (given.get("hotkey") or given["key"]).split()}
        case "type":
            return {"action": "type", "text": given["content"]}
        case "scroll":
            return scroll(given["direction"], SCROLL) | (_point(given, "start") if len(given) > 1 else {})
        case "wait":
            return {"action": "wait", "seconds": _WAIT_SECONDS}
        case "finished":
            return done_with(given.get("content", ""))
        case "call_user":
            return done_with(given.get("content", "")) | {"status": "failure"}
    raise unknown("UI-TARS", name)
