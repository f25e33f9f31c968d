"""The table of functions, which the modules beside this one fill."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from cuakit.apps.spreadsheets.formulas.values import (
    DIVISION_BY_ZERO,
    ERROR,
    MAX_TEXT,
    Area,
    FormulaError,
    Value,
    to_number,
    to_text,
)

Body = TypeVar("Body", bound=Callable[..., Any])
TOO_LONG = f"The text would be longer than {MAX_TEXT:,} characters."


def _no_error(value: Value) -> Value:
    if isinstance(value, FormulaError):
        raise FormulaError(value.code, value.reason)
    return value


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "n": to_number,
    "i": lambda value: int(to_number(value)),
    "t": to_text,
    "v": _no_error,
    "e": lambda value: value,
    "a": lambda value: value if isinstance(value, Area) else Area([_no_error(value)]),
}


@dataclass(frozen=True, eq=False)
class Function:
    body: Callable[..., Any]
    kinds: str
    least: int
    most: float

    def kind(self, place: int) -> str:
        return self.kinds[place % len(self.kinds)]

    def apply(self, args: list[Any]) -> Value | Area:
        try:
            result: Value | Area = self.body(*[_CONVERSIONS[self.kind(n)](arg) for n, arg in enumerate(args)])
        except FormulaError as error:
            return error.with_traceback(None)
        except ZeroDivisionError:
            return FormulaError(DIVISION_BY_ZERO, "The formula divides by zero.")
        except (ArithmeticError, ValueError):
            return FormulaError(ERROR, "An argument is outside what the function takes.")
        if isinstance(result, float) and not math.isfinite(result):
            return FormulaError(ERROR, "The number is too large.")
        if isinstance(result, str) and len(result) > MAX_TEXT:
            return FormulaError(ERROR, TOO_LONG)
        return float(result) if type(result) is int else result


FUNCTIONS: dict[str, Function] = {}


def function(names: str, kinds: str = "v") -> Callable[[Body], Body]:
    """Register a function under each of `names`.

    `kinds` has a letter for each argument, and repeats: `n` number, `i` whole number, `t` text, `v` any value,
    `e` any value or error, `a` area. Given an area for any other kind, the function runs on each of its values.
    """

    def register(body: Body) -> Body:
        parameters = inspect.signature(body).parameters.values()
        named = [each for each in parameters if each.kind is not each.VAR_POSITIONAL]
        least = sum(each.default is each.empty for each in named)
        most = len(named) if len(named) == len(parameters) else math.inf
        for name in names.split():
            FUNCTIONS[name] = Function(body, kinds, least or int(most == math.inf), most)
        return body

    return register
