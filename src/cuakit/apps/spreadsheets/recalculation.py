"""Keeping the stored results of formulas in step with the cells that they read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from cuakit.apps.spreadsheets.addresses import Box, Position, address
from cuakit.apps.spreadsheets.formulas.calculator import Source
from cuakit.apps.spreadsheets.formulas.syntax import Name, parse
from cuakit.apps.spreadsheets.formulas.values import stored
from cuakit.apps.spreadsheets.workbook import Book, Sheet

Place = tuple[Sheet, Position]


def _dependents(book: Book, changed: list[Place], *, names_changed: bool) -> set[Place]:
    by_cell = defaultdict[tuple[Source, Position], list[Place]](list)
    by_range = defaultdict[tuple[Source, Box], list[Place]](list)
    found: set[Place] = set()
    for sheet in book.sheets:
        for position, text in sheet.formulas():
            for node in parse(text).reads:
                if names_changed and (isinstance(node, Name) or node.sheet):
                    found.add((sheet, position))
                if target := book.calculator.target(sheet, node):
                    source, box = target
                    readers = by_cell[source, box.first] if box.first == box.last else by_range[target]
                    readers.append((sheet, position))
    by_column = defaultdict[tuple[Source, int], list[Box]](list)
    for source, box in by_range:
        for column in box.columns:
            by_column[source, column].append(box)
    waiting = [*changed, *found]
    while waiting:
        sheet, (row, column) = waiting.pop()
        readers = by_cell.pop((sheet, (row, column)), [])
        if boxes := by_column.get((sheet, column)):
            for box in boxes:
                readers += by_range.pop((sheet, box), []) if box.top <= row <= box.bottom else []
            by_column[sheet, column] = [box for box in boxes if (sheet, box) in by_range]
        waiting += set(readers) - found
        found.update(readers)
    return found


def recalculate(book: Book, changed: Iterable[tuple[str, Position]], *, names_changed: bool) -> None:
    """Store `computed` for the formulas in and after the `changed` cells, which are given by sheet id.

    `names_changed` says that a sheet or a named range came, went or was renamed.
    """
    sheets = {sheet.id: sheet for sheet in reversed(book.sheets)}
    places = [(sheets[sheet_id], position) for sheet_id, position in changed if sheet_id in sheets]
    if not (places or names_changed):
        return
    stale = _dependents(book, places, names_changed=names_changed)
    stale.update(place for place in places if place[0].text(*place[1]).startswith("="))
    for sheet, position in sorted(stale, key=lambda place: (place[0].id, place[1])):
        cell, result = sheet.cell(*position) or {}, stored(sheet.value(*position))
        if cell.get("computed") != result:
            sheet.cells.put(address(*position), cell | {"computed": result})
