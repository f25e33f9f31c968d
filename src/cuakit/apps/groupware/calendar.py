"""The calendar's views, and where each event falls in them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from cuakit.apps.groupware.shell import follow_route
from cuakit.apps.groupware.state import BLUE, WEEKDAYS, site
from cuakit.apps.web import Ctx, Record, Screen, fmt, matches, midnight, month_grid

DAY = timedelta(days=1)
_PERIODS = {"daily": DAY, "weekly": 7 * DAY}
_SHORTEST = timedelta(minutes=30)


@dataclass
class Showing:
    """One occurrence of an event, and its column among those that it overlaps."""

    event: Record
    start: datetime
    end: datetime
    lane: int = 0
    lanes: int = 1

    @property
    def all_day(self) -> bool:
        return bool(self.event.isAllDay) or self.end - self.start >= DAY


def span(event: Record) -> tuple[datetime, datetime]:
    start = event.plainStart or event.start.dateTime
    return start, max(start, event.plainEnd or event.end.dateTime)


def last_day(event: Record) -> datetime:
    """An all-day event may end at the midnight after its last day."""
    start, end = span(event)
    return midnight(max(start, end - timedelta(seconds=1)) if event.isAllDay else end)


def place_of(event: Record) -> str:
    return str(event.location.displayName or event.plainLocation)


def color_of(ctx: Ctx, event: Record) -> str:
    calendar = ctx.state.calendars.get(event.calendarId)
    return str(event.color or (calendar.color if calendar else BLUE))


def repeats(event: Record) -> bool:
    return bool(event.recurrence and event.recurrence.pattern in _PERIODS)


def _showing(event: Record, day: datetime) -> Showing | None:
    start, end = span(event)
    if repeats(event) and day > start:
        period = _PERIODS[event.recurrence.pattern]
        shift = (day - midnight(start)) // period * period
        start, end = start + shift, start + shift + min(end - start, period)
    return Showing(event, start, end) if start < day + DAY and (end > day or start >= day) else None


def _share_lanes(timed: list[Showing]) -> None:
    group: list[Showing] = []
    free_at: list[datetime] = []
    for showing in timed:
        if all(moment <= showing.start for moment in free_at):
            group, free_at = [], []
        showing.lane = next((n for n, moment in enumerate(free_at) if moment <= showing.start), len(free_at))
        free_at[showing.lane : showing.lane + 1] = [max(showing.end, showing.start + _SHORTEST)]
        group.append(showing)
        for member in group:
            member.lanes = len(free_at)


def _on_day(events: list[Record], day: datetime) -> list[Showing]:
    found = [showing for event in events if (showing := _showing(event, day))]
    found.sort(key=lambda showing: (not showing.all_day, showing.start))
    _share_lanes([showing for showing in found if not showing.all_day])
    return found


def _days(ctx: Ctx, date: datetime, weeks: list[list[datetime]]) -> list[datetime]:
    week = next(week for week in weeks if date in week)
    match ctx.state.calendarView:
        case "day":
            return [date]
        case "week":
            return week
        case "workweek":
            return [
                day for day in week if day.isoweekday() % 7 in ctx.state.settings.workingHours.days
            ] or week
    return [day for week in weeks if date.month in (week[0].month, week[-1].month) for day in week]


def _heading(view: str, date: datetime, days: list[datetime]) -> str:
    if view in ("month", "day"):
        return fmt(date, "%B %Y" if view == "month" else "%A, %B %-d, %Y")
    return f"{fmt(days[0], '%B %-d')} \u2013 {fmt(days[-1], '%B %-d, %Y')}"


@site.page("/calendar", visit=follow_route)
def calendar(ctx: Ctx) -> Screen:
    state, query = ctx.state, (ctx.view.query or "").strip()
    date = midnight(state.calendarDate or ctx.now)
    weeks = month_grid(date, WEEKDAYS.index(state.settings.weekStart))
    days = _days(ctx, date, weeks)
    hidden = {calendar.id for calendar in state.calendars if not calendar.isVisible}
    events = [event for event in state.events if event.calendarId not in hidden]
    found = [e for e in state.events if query and matches(query, e.subject, place_of(e), e.body.content)]
    return Screen(
        "calendar.html",
        "Calendar",
        module="calendar",
        date=date,
        weeks=weeks,
        heading=_heading(state.calendarView, date, days),
        days={day: _on_day(events, day) for day in days},
        found=sorted(found, key=span)[:100] if query else None,
    )


@site.action
def show_calendar(ctx: Ctx, **shown: object) -> None:
    ctx.state.update(**shown)
    ctx.view.query = None


@site.action
def step_calendar(ctx: Ctx, by: int, unit: str) -> None:
    step = relativedelta(months=by) if unit == "month" else by * DAY * (1 if unit == "day" else 7)
    show_calendar(ctx, calendarDate=(ctx.state.calendarDate or ctx.now) + step)


site.helpers.update(span=span, last_day=last_day, place_of=place_of, color_of=color_of, repeats=repeats)
