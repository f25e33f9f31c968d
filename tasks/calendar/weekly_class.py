# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    at_time,
    click,
    created,
    detour,
    fill,
    new_id,
    point,
    select,
    text,
)

from ._world import COLORS, HARMLESS, STANDUP, Diary, date_text, day, search, time_text, weekdays

HOBBIES = {
    "Pottery": "Wheel class",
    "Climbing": "Bouldering session",
    "Choir": "Alto rehearsal",
    "Spanish": "Conversation group",
    "Woodwork": "Joinery class",
    "Rowing": "Crew practice",
}


def make(rng: Random) -> Task:
    diary = Diary(rng)
    name, title = rng.choice(list(HOBBIES.items()))
    color = rng.choice(list(COLORS))
    start = rng.choice(weekdays(day(3, 16), day(4, 10))) + timedelta(hours=rng.randrange(35, 40) / 2)
    end = start + timedelta(minutes=rng.choice((75, 90, 120)))

    def add_calendar(called: str) -> list[Step]:
        return [
            click("button", "Add calendar"),
            fill("Calendar name", called),
            click("radio", color),
            click("button", "Create calendar"),
        ]

    def add_class(calendar: str) -> list[Step]:
        return [
            click("button", "Create"),
            fill("Title", title),
            fill("Start date", date_text(start)),
            fill("Start time", time_text(start)),
            fill("End time", time_text(end)),
            select("Repeat", "Weekly"),
            select("Calendar", calendar),
            click("button", "Save"),
        ]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Under My calendars, add a calendar called “{name}” in the color {color}. Put “{title}” on it every "
            f"{start:%A} from {time_text(start)} to {time_text(end)}, starting {date_text(start)}."
        ),
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            created(
                "calendars",
                point("the calendar exists", {"name": text(name)}),
                point(f"it is colored {color}", {"color": COLORS[color]}),
            ),
            created(
                "events",
                point("the event exists", {"title": text(title)}),
                point("its first time is right", {"start": at_time(start), "end": at_time(end)}),
                point("it repeats weekly", {"recurring": "weekly"}),
                point("it is on the new calendar", {"calendarId": new_id("calendars")}),
            ),
        ],
        harmless=HARMLESS,
        reference=[*add_calendar(name), *add_class(name)],
        near_misses={
            "left on the Personal calendar": [*add_calendar(name), *add_class("Personal")],
            "a stray second calendar": [*add_calendar(name), *add_calendar("Untitled"), *add_class(name)],
        },
        detours={
            "put on the Personal calendar, then deleted": detour(
                slip=add_class("Personal"),
                undo=[
                    search(title),
                    click("button", title),
                    click("button", "Delete event"),
                    click("button", "Delete all events"),
                ],
                finish=[*add_calendar(name), *add_class(name)],
            )
        },
    )
