"""Cell addresses such as `B5`, and rectangles of cells such as `A1:C5`. Rows and columns count from 0."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

MAX_ROWS, MAX_COLUMNS = 10_000, 702
Position = tuple[int, int]
_CELL = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,4})")
_CORNER = re.compile(r"([A-Z]{1,2})?([1-9][0-9]{0,6})?")


@cache
def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def column_of(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name.upper()))) - 1


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row + 1}"


@lru_cache(maxsize=2**16)
def position_of(cell_id: str) -> Position | None:
    found = _CELL.fullmatch(cell_id)
    return (int(found[2]) - 1, column_of(found[1])) if found and int(found[2]) <= MAX_ROWS else None


class Box(NamedTuple):
    """A rectangle of cells, with its edges included. `box[axis]` and `box[axis + 2]` bound it on an axis."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, *positions: Position) -> Box:
        rows, columns = zip(*positions, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    @property
    def first(self) -> Position:
        return self.top, self.left

    @property
    def last(self) -> Position:
        return self.bottom, self.right

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def name(self) -> str:
        return address(*self.first) + (f":{address(*self.last)}" if self.size > 1 else "")

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def overlap(self, other: Box) -> Box | None:
        top, left = map(max, self.first, other.first)
        bottom, right = map(min, self.last, other.last)
        return Box(top, left, bottom, right) if top <= bottom and left <= right else None

    def union(self, other: Box) -> Box:
        return Box.around(self.first, self.last, other.first, other.last)

    def positions(self) -> Iterator[Position]:
        return ((row, column) for row in self.rows for column in self.columns)


def parse_box(text: str, rows: int = MAX_ROWS, columns: int = MAX_COLUMNS) -> Box | None:
    """Read `B5`, `A1:C5`, `A:C`, `A2:A` or `2:4`. An open side ends after `rows` or `columns`."""
    start, colon, end = text.strip().upper().replace("$", "").partition(":")
    first, last = _CORNER.fullmatch(start), _CORNER.fullmatch(end if colon else start)
    if not (first and last and start and last[0]) or not (colon or all(first.groups())):
        return None
    box = Box.around(
        (int(first[2] or 1) - 1, column_of(first[1] or "A")),
        (int(last[2] or rows) - 1, column_of(last[1]) if last[1] else columns - 1),
    )
    return box.overlap(Box(0, 0, MAX_ROWS - 1, MAX_COLUMNS - 1))
