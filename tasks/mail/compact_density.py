# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, value

from ._world import HARMLESS, Mailbox


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    density, other = rng.sample(["Compact", "Comfortable"], 2)
    tab, other_tab = rng.sample(["Updates", "Forums"], 2)

    def save(density: str, *tabs: str) -> list[Step]:
        ticks = [click("checkbox", name) for name in tabs]
        return [click("link", "Settings"), click("radio", density), *ticks, click("button", "Save changes")]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Switch my mail to the {density} density, and give {tab} its own tab in the inbox.",
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[
            value(f"the density is {density}", "settings/density", density.lower()),
            value(f"the {tab} tab is shown", f"settings/categoryTabs/{tab.lower()}", True),
        ],
        harmless=HARMLESS,
        reference=save(density, tab),
        near_misses={
            "the wrong density": save(other, tab),
            "both hidden tabs turned on": save(density, tab, other_tab),
        },
        detours={
            "the wrong tab turned on, then off again": detour(
                slip=save(other, other_tab), undo=save("Default", other_tab), finish=save(density, tab)
            )
        },
    )
