"""Key names as vendors, xdotool and people spell them, mapped to the browser's."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cuakit.core.errors import ActionError

_SPELLINGS = {
    "Control": "ctrl ctl control controll controlr controlleft controlright ctrlleft ctrlright",
    "Shift": "shift shiftl shiftr shiftleft shiftright",
    "Alt": "alt option opt altl altr altleft altright",
    "Meta": "meta cmd command super superl superr win windows metal metaleft metaright",
    "Enter": "enter return kpenter numpadenter",
    "Escape": "escape esc",
    "Backspace": "backspace",
    "Delete": "delete del",
    "Insert": "insert ins",
    "Tab": "tab",
    "Space": "space spacebar",
    "Home": "home",
    "End": "end",
    "PageUp": "pageup pgup prior",
    "PageDown": "pagedown pgdn pgdown next",
    "ArrowUp": "up arrowup uparrow",
    "ArrowDown": "down arrowdown downarrow",
    "ArrowLeft": "left arrowleft leftarrow",
    "ArrowRight": "right arrowright rightarrow",
    "CapsLock": "capslock",
    "NumLock": "numlock",
    "PrintScreen": "printscreen print",
    "ContextMenu": "contextmenu menu apps",
    "+": "plus add kpadd",
    "-": "minus hyphen dash subtract kpsubtract",
    "*": "asterisk multiply kpmultiply",
    "/": "slash divide kpdivide",
    ".": "period dot decimal",
    ",": "comma",
    "=": "equal equals",
    ";": "semicolon",
    ":": "colon",
    "'": "apostrophe quote",
    "`": "grave backquote",
    "\\": "backslash",
    "[": "bracketleft",
    "]": "bracketright",
    "_": "underscore",
    "?": "question",
    "@": "at",
}
NAMES = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()}
NAMES |= {f"f{number}": f"F{number}" for number in range(1, 13)}
MAX_CHORD = 32
MODIFIERS = ("Control", "Shift", "Alt", "Meta")


def key_name(name: str) -> str:
    if len(name) == 1 and name.isascii() and name.isprintable():
        return name
    plain = re.sub(r"[\s_-]", "", name).lower()
    if found := re.fullmatch(r"(?:key|digit|kp|numpad)?([a-z0-9])", plain):
        return found[1]
    if name == "\n":
        return "Enter"
    if plain not in NAMES:
        raise ActionError(f"unknown key {name!r}; use names such as enter, tab, escape, ctrl+a, or type text")
    return NAMES[plain]


def chord(keys: str | Sequence[str]) -> tuple[str, ...]:
    """Turn `"ctrl+a"` or `["CTRL", "A"]` into keys to press in order and release in reverse."""
    parts = [keys] if isinstance(keys, str) else keys
    if sum(part.count("+") + 1 for part in parts) > MAX_CHORD:
        raise ActionError(f"at most {MAX_CHORD} keys can be held together: to enter text, use type")
    names = [key_name(name) for part in parts for name in re.split(r"(?<=[^+])\+(?=.)", part)]
    if not names:
        raise ActionError("no key was given")
    if len(names) == 1:
        return tuple(names)
    # Beside a modifier, a letter's case says nothing: only Shift does.
    case = str.upper if "Shift" in names else str.lower
    return tuple(case(name) if len(name) == 1 else name for name in names)
