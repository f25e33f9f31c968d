# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import date
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    fill,
    only_if,
    point,
    removed,
    text,
)

from ._range import BRANDS
from ._world import HARMLESS, Json, Market

NOTES = (
    "Only this brand please",
    "Check the back of the shelf",
    "Ask at the counter if none",
    "Newest stock please",
)


def make(rng: Random) -> Task:
    market = Market(rng)
    free = {product["id"]: product for product in market.not_in_cart()}
    order, other_order = rng.sample(market.orders[1:], 2)
    swaps = []
    for past in (order, other_order):
        item = rng.choice([item for item in past["items"] if item["productId"] in free])
        wanted = free.pop(item["productId"])
        brand = rng.choice([brand for brand in BRANDS if brand != wanted["brand"]])
        stand_in = market.variant(wanted, brand, round(wanted["price"] + 0.4, 2))
        item.update(wasReplaced=True, replacementProductName=f"{brand} {wanted['name']}")
        swaps.append((wanted, stand_in, market.put_in_cart(stand_in)))
    (wanted, stand_in, line), (other_wanted, other_stand_in, _) = swaps
    rng.shuffle(market.cart)
    placed, store = date.fromisoformat(order["deliveryDate"]), market.home["name"]
    quantity, note = rng.randint(2, 4), rng.choice(NOTES)

    def named(product: Json) -> str:
        return f"{product['name']}, {product['brand']}"

    def rebuy(preference: str, *unwanted: Json, wanted: Json = wanted) -> list[Step]:
        tile = element("article", f"{named(wanted)}, {store}")
        return [
            click("link", "Orders"),
            click("link", "View details", within=element("article", f"{placed:%b} {placed.day},")),
            fill("Search products", f"{wanted['brand']} {wanted['name']}\n"),
            click("button", "Add to cart", within=tile),
            *[click("button", "Increase quantity", within=tile)] * (quantity - 1),
            click("button", "Open cart"),
            *(click("button", "Remove", within=element("listitem", named(product))) for product in unwanted),
            click("button", "Replacement and note", within=element("listitem", named(wanted))),
            click("radio", preference),
            fill("Note for your shopper", note),
            click("button", "Save"),
            click("button", "Close"),
        ]

    wrong_line = element("listitem", named(other_stand_in))
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"One item in my order of {placed:%B} {placed.day} was replaced with another brand, and that "
            "replacement is in my cart again. Take it out, and add the product that I originally ordered, from the "
            f"same store, with a quantity of {quantity}. Set it to be refunded rather than replaced if it is out "
            f"of stock, with the note “{note}”. Don't check out."
        ),
        state=market.state(),
        shows=[store],
        checks=only_if(
            created(
                "cart",
                point("the original is in the cart", {"productId": wanted["id"]}, 2),
                point("the quantity is right", {"quantity": quantity}),
                point("it is to be refunded", {"replacementPreference": "refund"}),
                point("it has the note", {"note": text(note)}),
            ),
            removed("the replacement is out of the cart", f"cart/{line['id']}"),
        ),
        harmless=HARMLESS,
        reference=rebuy("Refund", stand_in),
        near_misses={
            "it may still be replaced": rebuy("best match", stand_in),
            "another order's replacement goes too": rebuy("Refund", stand_in, other_stand_in),
        },
        guesses={"another order's replacement": rebuy("Refund", other_stand_in, wanted=other_wanted)},
        detours={
            "one more of the wrong line, then one fewer": detour(
                slip=[click("button", "Open cart"), click("button", "Increase quantity", within=wrong_line)],
                undo=[click("button", "Decrease quantity", within=wrong_line), click("button", "Close")],
                finish=rebuy("Refund", stand_in),
            )
        },
    )
