"""Changes to a workbook, each of which is one step of the undo history."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cuakit.apps.spreadsheets.addresses import MAX_COLUMNS, MAX_ROWS, Position, address, position_of
from cuakit.apps.spreadsheets.formulas.references import Ref, rewrite
from cuakit.apps.spreadsheets.formulas.values import literal, stored
from cuakit.apps.spreadsheets.recalculation import recalculate
from cuakit.apps.spreadsheets.state import Json, text_of
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid, Items, Record, Table

Rewriter = Callable[[Ref], Ref | None]
MAX_STEPS = 100
# A state may only grow so far, so a large step of the history is kept in the session's memory instead.
_ENTRY_BYTES, _STACK_BYTES, _MEMORY_BYTES = 60_000, 180_000, 20_000_000
RANGE_FIELDS = {"namedRanges": "range", "conditionalFormats": "range", "charts": "dataRange"}
NAMING_FIELDS = ("name", "namedRanges")


def with_text(cell: Json | None, text: str) -> Json:
    """Return a cell that holds `text`. A formula's result is filled in when the change ends."""
    computed = "" if text.startswith("=") else stored(literal(text))
    return (cell or {}) | {"value": text, "formula": text, "computed": computed}


def history_key(entry: Record) -> str:
    return f"{entry.timestamp} {entry.action}"


class Change:
    """What one action writes, with what each write replaced."""

    def __init__(self, ctx: Ctx) -> None:
        self.ctx, self.book = ctx, Book(ctx)
        self.cells: dict[str, dict[str, Json]] = {}  # by sheet id, in the form of `cellChanges`
        self.fields: list[Json] = []
        self.sheets: list[Json] = []
        self.retyped: list[tuple[str, Position]] = []

    def put(self, sheet: Sheet, position: Position, cell: Json | None) -> None:
        """Store a cell, or remove it."""
        cell_id = address(*position)
        before = sheet.cells.stored.get(cell_id)
        if cell == before:
            return
        if position[0] >= MAX_ROWS or position[1] >= MAX_COLUMNS:
            raise Invalid(f"A sheet holds at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
        self.cells.setdefault(sheet.id, {}).setdefault(cell_id, {"before": before})
        sheet.cells.put(cell_id, cell)
        if text_of(before) != text_of(cell):
            self.retyped.append((sheet.id, position))

    def update(self, sheet: Sheet, position: Position, **fields: Any) -> None:
        """Set fields of a cell, which is made if it is missing."""
        self.put(sheet, position, (sheet.cell(*position) or {"value": "", "formula": ""}) | fields)

    def type(self, sheet: Sheet, position: Position, text: str) -> None:
        if text != sheet.text(*position):
            self.put(sheet, position, with_text(sheet.cell(*position), text))

    def assign(self, sheet: Sheet | None, **values: Any) -> None:
        """Set fields of a sheet or, with None, of the workbook."""
        record = sheet.record if sheet else self.ctx.state
        for field, after in values.items():
            before = record[field].raw() if isinstance(record[field], Items | Table) else record[field]
            if before != after:
                record[field] = after
                self.fields.append(
                    {"sheetId": sheet and sheet.id, "field": field, "before": before, "after": after}
                )

    def make_room(self, sheet: Sheet, position: Position) -> None:
        """Add rows and columns to a sheet until it has that cell."""
        rows, columns = (
            max(sheet.record.rowCount, position[0] + 1),
            max(sheet.record.colCount, position[1] + 1),
        )
        self.assign(sheet, rowCount=rows, colCount=columns)

    def add_sheet(self, place: int, sheet: Json) -> None:
        self.ctx.state.sheets.insert(place, sheet)
        self.sheets.append({"place": place, "before": None, "after": sheet})

    def remove_sheet(self, sheet: Sheet) -> None:
        self.sheets.append(
            {"place": self.book.sheets.index(sheet), "before": sheet.record.raw(), "after": None}
        )
        self.ctx.state.sheets.remove_where(lambda record: record is sheet.record)

    def rewrite_references(self, target: Sheet, change: Rewriter) -> None:
        """Put every reference to `target`, in every formula of the workbook, through `change`."""
        for sheet in self.book.sheets:
            for position, text in sheet.formulas():
                self.type(sheet, position, _rewritten(text, sheet, target, change))

    def rewrite_ranges(self, target: Sheet, change: Rewriter) -> None:
        """Do the same in named ranges, charts and rules. A rule goes when all its cells do."""
        for name, field in RANGE_FIELDS.items():
            records = []
            for record in self.ctx.state[name]:
                raw, is_rule = record.raw(), name == "conditionalFormats"
                if home := next((sheet for sheet in self.book.sheets if sheet.owns(record)), None):
                    if record[field]:
                        raw[field] = _rewritten(record[field], home, target, change)
                    if is_rule and record.condition.value.startswith("="):
                        raw["condition"]["value"] = _rewritten(record.condition.value, home, target, change)
                if not (is_rule and raw.get(field) == "#REF!"):
                    records.append(raw)
            self.assign(None, **{name: records})


def _rewritten(text: str, home: Sheet, target: Sheet, change: Rewriter) -> str:
    wanted = target.name.lower()
    return rewrite(text, lambda ref: change(ref) if (ref.sheet or home.name).lower() == wanted else ref)


def _remember(ctx: Ctx, label: str, sheet_id: str, change: Change) -> None:
    """Add a step to the history. What `cellChanges` cannot say goes into `otherChanges`."""
    entry: Json = {"action": label, "sheetId": sheet_id, "timestamp": ctx.ms}
    cells = dict(change.cells)
    step: Json = {"cellChanges": cells.pop(sheet_id, {})}
    if cells or change.fields or change.sheets:
        step["otherChanges"] = {"cells": cells, "fields": change.fields, "sheets": change.sheets}
    text, stack = json.dumps(step), ctx.state.undoStack
    is_large = len(text) > _ENTRY_BYTES
    added = stack.append(
        entry | ({"cellChanges": {}, "otherChanges": {"inMemory": True}} if is_large else step)
    )
    # By entry: the bytes that it takes in the state, and its JSON if that is kept here instead.
    known = {**ctx.memory.get("steps", {}), history_key(added): (0, text) if is_large else (len(text), "")}
    kept: dict[Record, tuple[int, str]] = {}
    in_state = in_memory = 0
    for older in list(stack)[::-1][:MAX_STEPS]:
        size, text = known.get(history_key(older), (0, ""))
        in_state, in_memory = in_state + size, in_memory + len(text)
        if kept and (in_state > _STACK_BYTES or in_memory > _MEMORY_BYTES):
            break
        kept[older] = size, text
    stack.remove_where(lambda older: older not in kept)
    ctx.state.redoStack = []
    ctx.memory["steps"] = {history_key(older): step for older, step in kept.items()}


@contextmanager
def changing(ctx: Ctx, label: str) -> Iterator[Change]:
    """Collect writes, then recalculate and add them to the history. `{cell}` in `label` is the active cell."""
    change = Change(ctx)
    sheet_id = change.book.sheet.id if change.book.sheets else ""
    label = label.format(cell=address(*change.book.active)) if sheet_id else label
    yield change
    ctx.view.dialog = None
    if not (change.cells or change.fields or change.sheets):
        return
    book = Book(ctx)
    renamed = bool(change.sheets) or any(each["field"] in NAMING_FIELDS for each in change.fields)
    recalculate(book, change.retyped, names_changed=renamed)
    for changed_id, cells in change.cells.items():
        sheet = book.get(changed_id)
        for cell_id, sides in cells.items():
            sides["after"] = sheet.cell(*position) if sheet and (position := position_of(cell_id)) else None
    _remember(ctx, label, sheet_id, change)
