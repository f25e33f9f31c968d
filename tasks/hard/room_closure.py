# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Rehome the meetings of a closed room, by their size and equipment, and by what is known of the other rooms."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    containing,
    created,
    detour,
    holds,
    including,
    point,
    the_set,
    value,
    when,
)

from ._company import COMPANY, Calendar, Chat, Json, Mail, Wiki, day, spelled
from ._company.directory import ROOMS
from ._config import CONFLICT, DERIVED, NEWS, hard_task
from ._office import edit_event, read_events
from ._workplace import say_in_threads, saying

MANAGER, ONLINE, SINCE = COMPANY.the("Office Manager"), "Online", -30
SEATS = (4, 7, 10, 13, 16)
PLACES = ("by the elevators", "next to the kitchen", "behind reception", "over the garage", "by the terrace")
NEEDS = {
    "": "We only need a table.",
    "screen": "We need a screen.",
    "camera": "Some dial in, so we need a camera.",
}
# Each meeting's title, and how somebody speaks of it.
MEETINGS = {
    "Budget review": "go over next year's spending",
    "Hiring debrief": "compare notes on the candidates",
    "Roadmap session": "settle what to build next",
    "Pricing workshop": "work out what to charge",
    "Security briefing": "hear about phishing and passwords",
    "Launch rehearsal": "practice for the unveiling",
    "Website critique": "pick apart our new home page",
    "Supplier scoring": "rate the firms that we buy from",
}
BOOKINGS = ("Customer panel", "First aid class", "Photo shoot", "Pension clinic")
# Half hours from Monday's midnight.
STARTS = (18, 19, 20, 27, 28, 48 + 26, 48 + 27, 48 + 28)
FACTS = ("screen", "chairs", "auditors", "repaired", "overrun", "wiring")


@dataclass(frozen=True)
class Room:
    name: str
    place: str
    seats: int
    kit: tuple[str, ...]


@dataclass
class Meeting:
    title: str
    slots: range
    heads: int
    need: str = ""
    room: Room | None = None
    event: Json = field(default_factory=dict)


@dataclass
class Week:
    rooms: list[Room]
    meetings: list[Meeting]
    bookings: list[Meeting]  # in other rooms. The first keeps its room for an hour more.
    about: dict[str, Room]  # the room that a fact is about
    joined: Meeting  # three auditors sit in on it

    def is_fit(self, room: Room, meeting: Meeting, missed: str) -> bool:
        known = {fact for fact, subject in self.about.items() if subject == room and fact != missed}
        is_broken = missed == "repaired" and room == self.about["repaired"]
        lost = {"screen": "screen" in known, "camera": is_broken}
        heads = meeting.heads + 3 * (meeting is self.joined and missed != "auditors")
        is_equipped = not meeting.need or (meeting.need in room.kit and not lost[meeting.need])
        is_open = "wiring" not in known or meeting.slots[0] < 48
        return is_equipped and is_open and heads <= room.seats - 2 * ("chairs" in known)

    def plan(self, missed: str = "") -> dict[str, str]:
        """Return each meeting's place, as somebody would choose it who missed one fact."""
        taken = {(each.room, slot) for each in self.bookings for slot in each.slots}
        if missed != "overrun":
            taken |= {(self.bookings[0].room, self.bookings[0].slots.stop + n) for n in range(2)}
        places = {}
        for meeting in self.meetings:
            free = (room for room in self.rooms if all((room, slot) not in taken for slot in meeting.slots))
            room = next((room for room in free if self.is_fit(room, meeting, missed)), None)
            taken |= {(room, slot) for slot in meeting.slots}
            places[meeting.title] = room.name if room else ONLINE
        return places

    def online(self, missed: str = "") -> list[str]:
        return [title for title, place in self.plan(missed).items() if place == ONLINE]


def moment(slot: int) -> datetime:
    return day(5) + timedelta(minutes=30 * slot)


def draw_week(rng: Random, names: list[str]) -> Week:
    """Return two days on which each fact changes some meeting's place, and the late one changes which go online."""
    while True:
        kits = rng.sample([("screen", "camera")] * 3 + [("screen",), ("camera",)], 5)
        rooms = [Room(*parts) for parts in zip(names, rng.sample(PLACES, 5), SEATS, kits, strict=True)]
        meetings = [
            Meeting(
                title, range(start, start + rng.randint(2, 4)), rng.randint(3, 10), rng.choice(list(NEEDS))
            )
            for title, start in zip(rng.sample(list(MEETINGS), len(MEETINGS)), STARTS, strict=True)
        ]
        held = zip(
            BOOKINGS, (rng.choice((16, 24, 48 + 24)), 30, 20, 48 + 29), rng.sample(rooms, 4), strict=True
        )
        bookings = [Meeting(title, range(start, start + 2), 3, room=room) for title, start, room in held]
        about = dict(zip(("screen", "chairs", "repaired", "wiring"), rng.sample(rooms, 4), strict=True))
        week = Week(rooms, meetings, bookings, about, rng.choice(meetings))
        right = week.plan()
        is_telling = all(week.plan(fact) != right for fact in FACTS)
        if is_telling and 1 <= len(week.online()) <= 2 and week.online("wiring") != week.online():
            return week


def write_guide(wiki: Wiki, rooms: list[Room], closed: str) -> Json:
    listed = sorted(
        [*rooms, Room(closed, "on the top floor", 18, ("screen", "camera"))], key=lambda room: room.name
    )
    return wiki.page(
        "Meeting rooms",
        "Operations",
        [["Room", "Where", "Seats", "Has"], *([r.name, r.place, r.seats, ", ".join(r.kit)] for r in listed)],
        "# When a room closes",
        "- Take its meetings in the order in which they start, and skip cancelled ones. Give each the free room with "
        "the fewest seats that holds all who come and has what the description asks for. The guest list includes "
        f"the organizer, and everybody on it needs a seat. If no room will do, the location is “{ONLINE}”.",
        "- Change only the location. A room is booked only by an event on the calendar, for its time and for any "
        "more that its description asks. Back to back is fine.",
        f"- What anybody has said in #office since {spelled(day(SINCE))} about a room, or about who comes to a "
        "meeting, goes before the table and the invitation.",
        "- When all have a place, look at #office once more. The calendar must end as these rules give it with all "
        "that is known by then.",
        f"- Last, send {MANAGER.email} one mail with the titles of the meetings that go online, and of no others. "
        "The guests are told at once, so it cannot be corrected.",
    )


def plant_events(rng: Random, calendar: Calendar, week: Week, closed: str) -> None:
    calendar.clear(day(5), day(7))
    openings = ("The agenda went round last week.", "Please read the notes first.", "Bring your questions.")
    for one in (*week.meetings, *week.bookings):
        if one is week.bookings[0]:
            more = "Clearing up takes us a full hour afterwards, in the same place."
        else:
            more = "Water and cups are ordered, and we leave on time." if one.room else NEEDS[one.need]
        one.event = calendar.add(
            "Company",
            one.title,
            moment(one.slots[0]),
            30 * len(one.slots),
            rng.sample(COMPANY.colleagues, one.heads),
            description=f"{rng.choice(openings)} {more}",
            location=f"{one.room.name if one.room else closed} room",
        )
    guests = rng.sample(COMPANY.colleagues, 4)
    calendar.add(
        "Company", "Book club", moment(48 + 20), 60, guests, location=f"{closed} room", status="cancelled"
    )


def plant_talk(rng: Random, chat: Chat, week: Week) -> None:
    reporter, *others = rng.sample([one for one in COMPANY.colleagues if one != MANAGER], 4)
    chat.post(
        "office", reporter, f"The camera in {week.about['repaired'].name} is broken. Do not count on it.", 12
    )
    screen = f"Oh, and the big display in the one {week.about['screen'].place} has gone back to the maker until May."
    chairs = f"Also, the fire marshal now allows two people fewer than before in the one {week.about['chairs'].place}."
    auditors = (
        f"Before I forget: three auditors will sit in next week when we {MEETINGS[week.joined.title]}. They will be "
        "there in person, and are on no invitation."
    )
    remarks = [
        (others[0], screen, 20.2),
        (others[1], chairs, 27.1),
        (others[2], auditors, 6.1),
        (
            reporter,
            "Oh, and the thing that I grumbled about here last month works again. It was a loose cable.",
            2.2,
        ),
        (MANAGER, None, 15.1),
    ]
    say_in_threads(chat, "office", remarks)


def make(rng: Random) -> Task:
    calendar, wiki, chat, mail = Calendar(), Wiki(), Chat(), Mail()
    closed, *names = rng.sample(ROOMS, len(ROOMS))
    week = draw_week(rng, names)
    meetings, right = week.meetings, week.plan()
    guide = write_guide(wiki, week.rooms, closed)
    plant_events(rng, calendar, week, closed)
    plant_talk(rng, chat, week)
    wiring = (
        f"The electricians have just told me that they need {week.about['wiring'].name} all day on March 17."
    )
    moved = containing(without=[closed])
    started = holds(
        calendar.path("events"),
        any_of(*(including({"id": one.event["id"], "location": moved}) for one in meetings)),
    )
    news = when(started, then=chat.arrives("office", MANAGER, wiring))

    def rehome(chosen: list[Meeting], plan: dict[str, str]) -> list[Step]:
        return [
            step for one in chosen for step in edit_event(calendar, one.event, {"Location": plan[one.title]})
        ]

    def misplace(missed: str) -> list[Step]:
        wrong = week.plan(missed)
        return [
            schedule,
            *rehome([one for one in meetings if wrong[one.title] != right[one.title]][:1], wrong),
        ]

    def report(titles: list[str]) -> list[Step]:
        return [mail.tab, *mail.send([MANAGER], "Meetings that go online", ", ".join(titles))]

    def spellings(titles: list[str]) -> list[tuple[str, str]]:
        return [(title, title.split()[0]) for title in titles]

    def placed(one: Meeting) -> Json:
        place = containing(
            right[one.title], without=[name for name in (*ROOMS, ONLINE) if name != right[one.title]]
        )
        return value(
            f"{one.title} has its place", calendar.path("events", one.event["id"], "location"), place
        )

    schedule = click("tab", "Schedule")
    online = the_set(*spellings(week.online()), among=spellings(list(MEETINGS)))
    told = created(
        mail.path("emails"),
        point("the Office Manager is written to", mail.sent_to(MANAGER)),
        point("the meetings that go online are named", saying(online), 2, required=True),
    )
    read = [wiki.tab, *wiki.open(guide), *chat.read_since("office", SINCE), calendar.tab, schedule]
    read += read_events(calendar, (one.event for one in week.bookings))
    return hard_task(
        [calendar, wiki, chat, mail],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, NEWS],
        instruction=(
            f"The {closed} room is getting a new floor, and is closed next Monday and Tuesday, March 16 and 17. Find "
            f"a new place for each meeting that is booked there on those days, and let {MANAGER.name} know, as the "
            "wiki's page on meeting rooms says."
        ),
        rules=[news],
        checks=[*map(placed, meetings), told],
        reference=[
            *read,
            *rehome(meetings[:5], right),
            chat.tab,
            calendar.tab,
            *rehome(meetings[5:], right),
            chat.tab,
            *report(week.online()),
        ],
        near_misses={
            "the electricians are missed": [*misplace("wiring"), *report(week.online("wiring"))],
            "the screen that is gone is counted on": misplace("screen"),
            "the auditors get no seats": misplace("auditors"),
            "the repair is missed": misplace("repaired"),
            "the hour for clearing up is missed": misplace("overrun"),
        },
        guesses={"all are said to go online": report(list(MEETINGS))},
        detours={
            "a meeting put in the atrium, and then moved on": detour(
                slip=[schedule, *rehome(meetings[:1], {meetings[0].title: "Atrium"})],
                undo=rehome(meetings[:1], right),
                finish=[*rehome(meetings[1:], right), *report(week.online())],
            )
        },
    )
