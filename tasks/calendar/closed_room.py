# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random
from typing import Any

from cuakit.authoring import SEARCH, Step, Task, any_of, click, detour, fill, select, text, value

from ._world import HARMLESS, STANDUP, Diary, date_text, day, open_event, search, weekdays

TOPICS = ("vendor pitch", "security audit", "onboarding", "pricing workshop", "launch review", "training")


def make(rng: Random) -> Task:
    diary = Diary(rng)
    closed, spare = diary.rooms[:2]
    first = day(3, rng.choice((23, 30)))
    last = day(4, rng.choice((10, 17, 24)))
    titles = [f"{project} {topic}" for project in diary.projects[:2] for topic in TOPICS]
    rng.shuffle(titles)
    *booked, lunch_day, moved_day = rng.sample(weekdays(first, last), 5)
    targets = [diary.meeting(titles.pop(), on, closed) for on in booked]
    # How many earlier meetings stand above the targets in a search differs with the seed.
    outside = rng.sample(weekdays(day(3, 2), day(3, 20)), rng.randint(1, 5))
    outside += rng.sample(weekdays(day(4, 27), day(5, 8)), 2)
    *others, afterwards = (diary.meeting(titles.pop(), on, closed) for on in outside)
    diary.meeting("Team lunch", lunch_day, closed.replace("Room", "Street Deli"))
    moved = diary.meeting(titles.pop(), moved_day, diary.rooms[2], description=f"No longer in the {closed}.")

    def change(event: dict[str, Any], room: str, status: str) -> list[Step]:
        opening = [open_event(event), click("button", "Edit event")]
        return [*opening, fill("Location", room), select("Status", status), click("button", "Save")]

    def rebook(*events: dict[str, Any]) -> list[Step]:
        return [search(closed), *(step for event in events for step in change(event, spare, "Tentative"))]

    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"The {closed} is closed for repairs from {first:%B} {first.day} through {date_text(last)}. For every "
            f"meeting located there on those days, change the location to “{spare}” and set the status to tentative."
        ),
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            value(f"{event['title']} {what}", f"events/{event['id']}/{field}", expected)
            for event in targets
            for what, field, expected in (
                ("has the new room", "location", any_of(text(spare), text(f"the {spare}"))),
                ("is tentative", "status", "tentative"),
            )
        ],
        harmless=HARMLESS,
        reference=rebook(*targets),
        near_misses={
            "a meeting that only mentions the room": rebook(*targets[:2], moved),
            "a meeting after the repairs as well": rebook(*targets, afterwards),
        },
        guesses={"every search result": rebook(*targets, *others, afterwards, moved)},
        detours={
            "a meeting after the repairs rebooked, then put back": detour(
                slip=rebook(afterwards),
                undo=[search(afterwards["title"]), *change(afterwards, closed, "Confirmed")],
                finish=rebook(*targets),
            )
        },
    )
