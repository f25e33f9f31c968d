# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import point, select
from cuakit.authoring.books import changed, posted

from ._client import bill, button, entry, entry_reversed, put, steps
from ._world import PURCHASING, march, spoken, task

BILLS = {"NP-3102": 2968, "NP-3155": 738}


def make(rng):
    (reference, amount), (other, _) = rng.sample(sorted(BILLS.items()), 2)
    day = march(rng, 9, 10)

    def pay(which, method="Operating Bank"):
        dialog = [select("Payment Method:", method), put("Date:", day), button("OK")]
        return [bill(which, "Posted"), button("Pay"), dialog]

    return task(
        1,
        PURCHASING,
        f"On {spoken(day)} we paid Norwood Paper's bill {reference} in full from the operating bank account. "
        "Record the payment on that date, so that the bill shows as paid.",
        checks=[
            changed("invoices", {"reference": reference}, point("the bill is paid", {"state": "paid"})),
            posted("the bank paid it on the day", day, {"2000 Norwood Paper": amount, "1000": -amount}, 2),
        ],
        reference=steps(pay(reference)),
        near_misses={
            "the other bill": steps(pay(other)),
            "out of petty cash": steps(pay(reference, "Petty Cash")),
            "an entry that leaves the bill open": steps(entry(day, "2000 Norwood Paper", "1000", amount)),
        },
        detours={
            "an entry that leaves the bill open, reversed": entry_reversed(
                (day, "2000 Norwood Paper", "1000", amount), pay(reference)
            )
        },
    )
