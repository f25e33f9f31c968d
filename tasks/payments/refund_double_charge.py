# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, element, fill, point, select

from ._world import EXTRAS, SHOWS, Account, Json, confirm, dollars, open_customer


def make(rng: Random) -> Task:
    account = Account(rng)
    customer, twin = account.twins()
    doubled, retried, *others = rng.sample(EXTRAS, 4)
    amounts, ages = rng.sample(range(8500, 49000, 500), 4), rng.sample(range(2, 40, 3), 4)
    account.payment(customer, amounts[0], doubled, ages[0])
    second = account.payment(customer, amounts[0], doubled, ages[0] - 1)
    # A failed payment that was tried again looks the same, but took the money only once.
    account.payment(customer, amounts[1], retried, ages[1], "failed")
    retry = account.payment(customer, amounts[1], retried, ages[1] - 1)
    singles = [account.payment(customer, *each) for each in zip(amounts[2:], others, ages[2:], strict=True)]
    account.payment(twin, amounts[0], doubled, ages[0])

    def refund(payment: Json, nth: int = 0, *how: Step) -> list[Step]:
        return [
            *open_customer(customer),
            click("link", dollars(payment["amount"]), within=element("region", "Payments"), nth=nth),
            click("button", "Refund"),
            select("Reason", "Duplicate"),
            *how,
            confirm("Issue refund"),
        ]

    test_mode = click("switch", "Test mode")
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{customer['name']} says that we took their money twice for the same thing. Find the two payments, "
            "and refund the later one in full as a duplicate."
        ),
        state=account.state(),
        shows=SHOWS,
        checks=[
            created(
                "refunds",
                point("the second payment is refunded", {"charge": second["id"]}, 2),
                point("in full", {"amount": second["amount"]}),
                point("as a duplicate", {"reason": "duplicate"}),
            )
        ],
        reference=refund(second),
        near_misses={
            "the earlier one": refund(second, 1),
            "only a part": refund(second, 0, fill("Refund amount", "50")),
            "the wrong reason": refund(second, 0, select("Reason", "Fraudulent")),
            "both of them": [*refund(second), *refund(second, 1)],
        },
        guesses={"the payment that was tried again": refund(retry), "another payment": refund(singles[0])},
        detours={"test mode, on and off": detour(slip=[test_mode], undo=[test_mode], finish=refund(second))},
    )
