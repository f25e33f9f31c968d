"""Where rows or columns end up when others are inserted or deleted."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from cuakit.apps.spreadsheets.addresses import Box, column_of, letters
from cuakit.apps.spreadsheets.formulas.references import Ref
from cuakit.apps.spreadsheets.state import Json


@dataclass(frozen=True)
class Shift:
    """A change to the rows (axis 0) or columns (axis 1) from line `at` on. `deleted` is in rising order."""

    axis: int
    at: int
    inserted: int = 0
    deleted: Sequence[int] = ()

    def span(self, low: int, high: int) -> tuple[int, int] | None:
        """Return where the lines from `low` to `high` are afterwards, or None if all of them are gone."""
        low += self.inserted * (low >= self.at) - bisect_left(self.deleted, low)
        high += self.inserted * (high >= self.at) - bisect_right(self.deleted, high)
        return (low, high) if low <= high else None

    def line(self, line: int) -> int | None:
        span = self.span(line, line)
        return span[0] if span else None

    def box(self, box: Box) -> Box | None:
        if not (span := self.span(box[self.axis], box[self.axis + 2])):
            return None
        low, high = span
        return box._replace(left=low, right=high) if self.axis else box._replace(top=low, bottom=high)

    def ref(self, ref: Ref) -> Ref | None:
        low, high = ref.box[self.axis], ref.box[self.axis + 2]
        if (span := self.span(low, high)) is None:
            return None
        return ref.with_lines(lambda axis, line: span[line.at != low] if axis == self.axis else line.at)

    def key(self, key: str) -> str | None:
        """Move a key that is a line's index or a column's letters."""
        is_index = key.isdecimal()
        if not (key.isascii() and len(key) < 6 and (is_index or (self.axis and key.isalpha()))):
            return key
        line = self.line(int(key) if is_index else column_of(key))
        return None if line is None else str(line) if is_index else letters(line)

    def keys(self, table: Json) -> Json:
        return {new: value for key, value in table.items() if (new := self.key(key)) is not None}
