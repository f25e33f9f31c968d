"""The canonical actions as tools that a model can be offered, and an observation as text for it."""

from __future__ import annotations

from bisect import bisect
from typing import Any

from cuakit.core.actions import SIGNATURES
from cuakit.core.answer import STATUSES
from cuakit.core.observation import Observation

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
    "done": "End the task. `text` is the answer, or why it cannot be done; `status` is success, failure or infeasible.",
}
_LONGEST_LINE = 500
_LEFT_OUT = "(More of the page is left out here: scroll to see it.)"
_TYPES = {
    **dict.fromkeys(("x", "y", "to_x", "to_y", "dx", "dy", "seconds"), "number"),
    **dict.fromkeys(("count", "tab"), "integer"),
    **dict.fromkeys(("accept", "clear"), "boolean"),
}


def parameters(action: str) -> dict[str, Any]:
    required, optional = (names.split() for names in SIGNATURES[action])
    fields: dict[str, Any] = {
        name: {"type": _TYPES.get(name, "string")} for name in required + optional if name != "via"
    }
    fields |= {"status": {"type": "string", "enum": list(STATUSES)}} if "status" in fields else {}
    return {"type": "object", "properties": fields, "required": required}


def page_in_view(seen: Observation, limit: int) -> str:
    """The page's outline or, if that is over `limit` characters, the lines nearest to what is on the screen."""
    dom = seen.dom or ""
    if len(dom) <= limit:
        return dom
    lines = [
        line[at : at + _LONGEST_LINE]
        for line in dom.splitlines()
        for at in range(0, len(line), _LONGEST_LINE)
    ]
    # A pane that holds the whole page is on the screen too, but says nothing of where the page is scrolled to.
    refs = {f"[{e.ref}]" for e in seen.elements if e.point and e.box.height <= seen.size[1]}
    shown = [n for n, line in enumerate(lines) if line.lstrip().partition(" ")[0] in refs]
    for snippet in seen.in_view:
        halves = snippet[: len(snippet) // 2], snippet[len(snippet) // 2 :]
        for part in (snippet, *halves):
            if len(holding := [n for n, line in enumerate(lines) if part in line]) == 1:
                shown += holding
                break
    shown = sorted(set(shown)) or [0]

    def distance(number: int) -> int:
        after = bisect(shown, number)
        return min(abs(number - near) for near in shown[max(after - 1, 0) : after + 1])

    kept, room = [], limit
    for number in sorted(range(len(lines)), key=distance):
        room -= len(lines[number]) + 1
        if room < 0:
            break
        kept.append(number)
    parts, last = [], -1
    for number in [*sorted(kept), len(lines)]:
        parts += [_LEFT_OUT] * (number > last + 1) + lines[number : number + 1]
        last = number
    return "\n".join(parts)


def as_text(seen: Observation, limit: int | None = None) -> str:
    lines = [f"Error: {seen.error}"] if seen.error else []
    if len(seen.tabs) > 1:
        lines.append(
            "Tabs: " + "; ".join(f"{tab.index} {tab.title}{' (front)' * tab.active}" for tab in seen.tabs)
        )
    if seen.downloads:
        lines.append(f"Downloaded: {'; '.join(seen.downloads)}")
    if seen.dialog:
        lines.append(f"A dialog ({seen.dialog.type}) is open: {seen.dialog.message}")
    if seen.dom is not None:
        lines.append(f"Page:\n{seen.dom if limit is None else page_in_view(seen, limit)}")
    return "\n".join(lines)
