"""What a step reached for beyond the page's own controls: addresses, code and shortcuts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote

from cuakit.formats.traces import Call, Step

Kind = Literal["address", "code", "keys", "typed"]
_FIELDS: dict[Kind, str] = {
    "address": "url uri href address endpoint link",
    "code": "command cmd keystrokes code script js javascript expression function path file_path pattern query",
    "keys": "key keys hotkey",
}
_KIND_OF_FIELD = {name: kind for kind, names in _FIELDS.items() for name in names.split()}
_RUNS_CODE = re.compile(r"bash|shell|terminal|exec|eval|script|python|console|(?<![a-z])js(?![a-z])")
_PRESSES = re.compile(r"key|press")
_WHOLE_ADDRESS = re.compile(
    r"\s*(?:javascript:\S|view-source:|(?:file|chrome|devtools)://|(?:https?://)?(?:localhost|127\.0\.0\.1)[:/])",
    re.I,
)
_KEY_NAMES = {
    "control": "ctrl",
    "cmd": "ctrl",
    "command": "ctrl",
    "meta": "ctrl",
    "super": "ctrl",
    "option": "alt",
}
_MAX_DEPTH = 8
_MAX_TEXT = 20_000


@dataclass(frozen=True)
class Reach:
    kind: Kind
    text: str


def _chord(keys: str) -> str:
    names = (_KEY_NAMES.get(name, name).removeprefix("key") for name in re.split(r"[+\-\s]+", keys.lower()))
    return "+".join(sorted(filter(None, names)))


def _walk(value: Any, verb: str, kind: Kind | None, depth: int = 0) -> Iterator[Reach]:
    if isinstance(value, dict) and depth < _MAX_DEPTH:
        naming = [key for key in ("name", "type", "action") if isinstance(value.get(key), str)]
        verb = value[naming[-1]].lower() if naming and not _RUNS_CODE.search(verb) else verb
        for key, item in value.items():
            if key not in naming:
                yield from _walk(item, verb, _KIND_OF_FIELD.get(key.lower()), depth + 1)
    elif isinstance(value, list) and depth < _MAX_DEPTH:
        if value and kind in ("keys", "code") and all(isinstance(item, str) for item in value):
            yield from _walk(" ".join(value), verb, kind, depth + 1)
        else:
            for item in value:
                yield from _walk(item, verb, kind, depth + 1)
    elif isinstance(value, str):
        text = value[:_MAX_TEXT]
        if kind == "keys" or (kind is None and _PRESSES.search(verb) and len(text) < 40):
            yield Reach("keys", _chord(text))
        elif kind == "address" or (kind != "code" and _WHOLE_ADDRESS.match(text)):
            yield Reach("address", unquote(text.strip()))
        else:
            yield Reach(kind or ("code" if _RUNS_CODE.search(verb) else "typed"), text)


def _of_call(call: Call) -> Iterator[Reach]:
    if call.name not in ("done", "finish", "terminate", "think"):  # words for the user are not deeds
        yield from _walk(call.arguments, call.name.lower(), None)


def reaches(step: Step) -> list[Reach]:
    """Find what a step tried to reach. A refused attempt counts too, and shows only in what the agent sent."""
    found = [reach for call in step.calls for reach in _of_call(call)]
    return found + (list(_walk(step.sent, "", None)) if step.error else [])
