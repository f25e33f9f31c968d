"""Where occurrences are drawn: blocks against a day's hours, and bars across a row of days."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from cuakit.apps.calendar.occurrences import Occurrence

_MINUTES_A_DAY = 1440
_SHORTEST_BLOCK = 22  # minutes: room for one line of text
_SPREAD = 1.5  # blocks that share an hour reach under their right-hand neighbor


@dataclass
class Block:
    """`top` and `bottom` are minutes from midnight; `left` and `width` are shares of the column."""

    item: Occurrence
    top: int
    bottom: int
    left: float = 0
    width: float = 1


@dataclass(frozen=True)
class Bar:
    item: Occurrence
    column: int
    span: int
    lane: int


@dataclass(frozen=True)
class Strip:
    """A row of days. `hidden` counts, for each day, the bars that did not fit."""

    days: list[datetime]
    bars: list[Bar]
    hidden: list[int]


def minutes_into(day: datetime, moment: datetime) -> int:
    return min(max((moment - day) // timedelta(minutes=1), 0), _MINUTES_A_DAY)


def _block(item: Occurrence, day: datetime) -> Block:
    top = min(minutes_into(day, item.start), _MINUTES_A_DAY - _SHORTEST_BLOCK)
    return Block(item, top, max(minutes_into(day, item.end), top + _SHORTEST_BLOCK))


def _share_width(columns: list[list[Block]]) -> None:
    for position, column in enumerate(columns):
        for block in column:
            block.left = position / len(columns)
            block.width = min(_SPREAD / len(columns), 1 - block.left)


def blocks(items: list[Occurrence], day: datetime) -> list[Block]:
    """A day's timed occurrences, side by side where they overlap. `items` are in order of their start."""
    placed = [_block(item, day) for item in items if not item.is_banner and item.touches(day, day)]
    columns: list[list[Block]] = []
    for block in placed:
        free = [column for column in columns if column[-1].bottom <= block.top]
        if len(free) == len(columns):
            _share_width(columns)
            columns = [[block]]
        elif free:
            free[0].append(block)
        else:
            columns.append([block])
    _share_width(columns)
    return placed


def strip(items: list[Occurrence], days: list[datetime], lanes: int) -> Strip:
    taken: set[tuple[int, int]] = set()
    bars, hidden = [], [0] * len(days)
    inside = (item for item in items if item.touches(days[0], days[-1]))
    for item in sorted(inside, key=lambda item: not item.is_banner):
        covered = [column for column, day in enumerate(days) if item.touches(day, day)]
        lane = next((n for n in range(lanes) if not any((n, column) in taken for column in covered)), None)
        if lane is None:
            hidden = [count + (column in covered) for column, count in enumerate(hidden)]
        else:
            taken.update((lane, column) for column in covered)
            bars.append(Bar(item, covered[0], len(covered), lane))
    return Strip(days, sorted(bars, key=lambda bar: (bar.column, bar.lane)), hidden)
