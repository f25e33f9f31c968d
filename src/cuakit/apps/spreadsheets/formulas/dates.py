"""Functions of dates, which are numbers of days since December 30, 1899."""

from __future__ import annotations

import math
from datetime import UTC, datetime

from dateutil.relativedelta import relativedelta

from cuakit.apps.spreadsheets.formulas.library import function
from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.values import Spelled, moment_of, serial, spelled

CLOCK_FUNCTIONS = {"TODAY": "m/d/yyyy", "NOW": "m/d/yyyy h:mm:ss AM/PM"}


def read_clock(name: str, now: datetime) -> Spelled:
    days = serial(now)
    return spelled(math.floor(days) if name == "TODAY" else days, by_pattern(days, CLOCK_FUNCTIONS[name]))


def _day(days: float) -> datetime:
    return moment_of(math.floor(days))


@function("DATE", "i")
def _date(year: int, month: int, day: int) -> float:
    start = datetime(year + 1900 if 0 <= year < 1900 else year, 1, 1, tzinfo=UTC)
    return serial(start + relativedelta(months=month - 1)) + day - 1


@function("DATEDIF", "nnt")
def _between(start: float, end: float, unit: str) -> int:
    first, last, unit = _day(start), _day(end), unit.upper()
    if first > last or unit not in ("D", "M", "Y", "YM", "MD", "YD"):
        raise ValueError(unit)
    months = (last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)
    if unit in ("M", "Y", "YM"):
        return {"M": months, "Y": months // 12, "YM": months % 12}[unit]
    whole_months = {"D": 0, "MD": months, "YD": months - months % 12}[unit]
    return int(
        serial(last) - serial(first.replace(day=1) + relativedelta(months=whole_months)) - first.day + 1
    )


@function("WEEKDAY", "ni")
def _weekday(days: float, numbering: int = 1) -> int:
    if numbering not in (1, 2, 3):
        raise ValueError(numbering)
    from_monday = _day(days).weekday()
    return ((from_monday + 1) % 7 + 1, from_monday + 1, from_monday)[numbering - 1]


function("YEAR", "n")(lambda days: _day(days).year)
function("MONTH", "n")(lambda days: _day(days).month)
function("DAY", "n")(lambda days: _day(days).day)
function("DAYS", "n")(lambda end, start: math.floor(end) - math.floor(start))
function("EDATE", "ni")(lambda days, months: serial(_day(days) + relativedelta(months=months)))
function("EOMONTH", "ni")(lambda days, months: serial(_day(days) + relativedelta(months=months, day=31)))
