"""Reading the calls in Python that a model wrote. The code is parsed, and never run."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cuakit.agents.formats.calls import Fields
from cuakit.core.actions import MAX_BATCH, MAX_TEXT
from cuakit.core.errors import ActionError

_MOST_STATEMENTS = 10 * MAX_BATCH  # with loops unrolled
_ADVICE = "write only calls such as pyautogui.click(100, 200), with plain values"


@dataclass(frozen=True)
class PythonCall:
    name: str  # the function's own, without its module
    positional: list[Any]
    keywords: dict[str, Any]

    def bound(self, parameters: str) -> Fields:
        """Return its arguments by name, given the names of the function's parameters in order."""
        return Fields(dict(zip(parameters.split(), self.positional, strict=False)) | self.keywords)


class _Reader:
    """Follows imports, variables that hold a literal, and loops over `range`. Anything else is refused."""

    def __init__(self) -> None:
        self._variables: dict[str, Any] = {}
        self._statements = 0

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id in self._variables:
            return self._variables[node.id]
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError, OverflowError):
            raise ActionError(f"{ast.unparse(node)!r:.80} is not a plain value: {_ADVICE}") from None

    def calls(self, statements: Sequence[ast.stmt]) -> Iterator[PythonCall]:
        for statement in statements:
            self._statements += 1
            if self._statements > _MOST_STATEMENTS:
                raise ActionError(f"the code is too long: a step may hold at most {MAX_BATCH} actions")
            yield from self._statement(statement)

    def _statement(self, statement: ast.stmt) -> Iterator[PythonCall]:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Assign([ast.Attribute()]):  # a setting, such as pyautogui.PAUSE
                pass
            case ast.Assign([ast.Name(name)], value):
                self._variables[name] = self._value(value)
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                self._variables |= zip(map(ast.unparse, names), map(self._value, values), strict=True)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [count], []), body, []):
                if type(times := self._value(count)) is not int:
                    raise ActionError(f"range takes a whole number: {_ADVICE}")
                for self._variables[name] in range(times):
                    yield from self.calls(body)
            case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name(), name), positional, keywords)):
                named = {str(keyword.arg): self._value(keyword.value) for keyword in keywords}
                yield PythonCall(name, [self._value(each) for each in positional], named)
            case _:
                raise ActionError(f"{ast.unparse(statement)!r:.80} is not run: {_ADVICE}")


def calls_in(code: str) -> list[PythonCall]:
    if len(code) > 2 * MAX_TEXT:
        raise ActionError(f"the code is longer than {2 * MAX_TEXT:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_Reader().calls(ast.parse(code).body))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ActionError(f"the code is not valid Python ({error!s:.80}): {_ADVICE}") from None
