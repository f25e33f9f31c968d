from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, element, value

from ._world import HARMLESS, Town


def make(rng: Random) -> Task:
    town = Town(rng)
    town.mode = "pickup"
    first = town.restaurants[0]
    first["supportsPickup"] = True
    target, lookalike = rng.sample(town.addresses[1:], 2)
    number, name, kind = target["street"].split()
    lookalike["street"] = f"{number} {name} {rng.choice(['Court', 'Terrace'])}"

    def switch(address: dict[str, str]) -> list[Step]:
        return [
            click("button", "Delivery", within=element("group", "Order type")),
            click("button", "Delivery address"),
            click("radio", address["street"]),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            "I can't go out after all. Switch from pickup to delivery, and set the delivery address to "
            f"my saved one at {number} {name} {kind}."
        ),
        state=town.state(),
        shows=[first["name"]],
        checks=[
            value("the mode is delivery", "ui/deliveryMode", "delivery"),
            value("the address is selected", "ui/selectedAddressId", target["id"], 2),
        ],
        harmless=(*HARMLESS, "cart/deliveryMode"),
        reference=switch(target),
        near_misses={
            "the look-alike address": switch(lookalike),
            "a favorite changed too": [
                *switch(target),
                click("button", "favorites", within=element("article", first["name"])),
            ],
        },
    )
