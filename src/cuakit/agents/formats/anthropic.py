"""Anthropic's calls: the single `computer` tool in all its versions, and the computer and browser toolsets."""

from __future__ import annotations

from typing import Any

from cuakit.agents.formats.calls import CLICKS, LOOK, NOTCH, Canonical, Fields, point, scroll, unknown
from cuakit.core.actions import number
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation

# Their answer is in the next observation.
_QUESTIONS = ("screenshot", "cursor_position", "read_page", "get_page_text", "find", "list_tabs")


def _place(value: Any, prefix: str = "") -> Canonical:
    """A coordinate pair, or one of the browser toolset's targets."""
    if value is None or isinstance(value, list | tuple | str):
        return point(value, prefix)
    target = Fields(value)
    return {f"{prefix}ref": target["ref"]} if "ref" in target else point((target["x"], target["y"]), prefix)


def translate(call: Any, seen: Observation) -> list[Canonical]:
    """Translate a `tool_use` block, or just its `input` if that names the action."""
    block = Fields(call)
    given = Fields(block["input"]) if "input" in block else block
    name = given.get("action") or block["name"]
    actions = _actions(str(name), given)
    if "tab_id" in given and name not in ("switch_tab", "close_tab"):
        actions.insert(0, {"action": "switch_tab", "tab": given["tab_id"]})
    return actions


def _actions(name: str, given: Fields) -> list[Canonical]:
    where = "target" if "target" in given else "coordinate"
    at = _place(given.get(where))
    held = {"modifiers": given.get("modifiers") or given.get("text") or given.get("key")}
    match name:
        case _ if name in CLICKS:
            return [{"action": "click", **at, **CLICKS[name], **held}]
        case _ if name in _QUESTIONS:
            return [LOOK]
        case "mouse_move" | "hover":
            return [{"action": "hover", **_place(given[where])}]
        case "left_mouse_down" | "left_mouse_up":
            return [{"action": name.removeprefix("left_"), **at}]
        case "left_click_drag":
            start = _place(given.get("from") or given.get("start_coordinate"))
            return [{"action": "drag", **start, **_place(given[where], "to_"), **held}]
        case "scroll":
            return [
                scroll(given["scroll_direction"], NOTCH * number(given.get("scroll_amount", 3), 0))
                | at
                | held
            ]
        case "scroll_to":
            return [{"action": "scroll_to", **at}]
        case "type":
            return [{"action": "type", "text": given["text"]}]
        case "key":
            presses = [
                {"action": "key", "keys": keys} for keys in str(given["text"]).split() or [given["text"]]
            ]
            count = int(number(given.get("repeat", 1), 1, 100))
            return [presses[0] | {"count": count}] if len(presses) == 1 else presses * count
        case "hold_key":
            down, up = ({"action": action, "keys": given["text"]} for action in ("key_down", "key_up"))
            return [down, {"action": "wait", "seconds": given["duration"]}, up]
        case "wait":
            return [{"action": "wait", "seconds": given.get("duration")}]
        case "zoom":
            if not isinstance(region := given["region"], list | tuple):
                raise ActionError("a region must be [x0, y0, x1, y1]")
            return [{"action": "zoom", **point(region[:2]), **point(region[2:], "to_")}]
        case "form_input":
            value = given["value"]
            return [
                {
                    "action": "set_value",
                    **at,
                    "text": str(value).lower() if isinstance(value, bool) else value,
                }
            ]
        case "navigate":
            url = given["url"]
            return [
                {"action": url}
                if url in ("back", "forward", "reload")
                else {"action": "navigate", "url": url}
            ]
        case "new_tab":
            return [{"action": "new_tab"}]
        case "switch_tab" | "close_tab":
            return [{"action": name, "tab": given["tab_id"]}]
    raise unknown("Anthropic's", name)
