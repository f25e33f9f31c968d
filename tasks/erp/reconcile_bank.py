# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import lacking, only_if, point, text
from cuakit.authoring.books import changed, posted

from ._client import button, cell, draft_deleted, go, open_row, pick, put, steps, surely
from ._world import CLOSING, TODAY, task


def make(rng):
    name = f"Statement {rng.randint(31, 79)}"
    opened = [go("Statements"), open_row("Bank feed", "Name"), put("Name:", name)]

    def code(line, column, record):
        emptied = button("Clear the field") if column == "Account" else []
        return [cell(line, "Amount"), cell(line, column), emptied, pick(column, record)]

    coded = [
        code("JUNIPER", "Party", "Juniper Catering"),
        code("BAYSIDE", "Party", "Bayside Power"),
        code("WIRE FEE", "Account", "6800"),
    ]

    match = [button("Reconcile")] * 4  # opens the wizard, starts it, and takes its proposal for each party

    def paid(number):
        return changed("invoices", {"number": number}, point(f"{number} is paid", {"state": "paid"}))

    def booked(what, effect):
        return posted(what, "2026-03", effect, source="statement")

    finished = point(
        "the statement is posted under its name, with nothing on Suspense",
        {
            "state": "posted",
            "name": text(name),
            "end_balance": 65680.85,
            "lines": lacking({"account": "1900"}),
        },
    )
    return task(
        6,
        CLOSING,
        "The bank feed has left a draft statement with all of its lines parked on Suspense. Reconcile it: book each "
        "line where it belongs, so that any invoice that it settles shows as paid. "
        f'Rename the statement "{name}", and post it.',
        checks=[
            *only_if(
                booked("the receipt is on the customer's account", {"1100 Juniper Catering": -1459}),
                paid("INV-0008"),
                changed("statements", {"state": "draft"}, finished, fields=("state", "name", "lines")),
            ),
            *only_if(
                booked("the direct debit is on the supplier's", {"2000 Bayside Power": 731.6}),
                paid("BILL-0017"),
            ),
            booked("the fee is a bank charge, and the bank agrees", {"6800": 18, "1000": 709.4}),
        ],
        reference=steps(opened, coded, button("Validate"), surely("Post"), match),
        near_misses={
            "validated and not posted": steps(opened, coded, button("Validate")),
        },
        guesses={
            "posted with everything on Suspense": steps(opened, button("Validate"), surely("Post")),
        },
        detours={
            "a draft entry for the fee, deleted": draft_deleted(
                (TODAY, "6800", "1000", 18), opened, coded, button("Validate"), surely("Post"), match
            )
        },
    )
