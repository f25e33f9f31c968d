from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, element, exactly, fill, point, text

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

    def order(dish: Json, percent: int) -> list[Step]:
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
            fill("Promo code", codes[dish["id"]]["code"]),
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
                point("the cheapest dish is ordered to Home", only_line(menuItemId=cheapest["id"]) | home, 3),
                point("the quantity is right", only_line(quantity=quantity)),
                point("the options are right", only_line(selectedOptions=exactly(size, extra))),
                point("the kitchen has the note", only_line(specialInstructions=text(note))),
                point("the code is used", {"promoDiscount": codes[cheapest["id"]]["discountAmount"]}),
                point("the tip is right", {"tip": cents(food * (tip / 100))}),
            )
        ],
        harmless=(*HARMLESS, "activeOrderId"),
        reference=order(cheapest, tip),
        near_misses={
            "a dearer restaurant": order(dearer[0], tip),
            "the wrong tip": order(cheapest, 18),
            "a membership too": [
                *order(cheapest, tip),
                click("link", "Account"),
                click("button", "Join", within=element("region", "Membership")),
            ],
        },
    )
