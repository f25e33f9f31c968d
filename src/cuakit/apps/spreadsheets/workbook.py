"""A workbook and its sheets, as read from the state. What they work out is cached, so make new ones after a change."""

from __future__ import annotations

from functools import cached_property
from operator import itemgetter
from typing import Any

from cuakit.apps.spreadsheets.addresses import (
    MAX_COLUMNS,
    MAX_ROWS,
    Box,
    Position,
    address,
    parse_box,
    position_of,
)
from cuakit.apps.spreadsheets.formulas.calculator import Calculator, Source
from cuakit.apps.spreadsheets.formulas.dates import CLOCK_FUNCTIONS
from cuakit.apps.spreadsheets.formulas.library import FUNCTIONS
from cuakit.apps.spreadsheets.formulas.syntax import parse
from cuakit.apps.spreadsheets.formulas.values import FormulaError, Value, literal
from cuakit.apps.spreadsheets.state import Cells, Json, text_of
from cuakit.apps.web import Ctx, Invalid, Record

_KNOWN_FUNCTIONS = frozenset((*FUNCTIONS, *CLOCK_FUNCTIONS))


def clamp(number: float, low: int, high: int) -> int:
    return max(low, min(high, int(number)))


class Sheet:
    def __init__(self, book: Book, record: Record) -> None:
        self.book, self.record = book, record
        self.id: str = record.id
        self.name: str = record.name
        self.cells: Cells = record.data
        self._stored = self.cells.stored

    def text(self, row: int, column: int) -> str:
        return text_of(self._stored.get(address(row, column)))

    def cell(self, row: int, column: int) -> Json | None:
        """Return a copy of a stored cell, or None if there is none."""
        cell = self._stored.get(address(row, column))
        if cell is None or isinstance(cell, dict):
            return cell and dict(cell)
        return {"value": text_of(cell), "formula": text_of(cell)}

    def view(self, row: int, column: int) -> Record | None:
        found: Record | None = self.cells.get(address(row, column))
        return found

    def value(self, row: int, column: int) -> Value:
        text = self.text(row, column)
        if not text.startswith("="):
            return literal(text)
        value = self.book.calculator.value(self, row, column)
        if isinstance(value, FormulaError) and not parse(text).functions <= _KNOWN_FUNCTIONS:
            # A task may give the result of a function that the engine lacks.
            given = text_of((self.cell(row, column) or {}).get("computed"))
            return literal(given) if given and given[0] != "#" else value
        return value

    @cached_property
    def positions(self) -> list[Position]:
        """Where cells are stored, blank ones included."""
        return list(filter(None, map(position_of, self._stored)))

    @cached_property
    def used(self) -> Box:
        """The cells from A1 to the last row and column that have a stored cell."""
        positions = self.positions or [(0, 0)]
        return Box(0, 0, max(map(itemgetter(0), positions)), max(map(itemgetter(1), positions)))

    @cached_property
    def last_filled_row(self) -> int:
        rows = reversed(self.used.rows)
        return next((row for row in rows if any(self.text(row, column) for column in self.used.columns)), 0)

    @cached_property
    def box(self) -> Box:
        rows, columns = clamp(self.record.rowCount, 1, MAX_ROWS), clamp(self.record.colCount, 1, MAX_COLUMNS)
        return self.used.union(Box(0, 0, rows - 1, columns - 1))

    def formulas(self) -> list[tuple[Position, str]]:
        texts = zip(self._stored, map(text_of, self._stored.values()), strict=True)
        return [(at, text) for key, text in texts if text[:1] == "=" and (at := position_of(key))]

    @cached_property
    def merges(self) -> list[Box]:
        found = []
        for cell_id in [
            key for key, cell in self._stored.items() if type(cell) is dict and "mergeSpan" in cell
        ]:
            if (first := position_of(cell_id)) and (span := self.cells[cell_id].mergeSpan):
                last = (
                    first[0] + clamp(span.rows, 1, MAX_ROWS) - 1,
                    first[1] + clamp(span.cols, 1, MAX_COLUMNS) - 1,
                )
                found.append(Box(*first, *last).overlap(self.box) or Box(*first, *first))
        return [box for box in found if box.size > 1]

    def merged(self, row: int, column: int) -> Box:
        """Return the merge that covers a cell, or else the cell alone."""
        return next((box for box in self.merges if box.holds(row, column)), Box(row, column, row, column))

    def parse(self, text: str) -> Box | None:
        """Read a range of this sheet, ignoring any sheet name before it."""
        return parse_box(text.rpartition("!")[2], self.box.bottom + 1, self.box.right + 1)

    def owns(self, record: Record) -> bool:
        """Whether a chart, rule or named range is on this sheet. One that names no sheet is on the first."""
        return bool((record.sheetId or self.book.sheets[0].id) == self.id)


class Book:
    def __init__(self, ctx: Ctx) -> None:
        self.state, self._now = ctx.state, ctx.now
        self.sheets = [Sheet(self, record) for record in ctx.state.sheets]

    def get(self, sheet_id: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.id == sheet_id), None)

    def find(self, sheet_id: str) -> Sheet:
        if not (sheet := self.get(sheet_id)):
            raise Invalid("That sheet no longer exists.")
        return sheet

    def named(self, name: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.name.lower() == name.lower()), None)

    @cached_property
    def shown(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.record.isHidden] or self.sheets[:1]

    @cached_property
    def sheet(self) -> Sheet:
        """The active sheet."""
        if not self.shown:
            raise Invalid("Add a sheet first.")
        return next((sheet for sheet in self.shown if sheet.id == self.state.activeSheetId), self.shown[0])

    @cached_property
    def active(self) -> Position:
        """The cell that typing goes into."""
        return self.sheet.merged(*(position_of(self.state.selectedCell) or (0, 0))).first

    @cached_property
    def selection(self) -> Box:
        listed: Any = self.state.selectionRange
        ends = listed[:1] + listed[-1:] if isinstance(listed, list) else []
        corners = [position for end in ends if (position := position_of(str(end)))]
        box = Box.around(*corners) if corners else None
        return box if box and box.holds(*self.active) else self.sheet.merged(*self.active)

    @cached_property
    def names(self) -> dict[str, tuple[Sheet, Box]]:
        """The named ranges, by their names in capitals."""
        return {
            named.name.upper(): (sheet, box)
            for named in self.state.namedRanges
            for sheet in self.sheets
            if sheet.owns(named) and (box := sheet.parse(named.range))
        }

    @cached_property
    def calculator(self) -> Calculator:
        return Calculator(list[Source](self.sheets), self.names, self._now)
