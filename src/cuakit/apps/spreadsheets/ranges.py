"""Named ranges, and going to a range from the name box."""

from __future__ import annotations

import re

from cuakit.apps.spreadsheets.addresses import Box, parse_box
from cuakit.apps.spreadsheets.changes import changing
from cuakit.apps.spreadsheets.selection import activate, select
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid


def locate(book: Book, text: str) -> tuple[Sheet, Box] | None:
    """Return the cells of `A1:C5`, `Sheet2!A1:C5` or a named range."""
    name, mark, area = text.strip().rpartition("!")
    sheet = book.named(name.removeprefix("'").removesuffix("'").replace("''", "'")) if mark else book.sheet
    box = sheet.parse(area) if sheet else None
    return (sheet, box) if sheet and box else book.names.get(text.strip().upper())


def typed_range(ctx: Ctx, book: Book) -> tuple[Sheet, str]:
    """Return the sheet and the range in the form's field `range`. An open range such as `A2:A` stays open."""
    text = ctx.form.text("range")
    if not (found := locate(book, text)):
        raise Invalid("Enter a range such as A1:C10.", "range")
    area = text.rpartition("!")[2].replace("$", "").upper()
    return found[0], area if parse_box(area) else found[1].name


def _is_name(text: str) -> bool:
    looks_like_a_value = re.fullmatch(r"[A-Z]{1,2}[0-9]+|TRUE|FALSE", text.upper())
    return bool(re.fullmatch(r"[^\W\d]\w{0,99}", text)) and not looks_like_a_value


def _define(ctx: Ctx, name: str, sheet: Sheet, area: str) -> None:
    with changing(ctx, "Name range") as change:
        others = [each.raw() for each in ctx.state.namedRanges if each.name.upper() != name.upper()]
        change.assign(None, namedRanges=[*others, {"name": name, "sheetId": sheet.id, "range": area}])


@site.action
def go_to(ctx: Ctx) -> None:
    """Select what the name box says. A new name is given to the selected range."""
    book, text = Book(ctx), ctx.value.strip()
    if found := locate(book, text):
        if found[0] not in book.shown:
            raise Invalid(f"{found[0].name} is hidden. Show it from the list of all sheets.")
        if found[0] is not book.sheet:
            activate(ctx, found[0].id)
        select(ctx, Book(ctx), found[1])
    elif _is_name(text):
        _define(ctx, text, book.sheet, book.selection.name)
        ctx.toast(f"Named {book.selection.name} “{text}”.", "Undo", "undo")
    else:
        raise Invalid("Enter a cell such as B5, a range such as A1:C10, or a name without spaces.")


@site.action
def name_range(ctx: Ctx) -> None:
    if not _is_name(name := ctx.form.text("name")):
        raise Invalid(
            "Use letters, digits and underscores, in a name that does not look like a cell.", "name"
        )
    _define(ctx, name, *typed_range(ctx, Book(ctx)))
    ctx.toast(f"Named the range “{name}”.")


@site.action
def remove_name(ctx: Ctx, name: str) -> None:
    with changing(ctx, "Remove named range") as change:
        change.assign(None, namedRanges=[each.raw() for each in ctx.state.namedRanges if each.name != name])
    ctx.view.dialog = "names"
