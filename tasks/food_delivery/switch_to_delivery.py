# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, element, only_if, value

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
        checks=only_if(
            value("the address is selected", "ui/selectedAddressId", target["id"], 2),
            value("the mode is delivery", "ui/deliveryMode", "delivery"),
        ),
        harmless=HARMLESS,
        reference=switch(target),
        near_misses={
            "a favorite changed too": [
                *switch(target),
                click("button", "favorites", within=element("article", first["name"])),
            ],
        },
        guesses={"the look-alike address": switch(lookalike)},
        detours={
            "the look-alike is chosen first": detour(slip=switch(lookalike), undo=switch(target), finish=[])
        },
    )
