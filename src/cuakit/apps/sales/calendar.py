"""The calendar: a month of tasks and events, beside the full list of one day."""

from __future__ import annotations

from datetime import date, timedelta

from cuakit.apps.sales.activities import in_order, moment_of
from cuakit.apps.sales.state import site
from cuakit.apps.web import Ctx, Record, Screen, midnight, month_grid, paginate, parse_instant


@site.page("/calendar")
def calendar(ctx: Ctx) -> Screen:
    chosen = midnight(parse_instant(ctx.query.get("day")) or ctx.now)
    by_day: dict[date, list[Record]] = {}
    for activity in ctx.state.activities:
        if moment := moment_of(activity):
            by_day.setdefault(moment.date(), []).append(activity)
    weeks = [[(day, in_order(by_day.get(day.date(), ()))) for day in week] for week in month_grid(chosen)]
    first = chosen.replace(day=1)
    return Screen(
        "calendar.html",
        "Calendar",
        chosen=chosen,
        weeks=[week for week in weeks if any(day.month == chosen.month for day, _ in week)],
        earlier=(first - timedelta(days=1)).replace(day=1),
        later=(first + timedelta(days=31)).replace(day=1),
        agenda=paginate(ctx, in_order(by_day.get(chosen.date(), ())), 10),
    )
