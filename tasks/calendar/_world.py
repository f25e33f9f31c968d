"""A busy calendar: about a hundred events from February to May."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, fill, iso, people

PLACE = ("view", "currentDate", "sidebarOpen")
# Hiding calendars is a fair way to look for an event.
HARMLESS = (*PLACE, "calendars/*/visible", "otherCalendars/*/visible")
TODAY = NOW.replace(hour=0, minute=0)
STANDUP = "Team standup"
PROJECTS = ("Atlas", "Beacon", "Cascade", "Driftwood", "Ember", "Foxglove", "Granite", "Harbor")
ROOMS = ("Juniper", "Alder", "Sequoia", "Magnolia", "Cypress", "Hawthorn", "Willow")
COLORS = {
    "Tomato": "#D50000",
    "Banana": "#F6BF26",
    "Basil": "#0B8043",
    "Blueberry": "#3F51B5",
    "Lavender": "#7986CB",
    "Graphite": "#616161",
}
CALENDARS = {
    "c1": ("Personal", "#039BE5"),
    "c2": ("Work", "#33B679"),
    "c3": ("Family", "#8E24AA"),
    "c4": ("Holidays", "#F4511E"),
    "c5": ("Birthdays", "#E67C73"),
}

_MEETINGS = (
    ("design review", "Walk through the latest screens and agree on what ships."),
    ("planning", "Size the backlog and pick goals for the next two weeks."),
    ("customer call", "Hear how the pilot is going. Bring the usage numbers."),
    ("retro", "What went well, what did not, and what we try next."),
    ("budget check", "Compare spending with the forecast."),
    ("demo", "Show the work in progress to support and sales."),
    ("risk review", "Go over open risks and who owns each."),
    ("roadmap sync", "Line up dates with the other teams."),
)
_ERRANDS = (
    ("c1", "Haircut", "Fringe & Co", 17, 45),
    ("c1", "Lunch with {name}", "Noodle Yard", 12, 60),
    ("c1", "Coffee with {name}", "Bean Parade", 8, 30),
    ("c1", "Book club", "Eastside Library", 19, 90),
    ("c1", "Car service", "Northgate Motors", 8, 60),
    ("c3", "Dinner with {name}", "Olive & Ash", 18.5, 120),
    ("c3", "School pickup", "Fernhill Primary", 15, 30),
    ("c3", "Movie night", "Home", 19, 120),
)


def day(month: int, number: int) -> datetime:
    return TODAY.replace(month=month, day=number)


def weekdays(first: datetime, last: datetime) -> list[datetime]:
    days = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
    return [found for found in days if found.weekday() < 5]


def date_text(moment: datetime) -> str:
    return f"{moment:%B} {moment.day}, {moment.year}"


def time_text(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M} {'AM' if moment.hour < 12 else 'PM'}"


def search(words: str) -> Step:
    return fill("Search events", f"{words}\n")


def open_event(event: dict[str, Any]) -> Step:
    start = datetime.fromisoformat(event["start"])
    return click("button", (event["title"], f"{start:%b} {start.day}, {start.year}"))


def delete_standup() -> list[Step]:
    return [
        search(STANDUP),
        click("button", STANDUP),
        click("button", "Delete event"),
        click("button", "Delete all events"),
    ]


class Diary:
    """The first six of `people` and the first two of `projects` and `rooms` are left for a task's own use."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *self.people = people(rng, 20)
        self.projects = rng.sample(PROJECTS, len(PROJECTS))
        self.rooms = [f"{name} Room" for name in rng.sample(ROOMS, len(ROOMS))]
        self.events: list[dict[str, Any]] = []
        self._add_work()
        self._add_home()
        self._add_whole_days()

    def _add_work(self) -> None:
        rng = self.rng
        topics = [(project, *topic) for project in self.projects[2:] for topic in _MEETINGS]
        days = rng.sample(weekdays(day(2, 16), day(5, 15)), 33) + weekdays(day(3, 9), day(3, 13)) * 3
        for (project, topic, text), on in zip(rng.sample(topics, len(days)), days, strict=True):
            status = rng.choices(("confirmed", "tentative", "cancelled"), (20, 2, 1))[0]
            self.meeting(
                f"{project} {topic}", on, rng.choice(self.rooms[2:]), description=text, status=status
            )
        link = "https://meet.example.com/standup"
        self.add("c2", STANDUP, day(2, 2), 9, 30, recurring="weekly", meetLink=link, guests=self.guests(4))
        manager = self.people[6]
        self.add(
            "c2", f"1:1 with {manager.first}", day(2, 5), 9, 30, recurring="weekly", guests=[manager.email]
        )
        self.add("c2", "All hands", day(2, 10), 16, 60, recurring="monthly", location="Atrium")

    def _add_home(self) -> None:
        days = [TODAY + timedelta(days=offset) for offset in self.rng.sample(range(-20, 60), 18)]
        days += [TODAY + timedelta(days=offset) for offset in self.rng.sample(range(-3, 4), 6)]
        for (calendar, title, place, hour, minutes), on in zip(_ERRANDS * 3, days, strict=True):
            name = self.rng.choice(self.people[6:]).first
            self.add(calendar, title.format(name=name), on, hour, minutes, location=place)
        self.add("c1", "Long run", day(2, 1), 8, 90, recurring="weekly", location="Riverside Park")
        self.add("c3", "Farmers market", day(2, 7), 10, 90, recurring="weekly", location="Mill Square")

    def _add_whole_days(self) -> None:
        for title, on in (
            ("Presidents' Day", day(2, 16)),
            ("Clocks go forward", day(3, 8)),
            ("St. Patrick's Day", day(3, 17)),
            ("Earth Day", day(4, 22)),
            ("Memorial Day", day(5, 25)),
        ):
            self.whole_days("c4", title, on)
        for person in self.people[12:]:
            on = TODAY + timedelta(days=self.rng.randint(-30, 70))
            self.whole_days("c5", f"{person.first}'s birthday", on, recurring="yearly")
        self.whole_days("c2", "Hiring week", day(3, self.rng.randint(9, 11)), 3)
        self.whole_days("c3", "Cabin weekend", day(3, self.rng.choice((20, 27))), 3, location="Lake Orrin")
        self.whole_days("oc2", "Harbor City home game", day(3, self.rng.choice((14, 21, 28))))

    def guests(self, count: int) -> list[str]:
        return [person.email for person in self.rng.sample(self.people[6:], count)]

    def add(
        self, calendar: str, title: str, on: datetime, hour: float, minutes: int, **fields: Any
    ) -> dict[str, Any]:
        start = on + timedelta(hours=hour)
        event = {
            "id": f"e{self.rng.getrandbits(32):08x}",
            "calendarId": calendar,
            "title": title,
            "start": iso(start),
            "end": iso(start + timedelta(minutes=minutes)),
            "allDay": False,
            "location": "",
            "description": "",
            "guests": [],
            "color": CALENDARS[calendar][1] if calendar in CALENDARS else "#3F51B5",
            "recurring": "none",
            "reminders": [{"type": "popup", "minutes": 10}],
            "meetLink": "",
            "status": "confirmed",
        } | fields
        self.events.append(event)
        return event

    def meeting(self, title: str, on: datetime, place: str, **fields: Any) -> dict[str, Any]:
        hour, minutes = self.rng.randrange(19, 33) / 2, self.rng.choice((30, 60, 60, 90))
        usual = {"location": place, "guests": self.guests(self.rng.randint(1, 4))}
        return self.add("c2", title, on, hour, minutes, **usual | fields)

    def whole_days(self, calendar: str, title: str, on: datetime, days: int = 1, **fields: Any) -> None:
        self.add(calendar, title, on, 0, 1440 * days, allDay=True, reminders=[], **fields)

    def state(self) -> dict[str, Any]:
        def listed(calendars: dict[str, tuple[str, str]]) -> list[dict[str, Any]]:
            return [
                {
                    "id": key,
                    "name": name,
                    "color": color,
                    "visible": True,
                    "userId": "u1",
                    "isDefault": key == "c1",
                }
                for key, (name, color) in calendars.items()
            ]

        return {
            "user": {"id": "u1", "username": self.me.name, "email": self.me.email, "avatar": ""},
            "calendars": listed(CALENDARS),
            "otherCalendars": listed(
                {"oc1": ("Town events", "#0B8043"), "oc2": ("Harbor City FC", "#3F51B5")}
            ),
            "events": sorted(self.events, key=lambda event: event["id"]),
            "view": "week",
            "currentDate": iso(NOW),
            "sidebarOpen": True,
            "settings": {
                "weekStart": 0,
                "defaultDuration": 60,
                "defaultView": "week",
                "defaultReminder": {"type": "popup", "minutes": 10},
                "timeFormat": "12h",
                "showWeekNumbers": False,
                "showDeclinedEvents": False,
            },
        }
