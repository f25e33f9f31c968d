# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import only_if, point
from cuakit.authoring.books import changed, posted

from ._client import bill, button, close, go, open_row, put, slipped, steps, surely, tab
from ._world import BOOKED, CLOSING, END_OF_FEBRUARY, march, spoken, task

PANELS, CORDS = "LE-7719", "LE-7702"  # received on February 26 and on March 3


def make(rng):
    day = march(rng, 4, 10)

    def post(reference, booked_on=None, finish="Post"):
        accounting = [tab("Other Info"), put("Accounting Date:", booked_on)] if booked_on else []
        return [bill(reference), put("Invoice Date:", day), accounting, surely(finish)]

    def dated(reference):
        done = point(f"{reference} is posted with its own date", {"state": BOOKED, "date": str(day)})
        fields = ("state", "number", "date", "accounting_date", "description", "move")
        return changed("invoices", {"reference": reference}, done, fields=fields)

    read = [go("Supplier Shipments"), tab("All"), open_row("DN-9034", "Number")]
    return task(
        5,
        CLOSING,
        f"We are closing February. Lumen Electrical's two bills are waiting as drafts, and both are dated "
        f"{spoken(day)}. Post them with that invoice date, but so that the cost of each reaches the ledger in the "
        "month in which its goods arrived. Use no separate journal entry.",
        checks=only_if(
            posted("February bears its goods", "2026-02", {"5000": 1674, "2000 Lumen Electrical": -1674}, 4),
            dated(PANELS),
            dated(CORDS),
            posted("March bears only its own", "2026-03", {"5000": 855, "2000 Lumen Electrical": -855}, 2),
        ),
        reference=steps(read, post(PANELS, END_OF_FEBRUARY), post(CORDS)),
        near_misses={
            "February's is left as a draft": steps(post(PANELS, END_OF_FEBRUARY, "Save"), post(CORDS)),
        },
        guesses={
            "the wrong bill is moved back": steps(post(PANELS), post(CORDS, END_OF_FEBRUARY)),
            "both are posted in March": steps(post(PANELS), post(CORDS)),
        },
        detours={
            "the wrong draft is moved back, then forward again": slipped(
                post(CORDS, END_OF_FEBRUARY, "Save"),
                [put("Accounting Date:", day), button("Save")],
                [surely("Post"), close(), post(PANELS, END_OF_FEBRUARY)],
            )
        },
    )
