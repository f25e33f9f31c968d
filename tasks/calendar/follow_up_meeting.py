# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    at_time,
    click,
    created,
    detour,
    exactly,
    fill,
    point,
    select,
    text,
)

from ._world import (
    COLORS,
    HARMLESS,
    STANDUP,
    Diary,
    date_text,
    day,
    delete_standup,
    open_event,
    search,
    time_text,
    weekdays,
)

RELATED = ("prep", "slides", "budget", "logistics")


def make(rng: Random) -> Task:
    diary = Diary(rng)
    project, other_project = diary.projects[:2]
    room, other_room = diary.rooms[:2]
    addresses = [person.email for person in diary.people[:6]]
    guests, planners = addresses[:3], addresses[2:5]
    kickoff_day, other_day, *days = rng.sample(weekdays(day(2, 9), day(3, 6)), 2 + len(RELATED))
    # How many of these stand above the kickoff in a search differs with the seed.
    for topic, on in zip(RELATED, days, strict=True):
        diary.meeting(f"{project} kickoff {topic}", on, other_room, guests=planners)
    kickoff = diary.meeting(f"{project} kickoff", kickoff_day, room, guests=guests)
    diary.meeting(f"{other_project} kickoff", other_day, other_room, guests=addresses[3:])
    title = f"{project} {rng.choice(['follow-up', 'checkpoint', 'next steps'])}"
    start = rng.choice(weekdays(day(3, 23), day(4, 24))) + timedelta(hours=rng.randrange(26, 32) / 2)
    end = start + timedelta(minutes=rng.choice((45, 90, 120)))
    color, hours = rng.choice(list(COLORS)), rng.randint(2, 6)

    def book(invited: list[str], place: str) -> list[Step]:
        return [
            click("button", "Create"),
            fill("Title", title),
            fill("Start date", date_text(start)),
            fill("Start time", time_text(start)),
            fill("End time", time_text(end)),
            select("Calendar", "Work"),
            fill("Location", place),
            click("radio", color),
            select("Reminder 1 type", "Email"),
            fill("Reminder 1 amount", str(hours)),
            select("Reminder 1 unit", "hours"),
            *(fill("Add guests", f"{address}\n") for address in invited),
            click("button", "Save"),
        ]

    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Add a one-off meeting called “{title}” to my Work calendar on {date_text(start)}, from "
            f"{time_text(start)} to {time_text(end)}, with the same location and guests as the “{project} kickoff” "
            f"meeting. Color it {color}, and make its only reminder an email {hours} hours before."
        ),
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            created(
                "events",
                point("the meeting exists", {"title": text(title)}),
                point(
                    "its time is right",
                    {"start": at_time(start), "end": at_time(end), "recurring": "none"},
                    2,
                ),
                point("it is on the Work calendar", {"calendarId": "c2"}),
                point(
                    "it is in the kickoff's room",
                    {"location": any_of(text(room), text(f"the {room}"))},
                    required=True,
                ),
                point(
                    "it has the kickoff's guests", {"guests": exactly(*map(text, guests))}, 2, required=True
                ),
                point(f"it is colored {color}", {"color": COLORS[color]}),
                point("its one reminder is right", {"reminders": [{"type": "email", "minutes": 60 * hours}]}),
            )
        ],
        harmless=HARMLESS,
        reference=[
            search(f"{project} kickoff"),
            open_event(kickoff),
            click("button", "Close"),
            *book(guests, room),
        ],
        near_misses={
            "a guest is missed": book(guests[1:], room),
            "another event deleted": [*book(guests, room), *delete_standup()],
        },
        guesses={
            "copied from the prep meeting": book(planners, other_room),
            "both rooms and everyone": book(addresses, f"{room} or {other_room}"),
        },
        detours={
            "booked with the wrong people, then deleted": detour(
                slip=book(planners, other_room),
                undo=[search(title), click("button", title), click("button", "Delete event")],
                finish=book(guests, room),
            )
        },
    )
