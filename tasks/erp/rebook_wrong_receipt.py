from cuakit.authoring import any_of, exactly, point, text
from cuakit.authoring.books import changed, made, may_add, posted

from ._client import bill, button, entry, go, open_row, put, steps, surely, tab
from ._world import BOOKED, PURCHASING, item, march, spoken, task

SUPPLIER, REFERENCE = "Osprey Safety", "OS-7741"
BILLED, ENTERED = 556, 504


def make(rng):
    day = march(rng, 3, 6)
    read = [go("Supplier Shipments"), tab("All"), open_row("DN-5570", "Number")]
    cancel = [bill(REFERENCE, "Posted"), surely("Cancel")]

    def rebook(finish="Post"):
        dated = [put("Reference:", REFERENCE), put("Invoice Date:", day)]
        return [go("Supplier Invoices"), tab("Draft"), open_row("556.00", "Reference"), dated, surely(finish)]

    reopen = [
        go("Purchases"),
        tab("Exception"),
        open_row("PO-0006", "Number"),
        button("Handle Invoice Exception"),
    ]
    right = {"state": BOOKED, "reference": text(REFERENCE), "total": BILLED}
    waiting = {
        "state": "draft",
        "party": SUPPLIER,
        "lines": exactly(item("S600", 40, 12.6) | {"shipment": "RCV-0009"}),
    }
    difference = {"5000": BILLED - ENTERED, f"2000 {SUPPLIER}": ENTERED - BILLED}
    return task(
        7,
        PURCHASING,
        f"{SUPPLIER}'s statement shows one bill, {REFERENCE} of {spoken(day)}, for ${BILLED}.00. Their bill is right, "
        "yet our books have it for less, though nobody mistyped a figure. Find the cause and put it right: the bill "
        "must stand posted, with its reference and that date, against the goods that it is really for, and any goods "
        "that they have not billed yet must be left with a draft invoice waiting.",
        checks=[
            changed(
                "invoices",
                {"number": "BILL-0018"},
                point("the wrong invoice is void", {"state": any_of("cancelled", "paid")}),
                fields=("state", "reference"),
            ),
            changed(
                "invoices",
                {"party": SUPPLIER, "state": "draft"},
                point("the bill is posted against its own receipt", right, 2),
                point("with its date", right | {"date": str(day)}),
                fields=("state", "number", "reference", "description", "date", "move"),
            ),
            posted("we owe what the statement says", "2026-03", difference, 2, source="invoice"),
            made("invoices", point("the other receipt awaits its bill", waiting, 2)),
        ],
        harmless=[may_add("invoices", {"party": SUPPLIER, "state": "paid", "total": -ENTERED})],
        reference=steps(read, cancel, rebook(), reopen),
        near_misses={
            "an entry for the difference": steps(entry(day, "5000", f"2000 {SUPPLIER}", BILLED - ENTERED)),
            "the right invoice is left as a draft": steps(cancel, rebook("Save")),
            "the first receipt is forgotten": steps(cancel, rebook()),
        },
    )
