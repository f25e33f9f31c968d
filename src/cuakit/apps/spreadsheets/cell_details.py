"""What a cell can carry besides its text: a note, a link, a dropdown or a checkbox."""

from __future__ import annotations

import re

from cuakit.apps.spreadsheets.changes import changing
from cuakit.apps.spreadsheets.display import MAX_CHOICES
from cuakit.apps.spreadsheets.filters import visible_cells
from cuakit.apps.spreadsheets.formatting import remove_fields
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.web import Ctx, Invalid

COMMENT_PREFIX = "Comment: "


@site.action
def save_note(ctx: Ctx, prefix: str) -> None:
    """Set the active cell's note, or remove it if the text is blank."""
    text = ctx.form.text("note")
    with changing(ctx, "Edit note {cell}") as change:
        book = change.book
        if text or ((cell := book.sheet.view(*book.active)) and cell.note):
            change.update(book.sheet, book.active, note=prefix + text if text else None)


@site.action
def save_link(ctx: Ctx) -> None:
    link = ctx.form.text("link", required="Enter the link's address.")
    if re.search(r"\s", link):
        raise Invalid("Enter an address without spaces, such as https://example.com.", "link")
    with changing(ctx, "Edit link {cell}") as change:
        book = change.book
        if ctx.form.text("text") != book.sheet.text(*book.active).strip() or not ctx.form.text("text"):
            change.type(book.sheet, book.active, ctx.form.text("text") or link)
        change.update(book.sheet, book.active, hyperlink=link)


@site.action
def save_dropdown(ctx: Ctx) -> None:
    text = ctx.form.text("items")
    items = list(dict.fromkeys(filter(None, map(str.strip, text.split("\n" if "\n" in text else ",")))))
    if not 0 < len(items) <= MAX_CHOICES:
        raise Invalid(
            f"Enter from 1 to {MAX_CHOICES} items, one on each line or with commas between.", "items"
        )
    validation = {"type": "list", "criteria": {"values": items}, "showWarning": not ctx.form.flag("reject")}
    with changing(ctx, "Data validation") as change:
        for position in visible_cells(change.book.sheet, change.book.selection):
            change.update(change.book.sheet, position, validation=validation)


@site.action
def insert_checkboxes(ctx: Ctx) -> None:
    with changing(ctx, "Data validation") as change:
        sheet = change.book.sheet
        for position in visible_cells(sheet, change.book.selection):
            change.update(
                sheet, position, validation={"type": "checkbox", "criteria": {}, "showWarning": True}
            )


@site.action
def remove_from_cells(ctx: Ctx, field: str) -> None:
    with changing(ctx, f"Remove {field}") as change:
        remove_fields(change, field)
