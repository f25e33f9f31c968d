"""Times, spans and reminders in words."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.calendar.occurrences import Occurrence
from cuakit.apps.calendar.state import UNITS, site
from cuakit.apps.web import Record, fmt, plural

_DATE = "%a, %b %-d, %Y"
_REPEATS = {
    "daily": "Daily",
    "weekly": "Weekly on %A",
    "monthly": "Monthly on day %-d",
    "yearly": "Yearly on %B %-d",
}


def clock(settings: Record, moment: datetime, *, short: bool = False) -> str:
    if settings.timeFormat == "24h":
        return fmt(moment, "%H:%M")
    return fmt(moment, "%-I %p" if short and not moment.minute else "%-I:%M %p")


def times_of_day(settings: Record, day: datetime, step: int) -> dict[int, str]:
    """Labels by minutes from midnight."""
    return {minutes: clock(settings, day + timedelta(minutes=minutes)) for minutes in range(0, 1440, step)}


def hours(settings: Record, item: Occurrence) -> str:
    if item.event.allDay:
        return "All day"
    start, end = (clock(settings, moment, short=True) for moment in (item.start, item.end))
    same_half = start.endswith("M") and start[-2:] == end[-2:] and item.first_day == item.last_day
    return f"{start[:-3] if same_half else start} – {end}"


def when(settings: Record, item: Occurrence) -> str:
    first = fmt(item.start, _DATE)
    if item.first_day == item.last_day:
        return f"{first} · {hours(settings, item)}"
    if item.event.allDay:
        return f"{first} – {fmt(item.last_day, _DATE)}"
    return f"{first}, {clock(settings, item.start)} – {fmt(item.end, _DATE)}, {clock(settings, item.end)}"


def repeat_rule(event: Record) -> str:
    return fmt(event.start, _REPEATS.get(event.recurring, ""))


def in_units(minutes: float) -> tuple[float, str]:
    """A lead time in the largest unit that divides it."""
    unit = next((unit for unit in reversed(UNITS) if minutes and minutes % UNITS[unit] == 0), None)
    return (minutes // UNITS[unit], unit) if unit else (minutes, "minutes")


def lead_time(minutes: float) -> str:
    amount, unit = in_units(minutes)
    return f"{plural(amount, unit.removesuffix('s'))} before" if minutes else "At the start"


def date_range(first: datetime, last: datetime) -> str:
    if first.year != last.year:
        return f"{fmt(first, '%b %-d, %Y')} – {fmt(last, '%b %-d, %Y')}"
    return f"{fmt(first, '%b %-d')} – {fmt(last, '%-d, %Y' if first.month == last.month else '%b %-d, %Y')}"


site.helpers.update(clock=clock, times_of_day=times_of_day, hours=hours, when=when)
site.helpers.update(repeat_rule=repeat_rule, in_units=in_units, lead_time=lead_time)
