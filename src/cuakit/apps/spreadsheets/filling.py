"""The fill handle and the Fill commands, which copy cells along or continue their series."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from cuakit.apps.spreadsheets.addresses import Box
from cuakit.apps.spreadsheets.changes import changing, with_text
from cuakit.apps.spreadsheets.clipboard import copy_of, replace_cell
from cuakit.apps.spreadsheets.filters import MAX_BLANK_CELLS, hidden_rows
from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.values import literal, moment_of, plain, serial, significant
from cuakit.apps.spreadsheets.selection import select
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Ctx, Invalid

Series = Callable[[int], str]  # the text at a place, counted from the first given cell
_CYCLES = [
    [name for name in names if name]
    for names in (calendar.month_abbr, calendar.month_name, calendar.day_abbr, calendar.day_name)
] + [["Q1", "Q2", "Q3", "Q4"]]
_DATE_PATTERNS = ("yyyy-mm-dd", "m/d/yyyy", "mm/dd/yyyy", "mmm d, yyyy")
_NUMBERED = re.compile(r"([^=].{0,200}?)([0-9]{1,9})")


def _steady(numbers: list[float]) -> Callable[[int], float] | None:
    steps = {round(later - earlier, 9) for earlier, later in pairwise(numbers)} or {1.0}
    return (lambda place: significant(numbers[0] + place * min(steps))) if len(steps) == 1 else None


def _dates(days: list[float], pattern: str) -> Series | None:
    moments = [moment_of(each) for each in days]
    start = moments[0]
    months = _steady([12.0 * (each.year - start.year) + each.month - start.month for each in moments])
    if len(days) > 1 and len({each.day for each in moments}) == 1 and months:
        return lambda place: by_pattern(serial(start + relativedelta(months=int(months(place)))), pattern)
    if steady := _steady(days):
        return lambda place: by_pattern(steady(place), pattern)
    return None


def _series(texts: list[str]) -> Series | None:
    """Return the series that `texts` begin, or None if they are only to be repeated."""
    numbers = [value for text in texts if isinstance(value := literal(text), float)]
    if len(numbers) == len(texts):
        for pattern in _DATE_PATTERNS:
            with suppress(ValueError, OverflowError):
                if by_pattern(numbers[0], pattern) == texts[0]:
                    return _dates(numbers, pattern)
        steady = _steady(numbers) if len(texts) > 1 and type(numbers[0]) is float else None
        return (lambda place: plain(steady(place))) if steady else None
    for cycle in _CYCLES:
        if set(texts) <= set(cycle):
            first = cycle.index(texts[0])
            step = cycle.index(texts[1]) - first if len(texts) > 1 else 1
            return lambda place: cycle[(first + place * step) % len(cycle)]
    parts = [found for text in texts if (found := _NUMBERED.fullmatch(text))]
    counter = _steady([float(part[2]) for part in parts])
    if len(parts) == len(texts) and len({part[1] for part in parts}) == 1 and counter:
        return lambda place: parts[0][1] + str(abs(int(counter(place)))).zfill(len(parts[0][2]))
    return None


def _fill(ctx: Ctx, source: Box, target: Box, *, continues: bool) -> None:
    if target.size > 4 * MAX_BLANK_CELLS:
        raise Invalid("That is too many cells to fill at once. Select fewer.")
    axis = int(target.rows == source.rows)
    with changing(ctx, "Fill") as change:
        sheet = change.book.sheet
        hidden = hidden_rows(sheet)
        for line in source.rows if axis else source.columns:
            part = (
                Box(line, source.left, line, source.right)
                if axis
                else Box(source.top, line, source.bottom, line)
            )
            origins = list(part.positions())
            series = _series([sheet.text(*origin) for origin in origins]) if continues else None
            for along in target.columns if axis else target.rows:
                position, place = (line, along) if axis else (along, line), along - source[axis]
                if source.holds(*position) or position[0] in hidden:
                    continue
                origin = origins[place % len(origins)]
                cell = copy_of(sheet.cell(*origin), origin, position)
                with suppress(ValueError, OverflowError):  # a date past the year 9999 is repeated
                    cell = with_text(cell, series(place)) if series else cell
                replace_cell(change, sheet, position, cell)
        change.make_room(sheet, target.last)


@site.action
def fill_selection(ctx: Ctx, axis: int) -> None:
    """Copy the selection's first row down it, or its first column across. A single line takes the one before."""
    box = Book(ctx).selection
    if box[axis] == box[axis + 2] and box[axis]:
        box = box._replace(left=box.left - 1) if axis else box._replace(top=box.top - 1)
    _fill(ctx, box._replace(right=box.left) if axis else box._replace(bottom=box.top), box, continues=False)


@site.action
def fill_series(ctx: Ctx) -> None:
    """Continue the filled cells at the start of the selection through the rest of it."""
    book = Book(ctx)
    box, text = book.selection, book.sheet.text
    if len(box.rows) > 1:
        source = box._replace(
            bottom=next((r for r in box.rows[1:] if not text(r, box.left)), box.bottom + 1) - 1
        )
    else:
        source = box._replace(
            right=next((c for c in box.columns[1:] if not text(box.top, c)), box.right + 1) - 1
        )
    if source == box:
        raise Invalid("Select the first values of a series, and the empty cells after them.")
    _fill(ctx, source, box, continues=True)


@site.action
def drag_fill(ctx: Ctx) -> None:
    """Fill to the cell where the handle was dropped or, after a double click, as far as the column beside goes."""
    book = Book(ctx)
    box, sheet = book.selection, book.sheet
    if end := sheet.parse(ctx.value):
        whole = box.union(Box.around(end.first))
        downward = len(whole.rows) - len(box.rows) >= len(whole.columns) - len(box.columns)
        target = (
            whole._replace(left=box.left, right=box.right)
            if downward
            else whole._replace(top=box.top, bottom=box.bottom)
        )
    else:
        target, beside = box, [column for column in (box.left - 1, box.right + 1) if column >= 0]
        while any(sheet.text(target.bottom + 1, c) for c in beside) and not sheet.text(
            target.bottom + 1, box.left
        ):
            target = target._replace(bottom=target.bottom + 1)
    if target != box:
        _fill(ctx, box, target, continues=True)
        select(ctx, Book(ctx), target, book.active)
