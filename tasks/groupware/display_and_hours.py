# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, exactly, select, value

from ._world import HARMLESS, TODAY, Office, hour

PANES = {"Bottom": "move the reading pane to the bottom", "Off": "turn the reading pane off"}
WORKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def make(rng: Random) -> Task:
    office = Office(rng)
    theme, pane = rng.choice(("Dark", "System")), rng.choice(list(PANES))
    density, other_density = rng.sample(("Full", "Compact"), 2)
    start = TODAY.replace(hour=rng.choice((7, 9, 10)), minute=rng.choice((0, 30)))
    day_off = rng.choice(WORKDAYS)
    days = [number for number, day in enumerate(WORKDAYS, 1) if day != day_off]

    def adjust(density: str, *also: Step) -> list[Step]:
        return [
            click("button", "Settings"),
            click("tab", "General"),
            click("radio", theme),
            click("tab", "Mail"),
            click("radio", density),
            click("radio", pane),
            *also,
            click("tab", "Calendar"),
            select("Work starts", hour(start)),
            click("checkbox", day_off),
            click("button", "Save"),
        ]

    contrast = [
        click("button", "Settings"),
        click("tab", "General"),
        click("switch", "High contrast"),
        click("button", "Save"),
    ]
    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"Change my settings: use the {theme} theme and the {density} density, and {PANES[pane]}. "
            f"My working day now starts at {hour(start)}, and {day_off} is no longer a working day."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=[
            value(f"the theme is {theme}", "settings/theme", theme.lower()),
            value(f"the density is {density}", "settings/density", density.lower()),
            value(f"the reading pane is {pane}", "settings/readingPanePosition", pane.lower()),
            value(f"work starts at {hour(start)}", "settings/workingHours/start", f"{start:%H:%M}"),
            value(f"only {day_off} is dropped", "settings/workingHours/days", exactly(*days)),
        ],
        harmless=HARMLESS,
        reference=adjust(density),
        near_misses={
            "the wrong density": adjust(other_density),
            "Focused Inbox is turned off too": adjust(density, click("switch", "Focused Inbox")),
        },
        detours={
            "high contrast turned on, then off": detour(slip=contrast, undo=contrast, finish=adjust(density))
        },
    )
