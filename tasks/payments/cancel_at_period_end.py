# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, condition, detour, only_if, value

from ._world import PLANS, SHOWS, Account, Json, confirm, open_customer


def make(rng: Random) -> Task:
    account = Account(rng)
    customer, twin = account.twins()
    plan, other_plan = rng.sample(list(PLANS), 2)
    subscription = account.subscribe(customer, plan, rng.randint(2, 8))
    account.subscribe(customer, other_plan, rng.randint(2, 8))
    account.subscribe(twin, plan, rng.randint(2, 8))
    path = f"subscriptions/{subscription['id']}"

    def cancel(whose: Json = customer, name: str = plan, when: str = "At the end") -> list[Step]:
        return [
            *open_customer(whose),
            click("link", f"{name} plan"),
            click("button", "Cancel subscription"),
            click("radio", when),
            confirm("Confirm cancellation"),
        ]

    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=(
            f"{customer['name']} is dropping its {plan} plan. Cancel that subscription so that they keep it "
            "until the period they have paid for is over."
        ),
        state=account.state(),
        shows=SHOWS,
        checks=only_if(
            condition("the subscription is still active", f"{path}/status", "active"),
            value("it cancels at the period's end", f"{path}/cancel_at_period_end", True),
        ),
        reference=cancel(),
        near_misses={
            "canceled at once": cancel(when="Immediately"),
            "the other customer": cancel(twin),
            "both plans": [*cancel(), *cancel(name=other_plan)],
        },
        detours={
            "the other plan, taken back": detour(
                slip=cancel(name=other_plan), undo=[click("button", "Don’t cancel")], finish=cancel()
            )
        },
    )
