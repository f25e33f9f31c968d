# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import point, text

from ._client import delete, slipped, steps
from ._orders import CATALOG, order, ordered
from ._world import PURCHASING, dollars, task


def make(rng):
    supplier = rng.choice(list(CATALOG))
    codes, names, prices = zip(*rng.sample(CATALOG[supplier], 3), strict=True)
    quantities, quote = rng.sample(range(12, 97, 6), 3), f"Q-{rng.randint(2100, 2999)}"
    special = round(prices[2] * rng.choice([0.88, 0.92]), 2)
    usual = list(zip(codes, quantities, strict=True))
    typed = [*usual[:2], (*usual[2], special)]
    lines = list(zip(codes, quantities, (*prices[:2], special), strict=True))
    return task(
        2,
        PURCHASING,
        f"We are accepting {supplier}'s quote {quote}. Raise one purchase order with the quote's number as its "
        f"reference, for {quantities[0]} of {names[0]} and {quantities[1]} of {names[1]} at the usual prices, and "
        f"{quantities[2]} of {names[2]} at a special {dollars(special)} each. Confirm it.",
        checks=[ordered(supplier, lines, point("its reference is the quote's", {"reference": text(quote)}))],
        reference=steps(order(supplier, typed, quote)),
        near_misses={
            "without the special price": steps(order(supplier, usual, quote)),
            "left as a draft": steps(order(supplier, typed, quote, finish=["Save"])),
        },
        detours={
            "a draft of one line, deleted": slipped(
                order(supplier, usual[:1], finish=["Save"]), delete(), order(supplier, typed, quote)
            )
        },
    )
