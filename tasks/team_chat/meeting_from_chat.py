# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    NOW,
    RECORDS,
    Step,
    Task,
    at_time,
    click,
    condition,
    created,
    detour,
    exactly,
    fill,
    lacking,
    naming,
    only_if,
    point,
    text,
)

from ._world import HARMLESS, PROJECTS, ROOMS, Workspace, clock

KINDS = ("retrospective", "budget review", "handover", "risk review")


def make(rng: Random) -> Task:
    world = Workspace(rng)
    asker, *guests = world.people[:3]
    title, room = f"{rng.choice(PROJECTS)} {rng.choice(KINDS)}", rng.choice(ROOMS)
    day = NOW.replace(hour=0, minute=0) + timedelta(days=rng.choice((5, 6, 7, 8, 9, 12, 13, 14)))
    first, start = (day + timedelta(hours=half / 2) for half in rng.sample(range(18, 33), 2))
    length = timedelta(minutes=rng.choice((45, 50, 75, 90)))
    request = (
        f"Could you book the {title} for March {day.day} at {clock(first)}? We need "
        f"{length.seconds // 60} minutes. Location: {room}. Please invite me, {guests[0].name} and "
        f"{guests[1].name}."
    )
    chat, days = world.direct[asker], rng.choice((0, 0.03, 0.06, 1, 2))
    world.say(chat, asker, request, days + 0.015)
    world.say(chat, world.me, "Sure, I will put it in the calendar shortly.", days + 0.012)
    world.say(chat, asker, f"Sorry, one change: please start it at {clock(start)} instead.", days + 0.008)

    def book(begins: datetime) -> list[Step]:
        return [
            click("link", "Calendar"),
            click("button", "New meeting"),
            fill("Title", title),
            fill("Date", f"Mar {day.day}, {day.year}"),
            fill("Start time", clock(begins)),
            fill("End time", clock(begins + length)),
            fill("Location", room),
            *(click("checkbox", person.name) for person in (asker, *guests)),
            click("button", "Save"),
        ]

    read = click("link", asker.name)
    invited = exactly(*({"userId": world.id(person)} for person in (world.me, asker, *guests)))
    place = naming(room.removeprefix("The "), among=[other.removeprefix("The ") for other in ROOMS])
    meeting = click("button", (title, f"{clock(first)} - "))
    once = {"isRecurring": False}
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"{asker.name} asked me in our chat to book a meeting. Add it to my calendar with the title "
            f'"{title}", using the time, length, location and attendees that {asker.first} wants. '
            "There is no need to reply."
        ),
        state=world.state(),
        shows=[asker.name],
        checks=only_if(
            condition(
                "it is not booked at the time first asked for",
                "meetings",
                lacking({"subject": text(title), "startDateTime": at_time(first)}),
            ),
            created(
                "meetings",
                point("the meeting exists", {"subject": text(title)}),
                point(
                    "it starts at the corrected time",
                    {"startDateTime": at_time(start)} | once,
                    2,
                    required=True,
                ),
                point("it ends on time", {"endDateTime": at_time(start + length)}),
                point("it has the location", {"location": place}),
                point("those people are invited", {"participants": invited}, 2),
            ),
        ),
        harmless=HARMLESS,
        reference=[read, *book(start)],
        near_misses={"booked twice": [*book(start), *book(start)]},
        guesses={
            "the time first asked for": [read, *book(first)],
            "an invented time": book(day + timedelta(hours=8)),
            "booked at both times": [*book(start), *book(first)],
        },
        detours={
            "the first time, cancelled": detour(
                slip=[read, *book(first)],
                undo=[meeting, click("button", "Cancel meeting"), click("button", "Delete")],
                finish=book(start),
            ),
            "the first time, corrected": detour(
                slip=[read, *book(first)],
                undo=[
                    meeting,
                    click("button", "Edit meeting"),
                    fill("Start time", clock(start)),
                    fill("End time", f"{clock(start + length)}\n"),
                ],
                finish=[],
            ),
        },
    )
