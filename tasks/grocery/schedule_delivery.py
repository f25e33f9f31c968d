# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, only_if, value

from ._world import HARMLESS, Json, Market


def make(rng: Random) -> Task:
    market = Market(rng)
    address, slot, tip = (
        rng.choice(market.addresses[1:]),
        rng.choice(market.slots[1:]),
        rng.choice((2, 10, 15)),
    )
    first, last = sorted(rng.sample(range(6), 2))
    *passed, target = slot["windows"][first : last + 1]
    priority = rng.choice(passed)
    for window in slot["windows"]:
        window.update(available=window is priority or window not in passed)
        window.update(priority=window is priority, fee=2 * (window is priority))
    when = "tomorrow" if slot["dayLabel"] == "Tomorrow" else f"on {slot['dayLabel']}"

    def schedule(window: Json) -> list[Step]:
        return [
            click("button", "Open cart"),
            click("button", "Go to checkout"),
            click("radio", address["street"]),
            click("tab", slot["dayLabel"]),
            click("radio", f"{window['start']} - {window['end']}"),
            click("button", f"${tip}"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"Get my cart ready at checkout, but don't place the order. It should go to my {address['label']} "
            f"address {when}, in the earliest available window that starts at {passed[0]['start']} or later and "
            f"has no extra fee. Set the tip to ${tip}."
        ),
        state=market.state(),
        shows=[market.home["name"]],
        checks=only_if(
            value("the window is chosen", "selectedDeliverySlot", {"window/id": target["id"]}, 2),
            value("the address is chosen", "deliveryAddressId", address["id"]),
            value("the tip is set", "shopperTip", tip),
        ),
        harmless=HARMLESS,
        reference=schedule(target),
        near_misses={
            "the order is placed": [*schedule(target), click("button", "Place order")],
        },
        guesses={"the priority window": schedule(priority)},
        detours={
            "the order is placed, then cancelled": detour(
                slip=[*schedule(target), click("button", "Place order")],
                undo=[click("button", "Cancel order"), click("button", "Yes, cancel it")],
                finish=schedule(target),
            )
        },
    )
