"""The one route. The state's `view` and `currentDate` decide what it shows."""

from __future__ import annotations

from datetime import datetime
from itertools import groupby
from typing import Any

from dateutil.relativedelta import relativedelta

from cuakit.apps.calendar import layout, occurrences
from cuakit.apps.calendar.dates import DAY, on_display, week_number, week_of
from cuakit.apps.calendar.occurrences import Occurrence
from cuakit.apps.calendar.state import site
from cuakit.apps.calendar.wording import date_range
from cuakit.apps.web import Ctx, Screen, fmt, midnight, month_grid

_AGENDA_DAYS = 30
_MAX_RESULTS = 200
_ALL_DAY_LANES = 3
_MONTH_LINES = 22  # bars that fit down the month, shared between its weeks

site.helpers.update(week_number=week_number, minutes_into=layout.minutes_into, midnight=midnight)
site.helpers.update(all_calendars=occurrences.all_calendars, month_grid=month_grid)


def _screen(ctx: Ctx, template: str, heading: str, shown: list[Occurrence], **variables: Any) -> Screen:
    day = midnight(on_display(ctx))
    return Screen(template, heading, heading=heading, shown=shown, current=day, **variables)


def _hours(ctx: Ctx, heading: str, days: list[datetime]) -> Screen:
    shown = occurrences.between(ctx.state, days[0], days[-1])
    return _screen(
        ctx,
        "hours.html",
        heading,
        shown,
        week=week_of(days[0], ctx.state.settings.weekStart),
        banners=layout.strip([item for item in shown if item.is_banner], days, _ALL_DAY_LANES),
        columns={day: layout.blocks(shown, day) for day in days},
    )


def _month(ctx: Ctx, day: datetime) -> Screen:
    following = day.replace(day=1) + relativedelta(months=1)
    weeks = [week for week in month_grid(day, ctx.state.settings.weekStart) if week[0] < following]
    shown = occurrences.between(ctx.state, weeks[0][0], weeks[-1][-1])
    strips = [layout.strip(shown, week, _MONTH_LINES // len(weeks)) for week in weeks]
    return _screen(ctx, "month.html", fmt(day, "%B %Y"), shown, strips=strips)


def _agenda(ctx: Ctx, first: datetime) -> Screen:
    days = [first + DAY * offset for offset in range(_AGENDA_DAYS)]
    shown = occurrences.between(ctx.state, first, days[-1])
    by_day = {day: items for day in days if (items := [item for item in shown if item.touches(day, day)])}
    return _screen(ctx, "list.html", date_range(first, days[-1]), shown, by_day=by_day)


def _results(ctx: Ctx) -> Screen:
    found = occurrences.search(ctx.state, ctx.view.query)
    shown = found[:_MAX_RESULTS]
    by_day = {day: list(items) for day, items in groupby(shown, lambda item: item.first_day)}
    return _screen(ctx, "list.html", "Search results", shown, by_day=by_day, total=len(found))


@site.page("/")
def home(ctx: Ctx) -> Screen:
    day = midnight(on_display(ctx))
    if ctx.view.query:
        return _results(ctx)
    match ctx.state.view:
        case "day":
            return _hours(ctx, fmt(day, "%B %-d, %Y"), [day])
        case "month":
            return _month(ctx, day)
        case "agenda":
            return _agenda(ctx, day)
    week = week_of(day, ctx.state.settings.weekStart)
    return _hours(ctx, date_range(week[0], week[-1]), week)
