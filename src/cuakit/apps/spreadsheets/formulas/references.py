"""References inside a formula's text, and how they change when cells are copied or moved."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from cuakit.apps.spreadsheets.addresses import MAX_COLUMNS, MAX_ROWS, Box, column_of, letters

_ROW, _COLUMN = r"\$?[1-9][0-9]{0,6}", r"\$?[A-Za-z]{1,2}"
TOKEN = re.compile(
    rf"""(?P<text>"(?:[^"]|"")*")
    |(?P<ref>(?:(?P<sheet>'(?:[^']|'')+'|[^\W\d][\w.]*)!)?
        (?P<area>{_COLUMN}{_ROW}(?::{_COLUMN}(?:{_ROW})?)?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w(]))
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>[^\W\d][\w.]*)
    |(?P<sign><=|>=|<>|\S)""",
    re.VERBOSE,
)
MAX_FORMULA = 2_000
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)([0-9]+))?")


class Line(NamedTuple):
    """The row or the column in one corner of a reference. A `$` makes it fixed."""

    at: int
    fixed: bool


Corner = tuple[Line | None, Line | None]


class Ref(NamedTuple):
    """A cell or a range. A corner has no row in `A:A`, and no column in `2:2`."""

    sheet: str | None
    corners: tuple[Corner, ...]

    @property
    def box(self) -> Box:
        (top, left), (bottom, right) = self.corners[0], self.corners[-1]
        first = top.at if top else 0, left.at if left else 0
        return Box.around(
            first, (bottom.at if bottom else MAX_ROWS - 1, right.at if right else MAX_COLUMNS - 1)
        )

    @property
    def text(self) -> str:
        area = ":".join(
            (f"{'$' * column.fixed}{letters(column.at)}" if column else "")
            + (f"{'$' * row.fixed}{row.at + 1}" if row else "")
            for row, column in self.corners
        )
        if self.sheet is None:
            return area
        is_word = re.fullmatch(r"[^\W\d]\w*", self.sheet)
        return f"{self.sheet}!{area}" if is_word else "'{}'!{}".format(self.sheet.replace("'", "''"), area)

    def with_lines(self, change: Callable[[int, Line], int]) -> Ref | None:
        """Return this with each line where `change(axis, line)` says, or None if one leaves the sheet."""

        def moved(axis: int, line: Line | None) -> Line | None:
            return line and Line(change(axis, line), line.fixed)

        corners = tuple((moved(0, row), moved(1, column)) for row, column in self.corners)
        outside = any(line and line.at < 0 for corner in corners for line in corner)
        return None if outside else Ref(self.sheet, corners)


def read_ref(token: re.Match[str]) -> Ref:
    corners = []
    for part in token["area"].split(":"):
        fixed_column, column, fixed_row, row = _CORNER.findall(part)[0]
        corners.append(
            (
                Line(int(row) - 1, bool(fixed_row)) if row else None,
                Line(column_of(column), bool(fixed_column)) if column else None,
            )
        )
    sheet = token["sheet"]
    return Ref(sheet[1:-1].replace("''", "'") if sheet and sheet[0] == "'" else sheet, tuple(corners))


def rewrite(formula: str, change: Callable[[Ref], Ref | None]) -> str:
    """Put each reference through `change`. One that stays the same keeps its spelling, and None is `#REF!`."""

    def replace(token: re.Match[str]) -> str:
        if not token["ref"] or (new := change(old := read_ref(token))) == old:
            return token[0]
        return new.text if new else "#REF!"

    return TOKEN.sub(replace, formula) if len(formula) <= MAX_FORMULA else formula


def copied(text: str, down: int, across: int) -> str:
    """Return what a cell's text becomes when it is copied that far."""
    if not text.startswith("="):
        return text
    offsets = down, across
    return rewrite(
        text, lambda ref: ref.with_lines(lambda axis, line: line.at + offsets[axis] * (not line.fixed))
    )
