# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    NOW,
    Step,
    Task,
    click,
    detour,
    select,
    value,
)

from ._world import HARMLESS, Workspace, clock

PRIVACY = {"readReceipts": "Read receipts", "showPresence": "Show my presence"}


def make(rng: Random) -> Task:
    world = Workspace(rng)
    start = NOW.replace(hour=rng.choice((17, 18, 19, 20, 21, 23)), minute=rng.choice((0, 30)))
    end = NOW.replace(hour=rng.choice((5, 6, 8, 9)), minute=rng.choice((0, 30)))
    private, public = rng.sample(list(PRIVACY), 2)
    wish = "turn off read receipts" if private == "readReceipts" else "stop showing my presence to others"

    def adjust(begins: str, ends: str, *switches: str) -> list[Step]:
        return [
            click("link", "Settings"),
            click("radio", "Dark"),
            click("radio", "Compact"),
            click("link", "Notifications"),
            click("switch", "Enable quiet hours"),
            select("Quiet hours start", begins),
            select("Quiet hours end", ends),
            click("link", "Privacy"),
            *(click("switch", PRIVACY[name]) for name in switches),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            "Switch Crewline to the dark theme and the compact density, turn on quiet hours from "
            f"{clock(start)} to {clock(end)}, and {wish}."
        ),
        state=world.state(),
        shows=[world.me.name],
        checks=[
            value("the theme is dark", "settings/theme", "dark"),
            value("the density is compact", "settings/display/density", "compact"),
            value("quiet hours are on", "settings/notifications/quietHoursEnabled", True),
            value("quiet hours start on time", "settings/notifications/quietHoursStart", f"{start:%H:%M}"),
            value("quiet hours end on time", "settings/notifications/quietHoursEnd", f"{end:%H:%M}"),
            value(f"“{PRIVACY[private]}” is off", f"settings/privacy/{private}", False),
        ],
        harmless=HARMLESS,
        reference=adjust(clock(start), clock(end), private),
        near_misses={
            "the times swapped": adjust(clock(end), clock(start), private),
            "both privacy options off": adjust(clock(start), clock(end), private, public),
        },
        detours={
            "the other privacy option off, then on again": detour(
                slip=[click("link", "Settings"), click("link", "Privacy"), click("switch", PRIVACY[public])],
                undo=[click("switch", PRIVACY[public])],
                finish=adjust(clock(start), clock(end), private),
            )
        },
    )
