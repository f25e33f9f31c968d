"""A table of records that is sorted and paged through the address. The macro `tables.table` draws it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cuakit.apps.web.context import Ctx
from cuakit.apps.web.paging import Page, paginate
from cuakit.apps.web.records import Record


@dataclass(frozen=True)
class Cell:
    """A value as it is shown: as a link if it has a `route`, or as a badge if it has a `tone`."""

    text: str
    route: str | None = None
    tone: str | None = None  # good, bad, warning, info or neutral


@dataclass(frozen=True)
class Column:
    label: str
    cell: Callable[[Record], Cell | str]
    order: Callable[[Record], Any] | None = None  # what it is sorted by, if not by its text
    numeric: bool = False

    def show(self, record: Record) -> Cell:
        cell = self.cell(record)
        return cell if isinstance(cell, Cell) else Cell(cell)

    def key(self, record: Record) -> Any:
        return self.order(record) if self.order else self.show(record).text.casefold()


@dataclass(frozen=True)
class Heading:
    column: Column
    direction: str | None  # ascending or descending, if the table is sorted by it
    route: str  # sorts by it, or the other way round


@dataclass(frozen=True)
class Row:
    record: Record
    cells: list[Cell]


@dataclass(frozen=True)
class DataTable:
    label: str
    headings: list[Heading]
    rows: list[Row]
    page: Page[Record]


def data_table(
    ctx: Ctx,
    label: str,
    columns: Sequence[Column],
    records: Iterable[Record],
    *,
    size: int = 25,
    key: str = "",
) -> DataTable:
    """Return one page of the records, in their order unless the address sorts them.

    On a screen with several tables, give each a `key`, which goes in front of the names of its query values.
    """
    ordered, sort = list(records), ctx.query.get(f"{key}sort", "")
    headings = []
    for column in columns:
        direction = {column.label: "ascending", f"-{column.label}": "descending"}.get(sort)
        if direction:
            ordered.sort(key=column.key, reverse=direction == "descending")
        following = f"-{column.label}" if direction == "ascending" else column.label
        headings.append(Heading(column, direction, ctx.here(**{f"{key}sort": following, f"{key}page": None})))
    page = paginate(ctx, ordered, size, f"{key}page")
    rows = [Row(record, [column.show(record) for column in columns]) for record in page]
    return DataTable(label, headings, rows, page)
