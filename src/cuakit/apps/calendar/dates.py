"""Calendar arithmetic."""

from __future__ import annotations

from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from cuakit.apps.web import Ctx, Invalid, midnight, parse_instant

DAY = timedelta(days=1)


def on_display(ctx: Ctx) -> datetime:
    shown: datetime = ctx.state.currentDate or ctx.now
    return shown


def shifted(moment: datetime, by: timedelta | relativedelta) -> datetime:
    """Refuses the action if the result could not be read back from the state."""
    try:
        result = parse_instant((moment + by).isoformat())
    except OverflowError:
        result = None
    if result is None:
        raise Invalid("That date is out of range.")
    return result


def week_of(moment: datetime, week_start: int) -> list[datetime]:
    first = midnight(moment) - DAY * ((moment.isoweekday() - week_start) % 7)
    return [first + DAY * offset for offset in range(7)]


def week_number(week: list[datetime]) -> int:
    """The ISO number of the week that most of these seven days lie in."""
    return week[3].isocalendar().week
