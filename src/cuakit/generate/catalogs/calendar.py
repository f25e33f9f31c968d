"""The catalog of `calendar`: the coming month's events, the calendars that hold them, and settings."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    any_of,
    at_time,
    click,
    created,
    element,
    exactly,
    fill,
    iso,
    point,
    removed,
    select,
    text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Number,
    Place,
    Record,
    Someone,
    Start,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, ago, combined

# The swatches that a person would call by each name. Steps and states use the first.
SWATCHES = {
    "red": {"Tomato": "#D50000"},
    "yellow": {"Banana": "#F6BF26"},
    "green": {"Basil": "#0B8043", "Sage": "#33B679"},
    "blue": {"Peacock": "#039BE5", "Blueberry": "#3F51B5"},
    "purple": {"Grape": "#8E24AA", "Lavender": "#7986CB"},
    "gray": {"Graphite": "#616161"},
}
# No calendar has these, so an event never looks as if it had one already.
TINTS = {"Tangerine": "#F4511E", "Flamingo": "#E67C73", "Lavender": "#7986CB"}
TIMES = {"1:00 PM": time(13), "1:30 PM": time(13, 30), "2:15 PM": time(14, 15), "4:00 PM": time(16)}
LEADS = {"45 minutes": 45, "2 hours": 120, "5 hours": 300, "3 days": 4320}
POPUP = {"type": "popup", "minutes": 10}

SCHEDULE = Place([click("tab", "Schedule")])
SAVE = click("button", "Save")


def opened(event: Record) -> Place:
    return Place([click("button", f"{event.name},")], SCHEDULE, leave=[click("button", "Close")])


def calendar_form(calendar: Record) -> Place:
    enter = [click("button", f"Options for {calendar.name}"), click("menuitem", "Edit calendar")]
    return Place(enter, SCHEDULE, leave=[click("button", "Cancel")])


COLOR = Choice(
    "color", list(SWATCHES), noun="color", that=("{value} {noun}", "shown in {value}"), shown=calendar_form
)
CALENDAR = Kind(
    "calendar",
    nouns=("calendar", "calendars"),
    names="Clients Committees Finance Mentoring Operations Outreach Recruiting Research Suppliers".split(),
    name_is="name",
    called=("the calendar “{name}”", "my “{name}” calendar"),
    listed=lambda calendar: SCHEDULE,
    fields=[COLOR],
    count=(3, 5),
)
CALENDAR_NAME = CALENDAR.new_name("calendar name")

DAY = Day(
    "day",
    range(1, 30),
    noun="date",
    above=("after {value}", "scheduled after {value}"),
    below=("before {value}", "scheduled before {value}"),
    most=("latest {noun}", "furthest {noun}"),
    least=("earliest {noun}", "first {noun}"),
    ask=("On what date is {it}?", "What is the date of {it}?"),
    of="the date of {it}",
)
LENGTH = Number(
    "length",
    range(20, 155, 5),
    above=("longer than {value} minutes", "lasting more than {value} minutes"),
    below=("shorter than {value} minutes", "lasting less than {value} minutes"),
    most="longest {noun}",
    least="shortest {noun}",
    ask=("How many minutes long is {it}?", "What is the length in minutes of {it}?"),
    total="What is the total length in minutes of {it}?",
)
HELD_ON = Link(
    "calendar",
    CALENDAR,
    noun="calendar",
    that=("on the “{value}” calendar", "on my “{value}” calendar"),
    through="on {it}",
    ask="Which calendar holds {it}?",
    of="the calendar that holds {it}",
)
LOCATION = Choice(
    "location",
    ("Auditorium", "Cafeteria", "Courtyard", "Gallery", "Greenhouse", "Library"),
    noun="location",
    that=("in the {value}", "held in the {value}"),
    ask=("Where is {it} being held?", "What is the location of {it}?"),
    of="the location of {it}",
)
GUEST = Someone(
    "guest",
    noun="guest",
    shown=opened,
    that=("with {value} as a guest", "that {value} is invited to"),
    ask=("Who is invited to {it}?", "Who is the guest at {it}?"),
    of=("the person who is invited to {it}", "the guest at {it}"),
)
TENTATIVE = Flag(
    "tentative", yes=("tentative {noun}", "marked as tentative"), no="that {is} not tentative", share=0.25
)
EVENT = Kind(
    "event",
    nouns=("event", "events"),
    scope="upcoming {noun}",
    names=combined(("{} workshop", "{} steering meeting", "{} handover", "{} rehearsal", "{} briefing")),
    name_is="title",
    called=("the event “{name}”", "the “{name}” event"),
    listed=lambda event: SCHEDULE,
    fields=[
        DAY,
        LENGTH,
        HELD_ON,
        LOCATION,
        GUEST,
        TENTATIVE,
        Note("description", BACKGROUNDS, shown=opened, of="the {noun} given in the description of {it}"),
    ],
)
TITLE = EVENT.new_name("title")
TIME = Choice("start", list(TIMES), noun="start time")

DURATION = Choice("duration", [f"{minutes} minutes" for minutes in (15, 30, 60, 90, 120)], noun="duration")
ACCOUNT = Account(DURATION)


def _start(event: Record, day: date) -> datetime:
    """Events start in the morning, so each of `TIMES` is a change."""
    return datetime.combine(day, time(8 + event.number % 4, 30 * (event.number % 3 == 0)), UTC)


def _edit(event: Record, steps: list[Step], name: str, **expected: Any) -> Change:
    checks = [
        value(f"“{event.name}” {name} ({key})", f"events/{event.id}/{key}", each)
        for key, each in expected.items()
    ]
    return Change(opened(event), [click("button", "Edit event"), *steps, SAVE], checks, then=SCHEDULE)


def _shift(event: Record, step: Step, start: datetime) -> Change:
    end = start + timedelta(minutes=event.length)
    return _edit(event, [step], "is moved", start=at_time(start), end=at_time(end))


@EVENT.operation(
    "move {it} to {day}, at the same time of day",
    "reschedule {it} for {day} without changing the hours",
    sets=DAY,
    indirect="keep the hours of {it} but change the day to {day}",
)
def reschedule(event: Record, day: date) -> Change:
    return _shift(event, fill("Start date", f"{day:%b} {day.day}, {day.year}"), _start(event, day))


@EVENT.operation(
    "move {it} to {start} on the same day, keeping the length",
    "have {it} start at {start} instead and run for just as long",
    takes=[TIME],
    indirect="move {it} to {start}, keeping the day and the length",
    touches=[DAY],
)
def change_time(event: Record, start: str) -> Change:
    return _shift(event, fill("Start time", start), datetime.combine(event.day, TIMES[start], UTC))


@EVENT.operation(
    "change the location of {it} to “{location}”",
    "put “{location}” as the location of {it}",
    sets=LOCATION,
    indirect="relocate {it} to {location}",
)
def relocate(event: Record, location: str) -> Change:
    return _edit(event, [fill("Location", location)], "is relocated", location=text(location))


@EVENT.operation(
    "move {it} to the “{calendar}” calendar",
    "put {it} on my “{calendar}” calendar instead",
    sets=HELD_ON,
    indirect="move {it} to {calendar}",
)
def change_calendar(event: Record, calendar: Record) -> Change:
    return _edit(event, [select("Calendar", calendar.name)], "changes calendars", calendarId=calendar.id)


@EVENT.operation("mark {it} as tentative", "set the status of {it} to tentative", needs={TENTATIVE: False})
def mark_tentative(event: Record) -> Change:
    return _edit(event, [select("Status", "Tentative")], "is tentative", status="tentative")


@EVENT.operation(
    "invite {invitee} to {it}",
    "add {invitee} as a guest to {it}",
    takes=[Someone("invitee", noun="extra guest", by_address=True)],
    indirect="extend the guest list of {it} with {invitee}",
    unlike=[GUEST],
)
def invite(event: Record, invitee: User) -> Change:
    steps = [fill("Add guests", invitee.email), click("button", "Add")]
    return _edit(event, steps, "has a new guest", guests=exactly(event.guest.email, text(invitee.email)))


@EVENT.operation("take the guest off {it}", "clear the guest list of {it}", touches=[GUEST])
def remove_guest(event: Record) -> Change:
    return _edit(event, [click("button", f"Remove {event.guest.email}")], "has no guests", guests=[])


@EVENT.operation(
    "add an email reminder {lead} before {it}",
    "give {it} a second reminder, by email, {lead} ahead",
    takes=[Choice("lead", list(LEADS), noun="reminder lead time")],
    indirect="add an email reminder to {it}, using {lead}",
)
def add_reminder(event: Record, lead: str) -> Change:
    amount, unit = lead.split()
    steps = [
        click("button", "Add reminder"),
        select("Reminder 2 type", "Email"),
        fill("Reminder 2 amount", amount),
        select("Reminder 2 unit", unit),
    ]
    both = exactly(POPUP, {"type": "email", "minutes": LEADS[lead]})
    return _edit(event, steps, "has a new reminder", reminders=both)


@EVENT.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”",
    sets=TITLE,
    indirect="rename {it} to {name}",
)
def rename_event(event: Record, name: str) -> Change:
    return _edit(event, [fill("Title", name)], "is renamed", title=text(name))


# The schedule then lists the event once for each day that it falls on.
@EVENT.operation(
    "make {it} repeat {frequency}",
    "set {it} to recur {frequency}",
    takes=[Choice("frequency", ("weekly", "monthly", "yearly"), noun="frequency")],
    indirect="make {it} repeat with {frequency}",
    final=True,
)
def repeat(event: Record, frequency: str) -> Change:
    return _edit(event, [select("Repeat", frequency.title())], "repeats", recurring=frequency)


@EVENT.operation(
    "give {it} the color {tint}",
    "change the color of {it} to {tint}",
    takes=[Choice("tint", list(TINTS), noun="event color")],
    indirect="give {it} {tint}",
)
def recolor_event(event: Record, tint: str) -> Change:
    steps = [click("button", f"{event.name},", button="right"), click("radio", tint)]
    return Change(
        SCHEDULE, steps, [value(f"“{event.name}” is {tint}", f"events/{event.id}/color", TINTS[tint])]
    )


@EVENT.operation("duplicate {it}", "make a duplicate of {it}", adds=[EVENT], alone=True)
def duplicate(event: Record) -> Change:
    copy = {"title": f"{event.name} (Copy)", "start": at_time(_start(event, event.day))}
    check = created("events", point(f"“{event.name}” has a copy", copy))
    return Change(opened(event), [click("button", "Duplicate event")], [check], then=SCHEDULE)


@EVENT.operation("delete {it}", "remove {it} from my schedule", alone=True)
def delete_event(event: Record) -> Change:
    check = removed(f"“{event.name}” is deleted", f"events/{event.id}")
    return Change(opened(event), [click("button", "Delete event")], [check], then=SCHEDULE)


def _swatch(color: str) -> Step:
    return click("radio", next(iter(SWATCHES[color])))


@CALENDAR.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=CALENDAR_NAME,
    indirect="rename {it} to {name}",
)
def rename_calendar(calendar: Record, name: str) -> Change:
    check = value(f"the calendar is called “{name}”", f"calendars/{calendar.id}/name", text(name))
    return Change(calendar_form(calendar), [fill("Calendar name", name), SAVE], [check], then=SCHEDULE)


@CALENDAR.operation(
    "make {it} {color}", "change the color of {it} to {color}", sets=COLOR, indirect="give {it} {color}"
)
def recolor_calendar(calendar: Record, color: str) -> Change:
    path, shades = f"calendars/{calendar.id}/color", any_of(*SWATCHES[color].values())
    check = value(f"“{calendar.name}” is {color}", path, shades)
    return Change(calendar_form(calendar), [_swatch(color), SAVE], [check], then=SCHEDULE)


@ACCOUNT.operation(
    "add an event called “{name}” on {day} at {start}, with “{location}” as its location",
    "schedule “{name}” for {start} on {day} and set its location to “{location}”",
    takes=[LOCATION, TITLE, DAY, TIME],
    indirect="add an event called “{name}” on {day} at {start}, to be held at {location}",
    adds=[EVENT],
)
def create_event(account: Record, location: str, name: str, day: date, start: str) -> Change:
    steps = [
        click("button", "Create"),
        fill("Title", name),
        fill("Start date", f"{day:%b} {day.day}, {day.year}"),
        fill("Start time", start),
        fill("Location", location),
        SAVE,
    ]
    check = created(
        "events",
        point(f"“{name}” exists", {"title": text(name), "recurring": "none", "guests": []}),
        point("it starts on time", {"start": at_time(datetime.combine(day, TIMES[start], UTC))}),
        point("it has the location", {"location": text(location)}),
    )
    return Change(ELSEWHERE, steps, [check])


@ACCOUNT.operation(
    "add a {color} calendar called “{name}” to my calendars",
    "create a calendar of my own, “{name}”, and make it {color}",
    takes=[CALENDAR_NAME, COLOR],
    indirect="create a {color} calendar of my own with {name}",
    adds=[CALENDAR],
)
def create_calendar(account: Record, name: str, color: str) -> Change:
    steps = [click("button", "Add calendar"), fill("Calendar name", name), _swatch(color)]
    check = created(
        "calendars",
        point(f"“{name}” exists", {"name": text(name)}),
        point(f"it is {color}", {"color": any_of(*SWATCHES[color].values())}),
    )
    return Change(ELSEWHERE, [*steps, click("button", "Create calendar", within=element("dialog"))], [check])


@ACCOUNT.operation(
    "make new events last {duration} by default",
    "set the default event duration to {duration}",
    sets=DURATION,
    indirect="set the default length of new events to {duration}",
)
def set_default_duration(account: Record, duration: str) -> Change:
    check = value("the default duration is changed", "settings/defaultDuration", int(duration.split()[0]))
    return Change(
        ELSEWHERE, [click("button", "Settings"), select("Default duration", duration), SAVE], [check]
    )


def _entry(key: str, calendar: Record, title: str, start: str, end: str) -> dict[str, Any]:
    return {
        "id": key,
        "calendarId": calendar.id,
        "title": title,
        "start": start,
        "end": end,
        "allDay": False,
        "location": "",
        "description": "",
        "guests": [],
        "color": "",
        "recurring": "none",
        "reminders": [dict(POPUP)],
        "meetLink": "",
        "status": "confirmed",
    }


def _event(event: Record) -> dict[str, Any]:
    start = _start(event, event.day)
    end = start + timedelta(minutes=event.length)
    return _entry(event.id, event.calendar, event.name, iso(start), iso(end)) | {
        "location": event.location,
        "description": event.description,
        "guests": [event.guest.email],
        "status": "tentative" if event.tentative else "confirmed",
    }


def state(world: World) -> dict[str, Any]:
    me, (account,) = world.me, world[ACCOUNT]
    # Everybody has been a guest, so that the editor suggests each address.
    past = _entry("past", world[CALENDAR][0], "Town hall", ago(2), ago(2 - 1 / 24))
    return {
        "user": {"id": "u1", "username": me.name, "email": me.email, "avatar": ""},
        "calendars": [
            {
                "id": calendar.id,
                "name": calendar.name,
                "color": next(iter(SWATCHES[calendar.color].values())),
                "visible": True,
                "userId": "u1",
                "isDefault": calendar.number == 1,
            }
            for calendar in world[CALENDAR]
        ],
        "otherCalendars": [],
        "events": [past | {"guests": [each.email for each in world.people]}, *map(_event, world[EVENT])],
        "view": world.rng.choice(("day", "week", "month")),
        "currentDate": iso(NOW),
        "sidebarOpen": True,
        "settings": {
            "weekStart": 0,
            "defaultDuration": int(account.duration.split()[0]),
            "defaultView": "week",
            "defaultReminder": dict(POPUP),
            "timeFormat": "12h",
            "showWeekNumbers": False,
            "showDeclinedEvents": False,
        },
    }


CATALOG = Catalog(
    kinds=[CALENDAR, EVENT, ACCOUNT],
    state=state,
    # The app has one route. The state chooses the view, which is never the schedule.
    starts=[Start("/", ELSEWHERE, lambda world: world[CALENDAR][0].name)],
    where="in Dayloom",
    harmless=["view", "currentDate", "sidebarOpen", "calendars/*/visible"],
)
