# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, element, on_day, value

from ._world import STANDUP, Diary, date_text, day, delete_standup


def make(rng: Random) -> Task:
    diary = Diary(rng)
    target = day(4, 13) + timedelta(days=rng.randrange(48))
    view, tab, wish = rng.choice(
        [
            ("day", "Day", f"Show me {date_text(target)} on its own, in the Day view."),
            ("agenda", "Schedule", f"Switch to the Schedule view and have it start on {date_text(target)}."),
        ]
    )

    def show(on: datetime) -> list[Step]:
        return [
            *[click("button", "Later month")] * (on.month - 3),
            click("button", date_text(on), within=element("region", "Mini calendar")),
            click("tab", tab),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=wish,
        state=diary.state(),
        shows=[STANDUP],
        checks=[
            value(f"the {tab} view is open", "view", view),
            value("it is on the right date", "currentDate", on_day(target), 2),
        ],
        harmless=["sidebarOpen"],
        reference=show(target),
        near_misses={
            "a week early": show(target - timedelta(weeks=1)),
            "an event deleted on the way": [*delete_standup(), *show(target)],
        },
        detours={
            "a series deleted, then brought back": detour(
                slip=delete_standup(), undo=[click("button", "Undo")], finish=show(target)
            )
        },
    )
