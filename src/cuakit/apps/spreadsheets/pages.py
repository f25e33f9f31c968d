"""The two pages: the list of files, and the workbook."""

from __future__ import annotations

import math

from cuakit.apps.spreadsheets.addresses import address
from cuakit.apps.spreadsheets.charts import drawn_charts
from cuakit.apps.spreadsheets.clipboard import clipboard_box, selection_text
from cuakit.apps.spreadsheets.dialogs import dialog_values
from cuakit.apps.spreadsheets.display import complaint, shown_text
from cuakit.apps.spreadsheets.filters import filter_box, filtered_rows, hidden_rows, visible_cells
from cuakit.apps.spreadsheets.formatting import BORDER_SETS
from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.values import FormulaError
from cuakit.apps.spreadsheets.grid import Grid
from cuakit.apps.spreadsheets.menus import MENU_BAR, Menus
from cuakit.apps.spreadsheets.state import LINE_STYLES, PLAIN_STYLE, site
from cuakit.apps.spreadsheets.styles import PALETTE
from cuakit.apps.spreadsheets.viewport import Viewport
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Ctx, Screen

site.helpers.update(PALETTE=PALETTE, MENU_BAR=MENU_BAR, BORDER_SETS=BORDER_SETS, LINE_STYLES=LINE_STYLES)


@site.page("/")
def files(ctx: Ctx) -> Screen:
    book = Book(ctx)
    preview = [[shown_text(book.sheet, r, c)[:24] for c in range(4)] for r in range(9)] if book.sheets else []
    return Screen("files.html", "", book=book, preview=preview)


def _summary(book: Book) -> list[str]:
    """Return the figures of the status bar: what the filter shows, and the totals of a selected range."""
    sheet, parts = book.sheet, []
    if (box := filter_box(sheet)) and hidden_rows(sheet):
        total = len(filtered_rows(sheet, box))
        parts.append(f"{total - len(hidden_rows(sheet)):,} of {total:,} rows shown")
    box = book.selection.overlap(sheet.used)
    values = [v for at in (visible_cells(sheet, box) if box else ()) if (v := sheet.value(*at)) is not None]
    if len(values) > 1:
        numbers = [value for value in values if isinstance(value, float)]
        if numbers and math.isfinite(total_value := sum(numbers)):
            parts.append(f"Sum: {by_pattern(total_value, '#,##0.##')}")
            parts.append(f"Average: {by_pattern(total_value / len(numbers), '#,##0.##')}")
        parts.append(f"Count: {len(values):,}")
    return parts


def _remarks(book: Book) -> list[tuple[str, str]]:
    """Return an icon and a text for the active cell's error, note and link."""
    cell, value = book.sheet.view(*book.active), book.sheet.value(*book.active)
    remarks = [("circle-alert", value.reason if isinstance(value, FormulaError) else "")]
    if cell:
        remarks.append(("circle-alert", complaint(cell.validation, book.sheet.text(*book.active))))
        remarks += [("sticky-note", cell.note), ("link", cell.hyperlink)]
    return [(icon, text[:500]) for icon, text in remarks if text]


@site.page("/spreadsheet")
def spreadsheet(ctx: Ctx) -> Screen:
    book = Book(ctx)
    if not book.sheets:
        return files(ctx)
    viewport, cell, clipboard = Viewport(ctx, book), book.sheet.view(*book.active), ctx.state.clipboard
    grid, style = Grid(book, viewport), (cell and cell.style) or PLAIN_STYLE
    copied = (
        ctx.view.copying
        and clipboard
        and clipboard.sourceSheetId == book.sheet.id
        and clipboard_box(clipboard)
    )
    return Screen(
        "spreadsheet.html",
        ctx.state.title,
        book=book,
        viewport=viewport,
        grid=grid,
        active=address(*book.active),
        typed=book.sheet.text(*book.active),
        style=style,
        areas={
            "selection": grid.area(book.selection),
            "active": grid.area(book.sheet.merged(*book.active)),
            "copied": copied and grid.area(copied),
        },
        selection_text=selection_text(book),
        menus=Menus(book, style),
        charts=drawn_charts(book, viewport),
        summary=_summary(book),
        remarks=_remarks(book),
        form=dialog_values(ctx, book, viewport),
    )
