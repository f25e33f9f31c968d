# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import any_of, click, point
from cuakit.authoring.books import changed, made, posted

from ._client import button, draft_deleted, entry, go, launch, open_row, put, steps, surely, tab
from ._world import BOOKED, SELLING, march, spoken, task

CUSTOMER = "Copperfield Hotel"
ORDERS = [
    ("steel shelving", "SO-0013", "SHP-0013", "INV-0013", 1290),
    ("LED panels", "SO-0015", "SHP-0015", "INV-0014", 1100),
]


def undoing(order, shipment, invoice, day):
    """The four stages: opening the order, stopping its shipment, crediting its invoice and closing it."""
    sale = [go("Sales"), tab("Processing"), open_row(order, "Number")]
    stop = [button("Shipments"), open_row(shipment, "Number"), surely("Cancel")]
    credit = [
        tab("Sales"),
        button("Invoices"),
        open_row(invoice, "Number"),
        launch("Credit"),
        put("Invoice Date:", day),
        button("Credit"),
    ]
    ignore = [click("button", "Add", nth=0), open_row((), "Quantity"), button("OK")]
    close = [tab("Sales"), button("Reload/Undo"), button("Handle Shipment Exception"), ignore]
    return sale, stop, credit, close


def make(rng):
    goods, order, shipment, invoice, total = rng.choice(ORDERS)
    (other,) = (each[1:4] for each in ORDERS if order not in each)
    day = march(rng)
    sale, stop, credit, close = undoing(order, shipment, invoice, day)
    return task(
        6,
        SELLING,
        f"{CUSTOMER} has called off its March order for {goods}; its other order stands. Undo everything that "
        f"followed from it: nothing may ship, what we billed is taken back by a credit note dated {spoken(day)}, "
        "neither document stays open, and the order ends up Done, with no exception left to handle.",
        checks=[
            changed(
                "shipments",
                {"number": shipment},
                point("the shipment is cancelled", {"state": "cancelled"}, 2),
            ),
            made(
                "invoices",
                point(
                    "there is a credit note for the whole",
                    {"party": CUSTOMER, "total": -total, "state": BOOKED},
                ),
                point("it has the date", {"date": str(day)}),
            ),
            changed(
                "invoices",
                {"number": invoice},
                point("the invoice is settled", {"state": any_of("cancelled", "paid")}),
            ),
            posted(
                "the sale is out of the ledger",
                "2026-03",
                {"4000": total, f"1100 {CUSTOMER}": -total},
                2,
                source="invoice",
            ),
            changed("sales", {"number": order}, point("the order is done", {"state": "done"}, 2)),
        ],
        reference=steps(sale, stop, credit, close),
        near_misses={
            "it is credited, and would still ship": steps(sale, credit),
            "an entry in place of the credit note": steps(
                sale, stop, entry(day, "4000", f"1100 {CUSTOMER}", total)
            ),
        },
        guesses={"the other order": steps(undoing(*other, day))},
        detours={
            "a draft entry in place of the credit note, deleted": draft_deleted(
                (day, "4000", f"1100 {CUSTOMER}", total), sale, stop, credit, close
            )
        },
    )
