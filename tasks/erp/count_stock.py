# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import fill, point, select
from cuakit.authoring.books import made, stocked

from ._client import button, delete, go, pick, slipped, steps, surely
from ._world import CLOSING, TODAY, task

# What the books have in the Storage Zone.
HELD = [
    ("P110", "Envelope Box", 365),
    ("H320", "Brass Padlock", 240),
    ("E410", "Extension Cord", 185),
    ("P120", "Legal Pad Pack", 290),
]


def make(rng):
    goods = rng.sample(HELD, 2)
    differences = [-rng.randint(4, 19), rng.randint(2, 9)]
    upstairs = rng.randrange(20, 70, 5)
    counted = [held + difference for (_, _, held), difference in zip(goods, differences, strict=True)]
    short = [counted[0] - upstairs, counted[1]]

    def count(quantities, finish="Confirm"):
        (first, _, _), (second, _, _) = goods
        return [
            go("Inventories"),
            button("New"),
            pick("Location:", "Storage Zone"),
            select("Empty Quantity:", "Keep"),
            button("New"),
            [pick("Product", first), fill("Actual Quantity", f"{quantities[0]}\n")],
            [pick("Product", second), fill("Actual Quantity", f"{quantities[1]}\t")],
            surely(finish),
        ]

    return task(
        4,
        CLOSING,
        f"Today's cycle count in the Storage Zone found {counted[0] - upstairs} of {goods[0][1]} on the racks and "
        f"another {upstairs} on the mezzanine, and {counted[1]} of {goods[1][1]}. Record it as one inventory and "
        "confirm it, so that the stock of these two agrees with the count. No other product's stock may change.",
        checks=[
            made(
                "counts",
                point(
                    "there is a count of the Storage Zone today",
                    {"location": "Storage Zone", "date": str(TODAY)},
                ),
                point("it is confirmed", {"state": "done"}),
            ),
            *(
                stocked(f"the stock of {name} is as counted", {code: difference}, 3)
                for (code, name, _), difference in zip(goods, differences, strict=True)
            ),
        ],
        reference=steps(count(counted)),
        near_misses={
            "the mezzanine is forgotten": steps(count(short)),
            "left as a draft": steps(count(counted, "Save")),
        },
        detours={
            "a draft without the mezzanine, deleted": slipped(count(short, "Save"), delete(), count(counted))
        },
    )
