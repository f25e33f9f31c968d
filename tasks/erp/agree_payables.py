# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import click, point
from cuakit.authoring.books import changed, posted

from ._client import (
    balances_by_party,
    bill,
    draft_deleted,
    entry,
    go,
    open_row,
    reconcile,
    steps,
    surely,
    tab,
)
from ._world import PURCHASING, march, spoken, task

LANDLORD, RENT = "Granite Property Trust", 2850
REPAIRER, REPAIR = "Dockside Repair", 742.5


def make(rng):
    day, payable = march(rng), f"2000 {LANDLORD}"
    balances = balances_by_party("Accounts Payable")
    unpaid = [go("Supplier Invoices"), tab("Posted")]
    rent = [open_row(LANDLORD, "Debit"), click("link", "JE-0056"), tab("General Ledger - Account")]
    match = [open_row(REPAIRER, "Debit"), reconcile("JE-0034", "JE-0063")]
    return task(
        7,
        PURCHASING,
        "Accounts Payable in the general ledger is lower than the total of our unpaid supplier bills, for more than "
        "one reason. No bill is missing, and the bank account is right. Find each cause and correct it, so that the "
        f"two agree supplier by supplier and no other account is left misstated. Date any journal entry {spoken(day)}.",
        checks=[
            posted(
                "the rent is moved from payables to Rent", day, {"6100": RENT, payable: -RENT}, source="entry"
            ),
            changed(
                "invoices",
                {"reference": "DR-0934"},
                point("the bill that was paid shows so", {"state": "paid"}),
            ),
        ],
        reference=steps(unpaid, balances, rent, match, entry(day, "6100", payable, RENT)),
        near_misses={
            "left as a draft": steps(balances, match, entry(day, "6100", payable, RENT, finish="Save")),
            "the rent is plugged to Suspense": steps(balances, match, entry(day, "1900", payable, RENT)),
            "the paid bill is cancelled": steps(
                bill("DR-0934", "Posted"), surely("Cancel"), entry(day, "6100", payable, RENT)
            ),
        },
        guesses={"the difference is plugged": steps(entry(day, "1900", payable, RENT + REPAIR))},
        detours={
            "a draft of a plug, deleted": draft_deleted(
                (day, "1900", payable, RENT), balances, match, entry(day, "6100", payable, RENT)
            )
        },
    )
