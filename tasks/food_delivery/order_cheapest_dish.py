# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, element, exactly, fill, point, text

from ._world import EXTRAS, HARMLESS, SIZES, Json, Town, cents

NOTES = ("No cutlery please", "Pack the sauce separately", "Go easy on the salt", "Label each box")


def make(rng: Random) -> Task:
    town = Town(rng)
    name = rng.choice([dish["name"] for dish in town.dishes if dish["category"] == "Mains"])
    cheapest, *dearer = rng.sample([dish for dish in town.dishes if dish["name"] == name], 3)
    for step, dish in enumerate(dearer, 1):
        dish["price"] = cents(cheapest["price"] + 0.75 * step)
    places = {place["id"]: place for place in town.restaurants}
    codes = {}
    for dish in (cheapest, *dearer):
        place = places[dish["restaurantId"]]
        if not place["promotions"]:
            town.offer(place, town.code(), amount=rng.choice((3, 4)), least=20)
        codes[dish["id"]] = place["promotions"][0]
    size, extra = rng.choice(list(SIZES)[1:]), rng.choice(list(EXTRAS))
    quantity, tip, note = rng.choice((2, 3)), rng.choice((15, 20, 25)), rng.choice(NOTES)
    food = (cheapest["price"] + (SIZES[size] + EXTRAS[extra])) * quantity

    def order(dish: Json, percent: int, code: str | None = None) -> list[Step]:
        seller = places[dish["restaurantId"]]["name"]
        return [
            fill("Search Forkway", f"{name}\n"),
            click("link", seller),
            click("button", name),
            click("radio", size),
            click("checkbox", extra),
            fill("Special instructions", note),
            *[click("button", "Increase quantity")] * (quantity - 1),
            click("button", "Add to cart"),
            click("button", "Cart,"),
            click("button", "Go to checkout"),
            fill("Promo code", code or codes[dish["id"]]["code"]),
            click("button", "Apply"),
            click("button", f"{percent}%"),
            click("button", "Place order"),
        ]

    def only_line(**fields: object) -> Json:
        return {"items": exactly(fields)}

    home = {"deliveryMode": "delivery", "deliveryAddress/id": "addr_1"}
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Find the restaurant with the lowest menu price for the {name}, and order {quantity} of them as one "
            f"item, for delivery to my Home address: {size} size, with “{extra}” as the only extra and the special "
            f"instruction “{note}”. Use that restaurant's own promo code, tip {tip}% and place the order."
        ),
        state=town.state(),
        shows=[town.restaurants[0]["name"]],
        checks=[
            created(
                "orders",
                point("there is an order for delivery to Home", home),
                point("it is for the cheapest dish", only_line(menuItemId=cheapest["id"]), 2, required=True),
                point("the quantity is right", only_line(quantity=quantity)),
                point("the options are right", only_line(selectedOptions=exactly(size, extra))),
                point("the kitchen has the note", only_line(specialInstructions=text(note))),
                point(
                    "the code is used",
                    {"promoDiscount": codes[cheapest["id"]]["discountAmount"]},
                    required=True,
                ),
                point("the tip is right", {"tip": cents(food * (tip / 100))}),
            )
        ],
        harmless=HARMLESS,
        reference=order(cheapest, tip),
        near_misses={
            "the wrong tip": order(cheapest, 18),
            "a membership too": [
                *order(cheapest, tip),
                click("link", "Account"),
                click("button", "Join", within=element("region", "Membership")),
            ],
        },
        guesses={
            "a dearer restaurant": order(dearer[0], tip),
            "a code from the home page": order(cheapest, tip, "FIRST20"),
        },
        detours={
            "an order from a dearer restaurant, cancelled": detour(
                slip=order(dearer[0], tip),
                undo=[click("button", "Cancel order"), click("button", "Yes, cancel it")],
                finish=order(cheapest, tip),
            )
        },
    )
