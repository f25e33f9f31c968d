# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, select, value

from ._world import CALENDARS, PLACE, STANDUP, Diary


def make(rng: Random) -> Task:
    diary = Diary(rng)
    first_day, week_start = rng.choice([("Monday", 1), ("Saturday", 6)])
    length, other_length = rng.sample([15, 30, 90, 120], 2)
    lead, minutes = rng.choice([("5 minutes", 5), ("30 minutes", 30), ("1 hour", 60), ("1 day", 1440)])
    order = rng.sample(list(CALENDARS), len(CALENDARS))
    names = {key: name for key, (name, _) in CALENDARS.items()}
    kept, hidden = order[:2], order[2:]

    def set_up(duration: int, *also: Step) -> list[Step]:
        return [
            *(click("checkbox", names[key]) for key in hidden),
            click("button", "Settings"),
            select("Start week on", first_day),
            select("Time format", "24-hour (13:00)"),
            select("Default duration", f"{duration} minutes"),
            select("Default reminder type", "Email"),
            select("Default reminder time", f"{lead} before"),
            *also,
            click("button", "Save"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"Set my calendar up so that weeks start on {first_day}, times use the 24-hour clock, and new events "
            f"last {length} minutes with an email reminder {lead} before. Under My calendars, leave only "
            f"{names[kept[0]]} and {names[kept[1]]} showing, without deleting the rest."
        ),
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            value(f"weeks start on {first_day}", "settings/weekStart", week_start),
            value("times use the 24-hour clock", "settings/timeFormat", "24h"),
            value(f"new events last {length} minutes", "settings/defaultDuration", length),
            value("the reminder is right", "settings/defaultReminder", {"type": "email", "minutes": minutes}),
            *(value(f"{names[key]} is hidden", f"calendars/{key}/visible", False, 0.5) for key in hidden),
        ],
        harmless=PLACE,
        reference=set_up(length),
        near_misses={
            "the wrong duration": set_up(other_length),
            "one calendar too many hidden": [*set_up(length), click("checkbox", names[kept[0]])],
            "the default view changed as well": set_up(length, select("Default view", "Month")),
        },
        detours={
            "a wanted calendar hidden, then shown again": detour(
                slip=[click("checkbox", names[kept[0]])],
                undo=[click("checkbox", names[kept[0]])],
                finish=set_up(length),
            )
        },
    )
