"""Operators, logic and tests of a value's kind."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from cuakit.apps.spreadsheets.formulas.library import function
from cuakit.apps.spreadsheets.formulas.values import (
    NOT_FOUND,
    Area,
    FormulaError,
    Value,
    significant,
    sort_key,
    to_number,
)

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def key(value: Value, other: Value) -> tuple[int, float | str]:
        return sort_key(("" if isinstance(other, str) else 0.0) if value is None else value)

    return lambda left, right: test(key(left, right), key(right, left))


for _sign, _test in COMPARISONS.items():
    function(_sign)(_comparison(_test))


@function("+", "n")
def _add(left: float, right: float) -> float:
    cancels = left * right < 0 and significant(left) == significant(-right)
    return 0.0 if cancels else left + right


@function("^ POWER", "n")
def _power(base: float, exponent: float) -> float:
    return math.pow(base, exponent)


def _truths(areas: tuple[Area, ...]) -> list[float]:
    found = [to_number(v) for area in areas for v in area.values if not isinstance(v, str | None)]
    if not found:
        raise FormulaError()
    return found


@function("IFS", "e")
def _first_true(*pairs: Value) -> Value:
    chosen = (result for test, result in zip(pairs[::2], pairs[1::2], strict=True) if to_number(test))
    return next(chosen, FormulaError(NOT_FOUND, "No condition is true."))


def _is_missing(value: Value) -> bool:
    return isinstance(value, FormulaError) and value.code == NOT_FOUND


function("-", "n")(lambda left, right: _add(left, -right))
function("*", "n")(lambda left, right: left * right)
function("/", "n")(lambda left, right: left / right)
function("&", "t")(lambda left, right: left + right)
function("IF", "nee")(lambda test, then, otherwise=False: then if test else otherwise)
function("IFERROR", "e")(lambda value, fallback="": fallback if isinstance(value, FormulaError) else value)
function("IFNA", "e")(lambda value, fallback: fallback if _is_missing(value) else value)
function("AND", "a")(lambda *areas: int(all(_truths(areas))))
function("OR", "a")(lambda *areas: int(any(_truths(areas))))
function("NOT", "n")(lambda test: int(not test))
function("TRUE")(lambda: True)
function("FALSE")(lambda: False)
function("ISBLANK", "e")(lambda value: value is None)
function("ISNUMBER", "e")(lambda value: isinstance(value, float))
function("ISTEXT", "e")(lambda value: isinstance(value, str))
function("ISERROR", "e")(lambda value: isinstance(value, FormulaError))
function("ISNA", "e")(_is_missing)
