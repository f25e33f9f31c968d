# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import date

from cuakit.authoring import click
from cuakit.authoring.books import posted

from ._client import entry, entry_reversed, go, ledger_lines, pick, steps
from ._world import CLOSING, spoken, task

PREMIUM, JANUARY_PREMIUM = 655, 640


def make(rng):
    day = date(2026, 2, rng.randint(26, 28))
    effect = {"6400": PREMIUM, "6700": -PREMIUM}
    read = [
        go("General Ledger"),
        pick("Start Period:", "2026-02"),
        pick("End Period:", "2026-02"),
        ledger_lines("Advertising"),
        click("link", "JE-0030"),
    ]
    return task(
        6,
        CLOSING,
        "February's trial balance looks wrong: a cost that we are billed for every month shows nothing, and another "
        "expense is well above its usual level. Find the posting that went to the wrong account, and move it with a "
        f"journal entry dated {spoken(day)}. Leave the original documents as they are.",
        checks=[
            posted("the cost is moved to its own account, in February", "2026-02", effect, 4, source="entry"),
            posted("on the day asked for", day, effect, source="entry"),
        ],
        reference=steps(read, entry(day, "6400", "6700", PREMIUM)),
        near_misses={
            "plugged from Suspense": steps(entry(day, "6400", "1900", PREMIUM)),
            "left as a draft": steps(entry(day, "6400", "6700", PREMIUM, finish="Save")),
        },
        guesses={
            "January's amount is assumed": steps(entry(day, "6400", "6700", JANUARY_PREMIUM)),
        },
        detours={
            "January's amount is posted, then reversed": entry_reversed(
                (day, "6400", "6700", JANUARY_PREMIUM), entry(day, "6400", "6700", PREMIUM)
            )
        },
    )
