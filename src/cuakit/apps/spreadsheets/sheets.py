"""The workbook's title and settings, and its sheets' tabs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from typing import Any

from cuakit.apps.spreadsheets.changes import RANGE_FIELDS, changing
from cuakit.apps.spreadsheets.formatting import typed_color
from cuakit.apps.spreadsheets.formulas.references import Ref
from cuakit.apps.spreadsheets.selection import activate
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid

MAX_SHEETS, MAX_NAME = 50, 100


@site.action
def rename_workbook(ctx: Ctx) -> None:
    ctx.state.title = ctx.form.text("title")[:200] or "Untitled spreadsheet"
    ctx.view.dialog = None


@site.action
def set_option(ctx: Ctx, name: str, to: Any) -> None:
    ctx.state[name] = to


@site.action
def switch_sheet(ctx: Ctx, sheet_id: str) -> None:
    """Open a sheet, and show its tab again if it was hidden."""
    book = Book(ctx)
    if book.find(sheet_id).record.isHidden:
        with changing(ctx, "Show sheet") as change:
            change.assign(change.book.find(sheet_id), isHidden=False)
    if book.sheet.id != sheet_id:
        activate(ctx, sheet_id)


def _free_name(book: Book, names: Iterable[str]) -> str:
    if len(book.sheets) >= MAX_SHEETS:
        raise Invalid(f"A workbook holds at most {MAX_SHEETS} sheets. Delete one first.")
    return next(name for name in names if not book.named(name))


@site.action
def add_sheet(ctx: Ctx) -> None:
    with changing(ctx, "Add sheet") as change:
        last = len(change.book.sheets)
        sheet = {
            "id": f"sheet_{ctx.ms}",
            "name": _free_name(change.book, (f"Sheet{number}" for number in count(last + 1))),
            "data": {},
            "rowCount": 100,
            "colCount": 26,
            "frozenRows": 0,
            "frozenCols": 0,
            "tabColor": None,
            "isHidden": False,
            "columnWidths": {},
            "rowHeights": {},
            "filterRange": None,
            "filterCriteria": {},
            "sortColumn": None,
            "sortDirection": None,
        }
        change.add_sheet(last, sheet)
    activate(ctx, f"sheet_{ctx.ms}")


@site.action
def duplicate_sheet(ctx: Ctx, sheet_id: str) -> None:
    """Copy a sheet, with its rules and charts."""
    new_id = f"sheet_{ctx.ms}"
    with changing(ctx, "Duplicate sheet") as change:
        sheet = change.book.find(sheet_id)
        name = _free_name(change.book, (f"Copy of {sheet.name}" + f" {n}" * (n > 1) for n in count(1)))
        change.add_sheet(
            change.book.sheets.index(sheet) + 1, sheet.record.raw() | {"id": new_id, "name": name}
        )
        for field in ("conditionalFormats", "charts"):
            own = filter(sheet.owns, ctx.state[field])
            copies = [each.raw() | {"id": f"{each.id}_{ctx.ms}", "sheetId": new_id} for each in own]
            change.assign(None, **{field: ctx.state[field].raw() + copies})
    activate(ctx, new_id)


@site.action
def rename_sheet(ctx: Ctx, sheet_id: str) -> None:
    name = ctx.form.text("name", required="Enter a name for the sheet.")

    def renamed(ref: Ref) -> Ref:
        return ref._replace(sheet=name) if ref.sheet else ref

    with changing(ctx, "Rename sheet") as change:
        sheet = change.book.find(sheet_id)
        if len(name) > MAX_NAME:
            raise Invalid(f"Shorten the name to {MAX_NAME} characters.", "name")
        if change.book.named(name) not in (None, sheet):
            raise Invalid("Another sheet has that name. Choose a different one.", "name")
        change.rewrite_references(sheet, renamed)
        change.rewrite_ranges(sheet, renamed)
        change.assign(sheet, name=name)


@site.action
def color_tab(ctx: Ctx, sheet_id: str, to: str | None) -> None:
    with changing(ctx, "Change tab color") as change:
        change.assign(change.book.find(sheet_id), tabColor=to)


@site.action
def type_tab_color(ctx: Ctx, sheet_id: str) -> None:
    color_tab(ctx, sheet_id, typed_color(ctx))


def _leave(ctx: Ctx, book: Book, sheet: Sheet) -> None:
    """Open the sheet before one that is about to go out of sight."""
    if book.shown == [sheet]:
        raise Invalid("A workbook needs one visible sheet. Add another first.")
    if sheet is book.sheet:
        place = book.shown.index(sheet)
        activate(ctx, book.shown[place - 1 if place else 1].id)


@site.action
def hide_sheet(ctx: Ctx, sheet_id: str) -> None:
    with changing(ctx, "Hide sheet") as change:
        sheet = change.book.find(sheet_id)
        _leave(ctx, change.book, sheet)
        change.assign(sheet, isHidden=True)


@site.action
def delete_sheet(ctx: Ctx, sheet_id: str) -> None:
    with changing(ctx, "Delete sheet") as change:
        sheet = change.book.find(sheet_id)
        _leave(ctx, change.book, sheet)
        for field in RANGE_FIELDS:
            change.assign(None, **{field: [each.raw() for each in ctx.state[field] if not sheet.owns(each)]})
        change.remove_sheet(sheet)
    ctx.toast(f"Deleted {sheet.name}.", "Undo", "undo")


@site.action
def move_sheet(ctx: Ctx, sheet_id: str, by: int) -> None:
    with changing(ctx, "Move sheet") as change:
        book = change.book
        sheet = book.find(sheet_id)
        if sheet in book.shown and 0 <= (place := book.shown.index(sheet) + by) < len(book.shown):
            ctx.state.activeSheetId = book.sheet.id
            change.remove_sheet(sheet)
            change.add_sheet(book.sheets.index(book.shown[place]), sheet.record.raw())
