# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, value

from ._world import BROWSING, Office

VIEWS = {"Day": "day", "Work week": "workweek", "Week": "week"}


def make(rng: Random) -> Task:
    office = Office(rng)
    view, other_view = rng.sample(list(VIEWS), 2)
    hidden, other = rng.sample(office.calendars[1:4], 2)

    def arrange(view: str, *calendars: str) -> list[Step]:
        return [
            click("button", "Calendar"),
            click("button", view),
            *(click("checkbox", c) for c in calendars),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Switch my calendar to the {view} view, and hide the {hidden['name']} calendar.",
        state=office.state(),
        shows=[office.newest()],
        checks=[
            value(f"the view is {view}", "calendarView", VIEWS[view]),
            value(f"{hidden['name']} is hidden", f"calendars/{hidden['id']}/isVisible", False),
        ],
        harmless=BROWSING,
        reference=arrange(view, hidden["name"]),
        near_misses={
            "the wrong view": arrange(other_view, hidden["name"]),
            "another calendar is hidden too": arrange(view, hidden["name"], other["name"]),
        },
        detours={
            "another calendar hidden, then shown again": detour(
                slip=arrange(other_view, other["name"]),
                undo=[click("checkbox", other["name"])],
                finish=arrange(view, hidden["name"]),
            )
        },
    )
