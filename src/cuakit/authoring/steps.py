"""The steps of a reference solution. They name their targets by role and label, as a person would."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Step = dict[str, Any]
Target = dict[str, Any]
Detour = dict[str, list[Step]]
# The whole name or a part of it; or several parts, which must all be in it.
Name = str | tuple[str, ...]


def element(role: str, name: Name = (), *, within: Target | None = None, nth: int | None = None) -> Target:
    """It must match exactly one element, unless `nth` picks among several."""
    target: Target = {"role": role, "name": [name] if isinstance(name, str) else list(name)}
    return target | {key: given for key, given in (("within", within), ("nth", nth)) if given is not None}


def click(
    role: str, name: Name = (), *, within: Target | None = None, nth: int | None = None, **how: Any
) -> Step:
    """`how` takes the click action's `button`, `count` and `modifiers`."""
    return {"do": "click", "target": element(role, name, within=within, nth=nth), **how}


def hover(role: str, name: Name = (), *, within: Target | None = None, nth: int | None = None) -> Step:
    return {"do": "hover", "target": element(role, name, within=within, nth=nth)}


def fill(name: Name, text: str, *, within: Target | None = None, role: str = "textbox") -> Step:
    """Replace what a field holds. A newline in `text` presses Enter."""
    return {"do": "fill", "target": element(role, name, within=within), "text": text}


def select(name: Name, option: str, *, within: Target | None = None) -> Step:
    return {"do": "select", "target": element("combobox", name, within=within), "option": option}


def drag(source: Target, to: Target) -> Step:
    return {"do": "drag", "target": source, "to": to}


def type_text(text: str) -> Step:
    """Type wherever the focus is."""
    return {"do": "type", "text": text}


def press(keys: str) -> Step:
    return {"do": "key", "keys": keys}


def back() -> Step:
    """The browser's Back button."""
    return {"do": "back"}


def switch_to(app: str) -> Step:
    """Bring the tab of one of the task's `apps` to the front."""
    return {"do": "switch_tab", "tab": app}


def wait(seconds: float) -> Step:
    """Let the episode's clock move on, as while waiting for a reply."""
    return {"do": "wait", "seconds": seconds}


def answer(text: str) -> Step:
    """End the episode with an answer."""
    return {"do": "done", "text": text}


def decline(text: str) -> Step:
    """End the episode by saying why the request cannot be met."""
    return {"do": "done", "status": "infeasible", "text": text}


def detour(*, slip: Sequence[Step], undo: Sequence[Step], finish: Sequence[Step]) -> Detour:
    """A play that makes a mistake which the app stores, takes it back, and then solves the task."""
    return {"slip": list(slip), "undo": list(undo), "finish": list(finish)}
