"""Which items a screen shows, and in what order."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from cuakit.apps.web import Record, matches, midnight
from cuakit.apps.work_boards.columns import Cell, CellOption, Column, columns_of, first_of
from cuakit.apps.work_boards.state import my_id

PERIODS = {
    "Past dates": "#bb3354",
    "Today": "#037f4c",
    "This week": "#1f76c2",
    "Next week": "#0e8c9b",
    "Later": "#a9810a",
    "Without a date": "#757a8c",
}


@dataclass(frozen=True)
class Assignment:
    item: Record
    board: Record
    group: Record
    people: Column
    status: Column | None
    date: Column | None

    @property
    def due(self) -> datetime | None:
        return self.date.cell(self.item).end if self.date else None


def groups_of(state: Record, board: Record) -> list[Record]:
    return [state.groups[key] for key in dict.fromkeys(board.groupIds) if key in state.groups]


def items_of(state: Record, group: Record, *, archived: bool = False) -> list[Record]:
    items = (state.items.get(key) for key in dict.fromkeys(group.itemIds))
    return [item for item in items if item and bool(item.archivedAt) == archived]


def default_view(board: Record) -> Record | None:
    return next((view for view in board.views if view.isDefault), next(iter(board.views), None))


def _passes(cell: Cell, rule: Record) -> bool:
    wanted: str = rule.value.strip().casefold()
    condition: str = rule.condition
    if condition in ("is_empty", "is_not_empty"):
        return bool(cell.text) == (condition == "is_not_empty")
    if condition == "contains":
        return matches(wanted, cell.text, cell.entry)
    return not wanted or (wanted in cell.spellings) == (condition == "is")


def _sorted(items: list[Record], column: Column, direction: str) -> list[Record]:
    """Empty cells come last in either direction."""
    ordered = sorted(items, key=column.rank, reverse=direction == "desc")
    return sorted(ordered, key=lambda item: not column.cell(item).text)


def arranged(ui: Record, every: list[Record], columns: list[Column], added: list[str] | None) -> list[Record]:
    """What is left after the search and the filters, which spare the items just `added`, and the sorts."""
    items, by_id = every, {column.id: column for column in columns}
    if query := ui.searchQuery:
        items = [item for item in items if matches(query, item.name, *(c.cell(item).text for c in columns))]
    for rule in ui.filterConditions:
        if column := by_id.get(rule.columnId):
            items = [item for item in items if _passes(column.cell(item), rule)]
    kept = {*(added or ()), *(item.id for item in items)}
    items = [item for item in every if item.id in kept]
    for rule in reversed(list(ui.sortConditions)):
        if column := by_id.get(rule.columnId):
            items = _sorted(items, column, rule.direction)
    return items


def lanes(items: list[Record], status: Column) -> dict[CellOption | None, list[Record]]:
    """A lane for each label, and one under None if any item has no label."""
    found: dict[CellOption | None, list[Record]] = {choice: [] for choice in status.choices.values()}
    for item in items:
        label = next(iter(status.cell(item).chosen), None)
        found.setdefault(label if label in found else None, []).append(item)
    return found


def _assignments(state: Record, board: Record) -> list[Assignment]:
    columns, me = columns_of(state, board), my_id(state)
    status, date = first_of(columns, "status"), first_of(columns, "date") or first_of(columns, "timeline")
    found = []
    for group in groups_of(state, board):
        for item in items_of(state, group):
            mine = (c for c in columns if c.type == "people" and me in c.keys(c.value(item)))
            if people := next(mine, None):
                found.append(Assignment(item, board, group, people, status, date))
    return found


def _period(due: datetime | None, now: datetime) -> str:
    if due is None:
        return "Without a date"
    days = (midnight(due) - midnight(now)).days
    if days <= 0:
        return "Past dates" if days else "Today"
    return {0: "This week", 1: "Next week"}.get((days + now.weekday()) // 7, "Later")


def my_work(state: Record, now: datetime, query: str) -> dict[str, list[Assignment]]:
    periods: dict[str, list[Assignment]] = {name: [] for name in PERIODS}
    mine = [entry for board in state.boards for entry in _assignments(state, board)]
    for entry in sorted(mine, key=lambda entry: entry.due or now):
        if matches(query, entry.item.name, entry.board.name):
            periods[_period(entry.due, now)].append(entry)
    return periods
