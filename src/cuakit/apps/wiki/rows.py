"""Adding a database's rows, and editing their cells."""

from collections.abc import Iterator
from typing import Any

from cuakit.apps.web import Ctx, Invalid, Record
from cuakit.apps.wiki.page_actions import create_page
from cuakit.apps.wiki.state import site
from cuakit.apps.wiki.tree import Tree, is_database
from cuakit.apps.wiki.values import Property, find_property, number_of, properties


class Cell:
    """One property of one row, for an action to write."""

    def __init__(self, ctx: Ctx, row_id: str, property_id: str) -> None:
        self._ctx, self.row = ctx, ctx.state.pages.find(row_id)
        database = ctx.state.pages.get(self.row.parentId)
        if not (database and is_database(database)):
            database = Tree(ctx.state).database_of(self.row)
        if database is None:
            raise Invalid("That page is not a row of a database.")
        self.database: Record = database
        self.prop: Property = find_property(ctx.state, database.id, property_id)

    @property
    def rows(self) -> Iterator[Record]:
        """The column's rows. This one comes first, as the best guide to the form that its value should have."""
        yield self.row
        yield from Tree(self._ctx.state).children(self.database)

    def store(self, value: Any) -> None:
        old = self.prop.stored(self.row)
        if value != (self.prop.empty() if old is None else old):
            self.row.properties[self.prop.key_in(self.row)] = value
            self.row.lastEditedDate = self._ctx.now

    def choose(self, names: list[str]) -> None:
        if self.prop.type == "checkbox":
            self.store(bool(names))
        elif names != self.prop.parts(self.row):
            self.store(self.prop.encode(names, self.rows))


@site.action
def add_row(ctx: Ctx, database_id: str, property_id: str | None = None, name: str = "") -> None:
    """Add a row and open it. One that is added to a board's column or to a day gets that value."""
    database = ctx.state.pages.find(database_id)
    row = create_page(
        ctx, database, properties={key: prop.empty() for key, prop in properties(ctx.state, database).items()}
    )
    if property_id and name:
        Cell(ctx, row.id, property_id).choose([name])


@site.action
def type_cell(ctx: Ctx, row_id: str, property_id: str) -> None:
    cell = Cell(ctx, row_id, property_id)
    number = number_of(ctx.value) if cell.prop.type == "number" else None
    # Remembered, since typing over the column's only number takes away the sign of its form.
    slot = f"numeric/{cell.database.id}/{property_id}"
    if cell.prop.type == "number" and slot not in ctx.memory:
        ctx.memory[slot] = any(type(cell.prop.stored(row)) in (int, float) for row in cell.rows)
    cell.store(number if number is not None and ctx.memory[slot] else ctx.value)


@site.action
def set_date(ctx: Ctx, row_id: str, property_id: str) -> None:
    day = ctx.form.date("date")
    Cell(ctx, row_id, property_id).choose([day.date().isoformat()] if day else [])
    ctx.view.menu = None


@site.action
def pick_value(ctx: Ctx, row_id: str, property_id: str, name: str) -> None:
    """Choose an option or a person, or tick a box. Where a cell takes many, a second pick takes one out."""
    cell = Cell(ctx, row_id, property_id)
    have = cell.prop.parts(cell.row)
    if name and (cell.prop.takes_many or cell.prop.type == "checkbox"):
        cell.choose([each for each in have if each != name] if name in have else [*have, name])
    else:
        cell.choose([name] if name else [])


@site.action
def drop_card(ctx: Ctx, row_id: str, source: str, property_id: str, name: str) -> None:
    cell = Cell(ctx, row_id, property_id)
    kept = [each for each in cell.prop.parts(cell.row) if each not in (source, name) and cell.prop.takes_many]
    if name != source:
        cell.choose([*kept, name] if name else [])
