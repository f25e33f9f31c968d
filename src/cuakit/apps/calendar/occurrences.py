"""Which events fall on which days, with repeating ones worked out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from cuakit.apps.calendar.colors import color_of
from cuakit.apps.calendar.dates import DAY
from cuakit.apps.calendar.state import UNTITLED
from cuakit.apps.web import Record, matches, midnight

# Each rule's step, and its length in days, rounded up from the long-run average.
_RULES = {
    "daily": (relativedelta(days=1), 1),
    "weekly": (relativedelta(weeks=1), 7),
    "monthly": (relativedelta(months=1), 30.5),
    "yearly": (relativedelta(years=1), 365.25),
}
# Bounds how many repeats of one event can overlap a day.
_LONGEST_REPEAT = 31 * DAY


@dataclass(frozen=True)
class Occurrence:
    event: Record
    calendar: Record | None
    start: datetime
    end: datetime
    number: int = 0  # 0 is the stored event itself

    @property
    def key(self) -> str:
        return f"{self.event.id}_recur_{self.number}" if self.number else str(self.event.id)

    @property
    def title(self) -> str:
        return str(self.event.title.strip() or UNTITLED)

    @property
    def color(self) -> str:
        return color_of(self.event, self.calendar)

    @property
    def first_day(self) -> datetime:
        return midnight(self.start)

    @property
    def last_day(self) -> datetime:
        return midnight(max(self.start, self.end - timedelta.resolution))

    @property
    def is_banner(self) -> bool:
        """Whether it is drawn across whole days, and not against the hours."""
        return self.end - self.start >= DAY

    def touches(self, first: datetime, last: datetime) -> bool:
        return self.first_day <= last and self.last_day >= first


def all_calendars(state: Record) -> list[Record]:
    return [*state.calendars, *state.otherCalendars]


def default_calendar(state: Record) -> Record | None:
    return min(state.calendars, key=lambda calendar: not calendar.isDefault, default=None)


def calendar_with(state: Record, calendar_id: str) -> Record | None:
    """Events outlive their calendar, and are then shown with the default one."""
    found: Record | None = state.calendars.get(calendar_id) or state.otherCalendars.get(calendar_id)
    return found or default_calendar(state)


def original(state: Record, event: Record) -> Occurrence:
    start, end = event.start, max(event.start, event.end)
    if event.allDay:
        start, end = midnight(start), midnight(start) + DAY * max(1, math.ceil((end - start) / DAY))
    return Occurrence(event, calendar_with(state, event.calendarId), start, end)


def _series(first: Occurrence, since: datetime, until: datetime) -> Iterator[Occurrence]:
    """The event, then its repeats from a little before `since`."""
    yield first
    if first.event.recurring not in _RULES:
        return
    step, days = _RULES[first.event.recurring]
    length = min(first.end - first.start, _LONGEST_REPEAT)
    number = max(1, int((since - length - first.start).days / days) - 1)
    while (start := first.start + step * number) < until:
        yield Occurrence(first.event, first.calendar, start, start + length, number)
        number += 1


def overlaps_itself(event: Record) -> bool:
    return event.recurring in _RULES and event.end - event.start > DAY * math.ceil(_RULES[event.recurring][1])


def _in_order(items: Iterable[Occurrence]) -> list[Occurrence]:
    return sorted(items, key=lambda item: (item.start, item.start - item.end))


def between(state: Record, first: datetime, last: datetime) -> list[Occurrence]:
    """What the visible calendars hold from one day to another, both included."""
    stored = (original(state, event) for event in state.events)
    visible = (item for item in stored if item.calendar is None or item.calendar.visible)
    repeated = (repeat for item in visible for repeat in _series(item, first, last + DAY))
    return _in_order(item for item in repeated if item.touches(first, last))


def search(state: Record, query: str) -> list[Occurrence]:
    """Hidden calendars are searched too, and a repeating event is listed once."""
    return _in_order(
        original(state, event)
        for event in state.events
        if all(matches(word, event.title, event.description, event.location) for word in query.split())
    )
