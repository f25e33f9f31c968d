"""Inserting, deleting, resizing and freezing rows (axis 0) and columns (axis 1)."""

from __future__ import annotations

from typing import Any

from cuakit.apps.spreadsheets.addresses import MAX_COLUMNS, MAX_ROWS, Box, address
from cuakit.apps.spreadsheets.changes import Change, changing
from cuakit.apps.spreadsheets.clipboard import clipboard_box
from cuakit.apps.spreadsheets.display import shown_text
from cuakit.apps.spreadsheets.filters import hidden_rows
from cuakit.apps.spreadsheets.formatting import erase_merges, write_merge
from cuakit.apps.spreadsheets.formulas.references import rewrite
from cuakit.apps.spreadsheets.selection import select
from cuakit.apps.spreadsheets.shifts import Shift
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.spreadsheets.viewport import MAX_SIZE, MIN_SIZE
from cuakit.apps.spreadsheets.workbook import Book, Sheet, clamp
from cuakit.apps.web import Ctx, Invalid

NOUNS = ("row", "column")
_COUNTS = ("rowCount", "colCount")
_FROZEN = ("frozenRows", "frozenCols")
_SIZES = ("rowHeights", "columnWidths")


def _move_cells(change: Change, sheet: Sheet, shift: Shift) -> None:
    merges = [merge for merge in sheet.merges if merge[shift.axis + 2] >= shift.at]
    erase_merges(change, sheet, merges)
    origins = [position for position in sheet.positions if position[shift.axis] >= shift.at]
    moved = {}
    for row, column in origins:
        if (line := shift.line(column if shift.axis else row)) is not None:
            moved[(row, line) if shift.axis else (line, column)] = sheet.cell(row, column)
    for position in dict.fromkeys([*origins, *moved]):
        change.put(sheet, position, moved.get(position))
    for merge in merges:
        if (box := shift.box(merge)) and box.size > 1:
            write_merge(change, sheet, box)


def _move_cut(change: Change, sheet: Sheet, shift: Shift) -> None:
    clipboard = change.ctx.state.clipboard
    if clipboard and clipboard.type == "cut" and clipboard.sourceSheetId == sheet.id:
        if (box := clipboard_box(clipboard)) and (box := shift.box(box)):
            clipboard.range = [address(*box.first), address(*box.last)]
        else:
            change.ctx.state.clipboard = None


def _move_settings(change: Change, sheet: Sheet, shift: Shift, total: int) -> None:
    record, axis = sheet.record, shift.axis
    frozen = shift.span(0, record[_FROZEN[axis]] - 1) if record[_FROZEN[axis]] else None
    settings: dict[str, Any] = {
        _COUNTS[axis]: total,
        _FROZEN[axis]: frozen[1] + 1 if frozen else 0,
        _SIZES[axis]: shift.keys(record[_SIZES[axis]].raw()),
    }
    if axis:
        settings["filterCriteria"] = shift.keys(record.filterCriteria.raw())
        settings["sortColumn"] = record.sortColumn and shift.key(record.sortColumn)
    if record.filterRange:
        moved = rewrite(record.filterRange, shift.ref)
        settings["filterRange"] = moved
        if moved == "#REF!":
            settings.update(filterRange=None, filterCriteria={})
    change.assign(sheet, **settings)


def _apply(change: Change, shift: Shift) -> None:
    sheet, most = change.book.sheet, (MAX_ROWS, MAX_COLUMNS)[shift.axis]
    count = sheet.box[shift.axis + 2] + 1
    total = count + shift.inserted - sum(line < count for line in shift.deleted)
    if not 1 <= total <= most:
        raise Invalid(f"A sheet must have from 1 to {most:,} {NOUNS[shift.axis]}s.")
    change.rewrite_references(sheet, shift.ref)
    change.rewrite_ranges(sheet, shift.ref)
    _move_cells(change, sheet, shift)
    _move_cut(change, sheet, shift)
    _move_settings(change, sheet, shift, total)


@site.action
def insert_lines(ctx: Ctx, axis: int, after: bool) -> None:
    """Insert as many rows or columns as are selected, and put the cursor in the first."""
    with changing(ctx, f"Insert {NOUNS[axis]}") as change:
        box = change.book.selection
        at = box[axis + 2] + 1 if after else box[axis]
        _apply(change, Shift(axis, at, lines_to_insert(change.book, axis)))
    book = Book(ctx)
    at = min(at, book.sheet.box[axis + 2])
    select(ctx, book, Box.around((box.top, at) if axis else (at, box.left)))


def lines_to_insert(book: Book, axis: int) -> int:
    count = book.selection[axis + 2] - book.selection[axis] + 1
    return 1 if count > book.sheet.box[axis + 2] else count


@site.action
def delete_lines(ctx: Ctx, axis: int) -> None:
    """Delete the selected rows or columns, but no row that a filter hides."""
    with changing(ctx, f"Delete {NOUNS[axis]}") as change:
        box, sheet = change.book.selection, change.book.sheet
        lines = box.columns if axis else [row for row in box.rows if row not in hidden_rows(sheet)]
        _apply(change, Shift(axis, box[axis], deleted=lines))
    book = Book(ctx)
    select(ctx, book, Box.around((min(box.top, book.sheet.box.bottom), min(box.left, book.sheet.box.right))))


@site.action
def freeze(ctx: Ctx, axis: int, count: int) -> None:
    with changing(ctx, f"Freeze {NOUNS[axis]}s") as change:
        change.assign(change.book.sheet, **{_FROZEN[axis]: count})


def _resize(ctx: Ctx, axis: int, box: Box, pixels: float | None) -> None:
    """Give lines a size or, with None, fit them to their text."""
    with changing(ctx, f"Resize {NOUNS[axis]}") as change:
        sheet = change.book.sheet
        sizes = sheet.record[_SIZES[axis]].raw()
        for line in box.columns if axis else box.rows:
            if pixels is not None:
                sizes[str(line)] = clamp(pixels, MIN_SIZE, MAX_SIZE)
            elif axis and (longest := max(len(shown_text(sheet, row, line)) for row in sheet.used.rows)):
                sizes[str(line)] = clamp(longest * 7.5 + 14, 30, MAX_SIZE)
            else:
                sizes.pop(str(line), None)
        change.assign(sheet, **{_SIZES[axis]: sizes})


@site.action
def resize_lines(ctx: Ctx, axis: int) -> None:
    pixels = None if ctx.form.flag("fit") else ctx.form.number("pixels", low=MIN_SIZE, high=MAX_SIZE)
    _resize(ctx, axis, Book(ctx).selection, pixels)


@site.action
def drag_size(ctx: Ctx) -> None:
    """Resize the line whose header's edge was dragged, or fit it after a double click."""
    if box := Book(ctx).sheet.parse(ctx.value):
        _resize(ctx, int(ctx.value[0].isalpha()), box, ctx.form.number("pixels", low=-(10**6)))
