"""Sorting rows, and setting filters."""

from __future__ import annotations

from dataclasses import dataclass

from cuakit.apps.spreadsheets.addresses import Box, letters
from cuakit.apps.spreadsheets.changes import changing, with_text
from cuakit.apps.spreadsheets.filters import CONDITIONS, criteria_key, criteria_of, filter_box, filtered_rows
from cuakit.apps.spreadsheets.formulas.references import copied
from cuakit.apps.spreadsheets.formulas.values import plain, sort_key
from cuakit.apps.spreadsheets.state import site, text_of
from cuakit.apps.spreadsheets.workbook import Book, Sheet, clamp
from cuakit.apps.web import Ctx, Invalid

ORDERS = {"asc": "A to Z", "desc": "Z to A"}
_LISTED_VALUES = 60


def _below_frozen(sheet: Sheet) -> Box:
    return sheet.used._replace(top=clamp(sheet.record.frozenRows, 0, sheet.used.bottom + 1))


def sort_scope(book: Book) -> Box:
    """Return what the Sort dialog sorts: a selected block, or else the sheet below its frozen rows."""
    box, rest = book.selection, _below_frozen(book.sheet)
    return (len(box.rows) > 1 and len(box.columns) > 1 and box.overlap(rest)) or rest


def _sort(ctx: Ctx, box: Box, keys: list[tuple[int, str]]) -> None:
    with changing(ctx, "Sort") as change:
        sheet = change.book.sheet
        if any(merge.overlap(box) for merge in sheet.merges):
            raise Invalid("Merged cells cannot be sorted. Unmerge them, or select a range without them.")
        cells = {at: sheet.cell(*at) for at in sheet.positions if box.holds(*at)}
        filled = {row for (row, _), cell in cells.items() if text_of(cell)}
        rows = sorted(box.rows, key=lambda row: row not in filled)
        for column, order in reversed(keys):
            values = {row: sheet.value(row, column) for row in rows}
            rows.sort(key=lambda row: sort_key(values[row]), reverse=order == "desc")
            rows.sort(key=lambda row: values[row] in (None, ""))
        places, moved = dict(zip(rows, box.rows, strict=True)), {}
        for (row, column), cell in cells.items():
            text = copied(text_of(cell), places[row] - row, 0)
            moved[places[row], column] = cell if text == text_of(cell) else with_text(cell, text)
            if text.startswith("="):
                change.retyped.append((sheet.id, (places[row], column)))
        for position in dict.fromkeys([*cells, *moved]):
            change.put(sheet, position, moved.get(position))
        change.assign(sheet, sortColumn=letters(keys[0][0]), sortDirection=keys[0][1])


@site.action
def sort_sheet(ctx: Ctx, column: int, order: str) -> None:
    """Sort the rows below the frozen ones, or those below a filter's headers."""
    sheet = Book(ctx).sheet
    box = _below_frozen(sheet)
    if filtered := filter_box(sheet):
        box = box._replace(top=max(box.top, filtered.top + 1), bottom=min(box.bottom, filtered.bottom))
    _sort(ctx, box, [(column, order)])


@site.action
def sort_range(ctx: Ctx) -> None:
    box = sort_scope(Book(ctx))
    keys = [(ctx.form.choice("column", box.columns), ctx.form.choice("order", ORDERS))]
    if ctx.form.text("then_column"):
        keys.append((ctx.form.choice("then_column", box.columns), ctx.form.choice("then_order", ORDERS)))
    _sort(ctx, box._replace(top=box.top + ctx.form.flag("header")), keys)


@site.action
def toggle_filter(ctx: Ctx) -> None:
    with changing(ctx, "Filter") as change:
        sheet, box = change.book.sheet, change.book.selection
        if len(box.rows) == 1:
            box = sheet.box._replace(top=box.top) if box.size > 1 else sheet.box
        change.assign(sheet, filterRange=None if filter_box(sheet) else box.name, filterCriteria={})


def _values(sheet: Sheet, column: int) -> list[str]:
    box = filter_box(sheet) or sheet.box
    values = {
        plain(value): value for row in filtered_rows(sheet, box) for value in [sheet.value(row, column)]
    }
    return sorted(values, key=lambda text: sort_key(values[text]))


def _found_values(ctx: Ctx, sheet: Sheet, column: int) -> list[str]:
    return [text for text in _values(sheet, column) if (ctx.view.value_search or "").lower() in text.lower()]


@dataclass(frozen=True)
class FilterForm:
    """What the dialog of one column's filter shows."""

    column: int
    title: str
    values: list[str]
    unlisted: int
    condition: str
    operand: str


def filter_form(ctx: Ctx, sheet: Sheet) -> FilterForm:
    column = ctx.view.filter_column
    values, criteria = _found_values(ctx, sheet, column), criteria_of(sheet, column)
    condition, operand = "", criteria.condition if criteria else ""
    if operand:
        condition = next((form for form in CONDITIONS if operand.startswith(form.partition("{")[0])), "={}")
        before, _, after = condition.partition("{}")
        operand = operand.removeprefix(before).removesuffix(after)
    title = sheet.text((filter_box(sheet) or sheet.box).top, column)[:40] or f"column {letters(column)}"
    return FilterForm(
        column, title, values[:_LISTED_VALUES], len(values[_LISTED_VALUES:]), condition, operand
    )


@site.action
def open_filter(ctx: Ctx, column: int) -> None:
    sheet = Book(ctx).sheet
    criteria = criteria_of(sheet, column)
    ctx.view.unticked = [text for text in _values(sheet, column) if criteria and not criteria.lists(text)]
    ctx.view.dialog, ctx.view.filter_column, ctx.view.value_search = "filter", column, None


@site.action
def tick_values(ctx: Ctx, column: int, ticked: bool) -> None:
    """Tick or untick every value that the search finds."""
    found, unticked = set(_found_values(ctx, Book(ctx).sheet, column)), set(ctx.view.unticked or ())
    ctx.view.unticked = sorted(unticked - found if ticked else unticked | found)


@site.action
def apply_filter(ctx: Ctx, column: int) -> None:
    form, unticked = ctx.form.choice("condition", ("", *CONDITIONS)), set(ctx.view.unticked or ())
    operand = ctx.form.text("operand", required="Enter a value to compare with.") if form else None
    with changing(ctx, "Filter") as change:
        sheet = change.book.sheet
        values, key, criteria = (
            _values(sheet, column),
            criteria_key(sheet, column),
            sheet.record.filterCriteria.raw(),
        )
        criteria[key] = {
            "visibleValues": [text for text in values if text not in unticked] if unticked else [],
            "hiddenValues": [text for text in values if text in unticked],
            "condition": form.format(operand) or None,
            "conditionValue": operand,
        }
        if not (form or unticked):
            del criteria[key]
        change.assign(sheet, filterRange=sheet.record.filterRange or sheet.box.name, filterCriteria=criteria)
