"""Selecting cells with the pointer, the keys and the name box, and scrolling."""

from __future__ import annotations

from cuakit.apps.spreadsheets.addresses import MAX_COLUMNS, MAX_ROWS, Box, Position, address
from cuakit.apps.spreadsheets.state import site
from cuakit.apps.spreadsheets.viewport import Viewport
from cuakit.apps.spreadsheets.workbook import Book, clamp
from cuakit.apps.web import Ctx

# A larger selection is stored as its two corners, because a state may only grow so far.
MAX_LISTED = 5_000
_ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (1, -1), "ArrowRight": (1, 1)}
_PAGES = {"PageUp": -1, "PageDown": 1}
_FAR = 10**6


def activate(ctx: Ctx, sheet_id: str) -> None:
    if ctx.state.activeSheetId != sheet_id:
        ctx.state.update(activeSheetId=sheet_id, selectedCell="A1", selectionRange=None)
        ctx.view.starts = ctx.view.tabbed_from = ctx.view.picked_chart = None


def _store(ctx: Ctx, book: Book, box: Box, active: Position) -> None:
    for merge in book.sheet.merges:
        box = box.union(merge) if box.overlap(merge) else box
    alone = book.sheet.merged(*active)
    listed = box.positions() if box.size <= MAX_LISTED else (box.first, box.last)
    ctx.state.selectedCell = address(*alone.first)
    ctx.state.selectionRange = None if box == alone else [address(*position) for position in listed]
    ctx.view.tabbed_from = ctx.view.picked_chart = None


def select(ctx: Ctx, book: Book, box: Box, active: Position | None = None) -> None:
    """Select `box`, and scroll to its active cell."""
    Viewport(ctx, book).keep(active or box.first)
    _store(ctx, book, box, active or box.first)


@site.action
def select_cells(ctx: Ctx) -> None:
    """Select from the cell or header that was pressed to the one where the pointer was let go."""
    book = Book(ctx)
    start, end = book.sheet.parse(ctx.value), book.sheet.parse(ctx.form.text("to") or ctx.value)
    if not (start and end) or (ctx.form.flag("for_menu") and book.selection.union(start) == book.selection):
        return
    Viewport(ctx, book).keep()
    if "shift" in ctx.modifiers:
        _store(ctx, book, end.union(Box.around(book.active)), book.active)
    else:
        _store(ctx, book, start.union(end), start.first)


@site.action
def select_all(ctx: Ctx) -> None:
    book = Book(ctx)
    Viewport(ctx, book).keep()
    _store(ctx, book, book.sheet.box.union(book.selection), book.active)


def _along(position: Position, axis: int, line: int) -> Position:
    return (position[0], line) if axis else (line, position[1])


def _step(book: Book, viewport: Viewport, position: Position, axis: int, by: int) -> Position:
    edge = book.sheet.merged(*position)[axis + 2 * (by > 0)]
    return _along(position, axis, min(viewport.axes[axis].step(edge, by), (MAX_ROWS, MAX_COLUMNS)[axis] - 1))


def _edge_of_data(book: Book, viewport: Viewport, position: Position, axis: int, by: int) -> Position:
    """Return the last filled cell of this run or, from its end, the first of the next."""
    lines = viewport.axes[axis]
    ahead = range(position[axis] + by, lines.count if by > 0 else -1, by)
    in_run = bool(book.sheet.text(*position))
    for passed, line in enumerate(line for line in ahead if line not in lines.hidden):
        filled = bool(book.sheet.text(*_along(position, axis, line)))
        if in_run and not filled and passed:
            break
        in_run, position = in_run and filled, _along(position, axis, line)
        if filled and not in_run:
            break
    return position


def _destination(book: Book, viewport: Viewport, start: Position, key: str, *, far: bool) -> Position:
    if key in _ARROWS:
        return (_edge_of_data if far else _step)(book, viewport, start, *_ARROWS[key])
    if key in _PAGES:
        for _ in range(max(1, len(viewport.rows.lines) - len(viewport.rows.frozen) - 1)):
            start = _step(book, viewport, start, 0, _PAGES[key])
        return start
    if key == "Home":
        return 0 if far else start[0], 0
    if key == "End":
        return book.sheet.last_filled_row if far else start[0], book.sheet.used.right
    return start


def _advance(ctx: Ctx, book: Book, viewport: Viewport, axis: int, by: int) -> None:
    """Move on after Tab or Enter. Enter returns to the column where the Tabs began, and a range keeps the cursor."""
    box, tabbed_from = book.selection, ctx.view.tabbed_from
    row, column = target = _step(book, viewport, book.active, axis, by)
    if not axis and by > 0 and tabbed_from is not None:
        target = row, tabbed_from
    if box == book.sheet.merged(*book.active):
        box = Box.around(target)
    elif not box.holds(row, column) or (row, column) == book.active:
        other = 1 - axis
        beside = _step(book, viewport, book.active, other, by)
        line = beside[other] if box.holds(*beside) else box[other + 2 * (by < 0)]
        target = _along(box.first if by > 0 else box.last, other, line)
    viewport.keep(target)
    _store(ctx, book, box, target)
    if axis:
        ctx.view.tabbed_from = book.active[1] if tabbed_from is None else tabbed_from


def move_by(ctx: Ctx, key: str) -> None:
    book = Book(ctx)
    viewport, box, extends = Viewport(ctx, book), book.selection, "shift" in ctx.modifiers
    if key in ("Enter", "Tab"):
        _advance(ctx, book, viewport, int(key == "Tab"), -1 if extends else 1)
        return
    row, column = start = book.active
    if extends:
        start = box.bottom if row == box.top else box.top, box.right if column == box.left else box.left
    end = _destination(book, viewport, start, key, far="ctrl" in ctx.modifiers)
    end = min(end[0], viewport.box.bottom), min(end[1], viewport.box.right)
    viewport.keep(end)
    active = book.active if extends else end
    _store(ctx, book, Box.around(active, end), active)


@site.action
def move(ctx: Ctx) -> None:
    move_by(ctx, ctx.value)


@site.action
def scroll(ctx: Ctx) -> None:
    """Scroll by the wheel's pixels or to a place on a scroll bar, in a grid of the size that the page reports."""
    height, width = ctx.form.number("height"), ctx.form.number("width")
    if height and width:
        ctx.view.room = clamp(height, 100, 2200), clamp(width, 200, 3900)
    viewport = Viewport(ctx, Book(ctx))
    for axis, name in zip(viewport.axes, ("y", "x"), strict=True):
        axis.scroll((ctx.form.number(f"by_{name}", low=-_FAR) or 0) / viewport.zoom)
        if (along := ctx.form.number(f"to_{name}", low=-_FAR)) is not None:
            axis.jump(along)
    viewport.keep()
