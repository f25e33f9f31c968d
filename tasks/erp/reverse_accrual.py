# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import fill
from cuakit.authoring.books import posted

from ._client import bill, entry, entry_reversed, go, open_row, steps, surely
from ._world import CLOSING, march, spoken, task

ACCRUED, BILLED = 1450, 1520


def make(rng):
    day = march(rng, 4, 10)
    effect = {"2100": ACCRUED, "6600": -ACCRUED}
    read = [go("Account Moves"), fill("Search", "Description: Halden\n"), open_row("01/31/2026", "Number")]
    return task(
        3,
        CLOSING,
        "At the end of January we accrued Halden & Roe's fee for reviewing our lease. Their bill has since been "
        f"posted, so the cost is in the books twice. Reverse that accrual in full with an entry dated {spoken(day)}, "
        "and leave the bill and the other accruals as they are.",
        checks=[
            posted("the accrual is reversed in March", "2026-03", effect, 3, source="entry"),
            posted("on the day asked for", day, effect, source="entry"),
        ],
        reference=steps(read, entry(day, "2100", "6600", ACCRUED)),
        near_misses={
            "left as a draft": steps(entry(day, "2100", "6600", ACCRUED, finish="Save")),
            "the bill is cancelled instead": steps(bill("HR-2291", "Posted"), surely("Cancel")),
        },
        guesses={
            "for the amount of the bill": steps(entry(day, "2100", "6600", BILLED)),
        },
        detours={
            "the bill's amount is posted, then reversed": entry_reversed(
                (day, "2100", "6600", BILLED), entry(day, "2100", "6600", ACCRUED)
            )
        },
    )
