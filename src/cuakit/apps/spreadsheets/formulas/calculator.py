"""Working out the values of a workbook's cells, on demand and within a budget."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from cuakit.apps.spreadsheets.addresses import MAX_ROWS, Box
from cuakit.apps.spreadsheets.formulas.dates import CLOCK_FUNCTIONS, read_clock
from cuakit.apps.spreadsheets.formulas.library import FUNCTIONS, Function
from cuakit.apps.spreadsheets.formulas.syntax import Call, Constant, Name, Node, Range, parse
from cuakit.apps.spreadsheets.formulas.values import ERROR, Area, FormulaError, Value, literal

# In steps, of which passing one value to a function is one. Counting them, and not time, keeps replays alike.
BUDGET = 4_000_000
_READ_STEPS, _CALL_STEPS = 4, 30
# These find a value without passing over the whole range, unless it has wildcards.
_INDEXED = {FUNCTIONS[name] for name in ("INDEX", "MATCH", "VLOOKUP", "XLOOKUP")}
# Past this depth a cell is worked out first on its own, so that long chains need no deep recursion.
_DEEPEST_CELL = 60


class Source(Protocol):
    """A sheet, as formulas see it."""

    @property
    def name(self) -> str: ...

    @property
    def box(self) -> Box: ...

    def text(self, row: int, column: int) -> str: ...


Key = tuple[Source, int, int]


class _TooDeepError(Exception):
    def __init__(self, key: Key) -> None:
        self.key = key


class Calculator:
    """The values of cells whose text does not change while this is in use."""

    def __init__(self, sheets: list[Source], names: Mapping[str, tuple[Source, Box]], now: datetime) -> None:
        self._sheets = {sheet.name.lower(): sheet for sheet in reversed(sheets)}
        self._names, self._now, self._steps = names, now, 0
        self._values: dict[Key, Value] = {}
        self._areas: dict[tuple[Source, Box], Area] = {}
        self._started: set[Key] = set()

    def value(self, sheet: Source, row: int, column: int) -> Value:
        waiting = [(sheet, row, column)]
        while True:
            self._started = set(waiting[:-1])
            try:
                result = self._cell(waiting[-1], 0)
            except _TooDeepError as deeper:
                waiting.append(deeper.key)
                continue
            waiting.pop()
            if not waiting:
                return result

    def formula(self, sheet: Source, text: str) -> Value:
        """Return the value of a formula that is in no cell."""
        while True:
            try:
                self._started = set()
                return self._result(sheet, text, 0)
            except _TooDeepError as deeper:
                self.value(*deeper.key)

    def target(self, sheet: Source, node: Range | Name) -> tuple[Source, Box] | None:
        """Return the cells that a reference in `sheet` stands for."""
        if isinstance(node, Name):
            return self._names.get(node.name)
        found = sheet if node.sheet is None else self._sheets.get(node.sheet.lower())
        return (found, node.box) if found else None

    def _require(self, steps: int) -> None:
        if self._steps + steps > BUDGET:
            raise FormulaError(ERROR, "The workbook takes too long to work out. Use smaller ranges.")

    def _spend(self, steps: int) -> None:
        self._require(steps)
        self._steps += steps

    def _cell(self, key: Key, depth: int) -> Value:
        if key in self._values:
            return self._values[key]
        sheet, row, column = key
        text = sheet.text(row, column)
        if not text.startswith("="):
            result = literal(text)
        elif key in self._started:
            raise FormulaError(ERROR, "The formula depends on its own cell.")
        elif depth > _DEEPEST_CELL:
            raise _TooDeepError(key)
        else:
            self._started.add(key)
            result = self._result(sheet, text, depth)
        self._values[key] = result
        return result

    def _result(self, sheet: Source, text: str, depth: int) -> Value:
        try:
            result = self._evaluate(sheet, parse(text).tree, depth + 2)
        except FormulaError as error:
            return error.with_traceback(None)
        if isinstance(result, Area):
            return FormulaError(ERROR, "The formula gives a range. Put it in a function such as SUM.")
        return 0.0 if result is None else result

    def _read(self, sheet: Source, node: Range | Name, depth: int) -> Value | Area:
        if not (found := self.target(sheet, node)):
            return FormulaError(ERROR, "No sheet or range has that name.")
        source, box = found
        if box.first == box.last:
            return self._cell((source, box.top, box.left), depth)
        if found not in self._areas:
            bottom = box.bottom if box.bottom < MAX_ROWS - 1 else max(box.top, source.box.bottom)
            box = box._replace(bottom=bottom, right=min(box.right, max(box.left + 25, source.box.right)))
            self._spend(box.size * _READ_STEPS)
            values = [self._cell((source, row, column), depth) for row, column in box.positions()]
            self._areas[found] = Area(values, len(box.columns))
        return self._areas[found]

    def _evaluate(self, sheet: Source, node: Node, depth: int) -> Value | Area:
        if isinstance(node, Constant):
            return node.value
        if not isinstance(node, Call):
            return self._read(sheet, node, depth)
        if node.name in CLOCK_FUNCTIONS:
            return read_clock(node.name, self._now)
        if not (function := FUNCTIONS.get(node.name)):
            return FormulaError(ERROR, f"There is no function named {node.name}.")
        if not function.least <= len(node.args) <= function.most:
            return FormulaError(ERROR, f"{node.name} has the wrong number of arguments.")
        args = []
        for place, arg in enumerate(node.args):
            value = self._evaluate(sheet, arg, depth + 1)
            if function.kind(place) == "a" and not isinstance(value, Area):
                if isinstance(arg, Range | Name):
                    value = Area([value])
                elif isinstance(value, bool) and node.name not in ("CONCATENATE", "CONCAT", "TEXTJOIN"):
                    value = float(value)  # SUM(TRUE) counts it, unlike a TRUE in a cell
            args.append(value)
        return self._call(function, args)

    def _apply(self, function: Function, args: list[Value | Area]) -> Value | Area:
        values = sum(len(arg.values) for arg in args if isinstance(arg, Area))
        texts = [arg for arg in args if isinstance(arg, str)]
        if function in _INDEXED and not any("*" in text or "?" in text for text in texts):
            values //= 16
        self._spend(_CALL_STEPS + values + sum(map(len, texts)) // 20)
        result = function.apply(args)
        if isinstance(result, str):
            self._spend(len(result) // 20)
        return result

    def _call(self, function: Function, args: list[Value | Area]) -> Value | Area:
        spread = {n: arg for n, arg in enumerate(args) if isinstance(arg, Area) and function.kind(n) != "a"}
        if not spread:
            return self._apply(function, args)
        width, height = max(a.width for a in spread.values()), max(a.height for a in spread.values())
        if any(area.width not in (1, width) or area.height not in (1, height) for area in spread.values()):
            return FormulaError(ERROR, "The ranges must be of the same size.")
        self._require(width * height * _CALL_STEPS)
        results = []
        for row, column in Box(0, 0, height - 1, width - 1).positions():
            for place, area in spread.items():
                args[place] = area.values[row % area.height * area.width + column % area.width]
            result = self._apply(function, args)
            results.append(FormulaError() if isinstance(result, Area) else result)
        return Area(results, width)
