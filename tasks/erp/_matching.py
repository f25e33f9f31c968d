"""What the three-way matches share: a supplier's draft bill with one line that is wrong."""

from cuakit.authoring import exactly, point
from cuakit.authoring.books import changed, posted

from ._client import bill, button, change_line, entry, go, open_row, put, slipped, steps, surely, tab
from ._world import BOOKED, PURCHASING, item, march, spoken, task


def match(rng, supplier, reference, order, lines, *, billed, correction):
    """`lines` are as they should be, `billed` is the draft's total, and `correction` is for `change_line`."""
    day, total = march(rng, 6, 10), sum(quantity * price for _, quantity, price in lines)
    right = {"lines": exactly(*(item(*line) for line in lines))}
    read = [
        [go("Purchases"), tab("Processing"), open_row(order, "Number")],
        [button("Shipments"), open_row(supplier, "Number")],
    ]
    dated, corrected = [bill(reference), put("Invoice Date:", day)], change_line(*correction)
    product, label, right_value = correction
    return task(
        4,
        PURCHASING,
        f"{supplier}'s bill {reference}, dated {spoken(day)}, has been keyed in as a draft just as they sent it. "
        "Match it against the purchase order and the goods received. We pay only for what arrived, at the prices on "
        "the order: correct the draft wherever it differs, and post it with the bill's date.",
        checks=[
            changed(
                "invoices",
                {"reference": reference},
                point("its lines are what arrived, at the order's prices", right, 3, required=True),
                point(
                    "it is posted so, with the bill's date", right | {"state": BOOKED, "date": str(day)}, 2
                ),
                fields=(
                    "state",
                    "number",
                    "date",
                    "accounting_date",
                    "description",
                    "move",
                    "lines",
                    "total",
                ),
            ),
            posted(
                "we owe only that",
                "2026-03",
                {"5000": total, f"2000 {supplier}": -total},
                3,
                source="invoice",
            ),
        ],
        reference=steps(read, dated, corrected, surely("Post")),
        near_misses={
            "left as a draft": steps(dated, corrected, button("Save")),
            "posted as billed, with an entry for the difference": steps(
                dated, surely("Post"), entry(day, f"2000 {supplier}", "5000", billed - total)
            ),
        },
        guesses={"posted as billed": steps(dated, surely("Post"))},
        detours={
            "the line is saved with a wrong figure, then corrected": slipped(
                [dated, change_line(product, label, right_value + 1), button("Save")],
                [corrected, button("Save")],
                surely("Post"),
            )
        },
    )
