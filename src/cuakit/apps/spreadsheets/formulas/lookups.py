"""Functions that search a range, or total the part of it that meets criteria."""

from __future__ import annotations

import fnmatch
import math
import re
from collections.abc import Callable
from typing import Any

from cuakit.apps.spreadsheets.formulas.library import function
from cuakit.apps.spreadsheets.formulas.numeric import mean, numbers, require_same_shape
from cuakit.apps.spreadsheets.formulas.operators import COMPARISONS
from cuakit.apps.spreadsheets.formulas.values import NOT_FOUND, Area, FormulaError, Value, literal, sort_key

_MAX_PATTERN = 255
_ESCAPES = {"~*": "[*]", "~?": "[?]", "~~": "~", "[": "[[]"}


def _wildcards(pattern: str) -> Callable[[Value], bool]:
    if len(pattern) > _MAX_PATTERN:
        return lambda value: isinstance(value, str) and value.lower() == pattern.lower()
    # fnmatch's expressions do not backtrack, however many stars a pattern has.
    escaped = re.sub(r"~[*?~]|\[", lambda found: _ESCAPES[found[0]], pattern.lower())
    expression = re.compile(fnmatch.translate(escaped))
    return lambda value: isinstance(value, str) and bool(expression.match(value.lower()))


def criterion(given: Value) -> Callable[[Value], bool]:
    """Return the test for a criterion: a value, text with `*` and `?`, or a comparison such as `>5`."""
    sign = ""
    wanted: Value = 0.0 if given is None else given
    if isinstance(given, str):
        sign = next((each for each in COMPARISONS if given.startswith(each)), "")
        wanted = literal(given[len(sign) :])
    key, compare = sort_key(wanted), COMPARISONS[sign or "="]
    if sign not in ("", "=", "<>"):
        return lambda value: (own := sort_key(value))[0] == key[0] and compare(own, key)
    if wanted is None:
        return lambda value: compare(value in (None, ""), True)
    if isinstance(wanted, str):
        fits = _wildcards(wanted)
        return lambda value: compare(fits(value), True)
    return lambda value: compare(sort_key(value), key)


def _meeting(values: Area, *pairs: Any) -> list[Value]:
    """Return the values at the places where each area in `pairs` meets the criterion after it."""
    require_same_shape(values, *pairs[::2])
    places = list(range(len(values.values)))
    for area, given in zip(pairs[::2], pairs[1::2], strict=True):
        test = criterion(given)
        places = [place for place in places if test(area.values[place])]
    return [values.values[place] for place in places]


def _where(values: Area, *pairs: Any) -> list[float]:
    return numbers(_meeting(values, *pairs))


def _where_one(area: Area, given: Value, values: Area | None) -> list[float]:
    test = criterion(given)
    return numbers(v for key, v in zip(area.values, (values or area).values, strict=False) if test(key))


def _place(wanted: Value, line: Area, nearest: float) -> int:
    """Return where `wanted` is. Failing that, `nearest` 1 takes the next smaller value, and -1 the next larger."""
    key = sort_key(wanted)
    place = line.places.get(key)
    if place is None and nearest:
        near = [own for own in line.places if own[0] == key[0] and (own < key) == (nearest > 0)]
        place = line.places[(max if nearest > 0 else min)(near)] if near else None
    elif place is None and isinstance(wanted, str) and re.search(r"[*?]", wanted):
        fits = _wildcards(wanted)
        place = next((place for place, value in enumerate(line.values) if fits(value)), None)
    if place is None:
        raise FormulaError(NOT_FOUND, "The value was not found.")
    return place


@function("INDEX", "aii")
def _index(area: Area, row: int, column: int | None = None) -> Value | Area:
    if column is None:
        row, column = (1, row) if area.height == 1 else (row, 0)
    if not (0 <= row <= area.height and 0 <= column <= area.width):
        raise FormulaError(reason="The row or column is outside the range.")
    values = area.values[(row - 1) * area.width : row * area.width] if row else area.values
    part = Area(values[column - 1 :: area.width]) if column else Area(values, area.width)
    return part.values[0] if len(part.values) == 1 else part


@function("VLOOKUP", "vain")
def _look_down(wanted: Value, area: Area, column: int, is_sorted: float = 0) -> Value | Area:
    return _index(area, _place(wanted, area.first_column, bool(is_sorted)) + 1, column or -1)


@function("HLOOKUP", "vain")
def _look_across(wanted: Value, area: Area, row: int, is_sorted: float = 0) -> Value | Area:
    return _index(area, row or -1, _place(wanted, Area(area.values[: area.width]), bool(is_sorted)) + 1)


@function("MATCH", "van")
def _match(wanted: Value, line: Area, nearest: float = 0) -> int:
    if line.width > 1 and line.height > 1:
        raise FormulaError(NOT_FOUND, "The range must be one row or one column.")
    return _place(wanted, line, nearest) + 1


@function("XLOOKUP", "vaae")
def _look_up(wanted: Value, line: Area, results: Area, missing: Value = None) -> Value:
    require_same_shape(line, results)
    if missing is not None and sort_key(wanted) not in line.places:
        return missing
    return results.values[_place(wanted, line, 0)]


_PAIRS = "a" + "av" * 500  # more pairs than the longest formula can hold
function("COUNTIF", "av")(lambda area, given: len(_meeting(area, area, given)))
function("COUNTIFS", "av")(lambda area, given, *more: len(_meeting(area, area, given, *more)))
function("SUMIF", "ava")(lambda area, given, values=None: math.fsum(_where_one(area, given, values)))
function("AVERAGEIF", "ava")(lambda area, given, values=None: mean(_where_one(area, given, values)))
function("SUMIFS", _PAIRS)(lambda values, area, given, *more: math.fsum(_where(values, area, given, *more)))
function("AVERAGEIFS", _PAIRS)(lambda values, area, given, *more: mean(_where(values, area, given, *more)))
function("MAXIFS", _PAIRS)(lambda values, area, given, *more: max(_where(values, area, given, *more) or [0]))
function("MINIFS", _PAIRS)(lambda values, area, given, *more: min(_where(values, area, given, *more) or [0]))
