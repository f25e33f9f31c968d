"""The types of property that a record can have: how each is stored, shown, sorted and read from a form."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any, ClassVar

from cuakit.apps.crm.vocabulary import dollars
from cuakit.apps.web import Form, Instant, Invalid, Maybe, Record, fmt, is_email


@dataclass(frozen=True)
class Property:
    """One line of text, unless a subclass says otherwise. `control` tells the templates how to draw it."""

    control: ClassVar[str] = "text"
    name: str
    label: str
    _: KW_ONLY
    default: Any = ""  # what a new record's form starts with
    blank: Any = ""  # what an empty field stores
    required: bool = False
    wide: bool = False

    def shape(self) -> Any:
        return ""

    def text(self, state: Record, record: Record) -> str:
        return str(record[self.name])

    def sort_key(self, state: Record, record: Record) -> Any:
        return self.text(state, record).casefold()

    def start(self, state: Record) -> Any:
        return self.default

    def read(self, state: Record, form: Form) -> Any:
        message = f"{self.label} is required." if self.required else None
        return form.text(self.name, required=message).replace("\r\n", "\n") or self.blank

    def untouched(self, form: Form, record: Record) -> bool:
        """Whether the form still holds what it showed, which is then neither checked nor written."""
        shown = "" if record[self.name] is None else str(record[self.name])
        return form.text(self.name).splitlines() == shown.strip().splitlines()

    def from_cell(self, state: Record, cell: str) -> list[str]:
        """The form entry that a CSV cell stands for."""
        return [cell]


class Paragraphs(Property):
    control = "paragraphs"


class Email(Property):
    def read(self, state: Record, form: Form) -> Any:
        address = super().read(state, form)
        if not is_email(address):
            raise Invalid("Enter a valid email address.", self.name)
        return address


@dataclass(frozen=True)
class Suggested(Property):
    """Free text, with a menu of `usual` values and those already in use."""

    control = "suggested"
    usual: tuple[str, ...] = ()


class PersonName(Suggested):
    control = "person"

    def start(self, state: Record) -> Any:
        return state.appState.currentUser.name


@dataclass(frozen=True)
class Number(Property):
    control = "number"
    unit: str = ""  # "$" or "%"

    def shape(self) -> Any:
        return Maybe(0)

    def text(self, state: Record, record: Record) -> str:
        number = record[self.name]
        return "" if number is None else dollars(number) if self.unit == "$" else f"{number:,}{self.unit}"

    def sort_key(self, state: Record, record: Record) -> Any:
        return record[self.name]

    def read(self, state: Record, form: Form) -> Any:
        number = form.number(self.name, high=100 if self.unit == "%" else 1e13)
        return self.blank if number is None else number


class Day(Property):
    """Written as YYYY-MM-DD."""

    control = "day"

    def shape(self) -> Any:
        return Maybe(Instant())

    def text(self, state: Record, record: Record) -> str:
        return fmt(record[self.name], "%b %-d, %Y") if record[self.name] else ""

    def sort_key(self, state: Record, record: Record) -> Any:
        return record[self.name]

    def read(self, state: Record, form: Form) -> Any:
        day = form.date(self.name)
        return day.date().isoformat() if day else ""

    def untouched(self, form: Form, record: Record) -> bool:
        shown, typed = record[self.name], form.date(self.name)
        return bool((shown and shown.date()) == (typed and typed.date()))


@dataclass(frozen=True)
class Reached(Day):
    """When a record took on `status`. It may stay stored after that has changed, and is then not shown."""

    status: str = ""

    def text(self, state: Record, record: Record) -> str:
        return super().text(state, record) if record.status == self.status else ""


@dataclass(frozen=True)
class Moment(Day):
    """A date and, in a second field, a time. Midnight stands for no particular time."""

    control = "moment"
    time_label: str = "Time"

    def clock(self, moment: datetime | None) -> str:
        return fmt(moment, "%-I:%M %p") if moment and (moment.hour or moment.minute) else ""

    def text(self, state: Record, record: Record) -> str:
        return f"{super().text(state, record)} {self.clock(record[self.name])}".strip()

    def read(self, state: Record, form: Form) -> Any:
        return self._typed(form)

    def untouched(self, form: Form, record: Record) -> bool:
        shown = record[self.name]
        return bool(self._typed(form) == (shown and shown.replace(second=0, microsecond=0)))

    def _typed(self, form: Form) -> datetime | None:
        day, time = form.date(self.name), f"{self.name}Time"
        if form.text(time) and not day:
            raise Invalid("Pick a date, or clear the time.", self.name)
        return form.time(time, day) if day and form.text(time) else day
