"""Rewards that hard-code what day it is, and so can be earned only on a clock that shows that day."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from datetime import date, timedelta

READS_CLOCK = re.compile(r"\b(?:now|utcnow|today|time|time_ns|localtime|gmtime|ctime)\s*\(")
_DATE = re.compile(r"(?<!\d)(20\d\d)-(\d\d)-(\d\d)(?!\d)|\bdate(?:time)?\(\s*(20\d\d),\s*(\d\d?),\s*(\d\d?)")
_DAYS_FROM_TODAY = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1}
# A variable's name or a comment that says which day a date on its line is.
_NAMES_A_DAY = re.compile(
    r"^\s*\w*?(today|tomorrow|yesterday)\w*\s*(?::[^=]+)?=(?!=)|^\s*(?:now|current_date)\s*=(?!=)"
    r"|#\s*\(?(?:assum\w+ )?(today|tomorrow|yesterday)\)?(?:'s date)?\s*(?:$|is\b|[=:])",
    re.IGNORECASE,
)
_RELATIVE = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|(?:this|next|last) (?:week|month|\w+day)|in \w+ (?:days|weeks))\b"
)
_EXPLICIT = re.compile(
    r"\b20\d\d\b|\d/\d|\b\d\d?(?:st|nd|rd|th)\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d"
)


def _dates(text: str) -> Iterator[date]:
    for found in _DATE.finditer(text):
        with contextlib.suppress(ValueError):
            yield date(*(int(part) for part in found.groups() if part))


def depends_on_the_day(instruction: str, reward: str, setup: str) -> bool:
    """Whether the instruction counts from today, and the reward wants a fixed date that nothing else gives."""
    asked = instruction.lower()
    is_relative = _RELATIVE.search(asked) and not _EXPLICIT.search(asked)
    return bool(is_relative and not READS_CLOCK.search(reward + setup) and any(_dates(reward)))


def assumed_today(instruction: str, reward: str, setup: str) -> date | None:
    """The day that the reward takes for today, where that can be told for certain."""
    if READS_CLOCK.search(reward):
        return None
    named = {
        day - timedelta(days=_DAYS_FROM_TODAY[(found[1] or found[2] or "today").lower()])
        for line in reward.splitlines()
        if len(line) < 500 and (found := _NAMES_A_DAY.search(line))
        for day in _dates(line)
    }
    if not named and depends_on_the_day(instruction, reward, setup):
        words, days = set(_RELATIVE.findall(instruction.lower())), set(_dates(reward))
        if len(words) == len(days) == 1 and (word := words.pop()) in _DAYS_FROM_TODAY:
            return days.pop() - timedelta(days=_DAYS_FROM_TODAY[word])
    return named.pop() if len(named) == 1 else None
