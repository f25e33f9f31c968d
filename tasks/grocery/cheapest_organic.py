# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, element, fill, point

from ._range import BRANDS
from ._world import HARMLESS, Json, Market


def make(rng: Random) -> Task:
    market = Market(rng)
    plain = rng.choice([product for product in market.not_in_cart() if product["nutrition"]])
    plain["isOrganic"] = False
    name, store, quantity = plain["name"], market.home["name"], rng.randint(2, 4)
    brands = rng.sample([brand for brand in BRANDS if brand != plain["brand"]], 8)

    def organic(more: float, **fields: object) -> Json:
        return market.variant(plain, brands.pop(), round(plain["price"] + more, 2), isOrganic=True, **fields)

    target, dearer = organic(0.7), organic(0.9)
    organic(1.6)
    # How many that are sold out stand before the target, once sorted by price, differs with the seed.
    for cheaper in range(rng.randint(0, 4)):
        organic(0.2 + cheaper / 10, inStock=False)
    elsewhere = next(
        dept
        for dept in market.departments
        if dept["storeId"] != plain["storeId"] and dept["slug"] == plain["tags"][0]
    )
    organic(0.2, storeId=elsewhere["storeId"], departmentId=elsewhere["id"], subcategoryId=None)

    def tile(product: Json) -> Json:
        return element("article", f"{product['name']}, {product['brand']}, {store}")

    def buy(product: Json) -> list[Step]:
        return [
            fill("Search products", f"{name}\n"),
            click("link", store),
            click("button", "Organic"),
            click("button", "Sort:"),
            click("menuitemcheckbox", "low to high"),
            click("button", "Add to cart", within=tile(product)),
            *[click("button", "Increase quantity", within=tile(product))] * (quantity - 1),
        ]

    line = market.cart[0]
    (other,) = (product for product in market.products if product["id"] == line["productId"])
    put_back = [
        click("button", "Close"),
        fill("Search products", f"{other['brand']} {other['name']}\n"),
        click("button", "Add to cart", within=tile(other)),
        *[click("button", "Increase quantity", within=tile(other))] * (line["quantity"] - 1),
    ]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Find the cheapest organic “{name}” that {store} has in stock, and add {quantity} of it to my cart."
        ),
        state=market.state(),
        shows=[store],
        checks=[
            created(
                "cart",
                point("the cheapest is in the cart", {"productId": target["id"]}, 2),
                point("the quantity is right", {"quantity": quantity}),
            )
        ],
        harmless=HARMLESS,
        reference=buy(target),
        near_misses={
            "two brands": [*buy(target), click("button", "Add to cart", within=tile(dearer))],
        },
        guesses={"a dearer brand": buy(dearer)},
        detours={
            "another line is taken out of the cart, and added back": detour(
                slip=[click("button", "Open cart"), click("button", "Remove", nth=0)],
                undo=put_back,
                finish=buy(target),
            )
        },
    )
