"""Functions of numbers: totals, statistics and rounding."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_UP

from cuakit.apps.spreadsheets.formulas.library import function
from cuakit.apps.spreadsheets.formulas.values import (
    NOT_FOUND,
    Area,
    FormulaError,
    Value,
    rounded,
    significant,
    to_number,
)


def numbers(values: Iterable[Value]) -> list[float]:
    """Return the numbers among `values`, and raise the first error among them."""
    return [v if type(v) is float else to_number(v) for v in values if isinstance(v, (float, FormulaError))]


def _numbers(*areas: Area) -> list[float]:
    return [number for area in areas for number in numbers(area.values)]


def mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def require_same_shape(*areas: Area) -> None:
    if len({(area.width, area.height) for area in areas}) > 1:
        raise FormulaError(reason="The ranges must be of the same size.")


@function("SUMPRODUCT", "a")
def _sum_of_products(*areas: Area) -> float:
    require_same_shape(*areas)
    rows = zip(*(area.values for area in areas), strict=True)
    return math.fsum(math.prod(0 if isinstance(v, str) else to_number(v) for v in row) for row in rows)


@function("STDEV STDEV.S", "a")
def _deviation(*areas: Area) -> float:
    values = _numbers(*areas)
    middle = mean(values)
    return math.sqrt(math.fsum((value - middle) ** 2 for value in values) / (len(values) - 1))


def _nth(area: Area, place: int, *, largest: bool) -> float:
    ordered = sorted(_numbers(area), reverse=largest)
    if not 1 <= place <= len(ordered):
        raise ValueError(place)
    return ordered[place - 1]


@function("RANK", "nan")
def _rank(number: float, area: Area, ascending: float = 0) -> int:
    values = _numbers(area)
    if number not in values:
        raise FormulaError(NOT_FOUND, "The number is not in the range.")
    return 1 + sum(value < number if ascending else value > number for value in values)


def _multiple(number: float, step: float, *, up: bool) -> float:
    if number > 0 > step:
        raise ValueError(step)
    return step and significant(step * (math.ceil if up else math.floor)(significant(number / step)))


@function("MOD", "n")
def _remainder(number: float, divisor: float) -> float:
    whole = divisor * math.floor(significant(number / divisor))
    return 0.0 if significant(whole) == significant(number) else number - whole


@function("PMT", "n")
def _payment(rate: float, periods: float, present: float, future: float = 0, at_start: float = 0) -> float:
    if not rate:
        return -(present + future) / periods
    growth = math.pow(1 + rate, periods)
    return -(present * growth + future) * rate / (growth - 1) / (1 + rate * bool(at_start))


function("SUM", "a")(lambda *areas: math.fsum(_numbers(*areas)))
function("PRODUCT", "a")(lambda *areas: math.prod(_numbers(*areas) or [0]))
function("AVERAGE", "a")(lambda *areas: mean(_numbers(*areas)))
function("MEDIAN", "a")(lambda *areas: statistics.median(_numbers(*areas)))
function("MAX", "a")(lambda *areas: max(_numbers(*areas), default=0))
function("MIN", "a")(lambda *areas: min(_numbers(*areas), default=0))
function("LARGE", "ai")(lambda area, place: _nth(area, place, largest=True))
function("SMALL", "ai")(lambda area, place: _nth(area, place, largest=False))
function("COUNT", "a")(lambda *areas: sum(isinstance(v, float) for area in areas for v in area.values))
function("COUNTA", "a")(lambda *areas: sum(v is not None for area in areas for v in area.values))
function("COUNTBLANK", "a")(lambda area: sum(value in (None, "") for value in area.values))
function("ROUND", "n")(lambda number, digits=0: float(rounded(number, digits)))
function("ROUNDUP", "n")(lambda number, digits=0: float(rounded(number, digits, ROUND_UP)))
function("ROUNDDOWN TRUNC", "n")(lambda number, digits=0: float(rounded(number, digits, ROUND_DOWN)))
function("CEILING", "n")(lambda number, step=1.0: _multiple(number, step, up=True))
function("FLOOR", "n")(lambda number, step=1.0: _multiple(number, step, up=False))
function("INT", "n")(lambda number: math.floor(significant(number)))
function("ABS", "n")(lambda number: abs(number))
function("SQRT", "n")(lambda number: math.sqrt(number))
