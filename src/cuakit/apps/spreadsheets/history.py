"""Undo and redo."""

from __future__ import annotations

import json
from contextlib import suppress

from cuakit.apps.spreadsheets.addresses import Box, Position, position_of
from cuakit.apps.spreadsheets.changes import NAMING_FIELDS, history_key
from cuakit.apps.spreadsheets.recalculation import recalculate
from cuakit.apps.spreadsheets.selection import activate, select
from cuakit.apps.spreadsheets.state import UNDO, Json, site, text_of, view_of
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Ctx, Invalid, Items, Record


def _step(ctx: Ctx, entry: Record) -> Record:
    """Return the entry with all that it changed."""
    if not entry.otherChanges.inMemory:
        return entry
    _, text = ctx.memory.get("steps", {}).get(history_key(entry), (0, ""))
    if not text:
        raise Invalid("That change was too large to keep in the history, so it cannot be undone or redone.")
    return view_of(json.loads(text), UNDO)


def _restore_others(ctx: Ctx, others: Record, side: str) -> None:
    sheets, order = ctx.state.sheets, -1 if side == "before" else 1
    for each in others.sheets[::order]:
        place = int(each.place)
        if each[side]:
            sheets.insert(place, each[side])
        else:
            for gone in sheets[place : place + 1]:
                sheets.remove(gone)
    for each in others.fields[::order]:
        if record := sheets.get(each.sheetId) if each.sheetId else ctx.state:
            with suppress(KeyError):  # a task's own entry may name any field
                record[each.field] = each[side]


def _restore_cells(book: Book, changes: dict[str, Json], side: str) -> list[tuple[str, Position]]:
    retyped = []
    for sheet_id, cells in changes.items():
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
    others = step.otherChanges
    listed = [(entry.sheetId, step.cellChanges), *others.cells.items()]
    changes = {sheet_id: cells for sheet_id, cells in listed if isinstance(cells, dict)}
    destination.append(entry)
    source.remove(entry)
    _restore_others(ctx, others, side)
    retyped = _restore_cells(Book(ctx), changes, side)
    renamed = bool(len(others.sheets)) or any(each.field in NAMING_FIELDS for each in others.fields)
    book = Book(ctx)
    recalculate(book, retyped, names_changed=renamed)
    if sheet := book.get(entry.sheetId):
        activate(ctx, sheet.id)
        touched = list(filter(None, map(position_of, changes.get(sheet.id, ()))))
        if touched and not len(others.fields):
            select(ctx, Book(ctx), Box.around(*touched))


@site.action
def undo(ctx: Ctx) -> None:
    _travel(ctx, ctx.state.undoStack, ctx.state.redoStack, "before")


@site.action
def redo(ctx: Ctx) -> None:
    _travel(ctx, ctx.state.redoStack, ctx.state.undoStack, "after")
