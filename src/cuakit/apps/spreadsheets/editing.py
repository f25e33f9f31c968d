"""Typing into cells, clearing them, and finding and replacing text."""

from __future__ import annotations

import re

from cuakit.apps.spreadsheets.addresses import Box, Position, address, position_of
from cuakit.apps.spreadsheets.changes import Change, changing
from cuakit.apps.spreadsheets.charts import delete_chart
from cuakit.apps.spreadsheets.display import complaint, shown_text
from cuakit.apps.spreadsheets.filters import hidden_rows, visible_cells
from cuakit.apps.spreadsheets.formulas.values import MAX_TEXT
from cuakit.apps.spreadsheets.selection import activate, move_by, select
from cuakit.apps.spreadsheets.state import site, text_of
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid, plural

_TYPED_FIELDS = ("value", "formula", "computed")
TOO_LONG = f"A cell holds at most {MAX_TEXT:,} characters. Split the text over several cells."


def _closed(text: str) -> str:
    """Add the closing brackets that a formula lacks."""
    bare = re.sub(r"\"[^\"]*\"|'[^']*'", "", text)
    return text + ")" * (bare.count("(") - bare.count(")")) if text.startswith("=") else text


def _write(change: Change, position: Position, text: str) -> None:
    ctx, sheet = change.ctx, change.book.sheet
    cell = sheet.view(*position)
    if cell and (problem := complaint(cell.validation, text)) and not cell.validation.showWarning:
        # Not a refusal: the cursor must move on, or the rest of a typed row would land one cell short.
        ctx.toast(f"“{text[:60]}” was not entered in {address(*position)}. {problem}")
        return
    if text == sheet.text(*position):
        return
    change.type(sheet, position, text)
    change.make_room(sheet, position)
    # Typing back what a cell started with restores its spelling too, such as a `value` that was a number.
    first = site.baseline(ctx).sheets.get(sheet.id)
    original = first.data.stored.get(address(*position)) if first else None
    if text and isinstance(original, dict) and text_of(original) == text:
        others = {
            name: part for name, part in (sheet.cell(*position) or {}).items() if name not in _TYPED_FIELDS
        }
        change.put(
            sheet, position, others | {name: original[name] for name in _TYPED_FIELDS if name in original}
        )


@site.action
def enter_text(ctx: Ctx) -> None:
    """Put text into the active cell, and move as the key that ended the typing does."""
    # A formula's references may have been picked on other sheets.
    if (home := Book(ctx).get(ctx.form.text("home_sheet"))) and (
        cell := home.parse(ctx.form.text("home_cell"))
    ):
        activate(ctx, home.id)
        select(ctx, Book(ctx), Box.around(cell.first))
    with changing(ctx, "Edit cell {cell}") as change:
        book = change.book
        # The page asks to append when editing began before it had been told what the cell holds.
        text = (book.sheet.text(*book.active) if ctx.form.flag("appends") else "") + ctx.value
        if len(text) > MAX_TEXT:
            ctx.toast(TOO_LONG)
        else:
            _write(change, book.active, _closed(text) if text != book.sheet.text(*book.active) else text)
    if key := ctx.form.text("key"):
        move_by(ctx, key)


@site.action
def choose_value(ctx: Ctx, cell_id: str, text: str) -> None:
    """Set a dropdown or a checkbox."""
    position = position_of(cell_id) or (0, 0)
    select(ctx, Book(ctx), Box.around(position))
    with changing(ctx, "Edit cell {cell}") as change:
        _write(change, position, text)


@site.action
def clear_cells(ctx: Ctx) -> None:
    if ctx.state.charts.get(ctx.view.picked_chart):
        delete_chart(ctx, ctx.view.picked_chart)
        return
    with changing(ctx, "Clear cells") as change:
        for position in visible_cells(change.book.sheet, change.book.selection):
            change.type(change.book.sheet, position, "")


def _pattern(ctx: Ctx) -> re.Pattern[str]:
    ctx.view.wanted = wanted = ctx.form.exact("find")[:MAX_TEXT]
    if not wanted:
        raise Invalid("Enter the text to find.", "find")
    source = rf"\A{re.escape(wanted)}\Z" if ctx.form.flag("whole") else re.escape(wanted)
    return re.compile(source, 0 if ctx.form.flag("match_case") else re.IGNORECASE)


def _matches(ctx: Ctx, book: Book, *, to_replace: bool) -> list[tuple[Sheet, Position]]:
    """Return the cells that match, in reading order. A formula's result can be found, but not replaced."""
    pattern, scope, found = _pattern(ctx), ctx.form.text("scope"), []
    for sheet in book.shown if scope == "all" else [book.sheet]:
        box = (sheet.parse(ctx.view.find_range or "") if scope == "range" else None) or sheet.box
        hidden = hidden_rows(sheet)
        for position in sorted(at for at in sheet.positions if box.holds(*at) and at[0] not in hidden):
            text = sheet.text(*position)
            typed = (ctx.form.flag("formulas") or not text.startswith("=")) and pattern.search(text)
            if typed or (not to_replace and pattern.search(shown_text(sheet, *position))):
                found.append((sheet, position))
    return found


@site.action
def open_find(ctx: Ctx) -> None:
    box = Book(ctx).selection
    ctx.view.finding, ctx.view.found, ctx.view.find_range = True, None, box.name if box.size > 1 else None


@site.action
def find_next(ctx: Ctx) -> None:
    book = Book(ctx)
    if not (found := _matches(ctx, book, to_replace=False)):
        ctx.view.found = "No matches."
        return
    here = book.sheets.index(book.sheet), book.active
    number = next((n for n, (sheet, at) in enumerate(found) if (book.sheets.index(sheet), at) > here), 0)
    sheet, position = found[number]
    activate(ctx, sheet.id)
    select(ctx, Book(ctx), Box.around(position))
    ctx.view.found = f"{number + 1} of {len(found)}: {sheet.name}!{address(*position)}"


@site.action
def replace_text(ctx: Ctx, everywhere: bool) -> None:
    """Replace in every match, or in the active cell. Replacing in one moves on to the next match."""
    replacement = ctx.form.exact("replacement")
    with changing(ctx, "Find and replace") as change:
        book, pattern = change.book, _pattern(ctx)
        found = [
            at for at in _matches(ctx, book, to_replace=True) if everywhere or at == (book.sheet, book.active)
        ]
        for sheet, position in found:
            parts = pattern.split(sheet.text(*position))
            if sum(map(len, parts)) + len(replacement) * (len(parts) - 1) > MAX_TEXT:
                raise Invalid(TOO_LONG, "replacement")
            change.type(sheet, position, replacement.join(parts))
    if everywhere:
        ctx.view.found = f"Replaced in {plural(len(found), 'cell')}."
    else:
        find_next(ctx)
