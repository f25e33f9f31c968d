"""What profiles share in turning actions back into a model's words."""

from __future__ import annotations

import math

from cuakit.agents.formats.calls import NOTCH
from cuakit.core.actions import Action

_KEY_NAMES = {"Control": "ctrl", "Meta": "cmd", "Escape": "esc"}
_SENTENCES = {
    "click": "Click there",
    "hover": "Move the pointer there",
    "drag": "Drag it there",
    "scroll": "Scroll",
    "wait": "Wait for the page",
    "done": "The task is finished",
}


def cannot_write(action: Action) -> ValueError:
    return ValueError(f"this profile has no way to write {action.to_dict()}")


def key_names(keys: tuple[str, ...]) -> list[str]:
    return [_KEY_NAMES.get(key, key if len(key) == 1 else key.lower().removeprefix("arrow")) for key in keys]


def notches(pixels: float) -> int:
    """Return the nearest number of turns of the wheel, but never none."""
    return int(math.copysign(max(1, round(abs(pixels) / NOTCH)), pixels))


def sentence(action: Action) -> str:
    if action.action == "type":
        return f"Type {action.text.strip()!r}."
    if action.action == "key":
        return f"Press {'+'.join(key_names(action.keys))}."
    return f"{_SENTENCES.get(action.action, action.action.replace('_', ' ').capitalize())}."
