"""Copy, cut and paste."""

from __future__ import annotations

import csv
import io

from cuakit.apps.spreadsheets.addresses import Box, Position, address, parse_box
from cuakit.apps.spreadsheets.changes import Change, changing, with_text
from cuakit.apps.spreadsheets.display import shown_text
from cuakit.apps.spreadsheets.editing import TOO_LONG
from cuakit.apps.spreadsheets.filters import MAX_BLANK_CELLS, hidden_rows, visible_cells
from cuakit.apps.spreadsheets.formatting import erase_merges, write_merge
from cuakit.apps.spreadsheets.formulas.references import Ref, copied, rewrite
from cuakit.apps.spreadsheets.formulas.values import MAX_TEXT, stored
from cuakit.apps.spreadsheets.selection import select
from cuakit.apps.spreadsheets.state import Json, site, text_of
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Ctx, Invalid, Record

_MAX_TEXT_CELLS = 500  # of the text that other pages can paste; pasting in the workbook has no such limit
_MERGE_FIELDS = ("isMergeAnchor", "mergeSpan", "mergedWith")
_LOOK_FIELDS = ("style", "format")


def selection_text(book: Book) -> str:
    """Return the selected cells as tab-separated text."""
    box, sheet, text = book.selection.overlap(book.sheet.used), book.sheet, io.StringIO()
    if box:
        rows = [row for row in box.rows if row not in hidden_rows(sheet)][
            : _MAX_TEXT_CELLS // len(box.columns)
        ]
        lines = ([shown_text(sheet, row, column) or None for column in box.columns] for row in rows)
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(
            line if any(line) else [] for line in lines
        )
    return text.getvalue().removesuffix("\n")


def copy_of(cell: Json | None, source: Position, target: Position) -> Json | None:
    """Return a cell as it is when copied: with its references moved, and in no merge."""
    if cell is None:
        return None
    kept = {name: part for name, part in cell.items() if name not in _MERGE_FIELDS}
    text = copied(text_of(cell), target[0] - source[0], target[1] - source[1])
    return with_text(kept, text) if text else kept


def replace_cell(change: Change, sheet: Sheet, position: Position, cell: Json | None) -> None:
    """Store a cell in place of another, whose part in a merge stays."""
    merge = {
        name: part for name, part in (sheet.cell(*position) or {}).items() if name in _MERGE_FIELDS and part
    }
    if cell and text_of(cell).startswith("="):
        change.retyped.append((sheet.id, position))
    change.put(sheet, position, (cell or with_text(None, "")) | merge if merge else cell)


@site.action
def copy_cells(ctx: Ctx, kind: str) -> None:
    book, data = Book(ctx), {}
    sheet, box = book.sheet, book.selection
    for position in visible_cells(sheet, box):
        if cell := sheet.cell(*position):
            is_formula = text_of(cell).startswith("=")
            data[address(*position)] = cell | (
                {"computed": stored(sheet.value(*position))} if is_formula else {}
            )
    corners = [address(*box.first), address(*box.last)]
    ctx.state.clipboard = {"type": kind, "data": data, "range": corners, "sourceSheetId": sheet.id}
    ctx.memory["copied"] = {"text": ctx.value or selection_text(book), "skipped": sorted(hidden_rows(sheet))}
    ctx.view.copying = True


def clipboard_box(clipboard: Record) -> Box | None:
    return parse_box(":".join([*clipboard.range[:1], *clipboard.range[-1:]]))


def _part(old: Json | None, cell: Json | None, part: str) -> Json | None:
    """Return `old` with only the values, or only the formats, of `cell`."""
    if part == "values":
        text = text_of(cell)
        text = text_of((cell or {}).get("computed")) if text.startswith("=") else text
        return with_text(old, text) if text != text_of(old) else old
    look = {name: given for name, given in (cell or {}).items() if name in _LOOK_FIELDS}
    kept = {
        name: given
        for name, given in (old or {"value": "", "formula": ""}).items()
        if name not in _LOOK_FIELDS
    }
    return kept | look if old or look else None


def _paste_copy(change: Change, clipboard: Record, source: Box, part: str) -> Box:
    sheet, box = change.book.sheet, change.book.selection
    skipped = set(change.ctx.memory.get("copied", {}).get("skipped", ()))
    rows, columns = [row for row in source.rows if row not in skipped] or [source.top], source.columns
    # A selection that is a multiple of the copy is filled with it.
    height = len(rows) if len(box.rows) % len(rows) else len(box.rows)
    width = len(columns) if len(box.columns) % len(columns) else len(box.columns)
    target = Box(box.top, box.left, box.top + height - 1, box.left + width - 1)
    if target.size > 20 * MAX_BLANK_CELLS:
        raise Invalid("That is too many cells to paste at once. Select fewer.")
    hidden = hidden_rows(sheet) if height > len(rows) else ()
    for position in (at for at in target.positions() if at[0] not in hidden):
        origin = rows[(position[0] - box.top) % len(rows)], columns[(position[1] - box.left) % len(columns)]
        cell = clipboard.data.stored.get(address(*origin))
        cell = cell if isinstance(cell, dict) else None
        if part == "all":
            replace_cell(change, sheet, position, copy_of(cell, origin, position))
        else:
            change.put(sheet, position, _part(sheet.cell(*position), cell, part))
    return target


def _paste_cut(change: Change, home: Sheet, source: Box) -> Box:
    """Move cells. Formulas that read them, and their merges, follow."""
    sheet, (top, left) = change.book.sheet, change.book.selection.first
    down, across = top - source.top, left - source.left
    target = Box(top, left, source.bottom + down, source.right + across)

    def follow(ref: Ref) -> Ref | None:
        if source.union(ref.box) != source:
            return ref
        moved = ref.with_lines(lambda axis, line: line.at + (down, across)[axis])
        return moved if home is sheet or not moved else moved._replace(sheet=sheet.name)

    merges = [merge for merge in home.merges if source.union(merge) == source]
    origins, covered = [at for at in home.positions if source.holds(*at)], sheet.positions
    change.rewrite_references(home, follow)
    cells = {origin: copy_of(home.cell(*origin), origin, origin) for origin in origins}
    erase_merges(change, sheet, [merge for merge in sheet.merges if merge.overlap(target)])
    for owner, position in [(home, at) for at in origins] + [
        (sheet, at) for at in covered if target.holds(*at)
    ]:
        change.put(owner, position, None)
    for (row, column), cell in cells.items():
        if home is not sheet and text_of(cell).startswith("="):
            cell = with_text(
                cell, rewrite(text_of(cell), lambda ref: ref._replace(sheet=ref.sheet or home.name))
            )
        change.put(sheet, (row + down, column + across), cell)
    for merge in merges:
        write_merge(
            change,
            sheet,
            Box(merge.top + down, merge.left + across, merge.bottom + down, merge.right + across),
        )
    change.ctx.state.clipboard = None
    return target


def _paste_text(change: Change, text: str) -> Box:
    sheet, (top, left) = change.book.sheet, change.book.selection.first
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), "excel-tab", strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    for row, line in enumerate(rows, top):
        for column, part in enumerate(line, left):
            if len(part) > MAX_TEXT:
                raise Invalid(TOO_LONG)
            change.type(sheet, (row, column), part)
    return Box(top, left, top + len(rows) - 1, left + max(map(len, rows)) - 1)


@site.action
def paste(ctx: Ctx, part: str) -> None:
    """Paste `all` of the clipboard's cells, or their `values` or `formats`; or else text from elsewhere."""
    clipboard = ctx.state.clipboard
    source = clipboard and clipboard_box(clipboard)
    is_ours = source and ctx.value == ctx.memory.get("copied", {}).get("text")
    with changing(ctx, "Paste") as change:
        if ctx.value.strip() and not is_ours:
            target = _paste_text(change, ctx.value)
        elif not source:
            raise Invalid("Copy or cut some cells first.")
        elif clipboard.type == "cut" and part == "all" and (home := change.book.get(clipboard.sourceSheetId)):
            target = _paste_cut(change, home, source)
        else:
            target = _paste_copy(change, clipboard, source, part)
        used = Book(ctx).sheet.used
        change.make_room(change.book.sheet, (min(used.bottom, target.bottom), min(used.right, target.right)))
    book = Book(ctx)
    select(ctx, book, target.overlap(book.sheet.box) or book.selection)
    ctx.view.copying = False
