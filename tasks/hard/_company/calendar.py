"""The user's calendar, with the company's shared one, from December to April."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, fill, iso

from .app import App, Json
from .dates import spelled, weekdays
from .directory import ROOMS

_COLORS = ("#33B679", "#039BE5", "#8E24AA", "#F4511E", "#E67C73", "#3F51B5", "#0B8043", "#F6BF26", "#616161")
_MEETINGS = (
    ("{project} check-in", "Progress and open questions."),
    ("Call with {customer}", "Hear how {feature} is going."),
    ("Coffee with {colleague}", ""),
    ("Catch-up with {vendor}", "A general chat about the year."),
    ("Demo of {feature}", "Work in progress, shown to support and sales."),
)


def clock_time(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M} {'AM' if moment.hour < 12 else 'PM'}"


class Calendar(App):
    """`calendars` holds each calendar by name: `Work` is the user's, and `Company` is shared."""

    name, shows = "calendar", ("Work", "Company")
    browsing = ("view", "currentDate", "sidebarOpen", "calendars/*/visible", "otherCalendars/*/visible")

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.calendars: dict[str, Json] = {}
        self.events: list[Json] = []
        for name in ("Work", "Company"):
            self.calendar(name)
        for on in weekdays(-90, 45):
            for hour in rng.sample((9, 10, 11, 13, 14, 15, 16), rng.choice((1, 2, 2, 3))):
                blanks = self._blanks()
                title, about = (part.format(**blanks) for part in rng.choice(_MEETINGS))
                details = {"description": about, "location": f"{rng.choice(ROOMS)} room"}
                guests = rng.sample(company.colleagues, rng.randint(1, 3))
                self.add(
                    "Work", title, on + timedelta(hours=hour), rng.choice((30, 60)), guests=guests, **details
                )
            if on.weekday() == 0:
                self.add("Company", "All-hands", on + timedelta(hours=12), 30, location="Atrium")

    def calendar(self, name: str) -> Json:
        """Add a calendar, such as a colleague's or a room's."""
        number = len(self.calendars)
        self.calendars[name] = {"id": f"c{number + 1}", "name": name, "color": _COLORS[number % len(_COLORS)]}
        self.calendars[name] |= {"visible": True, "userId": "u1", "isDefault": not number}
        return self.calendars[name]

    def add(
        self,
        calendar: str,
        title: str,
        start: datetime,
        minutes: int,
        guests: Sequence[Person] = (),
        **fields: Any,
    ) -> Json:
        """Add an event. With `allDay=True`, it starts at midnight and lasts 1,440 minutes a day."""
        event = {
            "id": self._id("e"),
            "calendarId": self.calendars[calendar]["id"],
            "title": title,
            "start": iso(start),
            "end": iso(start + timedelta(minutes=minutes)),
            "allDay": False,
            "location": "",
            "description": "",
            "guests": [one.email for one in guests],
            "color": self.calendars[calendar]["color"],
            "recurring": "none",
            "reminders": [],
            "meetLink": "",
            "status": "confirmed",
        } | fields
        self.events.append(event)
        return event

    def clear(self, first: datetime, last: datetime) -> None:
        """Take out the events so far that start between these times, for a task that lays out those days itself."""
        self.events = [event for event in self.events if not iso(first) <= event["start"] < iso(last)]

    def state(self) -> Json:
        me = self.company.me
        return {
            "user": {"id": "u1", "username": me.name, "email": me.email, "avatar": ""},
            "calendars": list(self.calendars.values()),
            "otherCalendars": [],
            "events": sorted(self.events, key=lambda event: event["start"]),
            "view": "week",
            "currentDate": iso(NOW),
            "sidebarOpen": True,
        }

    def search(self, words: str) -> Step:
        return fill("Search events", f"{words}\n")

    def open(self, event: Json) -> Step:
        """Open an event that a search has listed."""
        start = datetime.fromisoformat(event["start"])
        return click("button", (event["title"], f"{start:%b} {start.day}, {start.year}"))

    def book(
        self, title: str, start: datetime, minutes: int, guests: Sequence[Person] = (), location: str = ""
    ) -> list[Step]:
        return [
            click("button", "Create"),
            fill("Title", title),
            fill("Start date", spelled(start, year=True)),
            fill("Start time", clock_time(start)),
            fill("End time", clock_time(start + timedelta(minutes=minutes))),
            *([fill("Location", location)] if location else []),
            *(fill("Add guests", f"{one.email}\n") for one in guests),
            click("button", "Save"),
        ]
