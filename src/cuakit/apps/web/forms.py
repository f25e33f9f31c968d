"""Reading a form. A user can enter anything, so each method converts its field or raises `Invalid`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TypeVar

from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.times import midnight, parse_typed

T = TypeVar("T")


class Form:
    """The fields of the form around the control that was used."""

    def __init__(self, fields: Mapping[str, list[str]], now: datetime) -> None:
        self._fields = fields
        self._today = midnight(now)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def many(self, name: str) -> list[str]:
        """Return every value under the name, such as the ticked boxes of a group."""
        return list(self._fields.get(name, ()))

    def exact(self, name: str) -> str:
        """Return the text as it was typed, untrimmed."""
        return next(iter(self.many(name)), "")

    def text(self, name: str, *, required: str | None = None) -> str:
        """Return the trimmed text. If `required` is given, a blank is refused with that message."""
        value = self.exact(name).strip()
        if required and not value:
            raise Invalid(required, name)
        return value

    def flag(self, name: str) -> bool:
        """Return whether a checkbox is ticked."""
        return bool(self.many(name))

    def choice(self, name: str, options: Iterable[T]) -> T:
        """Return the option that was chosen, and refuse any other value."""
        for option in options:
            if str(option) == self.exact(name):
                return option
        raise Invalid("Choose one of the options.", name)

    def number(self, name: str, *, low: float = 0, high: float = 1e12) -> float | None:
        """Return the number (an `int` when whole), or None for a blank."""
        text = self.text(name).replace(",", "").removeprefix("$")
        if not text:
            return None
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise Invalid(f"Enter a number from {low:,.0f} to {high:,.0f}.", name)
        return int(value) if value.is_integer() else value

    def date(self, name: str, *, required: str | None = None) -> datetime | None:
        """Return midnight of the typed day, or None for a blank."""
        text = self.text(name, required=required)
        if not text:
            return None
        day = parse_typed(text, self._today)
        if day is None:
            raise Invalid("Enter a date such as Mar 14, 2026.", name)
        return midnight(day)

    def edited_date(self, name: str, old: datetime | None, *, required: str | None = None) -> datetime | None:
        """Like `date`, but return `old`, with its time of day, if the field still shows that day."""
        day = self.date(name, required=required)
        return old if old and day == midnight(old) else day

    def edited_text(self, name: str, old: str | None, *, blank: str | None = "") -> str | None:
        """Return the trimmed text, or `blank` for none. Return `old` itself if the field still shows it."""
        value = self.text(name)
        shown = (old or "").replace("\r\n", "\n").strip()
        # A field of one line shows a text without its line breaks.
        return old if value in (shown, shown.replace("\n", "")) else value or blank

    def time(self, name: str, day: datetime) -> datetime:
        """Return the typed time of day, on `day`."""
        text = self.text(name)
        moment = parse_typed(f"{text}:00" if text.isdigit() else text, midnight(day))
        if moment is None:
            raise Invalid("Enter a time such as 2:30 PM.", name)
        return midnight(day).replace(hour=moment.hour, minute=moment.minute)
