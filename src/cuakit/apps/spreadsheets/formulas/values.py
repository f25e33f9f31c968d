"""The values that formulas work on, and the conversions between them."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property, lru_cache

MAX_TEXT = 10_000
DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
ERROR, DIVISION_BY_ZERO, NOT_FOUND = "#ERROR!", "#DIV/0!", "#N/A"
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_AMOUNT = re.compile(r"([-+]?)[$€£]?(-?)((?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?)(%?)")
_DATE_LIKE = re.compile(r"[0-9]{1,4}[-/:][0-9]|[A-Za-z]{3,9} [0-9]{1,2}, [0-9]{4}")
_DAYS = ("%Y-%m-%d", "%m/%d/%Y", "%m/%d/%y", "%Y/%m/%d", "%b %d, %Y", "%B %d, %Y")
_TIMES = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
_MOMENTS = (*_DAYS, *_TIMES, *(f"{day} {time}" for day in _DAYS[:2] for time in _TIMES))


class FormulaError(Exception):
    """An error value. It is raised where a formula uses it, and is otherwise passed on like any value."""

    def __init__(self, code: str = ERROR, reason: str = "A value is not of the kind that is needed.") -> None:
        self.code, self.reason = code, reason


class Spelled(float):
    """A number that keeps the text it was written as, such as `$5`, `10%` or `2025-01-31`."""

    text: str


Value = float | str | bool | FormulaError | None


class Area:
    """The values of a range, row by row."""

    def __init__(self, values: Sequence[Value], width: int = 1) -> None:
        self.values, self.width, self.height = values, width, len(values) // width

    @cached_property
    def first_column(self) -> Area:
        return Area(self.values[:: self.width])

    @cached_property
    def places(self) -> dict[tuple[int, float | str], int]:
        """Where each value first occurs, by its `sort_key`."""
        found = reversed(list(enumerate(self.values)))
        return {sort_key(value): place for place, value in found if value is not None}


def spelled(number: float, text: str) -> Spelled:
    result = Spelled(number)
    result.text = text
    return result


def serial(moment: datetime) -> float:
    return (moment - DAY_ZERO) / timedelta(days=1)


def moment_of(days: float) -> datetime:
    return DAY_ZERO + timedelta(seconds=round(days * 86400))


@lru_cache(maxsize=2**15)
def _number_in(text: str) -> float | None:
    if _NUMBER.fullmatch(text):
        return float(text) if math.isfinite(float(text)) else None
    if found := _AMOUNT.fullmatch(text):
        sign = -1 if "-" in found[1] + found[2] else 1
        return spelled(sign * float(found[3].replace(",", "") + ("e-2" if found[4] else "")), text)
    for pattern in _MOMENTS if _DATE_LIKE.match(text) else ():
        with suppress(ValueError):
            days = serial(datetime.strptime(text, pattern).replace(tzinfo=UTC))
            return spelled(days % 1 if pattern in _TIMES else days, text)
    return None


def literal(text: str) -> Value:
    """Return the value of typed text that is no formula."""
    if not text or text[0] == "'":
        return text[1:] or None
    if len(text) > 40:
        return text
    if (number := _number_in(text.strip())) is not None:
        return number
    return {"TRUE": True, "FALSE": False}.get(text.upper(), text)


def to_number(value: Value) -> float:
    if isinstance(value, str):
        value = literal(value.strip())
    if isinstance(value, FormulaError):
        raise FormulaError(value.code, value.reason)
    if isinstance(value, str):
        raise FormulaError(ERROR, "Text was given where a number is needed.")
    return float(value or 0)


def to_text(value: Value) -> str:
    if isinstance(value, FormulaError):
        raise FormulaError(value.code, value.reason)
    return plain(value)


def plain(value: Value) -> str:
    """Return a value as text, with no number format."""
    if isinstance(value, Spelled):
        return value.text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value + 0:.15g}".upper()
    return value.code if isinstance(value, FormulaError) else value or ""


def stored(value: Value) -> str | float:
    """Return a value as a cell's `computed` holds it."""
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return plain(value)


def significant(number: float) -> float:
    """Drop the noise past 15 digits, so that 0.1 + 0.2 equals 0.3."""
    return number if number.is_integer() else float(f"{number:.15g}")


def rounded(number: float, digits: float, mode: str = ROUND_HALF_UP) -> Decimal:
    step = Decimal(1).scaleb(-int(max(-300, min(300, digits))))
    return Decimal(f"{number:.15g}").quantize(step, mode, Context(prec=700))


def sort_key(value: Value) -> tuple[int, float | str]:
    """Order numbers before text, whatever its case, and then errors and blanks."""
    if isinstance(value, float | bool):
        return 0, significant(float(value))
    if isinstance(value, str):
        return 1, value.lower()
    return (3, "") if value is None else (2, value.code)
