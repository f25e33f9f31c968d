# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    created,
    detour,
    fill,
    new_id,
    only_if,
    point,
    select,
    value,
)

from ._world import SHOWS, Account, confirm, dollars


def make(rng: Random) -> Task:
    account = Account(rng)
    feature = rng.choice(("Audit log", "Single sign-on", "Data export", "Sandbox"))
    monthly, retired, lite = (100 * price for price in rng.sample(range(12, 90), 3))
    products = {}
    for name, prices in ((f"{feature} add-on", (retired, monthly)), (f"{feature} add-on Lite", (lite,))):
        product = products[name] = account.add(
            "products", "prod", rng.uniform(300, 500), name=name, active=True
        )
        for cents in prices:
            fields = {"product": product["id"], "unit_amount": cents, "recurring": {"interval": "month"}}
            price = account.add("prices", "price", 200, active=cents != retired, type="recurring", **fields)
        product["default_price"] = price["id"]
    name, other = products
    months = rng.choice((9, 10, 11))

    def add(cents: int, to: str = name, period: str = "Yearly") -> list[Step]:
        return [
            click("link", "Products"),
            click("link", to),
            click("button", "New price"),
            fill("Amount", f"{cents * months / 100:.2f}"),
            select("Billing period", period),
            confirm("Add price"),
        ]

    def choose(cents: int, item: str) -> list[Step]:
        return [click("button", f"Actions for {dollars(cents * months)}"), click("menuitem", item)]

    solution = [*add(monthly), *choose(monthly, "Set as default")]
    product_id = products[name]["id"]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"We want to sell the {name} by the year too. Give it a yearly price of {months} times the monthly "
            "price that it sells at now, and make the new price its default."
        ),
        state=account.state(),
        shows=SHOWS,
        checks=only_if(
            created(
                "prices",
                point("the product has a new price", {"product": product_id}),
                point(
                    "of the right amount", {"unit_amount": monthly * months, "currency": "usd"}, required=True
                ),
                point("for a year", {"recurring/interval": "year"}),
            ),
            value("it is the default", f"products/{product_id}/default_price", new_id("prices")),
        ),
        reference=solution,
        near_misses={
            "not made the default": add(monthly),
            "billed monthly": [*add(monthly, period="Monthly"), *choose(monthly, "Set as default")],
            "the product archived too": [*solution, click("button", "Archive")],
        },
        guesses={
            "from the archived price": [*add(retired), *choose(retired, "Set as default")],
            "on the other product": [*add(lite, other), *choose(lite, "Set as default")],
        },
        detours={
            "from the archived price, deleted": detour(
                slip=add(retired), undo=choose(retired, "Delete price"), finish=solution
            )
        },
    )
