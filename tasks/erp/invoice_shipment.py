# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import exactly, only_if, point
from cuakit.authoring.books import changed, made, posted, stocked

from ._client import button, close, go, open_row, put, slipped, steps, surely, tab
from ._world import BOOKED, SELLING, item, march, spoken, task

TOTAL = 2308


def make(rng):
    day = march(rng, 9, 10)
    send = [
        go("Customer Shipments"),
        tab("Packed"),
        open_row("Saltmarsh Brewing", "Number"),
        put("Effective Date:", day),
        surely("Complete"),
    ]

    def invoice(total, finish="Post"):
        return [
            go("Customer Invoices"),
            open_row(total, "Untaxed"),
            put("Invoice Date:", day),
            surely(finish),
        ]

    lines = [
        item("K200", 80, 23) | {"shipment": "SHP-0016"},
        item("K220", 24, 19.5) | {"shipment": "SHP-0016"},
    ]
    sent = point("the shipment is done on the day", {"state": "done", "date": str(day)})
    return task(
        3,
        SELLING,
        f"The packed shipment for Saltmarsh Brewing was delivered on {spoken(day)}. Complete it with that effective "
        "date, then post the invoice for it with the same date. Their other invoice is not ready to go out.",
        checks=only_if(
            made(
                "invoices",
                point("there is an invoice for it", {"party": "Saltmarsh Brewing", "lines": exactly(*lines)}),
                point("that invoice is posted", {"state": BOOKED}, 2, required=True),
            ),
            changed("shipments", {"number": "SHP-0016"}, sent, fields=("state", "date")),
            stocked("its goods have left the warehouse", {"K200": -80, "K220": -24}),
            posted(
                "the sale is in the ledger",
                day,
                {"1100 Saltmarsh Brewing": TOTAL, "4000": -TOTAL},
                3,
                source="invoice",
            ),
        ),
        reference=steps(send, invoice("2,308.00")),
        near_misses={
            "the invoice is left as a draft": steps(send),
        },
        guesses={
            "the other invoice is posted": steps(send, invoice("610.00")),
        },
        detours={
            "the other invoice is dated, and the date cleared": slipped(
                invoice("610.00", "Save"),
                [put("Invoice Date:", ""), button("Save"), close()],
                [send, invoice("2,308.00")],
            )
        },
    )
