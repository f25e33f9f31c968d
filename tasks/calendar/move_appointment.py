# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import SEARCH, Step, Task, at_time, click, detour, fill, iso, value

from ._world import HARMLESS, STANDUP, Diary, date_text, day, open_event, search, weekdays

VISITS = ("Dental checkup", "Physiotherapy", "Eye exam", "Allergy shot")


def make(rng: Random) -> Task:
    diary = Diary(rng)
    doctor, other_doctor = (f"Dr. {person.last}" for person in diary.people[:2])
    title = rng.choice(VISITS)

    def visit(who: str, first: datetime, last: datetime) -> dict[str, Any]:
        on, hour = rng.choice(weekdays(first, last)), rng.randrange(32, 66) / 4
        place, note = f"{who}, Larch Street Clinic", "Arrive ten minutes early and bring the insurance card."
        return diary.add("c1", title, on, hour, rng.choice((30, 45, 75)), location=place, description=note)

    # How many past visits stand above the next one in a search differs with the seed.
    mondays = [day(3, 2) - timedelta(weeks=2 * n) for n in range(rng.randint(2, 7))]
    others = [visit(doctor, monday, monday + timedelta(days=4)) for monday in mondays]
    others.append(visit(doctor, day(6, 8), day(6, 26)))
    sooner = visit(other_doctor, day(3, 16), day(3, 20))
    upcoming = visit(doctor, day(3, 23), day(4, 3))
    later = visit(doctor, day(5, 4), day(5, 29))
    new_day = rng.choice(weekdays(day(4, 6), day(4, 30)))
    start, end = (datetime.fromisoformat(upcoming[side]) for side in ("start", "end"))
    shift = timedelta(days=(new_day.date() - start.date()).days)

    def move(event: dict[str, Any], to: datetime = new_day) -> list[Step]:
        return [
            open_event(event),
            click("button", "Edit event"),
            fill("Start date", date_text(to)),
            click("button", "Save"),
        ]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{doctor}'s office called to reschedule my next appointment. Find it and move it to "
            f"{new_day:%A}, {date_text(new_day)}, keeping its time of day and its length."
        ),
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            value("it starts on the new day", f"events/{upcoming['id']}/start", at_time(start + shift)),
            value("it ends on the new day", f"events/{upcoming['id']}/end", at_time(end + shift)),
        ],
        harmless=HARMLESS,
        reference=[search(doctor), *move(upcoming)],
        near_misses={
            "another doctor's appointment": [search(title), *move(sooner)],
            "the later appointment moved too": [search(doctor), *move(upcoming), *move(later)],
        },
        guesses={
            "the later appointment": [search(doctor), *move(later)],
            "every appointment": [
                search(doctor),
                *(step for event in (upcoming, later, *others) for step in move(event)),
            ],
        },
        detours={
            "the later appointment moved, then moved back": detour(
                slip=[search(doctor), *move(later)],
                undo=move(later | {"start": iso(new_day)}, datetime.fromisoformat(later["start"])),
                finish=move(upcoming),
            )
        },
    )
