# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import any_of, only_if, point, text
from cuakit.authoring.books import changed, may_add, posted

from ._client import (
    account_line,
    add_lines,
    bill,
    button,
    close,
    entry,
    entry_reversed,
    go,
    open_row,
    pick,
    put,
    steps,
    surely,
    tab,
)
from ._world import BOOKED, PURCHASING, march, spoken, task

SUPPLIER, REFERENCE = "Osprey Safety", "OS-7741"
BILLED, ENTERED = 556, 504


def make(rng):
    day = march(rng, 3, 6)
    read = [go("Supplier Shipments"), tab("All"), open_row("DN-5570", "Number")]
    cancel = [bill(REFERENCE, "Posted"), surely("Cancel")]
    rebook = [
        [go("Supplier Invoices"), open_row("556.00", "Reference")],
        [put("Reference:", REFERENCE), put("Invoice Date:", day)],
    ]
    post = [surely("Post"), button("Yes")]  # Tryton warns that it has seen the reference before
    by_hand = [
        [close(), go("Supplier Invoices"), button("New"), pick("Party:", SUPPLIER)],
        [
            put("Reference:", REFERENCE),
            put("Invoice Date:", day),
            add_lines([account_line("5000", 1, BILLED)]),
        ],
    ]

    right = {"state": BOOKED, "reference": text(REFERENCE), "total": BILLED}
    void = point("nothing is left to pay on the wrong invoice", {"state": any_of("cancelled", "paid")})
    difference = {"5000": BILLED - ENTERED, f"2000 {SUPPLIER}": ENTERED - BILLED}
    return task(
        6,
        PURCHASING,
        f"{SUPPLIER}'s statement shows one bill, {REFERENCE} of {spoken(day)}, for ${BILLED}.00. Their bill is right, "
        "yet our books have it for less, though nobody mistyped an amount. Find the cause and put it right: the bill "
        "must stand posted, with its reference and that date, against the goods that it is really for, and be the "
        "only invoice of theirs that is left to pay.",
        checks=only_if(
            changed(
                "invoices",
                {"party": SUPPLIER, "state": "draft"},
                point("the bill is posted against its own receipt", right, 2),
                point("with its date", right | {"date": str(day)}),
                fields=("state", "number", "reference", "description", "date", "move"),
            ),
            changed("invoices", {"number": "BILL-0018"}, void, fields=("state", "reference")),
            posted("we owe what the statement says", "2026-03", difference, 3, source="invoice"),
        ),
        harmless=[
            may_add("invoices", {"party": SUPPLIER, "state": "paid", "total": -ENTERED}),
            may_add(
                "invoices", {"party": SUPPLIER, "state": "draft", "total": ENTERED}
            ),  # for the unbilled goods
        ],
        reference=steps(read, cancel, rebook, post),
        near_misses={
            "an entry for the difference": steps(entry(day, "5000", f"2000 {SUPPLIER}", BILLED - ENTERED)),
            "the right invoice is left as a draft": steps(cancel, rebook, button("Save")),
            "both invoices stand": steps(rebook, post),
        },
        guesses={"the bill is keyed in again, against no receipt": steps(cancel, by_hand, post)},
        detours={
            "an entry for the difference, reversed": entry_reversed(
                (day, "5000", f"2000 {SUPPLIER}", BILLED - ENTERED), cancel, rebook, post
            )
        },
    )
