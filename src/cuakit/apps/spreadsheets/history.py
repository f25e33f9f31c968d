"""Undo and redo."""

from __future__ import annotations

from cuakit.apps.spreadsheets.addresses import Box, Position, position_of
from cuakit.apps.spreadsheets.changes import NAMING_FIELDS, history_key
from cuakit.apps.spreadsheets.recalculation import recalculate
from cuakit.apps.spreadsheets.selection import activate, select
from cuakit.apps.spreadsheets.state import Json, site, text_of
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Ctx, Items, Record


def _step(ctx: Ctx, entry: Record) -> Json:
    """Return all that an entry changed. One that came with the task has only the cells that it lists."""
    listed = entry.cellChanges if isinstance(entry.cellChanges, dict) else {}
    given = {"cells": {entry.sheetId: listed}, "fields": [], "sheets": []}
    step: Json = ctx.memory.get("steps", {}).get(history_key(entry), given)
    return step


def _restore_sheets(ctx: Ctx, step: Json, side: str) -> None:
    for each in step["sheets"][:: -1 if side == "before" else 1]:
        if each[side]:
            ctx.state.sheets.insert(each["place"], each[side])
        else:
            for gone in ctx.state.sheets[each["place"] : each["place"] + 1]:
                ctx.state.sheets.remove(gone)


def _restore_cells(book: Book, step: Json, side: str) -> list[tuple[str, Position]]:
    retyped = []
    for sheet_id, cells in step["cells"].items():
        sheet = book.get(sheet_id)
        for cell_id, sides in cells.items():
            if sheet and isinstance(sides, dict) and (position := position_of(cell_id)):
                if sheet.text(*position) != text_of(sides.get(side)):
                    retyped.append((sheet_id, position))
                sheet.cells.put(cell_id, sides.get(side))
    return retyped


def _travel(ctx: Ctx, source: Items, destination: Items, side: str) -> None:
    if not len(source):
        return
    entry = source[-1]
    step = _step(ctx, entry)
    destination.append(entry)
    source.remove(entry)
    _restore_sheets(ctx, step, side)
    for each in step["fields"][:: -1 if side == "before" else 1]:
        if record := ctx.state.sheets.get(each["sheetId"]) if each["sheetId"] else ctx.state:
            record[each["field"]] = each[side]
    retyped = _restore_cells(Book(ctx), step, side)
    renamed = bool(step["sheets"]) or any(each["field"] in NAMING_FIELDS for each in step["fields"])
    book = Book(ctx)
    recalculate(book, retyped, names_changed=renamed)
    if sheet := book.get(entry.sheetId):
        activate(ctx, sheet.id)
        touched = list(filter(None, map(position_of, step["cells"].get(sheet.id, ()))))
        if touched and not step["fields"]:
            select(ctx, Book(ctx), Box.around(*touched))


@site.action
def undo(ctx: Ctx) -> None:
    _travel(ctx, ctx.state.undoStack, ctx.state.redoStack, "before")


@site.action
def redo(ctx: Ctx) -> None:
    _travel(ctx, ctx.state.redoStack, ctx.state.undoStack, "after")
