"""Times around the moment at which every episode starts: Wednesday, March 11, 2026, 10:30 UTC."""

from datetime import datetime, timedelta

from cuakit.authoring import NOW

TODAY = NOW.replace(hour=0, minute=0)


def day(offset: int) -> datetime:
    """Return the midnight that many days after today's."""
    return TODAY + timedelta(days=offset)


def ago(days: float) -> datetime:
    """Return about that many days ago, moved into its day's office hours in a way that keeps the order of any two."""
    moment = NOW - timedelta(days=days)
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    opens, ends = start + timedelta(hours=8), min(start + timedelta(days=1), NOW)
    closes = min(start + timedelta(hours=18), NOW)
    return (opens + (closes - opens) * ((moment - start) / (ends - start))).replace(microsecond=0)


def weekdays(first: int, last: int) -> list[datetime]:
    """Return the Mondays to Fridays from `day(first)` to `day(last)`."""
    return [day(offset) for offset in range(first, last + 1) if day(offset).weekday() < 5]


def spelled(moment: datetime, *, year: bool = False) -> str:
    return f"{moment:%B} {moment.day}" + (f", {moment.year}" if year else "")
