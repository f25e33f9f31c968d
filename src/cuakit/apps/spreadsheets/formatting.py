"""Styles, number formats, borders and merges of the selected cells."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from cuakit.apps.spreadsheets.addresses import Box, Position, address
from cuakit.apps.spreadsheets.changes import Change, changing
from cuakit.apps.spreadsheets.filters import MAX_BLANK_CELLS, visible_cells
from cuakit.apps.spreadsheets.state import LINE_STYLES, SIDES, Json, site
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid

BORDER_SETS = {
    "all": "All borders",
    "outer": "Outer borders",
    "inner": "Inner borders",
    **{side: f"{side.title()} border" for side in SIDES},
    "none": "Clear borders",
}


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def typed_color(ctx: Ctx, field: str = "hex") -> str:
    digits = ctx.form.text(field).removeprefix("#").upper()
    if not re.fullmatch(r"([0-9A-F]{3}){1,2}", digits):
        raise Invalid("Enter a hex color such as #1A73E8.", field)
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _restyle(ctx: Ctx, changes: Callable[[Position, Json], Json]) -> None:
    """Merge `changes(position, style)` into each selected cell's style. None takes a setting out."""
    with changing(ctx, "Format cells") as change:
        sheet = change.book.sheet
        for position in visible_cells(sheet, change.book.selection):
            old = _object((sheet.cell(*position) or {}).get("style"))
            given = changes(position, old)
            new = {
                name: part for name, part in (old | given).items() if part is not None or name not in given
            }
            if new != old:
                change.update(sheet, position, style=new)


@site.action
def set_style(ctx: Ctx, name: str, to: Any) -> None:
    _restyle(ctx, lambda position, style: {name: to})


@site.action
def toggle_style(ctx: Ctx, name: str) -> None:
    book = Book(ctx)
    cell = book.sheet.view(*book.active)
    set_style(ctx, name, not (cell and cell.style and cell.style[name]))


@site.action
def type_color(ctx: Ctx, name: str) -> None:
    set_style(ctx, name, typed_color(ctx))


@site.action
def type_font_size(ctx: Ctx) -> None:
    if not re.fullmatch(r"[0-9]{1,2}", ctx.value.strip()) or not 6 <= int(ctx.value) <= 96:
        raise Invalid("Enter a font size from 6 to 96.")
    set_style(ctx, "fontSize", int(ctx.value))


@site.action
def set_borders(ctx: Ctx, which: str) -> None:
    box, style = Book(ctx).selection, ctx.form.choice("line", LINE_STYLES)
    line = {"style": style, "width": ctx.form.choice("width", (1, 2, 3)), "color": typed_color(ctx)}

    def borders(position: Position, style: Json) -> Json:
        row, column = position
        edges = row == box.top, column == box.right, row == box.bottom, column == box.left
        drawn = {
            side: None if which == "none" else line
            for side, outer in zip(SIDES, edges, strict=True)
            if which in ("all", "none") or which in (("outer", side) if outer else ("inner",))
        }
        old = _object(style.get("borders"))
        return {"borders": old | drawn} if any(drawn.values()) or old else {}

    _restyle(ctx, borders)
    ctx.view.menu = None


def remove_fields(change: Change, *names: str) -> None:
    sheet = change.book.sheet
    for position in visible_cells(sheet, change.book.selection):
        if cell := sheet.cell(*position):
            change.put(sheet, position, {name: part for name, part in cell.items() if name not in names})


@site.action
def set_format(ctx: Ctx, to: str | None) -> None:
    with changing(ctx, "Format cells") as change:
        if to is None:
            remove_fields(change, "format")
            return
        for position in visible_cells(change.book.sheet, change.book.selection):
            change.update(change.book.sheet, position, format=to)


@site.action
def clear_formatting(ctx: Ctx) -> None:
    with changing(ctx, "Clear formatting") as change:
        remove_fields(change, "style", "format")


def write_merge(change: Change, sheet: Sheet, box: Box) -> None:
    for position in list(box.positions())[1:]:
        change.update(sheet, position, mergedWith=address(*box.first))
    change.update(
        sheet, box.first, isMergeAnchor=True, mergeSpan={"rows": len(box.rows), "cols": len(box.columns)}
    )


def erase_merges(change: Change, sheet: Sheet, merges: list[Box]) -> None:
    for merge in merges:
        for position in filter(lambda at: merge.holds(*at), sheet.positions):
            change.update(sheet, position, isMergeAnchor=False, mergeSpan=None, mergedWith=None)


@site.action
def merge_cells(ctx: Ctx) -> None:
    with changing(ctx, "Merge cells") as change:
        sheet, box = change.book.sheet, change.book.selection
        if not 1 < box.size <= MAX_BLANK_CELLS:
            raise Invalid(f"Select from 2 to {MAX_BLANK_CELLS:,} cells to merge.")
        if box not in sheet.merges:
            erase_merges(change, sheet, [merge for merge in sheet.merges if merge.overlap(box)])
            write_merge(change, sheet, box)


@site.action
def unmerge_cells(ctx: Ctx) -> None:
    with changing(ctx, "Unmerge cells") as change:
        sheet, box = change.book.sheet, change.book.selection
        erase_merges(change, sheet, [merge for merge in sheet.merges if merge.overlap(box)])
