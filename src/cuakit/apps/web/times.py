"""Reading, writing and showing instants. Everything is UTC and nothing reads the machine's clock."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta

from dateutil import parser

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Far enough inside datetime's range that apps can add and subtract years without checking.
YEARS = range(1000, 9000)
_MONTHS = "January February March April May June July August September October November December"
MONTHS = tuple(_MONTHS.split())
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def parse_instant(value: object) -> datetime | None:
    """Read an ISO date or time, or epoch milliseconds; else return None. A time without a zone is UTC."""
    try:
        if isinstance(value, str):
            moment = datetime.fromisoformat(value.strip())
        elif isinstance(value, int | float) and not isinstance(value, bool):
            moment = EPOCH + timedelta(milliseconds=value)
        else:
            return None
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    return moment if moment.year in YEARS else None


def parse_typed(text: str, default: datetime) -> datetime | None:
    """Read a date or a time as a person types it (month first); parts left out come from `default`."""
    try:
        moment = parser.parse(text[:60], default=default, ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    return moment.replace(tzinfo=UTC) if moment.year in YEARS else None


def iso(moment: datetime) -> str:
    """Format a time as JavaScript's `toISOString` does."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def epoch_ms(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(milliseconds=1)


def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def month_grid(moment: datetime, week_start: int = 0) -> list[list[datetime]]:
    """Return the six weeks of days that show a month. `week_start` counts from Sunday."""
    first = midnight(moment).replace(day=1)
    start = first - timedelta(days=(first.isoweekday() - week_start) % 7)
    return [[start + timedelta(weeks=week, days=day) for day in range(7)] for week in range(6)]


def fmt(moment: datetime, pattern: str) -> str:
    """Format like `strftime`, but always in English, with `%-d`, `%-m`, `%-I` and `%-H` for no padding."""
    month, day = MONTHS[moment.month - 1], DAYS[moment.weekday()]
    own = {
        "%-d": moment.day,
        "%-m": moment.month,
        "%-H": moment.hour,
        "%-I": moment.hour % 12 or 12,
        "%B": month,
        "%b": month[:3],
        "%A": day,
        "%a": day[:3],
        "%p": "AM" if moment.hour < 12 else "PM",
    }
    return re.sub(r"%-?.", lambda code: str(own.get(code[0], "")) or moment.strftime(code[0]), pattern)


def ago(moment: datetime, now: datetime) -> str:
    """Return a short age, such as `5m`, `3h` or `2w`."""
    seconds = (now - moment).total_seconds()
    for unit, length in (("y", 31_536_000), ("w", 604_800), ("d", 86_400), ("h", 3600), ("m", 60)):
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return "now"
