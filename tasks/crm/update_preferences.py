# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Step,
    Task,
    click,
    detour,
    fill,
    text,
    value,
)

from ._world import HARMLESS, Crm

LABELS = {
    "emailNotifications": "Email notifications",
    "taskReminders": "Task reminders",
    "compactTables": "Compact tables",
}


def make(rng: Random) -> Task:
    crm = Crm(rng)
    crm.preferences = {name: rng.random() < 0.5 for name in LABELS}
    wanted, other = rng.sample(list(LABELS), 2)
    on = not crm.preferences[wanted]
    turned = "on" if on else "off"
    name = f"{crm.me.name}-{crm.spare[0].last}"

    def save(*switches: str) -> list[Step]:
        return [
            click("button", "Settings"),
            fill("Display name", name),
            *(click("switch", LABELS[switch]) for switch in switches),
            click("button", "Save"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"In my settings, change my display name to “{name}” and turn {LABELS[wanted].lower()} {turned}.",
        state=crm.state(),
        shows=[crm.me.name],
        checks=[
            value("the name is changed", "appState/currentUser/name", text(name)),
            value(f"the preference is {turned}", f"appState/crmSettings/{wanted}", on),
        ],
        harmless=HARMLESS,
        reference=save(wanted),
        near_misses={"another preference": save(other), "another preference as well": save(wanted, other)},
        detours={
            "another preference, switched back": detour(
                slip=save(other), undo=save(other), finish=save(wanted)
            )
        },
    )
