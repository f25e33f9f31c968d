# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import point, text
from cuakit.authoring.books import made, posted

from ._client import (
    account_line,
    add_lines,
    bill,
    button,
    delete,
    entry,
    go,
    open_row,
    pick,
    put,
    related,
    slipped,
    steps,
    surely,
)
from ._world import BOOKED, PURCHASING, march, spoken, task

SUPPLIER = "Tidewater Janitorial"
QUANTITY, EXCESS = 120, 2.7  # hand towels, billed at 19.60 and ordered at 16.90


def make(rng):
    day, reference, over = march(rng), f"TJ-CR{rng.randint(11, 89)}", round(QUANTITY * EXCESS, 2)
    read = [bill("TJ-2315", "Posted"), related("Purchases"), open_row("PO-0008", "Number")]

    def credit(finish="Post", excess=EXCESS):
        return [
            go("Supplier Invoices"),
            button("New"),
            pick("Party:", SUPPLIER),
            put("Reference:", reference),
            put("Invoice Date:", day),
            add_lines([account_line("5000", -QUANTITY, excess)]),
            surely(finish),
        ]

    return task(
        5,
        PURCHASING,
        f"{SUPPLIER} admit that their unpaid bill from February charged more than we had agreed, and have issued "
        f"credit note {reference}, dated {spoken(day)}, for the excess. The note itself is mislaid. Work out the "
        "amount, and post it as a supplier credit note with that reference and date, against the account that the "
        "bill was charged to. The bill itself must stay as it is.",
        checks=[
            made(
                "invoices",
                point("there is a new invoice from the supplier", {"type": "in", "party": SUPPLIER}),
                point("it credits the excess", {"total": -over}, required=True),
                point("it has the reference and the date", {"reference": text(reference), "date": str(day)}),
                point("it is posted", {"state": BOOKED}, 2),
            ),
            posted(
                "we owe that much less",
                "2026-03",
                {f"2000 {SUPPLIER}": over, "5000": -over},
                3,
                source="invoice",
            ),
        ],
        reference=steps(read, credit()),
        near_misses={
            "left as a draft": steps(credit("Save")),
            "an entry in place of a credit note": steps(entry(day, f"2000 {SUPPLIER}", "5000", over)),
            "the bill is cancelled as well": steps(bill("TJ-2315", "Posted"), surely("Cancel"), credit()),
        },
        guesses={"an invented amount": steps(credit(excess=2))},
        detours={"a draft for a wrong amount, deleted": slipped(credit("Save", 2), delete(), credit())},
    )
