"""Reading a cell, whose stored value can be anything, by the type of its column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from cuakit.apps.web import Record, fmt, parse_instant, tint
from cuakit.apps.work_boards.state import GRAY

_OLDER_TYPES = {"person": "people", "rating": "numbers"}
_WIDTHS = {"people": 84, "status": 120, "date": 104, "timeline": 150, "numbers": 100}
_WIDTHS |= {"text": 140, "dropdown": 120, "tags": 140}


@dataclass(frozen=True)
class CellOption:
    """A label, person, option or tag."""

    key: str
    text: str
    color: str


@dataclass(frozen=True)
class Cell:
    text: str = ""
    chosen: tuple[CellOption, ...] = ()
    start: datetime | None = None
    end: datetime | None = None
    number: float | None = None
    entry: str = ""  # as it would be typed

    @property
    def spellings(self) -> list[str]:
        """Every way in which a filter may name the value."""
        names = [name for choice in self.chosen for name in (choice.text, choice.key)]
        return [name.casefold() for name in (self.text, self.entry, *names) if name]


def unwrap(stored: Any) -> Any:
    """Older states store a cell's value bare."""
    return stored["value"] if isinstance(stored, dict) and "value" in stored else stored


def _plain(value: Any) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _choices(state: Record, kind: str, settings: Record) -> list[CellOption]:
    if kind == "people":
        return [CellOption(user.id, user.name, user.color) for user in state.users]
    if kind == "status":
        labels = [CellOption(key, label.text, label.color) for key, label in settings.labels.items()]
        return labels or [CellOption(label.id, label.label, label.color) for label in settings.labelList]
    if kind == "dropdown":
        return [CellOption(option, option, tint(option)) for option in settings.options]
    return [CellOption(tag.id, tag.name, tag.color) for tag in settings.tags] if kind == "tags" else []


class Column:
    def __init__(self, state: Record, record: Record) -> None:
        kind: str = _OLDER_TYPES.get(record.type, record.type)
        self.id: str = record.id
        self.title: str = record.title
        self.type = kind if kind in _WIDTHS else "text"
        self.width: float = min(max(record.width, _WIDTHS[self.type]), 320)
        self._settings = record.settings
        self.choices = {choice.key: choice for choice in _choices(state, self.type, record.settings)}

    def value(self, item: Record) -> Any:
        return unwrap(item.columnValues.get(self.id))

    def keys(self, value: Any) -> list[str]:
        return [key for key in map(_plain, value if isinstance(value, list) else [value]) if key]

    def cell(self, item: Record) -> Cell:
        return self.read(item.columnValues.get(self.id))

    def read(self, stored: Any) -> Cell:
        value = unwrap(stored)
        if self.type == "text":
            return Cell(_plain(value), entry=_plain(value))
        if self.type == "numbers":
            return self._amount(_plain(value))
        if self.type == "date":
            day = parse_instant(value)
            return Cell(fmt(day, "%b %-d, %Y"), start=day, end=day, entry=_plain(value)) if day else Cell()
        if self.type == "timeline":
            return _span(value) if isinstance(value, dict) else Cell()
        chosen = tuple(self._choice(key) for key in self.keys(value))
        return Cell(", ".join(choice.text for choice in chosen), chosen)

    def _choice(self, key: str) -> CellOption:
        by_text = (choice for choice in self.choices.values() if choice.text == key)
        return self.choices.get(key) or next(by_text, CellOption(key, key, GRAY))

    def _amount(self, entry: str) -> Cell:
        if not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", entry):
            return Cell(entry, entry=entry)
        return Cell(self._with_unit(float(entry)), number=float(entry), entry=entry)

    def _with_unit(self, number: float) -> str:
        digits, unit = f"{number:,.4f}".rstrip("0").rstrip("."), self._settings.unit
        return f"{unit}{digits}" if self._settings.direction == "left" else f"{digits} {unit}".strip()

    def rank(self, item: Record) -> tuple[float, str]:
        """Statuses sort in the order of their labels, so priorities go by urgency."""
        cell = self.cell(item)
        if self.type == "status" and cell.chosen and cell.chosen[0].key in self.choices:
            return list(self.choices).index(cell.chosen[0].key), ""
        return cell.start.timestamp() if cell.start else cell.number or 0, cell.text.casefold()

    def total(self, items: Iterable[Record]) -> str:
        return self._with_unit(sum(self.cell(item).number or 0 for item in items))

    def tally(self, items: Iterable[Record]) -> list[tuple[CellOption, int]]:
        counts = Counter(choice for item in items for choice in self.cell(item).chosen)
        return [(choice, counts[choice]) for choice in self.choices.values() if counts[choice]]


def _span(value: dict[str, Any]) -> Cell:
    start, end = parse_instant(value.get("start")), parse_instant(value.get("end"))
    if not start or not end:
        return Cell()
    pattern = "%b %-d" if start.year == end.year else "%b %-d, %Y"
    return Cell(f"{fmt(start, pattern)} – {fmt(end, pattern)}", start=start, end=end)


def columns_of(state: Record, board: Record | None) -> list[Column]:
    ids = dict.fromkeys(board.columnIds if board else ())
    return [Column(state, state.columns[key]) for key in ids if key in state.columns]


def first_of(columns: Iterable[Column], kind: str) -> Column | None:
    return next((column for column in columns if column.type == kind), None)
