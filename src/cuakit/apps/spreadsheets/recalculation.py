"""Keeping the stored results of formulas in step with the cells that they read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from cuakit.apps.spreadsheets.addresses import Box, Position, address
from cuakit.apps.spreadsheets.formulas.calculator import Source
from cuakit.apps.spreadsheets.formulas.syntax import Range, parse
from cuakit.apps.spreadsheets.formulas.values import stored
from cuakit.apps.spreadsheets.workbook import Book, Sheet

Place = tuple[Sheet, Position]
Target = tuple[Source, Box]


def _readers(book: Book, *, names_changed: bool) -> tuple[dict[Target, list[Place]], set[Place]]:
    """Return the formulas that read each cell or range, and those that a change of names may affect."""
    readers, by_name = defaultdict[Target, list[Place]](list), set[Place]()
    for sheet in book.sheets:
        for position, text in sheet.formulas():
            place = sheet, position
            for node in parse(text).reads:
                if type(node) is Range and node.sheet is None:
                    readers[sheet, node.box].append(place)
                    continue
                if names_changed:
                    by_name.add(place)
                if target := book.calculator.target(sheet, node):
                    readers[target].append(place)
    return readers, by_name


def _dependents(book: Book, changed: list[Place], *, names_changed: bool) -> set[Place]:
    readers, found = _readers(book, names_changed=names_changed)
    ranges = defaultdict[tuple[Source, int], list[Box]](list)  # by each column that they cover
    for source, box in readers:
        if box.top != box.bottom or box.left != box.right:
            for column in box.columns:
                ranges[source, column].append(box)
    waiting = [*changed, *found]
    while waiting:
        sheet, (row, column) = waiting.pop()
        boxes = [box for box in ranges[sheet, column] if box.top <= row <= box.bottom]
        if boxes:
            ranges[sheet, column] = [box for box in ranges[sheet, column] if not box.top <= row <= box.bottom]
        reached = {
            place
            for box in (Box(row, column, row, column), *boxes)
            for place in readers.pop((sheet, box), ())
        }
        waiting += reached - found
        found |= reached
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
