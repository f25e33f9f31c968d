"""Parsing a formula into a tree. Operators are calls too, named by their signs."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from cuakit.apps.spreadsheets.addresses import Box
from cuakit.apps.spreadsheets.formulas.references import MAX_FORMULA, TOKEN, read_ref
from cuakit.apps.spreadsheets.formulas.values import ERROR, FormulaError, Value

MAX_DEPTH = 100
_LEVELS = (("=", "<>", "<", ">", "<=", ">="), ("&",), ("+", "-"), ("*", "/"), ("^",))
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}
_UNREADABLE = "The formula cannot be read. Check its brackets, commas and quotes."
_TOO_DEEP = "The formula has too many levels. Split it over several cells."


class Constant(NamedTuple):
    value: Value


class Range(NamedTuple):
    sheet: str | None
    box: Box


class Name(NamedTuple):
    name: str


class Call(NamedTuple):
    name: str
    args: tuple[Node, ...]
    depth: int


Node = Constant | Range | Name | Call


class Formula(NamedTuple):
    tree: Node
    reads: tuple[Range | Name, ...] = ()
    functions: frozenset[str] = frozenset()


def _call(name: str, *args: Node) -> Call:
    depth = 1 + max((arg.depth for arg in args if isinstance(arg, Call)), default=0)
    if depth > MAX_DEPTH:
        raise FormulaError(ERROR, _TOO_DEEP)
    return Call(name, args, depth)


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = list(TOKEN.finditer(text, 1))[::-1]
        self.reads: list[Range | Name] = []
        self.functions: set[str] = set()

    def _next_sign(self) -> str:
        return (self.tokens[-1]["sign"] or "") if self.tokens else ""

    def _take(self, sign: str) -> bool:
        return self._next_sign() == sign and bool(self.tokens.pop())

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            raise FormulaError(ERROR, _UNREADABLE)

    def expression(self, depth: int, level: int = 0) -> Node:
        node = self._signed(depth)
        while _PRECEDENCE.get(sign := self._next_sign(), -1) >= level:
            self.tokens.pop()
            node = _call(sign, node, self.expression(depth + 1, _PRECEDENCE[sign] + 1))
        return node

    def _signed(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise FormulaError(ERROR, _TOO_DEEP)
        if self._take("-"):
            return _call("-", Constant(0.0), self._signed(depth + 1))
        if self._take("+"):
            return self._signed(depth + 1)
        node = self._operand(depth)
        while self._take("%"):
            node = _call("/", node, Constant(100.0))
        return node

    def _operand(self, depth: int) -> Node:
        if self._take("("):
            node = self.expression(depth + 1)
            self._expect(")")
            return node
        if not self.tokens or self._next_sign():
            raise FormulaError(ERROR, _UNREADABLE)
        token = self.tokens.pop()
        if token["text"]:
            return Constant(token[0][1:-1].replace('""', '"'))
        if token["number"]:
            return Constant(float(token[0]) if math.isfinite(float(token[0])) else FormulaError())
        name = token[0].upper()
        if token["ref"]:
            ref = read_ref(token)
            self.reads.append(Range(ref.sheet, ref.box))
        elif self._take("("):
            self.functions.add(name)
            return _call(name, *self._arguments(depth + 1))
        elif name in ("TRUE", "FALSE"):
            return Constant(name == "TRUE")
        else:
            self.reads.append(Name(name))
        return self.reads[-1]

    def _arguments(self, depth: int) -> list[Node]:
        args: list[Node] = []
        while not self._take(")"):
            if args and not self._take(";"):
                self._expect(",")
            args.append(Constant(None) if self._next_sign() in (",", ")") else self.expression(depth))
        return args


@lru_cache(maxsize=2**13)
def _parse(text: str) -> Formula:
    parser = _Parser(text)
    try:
        tree = parser.expression(0)
        if parser.tokens:
            raise FormulaError(ERROR, _UNREADABLE)
    except FormulaError as error:
        reason = "The formula refers to cells that were deleted." if "#REF!" in text else error.reason
        return Formula(Constant(FormulaError(ERROR, reason)))
    return Formula(tree, tuple(parser.reads), frozenset(parser.functions))


def parse(text: str) -> Formula:
    """Parse text that starts with `=`. A formula that cannot be read gives an error value."""
    if len(text) > MAX_FORMULA:
        return Formula(Constant(FormulaError(ERROR, f"Shorten the formula to {MAX_FORMULA:,} characters.")))
    return _parse(text)
