# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, back, click, condition, detour, element, only_if, value

from ._world import HARMLESS, Json, Market

ORDERS = {
    "price_low": ("Price: low to high", "by price, cheapest first"),
    "price_high": ("Price: high to low", "by price, most expensive first"),
    "name": ("Name: A to Z", "by name"),
}


def make(rng: Random) -> Task:
    market = Market(rng)
    store = rng.choice([store for store in market.stores if store is not market.home])
    chain = store["name"].split()[0]
    sister = next(other for other in market.stores if other is not store and other["name"].startswith(chain))
    department = rng.choice([dept for dept in market.departments if dept["storeId"] == store["id"]])
    order = rng.choice(list(ORDERS))
    label, phrase = ORDERS[order]

    def browse(store: Json) -> list[Step]:
        return [
            click("link", store["name"]),
            click("link", department["name"], within=element("navigation", "Departments")),
            click("button", "Sort:"),
            click("menuitemcheckbox", label),
        ]

    checks = only_if(
        value("the department is open", "selectedDepartmentId", department["id"]),
        value("the store is open", "selectedStoreId", store["id"]),
        value("the order is right", "sortBy", order),
    )
    for gate in (
        condition("no filter hides its products", "filters", dict.fromkeys(market.filters, False)),
        condition("no product covers it", "activeModal", None),
        condition("the cart does not cover it", "cartOpen", False),
    ):
        checks = only_if(gate, *checks)
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Show me the {department['name']} department at {store['name']}, sorted {phrase}.",
        state=market.state(),
        shows=[store["name"]],
        checks=checks,
        harmless=HARMLESS,
        reference=browse(store),
        near_misses={
            "its sister store": browse(sister),
            "a filter is left on": [*browse(store), click("button", "Buy it again")],
            "the page is left": [*browse(store), click("link", "Deals")],
            "something is put in the cart": [*browse(store), click("button", "Add to cart", nth=0)],
        },
        detours={
            "the page is left, and Back returns to it": detour(
                slip=[*browse(store), click("link", "Deals")], undo=[back()], finish=[]
            )
        },
    )
