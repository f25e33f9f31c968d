"""The window of rows and columns that is on the screen. Axis 0 is the rows, and axis 1 the columns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cache

from cuakit.apps.spreadsheets.addresses import Box, Position
from cuakit.apps.spreadsheets.display import shown_text
from cuakit.apps.spreadsheets.filters import hidden_rows
from cuakit.apps.spreadsheets.state import COLUMN_WIDTH, ROW_HEIGHT
from cuakit.apps.spreadsheets.workbook import Book, clamp
from cuakit.apps.web import Ctx, Record

HEADER_SIZES = (24, 46)
USUAL_ROOM = (
    616,
    1266,
)  # the grid's height and width in a window of 1280 by 800, until the page says otherwise
MIN_SIZE, MAX_SIZE = 12, 600


def font_pixels(style: Record) -> int:
    return round(clamp(style.fontSize, 6, 96) * 4 / 3)


class Axis:
    """The rows or the columns of the active sheet, of which the frozen ones and those from `start` on are shown."""

    def __init__(self, book: Book, axis: int, room: float, start: int | None) -> None:
        self._sheet, self._axis, self._room = book.sheet, axis, room - HEADER_SIZES[axis]
        self.count = max(book.sheet.box[axis + 2], book.selection[axis + 2]) + 1
        self.hidden = frozenset[int]() if axis else hidden_rows(book.sheet)
        self.size = cache(self._size)
        wanted = clamp(book.sheet.record["frozenCols" if axis else "frozenRows"], 0, self.count)
        # Frozen lines that would leave no room to scroll in are scrolled like the others.
        self.frozen = self._fitting(self._visible(range(wanted)), self._room * 0.7)
        self._first = self.frozen[-1] + 1 if self.frozen else 0
        self._room -= sum(map(self.size, self.frozen))
        self.start = clamp(start or 0, self._first, self.count - 1)
        if start is None:
            self.reveal(book.active[axis])

    def _size(self, line: int) -> int:
        sizes = self._sheet.record["columnWidths" if self._axis else "rowHeights"]
        if str(line) in sizes:
            return clamp(sizes[str(line)], MIN_SIZE, MAX_SIZE)
        return COLUMN_WIDTH if self._axis else self._height_of_text(line)

    def _height_of_text(self, row: int) -> int:
        height = ROW_HEIGHT
        for column in self._sheet.used.columns:
            cell = self._sheet.view(row, column)
            style = cell.style if cell else None
            if not (text := self._sheet.text(row, column)) or not (style or "\n" in text):
                continue
            pixels, lines = font_pixels(style) if style else 13, text.count("\n") + 1
            if style and style.textWrap == "wrap":
                widths = self._sheet.record.columnWidths
                width = sum(
                    max(MIN_SIZE, widths[str(each)]) for each in self._sheet.merged(row, column).columns
                )
                parts = shown_text(self._sheet, row, column).split("\n")
                lines = sum(math.ceil(len(part) * pixels * 0.56 / (width - 8)) or 1 for part in parts)
            slant = abs(math.sin(math.radians(style.textRotation))) if style else 0
            height = max(height, round(lines * pixels * 1.2 + slant * len(text) * pixels * 0.55) + 6)
        return min(height, MAX_SIZE // 2)

    def _visible(self, lines: range) -> Iterator[int]:
        return (line for line in lines if line not in self.hidden)

    def _fitting(self, lines: Iterable[int], room: float, *, partly: bool = False) -> list[int]:
        found = []
        for line in lines:
            if room <= 0 or (room < self.size(line) and not partly):
                break
            found.append(line)
            room -= self.size(line)
        return found

    def _start_to_end_at(self, line: int) -> int:
        return min(self._fitting(self._visible(range(line, self._first - 1, -1)), self._room), default=line)

    @property
    def lines(self) -> list[int]:
        return self.frozen + self._fitting(
            self._visible(range(self.start, self.count)), self._room, partly=True
        )

    @property
    def last_start(self) -> int:
        return max(self._first, self._start_to_end_at(self.count - 1))

    @property
    def thumb(self) -> tuple[float, float]:
        """The scroll bar's thumb: how far along its track it is, and its length, both from 0 to 1."""
        along = (self.start - self._first) / max(1, self.last_start - self._first)
        return min(1, along), max(0.06, min(1, len(self.lines) / max(1, self.count - len(self.hidden))))

    def reveal(self, line: int) -> None:
        if line >= self._first:
            self.start = clamp(self.start, self._start_to_end_at(line), line)

    def scroll(self, pixels: float) -> None:
        ahead = range(self.start, self.count) if pixels > 0 else range(self.start - 1, self._first - 1, -1)
        if passed := self._fitting(self._visible(ahead), abs(pixels), partly=True):
            self.start = min(passed[-1] + (pixels > 0), max(self.start, self.last_start))

    def jump(self, along: float) -> None:
        self.start = self._first + round(max(0, min(1, along)) * (self.last_start - self._first))

    def step(self, line: int, by: int) -> int:
        """Return the next line in sight, which may be one past the last."""
        ahead = range(line + by, self.count + 1 if by > 0 else -1, by)
        return next(self._visible(ahead), line)

    def offset(self, line: int) -> int:
        """Return how many pixels a line is from the first one after the frozen ones. Far ones read as nearer."""
        between = range(self.start, min(line, self.start + 200)) or range(
            max(line, self.start - 200), self.start
        )
        return sum(map(self.size, self._visible(between))) * (1 if line >= self.start else -1)


class Viewport:
    def __init__(self, ctx: Ctx, book: Book) -> None:
        self._ctx = ctx
        self.zoom = clamp(ctx.state.zoom, 50, 200) / 100
        self.room: tuple[int, int] = ctx.view.room or USUAL_ROOM
        starts = ctx.view.starts or (None, None)
        self.axes = [Axis(book, axis, self.room[axis] / self.zoom, starts[axis]) for axis in (0, 1)]
        self.rows, self.columns = self.axes
        self.box = Box(0, 0, self.rows.count - 1, self.columns.count - 1)

    def keep(self, reveal: Position | None = None) -> None:
        """Keep this window for the tab's next drawing, scrolled as little as shows the cell `reveal`."""
        for axis, line in zip(self.axes, reveal or (), strict=False):
            axis.reveal(line)
        self._ctx.view.starts = self.rows.start, self.columns.start
