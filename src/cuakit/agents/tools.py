"""The canonical actions as tools that a model can be offered, and an observation as text for it."""

from __future__ import annotations

from typing import Any

from cuakit.browser.actions import SIGNATURES
from cuakit.browser.observation import Observation

PURPOSES = {
    "click": "Click an element by its ref, or the point x, y.",
    "type": "Type text into the field `ref`, or where the focus is. `clear` empties it first; a newline is Enter.",
    "key": "Press a key or a chord, such as enter or ctrl+a.",
    "scroll": "Scroll by dx, dy pixels (positive is right, down), over `ref` or the point x, y.",
    "select": "Choose an option of a combobox.",
    "hover": "Move the pointer over an element or a point.",
    "drag": "Drag from `ref` to `to_ref`, or from x, y to to_x, to_y.",
    "upload": "Give a file, by its name and text, to an upload control.",
    "dialog": "Accept or dismiss an open alert, confirm or prompt.",
    "navigate": "Open a path within the app.",
    "back": "Go back.",
    "forward": "Go forward.",
    "switch_tab": "Bring a tab to the front, by its index.",
    "close_tab": "Close a tab.",
    "wait": "Let time pass.",
    "screenshot": "Look at the page again, without acting.",
    "done": "Say that the task is finished.",
}
_TYPES = {
    **dict.fromkeys(("x", "y", "to_x", "to_y", "dx", "dy", "seconds"), "number"),
    **dict.fromkeys(("count", "tab"), "integer"),
    **dict.fromkeys(("accept", "clear"), "boolean"),
}


def parameters(action: str) -> dict[str, Any]:
    required, optional = (names.split() for names in SIGNATURES[action])
    fields = {name: {"type": _TYPES.get(name, "string")} for name in required + optional if name != "via"}
    return {"type": "object", "properties": fields, "required": required}


def as_text(seen: Observation, limit: int | None = None) -> str:
    lines = [f"Error: {seen.error}"] if seen.error else []
    if len(seen.tabs) > 1:
        lines.append(
            "Tabs: " + "; ".join(f"{tab.index} {tab.title}{' (front)' * tab.active}" for tab in seen.tabs)
        )
    if seen.dialog:
        lines.append(f"A dialog ({seen.dialog.type}) is open: {seen.dialog.message}")
    if seen.dom is not None:
        cut = limit is not None and len(seen.dom) > limit
        page = (
            seen.dom[:limit].rpartition("\n")[0] + "\n(The rest of the page is left out.)"
            if cut
            else seen.dom
        )
        lines.append(f"Page:\n{page}")
    return "\n".join(lines)
