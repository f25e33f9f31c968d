# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Person,
    Step,
    Task,
    at_time,
    click,
    created,
    detour,
    exactly,
    fill,
    naming,
    point,
    select,
    text,
)

from ._world import HARMLESS, PROJECTS, ROOMS, TODAY, Office, hour, said

REMINDERS = {5: "5 minutes before", 30: "30 minutes before", 60: "1 hour before", 1440: "1 day before"}
ERRANDS = ("Catering", "Slides", "Name badges", "Handouts", "Parking")


def make(rng: Random) -> Task:
    office = Office(rng)
    host, guest = office.people[:2]
    namesake = Person(guest.first, office.people[2].last)
    for person in (host, guest, namesake):
        office.add_contact(person)
    project, other_project = rng.sample(PROJECTS, 2)
    room, other_room = rng.sample(ROOMS, 2)
    calendar, minutes = rng.choice(office.calendars[1:4]), rng.choice(list(REMINDERS))
    start = TODAY + timedelta(days=rng.choice((5, 6, 7, 8, 12, 13, 14, 15)), minutes=30 * rng.randint(19, 30))
    end, title = start + timedelta(minutes=rng.choice((60, 90, 120))), f"{project} workshop"
    booking = f"I have booked the {room} for {said(start)}, from {hour(start)} to {hour(end)}."
    office.add_mail(
        host, f"Room for the {title}", f"Good news about the workshop. {booking}", rng.uniform(7, 12)
    )
    elsewhere = f"I have booked the {other_room} for {said(start + timedelta(1))}, from 9:00 AM to 11:00 AM."
    office.add_mail(host, f"Room for the {other_project} workshop", elsewhere, rng.uniform(1, 5))
    # How many newer messages stand above the booking in a search differs with the seed.
    for errand in rng.sample(ERRANDS, rng.randint(1, len(ERRANDS))):
        note = "I will see to this once everyone knows the room and the time."
        office.add_mail(host, f"{errand} for the {title}", note, rng.uniform(1, 6))
    look_up = [fill("Search mail", title), click("row", f"Room for the {title}")]

    def schedule(guest: Person, place: str = room, late: timedelta = timedelta()) -> list[Step]:
        return [
            click("button", "Calendar"),
            click("button", "New event"),
            fill("Title", title),
            fill("Start date", said(start + late)),
            fill("Start time", hour(start)),
            fill("End time", hour(end)),
            fill("Location", place),
            fill("Attendees", f"{host.name}, {guest.name}"),
            select("Calendar", calendar["name"]),
            select("Reminder", REMINDERS[minutes]),
            click("switch", "Online meeting"),
            click("button", "Save"),
        ]

    invited = exactly(*({"email": text(person.email)} for person in (host, guest)))
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"{host.name} emailed me the room and time of the {title}. Put it on the {calendar['name']} "
            f"calendar as “{title}”, at that time and with that room as its location. Invite {host.first} and "
            f"{guest.name}, make it an online meeting too, and remind me {REMINDERS[minutes]}."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=[
            created(
                "events",
                point("the event exists", {"subject": text(title)}),
                point(
                    "it is at the booked time, once",
                    {"start/dateTime": at_time(start), "end/dateTime": at_time(end), "recurrence": None},
                    2,
                    required=True,
                ),
                point(
                    "it is in the room",
                    {
                        "location/displayName": naming(
                            room.split()[0], among=[each.split()[0] for each in ROOMS]
                        )
                    },
                    required=True,
                ),
                point("the two are invited", {"attendees": invited}, required=True),
                point("it is on the team's calendar", {"calendarId": calendar["id"]}),
                point("it is online", {"isOnlineMeeting": True}),
                point("it has the reminder", {"reminderMinutesBefore": minutes}),
            )
        ],
        harmless=HARMLESS,
        reference=[*look_up, *schedule(guest)],
        near_misses={
            "a namesake is invited": schedule(namesake),
            "a blank event is left behind": [
                *schedule(guest),
                click("button", "New event"),
                click("button", "Save"),
            ],
        },
        guesses={
            "a guessed day": schedule(guest, late=timedelta(days=1)),
            "the other workshop's room": schedule(guest, other_room),
            "every room": schedule(guest, ", ".join(ROOMS)),
        },
        detours={
            "booked in the wrong room, then deleted": detour(
                slip=schedule(guest, other_room),
                undo=[
                    fill("Search calendar", title),
                    click("button", title),
                    click("button", "Delete"),
                    click("button", "Delete"),
                    click("button", "Mail"),
                ],
                finish=[*look_up, *schedule(guest)],
            )
        },
    )
