from datetime import timedelta
from random import Random

from cuakit.authoring import RECORDS, Step, Task, at_time, click, created, exactly, fill, point, select, text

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


def make(rng: Random) -> Task:
    diary = Diary(rng)
    project, other_project = diary.projects[:2]
    room, other_room = diary.rooms[:2]
    addresses = [person.email for person in diary.people[:6]]
    guests, planners = addresses[:3], addresses[2:5]
    prep_day, kickoff_day, other_day = sorted(rng.sample(weekdays(day(2, 9), day(3, 6)), 3))
    diary.meeting(f"{project} kickoff prep", prep_day, other_room, guests=planners)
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
                point("it is in the kickoff's room", {"location": text(room)}),
                point("it has the kickoff's guests", {"guests": exactly(*map(text, guests))}, 2),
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
            "copied from the prep meeting": book(planners, other_room),
            "another event deleted": [*book(guests, room), *delete_standup()],
        },
    )
