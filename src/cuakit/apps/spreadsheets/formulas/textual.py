"""Functions of text."""

from __future__ import annotations

from cuakit.apps.spreadsheets.formulas.library import TOO_LONG, function
from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.values import MAX_TEXT, Area, FormulaError, Value, literal, to_text


def _require_room(length: int) -> None:
    """Refuse long text before it is built, since it could fill the server's memory."""
    if length > MAX_TEXT:
        raise FormulaError(reason=TOO_LONG)


@function("MID", "tii")
def _middle(text: str, start: int, length: int) -> str:
    if start < 1 or length < 0:
        raise ValueError(start, length)
    return text[start - 1 : start - 1 + length]


@function("SUBSTITUTE", "ttti")
def _substitute(text: str, old: str, new: str, which: int | None = None) -> str:
    parts = text.split(old) if old else [text]
    if which is None:
        _require_room(len(text) + (len(parts) - 1) * (len(new) - len(old)))
        return new.join(parts)
    if which < 1:
        raise ValueError(which)
    return old.join(parts[:which]) + new + old.join(parts[which:]) if which < len(parts) else text


@function("TEXTJOIN", "tn" + "a" * 1000)
def _join(separator: str, skips_blanks: float, *areas: Area) -> str:
    parts = [text for area in areas for text in map(to_text, area.values) if text or not skips_blanks]
    _require_room(sum(map(len, parts)) + len(separator) * (len(parts) - 1))
    return separator.join(parts)


@function("FIND", "tti")
def _find(wanted: str, text: str, start: int = 1) -> int:
    if start < 1:
        raise ValueError(start)
    return text.index(wanted, start - 1) + 1


@function("TEXT", "vt")
def _text(value: Value, pattern: str) -> str:
    number = literal(value) if isinstance(value, str) else value or 0.0
    return by_pattern(float(number), pattern) if isinstance(number, float | bool) else to_text(value)


function("LEN", "t")(lambda text: len(text))
function("UPPER", "t")(lambda text: text.upper())
function("LOWER", "t")(lambda text: text.lower())
function("PROPER", "t")(lambda text: text.title())
function("TRIM", "t")(lambda text: " ".join(filter(None, text.split(" "))))
function("CONCATENATE CONCAT", "a")(lambda *areas: _join("", True, *areas))
function("LEFT", "ti")(lambda text, length=1: _middle(text, 1, length))
function("RIGHT", "ti")(lambda text, length=1: _middle(text[::-1], 1, length)[::-1])
function("SEARCH", "tti")(lambda wanted, text, start=1: _find(wanted.lower(), text.lower(), start))
function("VALUE", "n")(lambda number: number)
