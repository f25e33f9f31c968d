# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import click, including, only_if, point
from cuakit.authoring.books import changed, may_change, posted

from ._client import balances_by_party, cell, draft_deleted, entry, launch, open_row, reconcile, steps, tab
from ._world import SELLING, march, spoken, task

PAYER, CREDITED, AMOUNT = "Marlow Dental Group", "Marlow Design Group", 1242


def make(rng):
    day = march(rng)
    found = [balances_by_party("Accounts Receivable"), open_row(CREDITED, "Debit")]
    read = [click("link", "JE-0055"), tab("General Ledger - Lines")]
    unmatch = [cell("JE-0055", "Credit"), launch("Unreconcile Lines")]

    def move(debit=f"1100 {CREDITED}", finish="Post"):
        return entry(day, debit, f"1100 {PAYER}", AMOUNT, finish=finish)

    rematch = [tab("General Ledger - Account"), open_row(PAYER, "Debit"), reconcile("JE-0024", "JE-0065")]
    effect = {f"1100 {CREDITED}": AMOUNT, f"1100 {PAYER}": -AMOUNT}
    return task(
        7,
        SELLING,
        f"{PAYER} are annoyed at our reminder: they paid their February invoice by check 4471, and the bank has "
        f"cleared it. Find out what happened to the money and put it right, dating any journal entry {spoken(day)}. "
        "Afterwards every customer's balance must be true, and an invoice must show as paid only if it really was.",
        checks=only_if(
            posted("the payment is moved between the two customers", day, effect, 4, source="entry"),
            changed(
                "invoices",
                {"number": "INV-0007"},
                point("the invoice that was not paid is open", {"state": "posted"}, 2),
            ),
            changed(
                "invoices",
                {"number": "INV-0005"},
                point("the invoice that was paid shows so", {"state": "paid"}, 2),
            ),
        ),
        harmless=[may_change("reconciliations", {"lines": including({"party": CREDITED})}, "date", "lines")],
        reference=steps(found, read, unmatch, move(), rematch),
        near_misses={
            "left as a draft": steps(found, unmatch, move(finish="Save")),
            "the other invoice still shows as paid": steps(
                balances_by_party("Accounts Receivable"), move(), rematch
            ),
        },
        guesses={
            "plugged from Suspense": steps(balances_by_party("Accounts Receivable"), move("1900"), rematch),
        },
        detours={
            "a draft of a plug, deleted": draft_deleted(
                (day, "1900", f"1100 {PAYER}", AMOUNT), found, unmatch, move(), rematch
            )
        },
    )
