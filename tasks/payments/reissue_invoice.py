# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import timedelta
from random import Random

from cuakit.authoring import (
    NOW,
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    exactly,
    fill,
    only_if,
    point,
    text,
    value,
)

from ._world import EXTRAS, SHOWS, Account, confirm, open_customer, seconds


def make(rng: Random) -> Task:
    account = Account(rng)
    wrong, right = account.twins()
    prices = rng.sample(range(4500, 30000, 250), 4)
    lines = [
        (name, rng.randint(2, 6), cents) for name, cents in zip(rng.sample(EXTRAS, 4), prices, strict=True)
    ]
    ages = rng.sample(range(3, 25), 3)
    invoice = account.invoice(wrong, lines[:2], "open", ages[0])
    paid = account.invoice(wrong, [lines[2], lines[1]], "paid", ages[1])
    account.payment(wrong, paid["total"], "Invoice payment", ages[1])["invoice"] = paid["id"]
    account.invoice(wrong, lines[3:], "draft", ages[2])
    state = account.state()
    due = (NOW + timedelta(days=rng.randint(12, 25))).replace(hour=0, minute=0)
    day = f"{due:%B} {due.day}, {due.year}"
    look = [*open_customer(wrong), click("link", invoice["number"])]
    void = [*look, click("button", "Void"), confirm("Void invoice")]

    def draft(items: list[tuple[str, int, int]]) -> list[Step]:
        steps = [*open_customer(right), click("button", "New invoice"), click("button", "Add item")]
        for number, (name, count, cents) in enumerate(items, 1):
            steps += [fill(f"Item {number}", name), fill(f"Quantity {number}", str(count))]
            steps += [fill(f"Unit price {number}", f"{cents / 100:.2f}")]
        return [*steps, click("button", "Save draft")]

    finalize = [click("button", "Finalize"), fill("Due date", f"{day}\n")]
    solution = [*void, *draft(lines[:2]), *finalize]
    same_lines = exactly(
        *(
            {"description": text(name), "quantity": count, "amount": count * cents}
            for name, count, cents in lines[:2]
        )
    )
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"The open invoice that we sent to {wrong['name']} was meant for {right['name']}. Void it, and bill "
            f"{right['name']} for the same items, in the same quantities and at the same prices. "
            f"Finalize the new invoice, due on {day}."
        ),
        state=state,
        shows=SHOWS,
        checks=only_if(
            created(
                "invoices",
                point("the right customer has a new invoice", {"customer": right["id"]}),
                point("with the same items", {"lines": same_lines, "currency": "usd"}, 2, required=True),
                point("it is finalized", {"status": "open"}),
                point("it is due on that day", {"due_date": seconds(due)}),
            ),
            value("the wrong invoice is void", f"invoices/{invoice['id']}/status", "void"),
        ),
        reference=solution,
        near_misses={
            "left as a draft": [*void, *draft(lines[:2])],
            "the old one left open": [*look, *draft(lines[:2]), *finalize],
            "an extra draft": [*solution, *draft(lines[2:])],
        },
        guesses={
            "the paid invoice's items": [
                *open_customer(wrong),
                click("link", paid["number"]),
                *draft([lines[2], lines[1]]),
                *finalize,
            ]
        },
        detours={
            "a wrong draft, deleted": detour(
                slip=draft(lines[2:]),
                undo=[click("button", "Delete draft"), confirm("Delete")],
                finish=solution,
            )
        },
    )
