from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import SEARCH, Step, Task, at_time, click, fill, value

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

    visit(doctor, day(2, 9), day(3, 6))
    sooner = visit(other_doctor, day(3, 16), day(3, 20))
    upcoming = visit(doctor, day(3, 23), day(4, 3))
    later = visit(doctor, day(5, 4), day(5, 29))
    new_day = rng.choice(weekdays(day(4, 6), day(4, 30)))
    start, end = (datetime.fromisoformat(upcoming[side]) for side in ("start", "end"))
    shift = timedelta(days=(new_day.date() - start.date()).days)

    def move(event: dict[str, Any]) -> list[Step]:
        return [
            open_event(event),
            click("button", "Edit event"),
            fill("Start date", date_text(new_day)),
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
    )
