from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, element, value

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

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Show me the {department['name']} department at {store['name']}, sorted {phrase}.",
        state=market.state(),
        shows=[store["name"]],
        checks=[
            value("the store is open", "selectedStoreId", store["id"]),
            value("the department is open", "selectedDepartmentId", department["id"]),
            value("the order is right", "sortBy", order),
        ],
        harmless=HARMLESS,
        reference=browse(store),
        near_misses={
            "its sister store": browse(sister),
            "something is put in the cart": [*browse(store), click("button", "Add to cart", nth=0)],
        },
    )
