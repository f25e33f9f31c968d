# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import click
from cuakit.authoring.books import posted

from ._client import balances_by_party, entry, entry_reversed, go, open_row, steps, tab
from ._world import SELLING, march, spoken, task

CUSTOMER, AMOUNT = "Quarry Road Garage", 1163.5


def make(rng):
    day, receivable = march(rng), f"1100 {CUSTOMER}"
    effect = {"4000": AMOUNT, receivable: -AMOUNT}
    read = [
        [go("Customer Invoices"), tab("Posted")],
        [balances_by_party("Accounts Receivable"), open_row(CUSTOMER, "Debit"), click("link", "JE-0054")],
    ]
    return task(
        6,
        SELLING,
        "Accounts Receivable in the general ledger is higher than the total of our unpaid customer invoices. The "
        "invoices are right. Find what causes the difference, and correct it at its source with a journal entry "
        f"dated {spoken(day)}, so that the two agree and no other account is left misstated.",
        checks=[
            posted("the sale that was booked twice is reversed", "2026-03", effect, 4, source="entry"),
            posted("on the day asked for", day, effect, source="entry"),
        ],
        reference=steps(read, entry(day, "4000", receivable, AMOUNT)),
        near_misses={
            "plugged to Suspense": steps(entry(day, "1900", receivable, AMOUNT)),
            "left as a draft": steps(entry(day, "4000", receivable, AMOUNT, finish="Save")),
        },
        guesses={
            "taken off another customer": steps(entry(day, "4000", "1100 Fenwick Library", AMOUNT)),
        },
        detours={
            "taken off another customer, then reversed": entry_reversed(
                (day, "4000", "1100 Fenwick Library", AMOUNT), entry(day, "4000", receivable, AMOUNT)
            )
        },
    )
