"""Python that calls pyautogui, as OSWorld's agents and OpenCUA write it. A positive scroll goes up or right."""

from __future__ import annotations

import re
import textwrap
from typing import Any

from cuakit.agents.formats.calls import LOOK, NOTCH, Canonical, Fields, pair, unknown
from cuakit.agents.formats.messages import done_with
from cuakit.agents.formats.python_calls import PythonCall, calls_in
from cuakit.core.actions import MAX_BATCH, number
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation
from cuakit.llm.client import split_thinking

_BLOCK = re.compile(r"```(?:(?:python3?|py|code)\b)?(.*?)```", re.DOTALL)
_WORDS = {"WAIT": None, "DONE": "success", "FAIL": "infeasible"}
_WAIT_SECONDS = 20  # of `computer.wait()`
_BUTTONS = {"primary": "left", "secondary": "right"}
_CLICKS: dict[str, tuple[str, Canonical]] = {
    "click": ("x y clicks interval button", {}),
    "leftClick": ("x y", {}),
    "rightClick": ("x y", {"button": "right"}),
    "middleClick": ("x y", {"button": "middle"}),
    "doubleClick": ("x y interval button", {"count": 2}),
    "tripleClick": ("x y interval button", {"count": 3}),
    "triple_click": ("x y", {"count": 3}),
}


def blocks_in(text: str) -> list[str]:
    return _BLOCK.findall(text)


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate code, or a reply with fenced blocks of it. The words around the blocks are the answer."""
    if not isinstance(call, str):
        raise ActionError(f"a pyautogui call is text, such as 'pyautogui.click(100, 200)', not {call!r:.80}")
    text = split_thinking(call)[1]
    if blocks := blocks_in(text):
        return actions_in(blocks, seen, _BLOCK.sub("", text))
    said, _, last = text.rpartition("\n")
    is_reply = last.strip() in _WORDS and "pyautogui." not in said
    return (
        actions_in([last], seen, said)
        if is_reply
        else actions_in([call if text == call.strip() else text], seen)
    )


def actions_in(blocks: list[str], seen: Observation, said: str = "") -> list[Canonical]:
    pointer, actions = _Pointer(seen.cursor), list[Canonical]()
    for block in blocks:
        code = textwrap.dedent(block).strip()
        before, _, last = code.rpartition("\n")
        word = last.strip() if last.strip() in _WORDS else None
        actions += [
            action for call in calls_in(before if word else code) for action in _actions(call, pointer, said)
        ]
        if word:
            actions.append(done_with(said) | {"status": _WORDS[word]} if _WORDS[word] else {"action": "wait"})
    if not actions:
        raise ActionError("your reply held no call: write one such as pyautogui.click(100, 200), or DONE")
    return actions


class _Pointer:
    """Where the calls so far have left the pointer."""

    def __init__(self, start: tuple[float, float]) -> None:
        self._x, self._y = start

    def to(self, given: Fields, prefix: str = "") -> Canonical:
        """Return the fields of a call's point. Without one there are none, and the pointer stays."""
        if isinstance(given.get("x"), list | tuple):
            self._x, self._y = pair(given["x"])
        elif "x" in given or "y" in given:
            self._x, self._y = number(given.get("x", self._x)), number(given.get("y", self._y))
        else:
            return {}
        return {f"{prefix}x": self._x, f"{prefix}y": self._y}

    def by(self, given: Fields, prefix: str = "") -> Canonical:
        across, down = (number(given.get(f"{axis}Offset", 0)) for axis in "xy")
        return self.to(Fields({"x": self._x + across, "y": self._y + down}), prefix)


def _button(given: Fields) -> Canonical:
    name = str(given.get("button", "left")).lower()
    return {"button": _BUTTONS.get(name, name)} if "button" in given else {}


def _presses(keys: Any, times: Any = 1) -> list[Canonical]:
    each = keys if isinstance(keys, list | tuple) else [keys]
    if len(each) == 1:
        return [{"action": "key", "keys": [each[0]], "count": times}]
    return [{"action": "key", "keys": [key]} for key in each[: MAX_BATCH + 1]] * int(
        number(times, 1, MAX_BATCH)
    )


def _actions(call: PythonCall, pointer: _Pointer, said: str) -> list[Canonical]:
    match call.name:
        case name if name in _CLICKS:
            given = call.bound(_CLICKS[name][0])
            return [
                {
                    "action": "click",
                    "count": given.get("clicks"),
                    **pointer.to(given),
                    **_CLICKS[name][1],
                    **_button(given),
                }
            ]
        case "moveTo":
            return [{"action": "hover", **pointer.to(call.bound("x y"))}]
        case "moveRel" | "move":
            return [{"action": "hover", **pointer.by(call.bound("xOffset yOffset"))}]
        case "dragTo":
            return [{"action": "drag", **pointer.to(call.bound("x y"), "to_")}]
        case "dragRel" | "drag":
            return [{"action": "drag", **pointer.by(call.bound("xOffset yOffset"), "to_")}]
        case "mouseDown" | "mouseUp":
            given = call.bound("x y button")
            return [{"action": f"mouse_{call.name[5:].lower()}", **pointer.to(given), **_button(given)}]
        case "scroll" | "vscroll" | "hscroll":
            given = call.bound("clicks x y")
            distance = number(given["clicks"], -8000, 8000) * NOTCH
            turn = {"dx": distance} if call.name == "hscroll" else {"dy": -distance}
            return [{"action": "scroll", **turn, **pointer.to(given)}]
        case "write" | "typewrite":
            message = call.bound("message")["message"]
            return (
                _presses(message)
                if isinstance(message, list | tuple)
                else [{"action": "type", "text": message}]
            )
        case "press":
            given = call.bound("keys presses")
            return _presses(given["keys"], given.get("presses", 1))
        case "hotkey":
            keys = call.positional or call.keywords.get("keys", [])
            return [{"action": "key", "keys": keys[0] if len(call.positional) == 1 else keys}]
        case "keyDown" | "keyUp":
            return [{"action": f"key_{call.name[3:].lower()}", "keys": [call.bound("key")["key"]]}]
        case "sleep" | "wait":
            return [{"action": "wait", "seconds": call.bound("seconds").get("seconds", _WAIT_SECONDS)}]
        case "screenshot":
            return [LOOK]
        case "terminate":
            given = call.bound("status answer")
            status = "success" if given.get("status", "success") == "success" else "failure"
            return [done_with(str(given.get("answer", said))) | {"status": status}]
    raise unknown("pyautogui's", call.name)
