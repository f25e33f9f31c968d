# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from ._client import button, close, slipped, steps
from ._orders import CATALOG, order, ordered
from ._world import PURCHASING, task


def make(rng):
    supplier = rng.choice(list(CATALOG))
    (code, name, price), (other, _, _) = rng.sample(CATALOG[supplier], 2)
    quantity = rng.randrange(20, 100, 5)
    return task(
        1,
        PURCHASING,
        f"Order {quantity} units of {name} from {supplier} at their usual price, and confirm the purchase order.",
        checks=[ordered(supplier, [(code, quantity, price)])],
        reference=steps(order(supplier, [(code, quantity)])),
        near_misses={
            "left as a quotation": steps(order(supplier, [(code, quantity)], finish=["Quote"])),
            "another product": steps(order(supplier, [(other, quantity)])),
        },
        detours={
            "another product is quoted, and that order cancelled": slipped(
                order(supplier, [(other, quantity)], finish=["Quote"]),
                [button("Cancel"), close()],
                order(supplier, [(code, quantity)]),
            )
        },
    )
