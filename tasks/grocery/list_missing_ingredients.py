# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from itertools import combinations
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    exactly,
    fill,
    including,
    naming,
    point,
    text,
)

from ._range import RECIPES
from ._world import HARMLESS, Market


def make(rng: Random) -> Task:
    market = Market(rng)
    recipe = rng.choice(market.recipes)
    missing = [part["name"] for part in recipe["ingredients"] if part["productId"] is None]
    name = rng.choice(("Spice shop", "Saturday market", "Corner deli", f"Ask {market.people[0].first}"))
    pool = sorted({part for _, *groups in RECIPES.values() for group in groups for part in group.split(", ")})
    entries = [{"name": naming(part, among=pool), "checked": False} for part in missing]
    some = [exactly(*chosen) for count in (1, 2, 3) for chosen in combinations(entries, count)]

    def write(parts: list[str]) -> list[Step]:
        return [
            click("link", "Recipes"),
            click("link", recipe["title"]),
            click("link", "Lists"),
            click("button", "New list"),
            fill("List name", name),
            click("button", "Create list"),
            *(fill("Add an item", f"{part}\n") for part in parts),
        ]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"I'm making the {recipe['title']} recipe. Create a shopping list called “{name}” with one item for "
            "each of its ingredients that isn't sold here, named as in the recipe, and nothing else."
        ),
        state=market.state(),
        shows=[market.home["name"]],
        checks=[
            created(
                "shoppingLists",
                point("the list exists", {"name": text(name)}),
                *(
                    point(f"it has {part}", {"items": including(entry)})
                    for part, entry in zip(missing, entries, strict=True)
                ),
                point("it has nothing else", {"items": any_of(*some)}, required=True),
            )
        ],
        harmless=HARMLESS,
        reference=write(missing),
        near_misses={
            "one is missed": write(missing[1:]),
            "another list is deleted": [
                *write(missing),
                click("link", "Picnic"),
                click("button", "Delete list"),
                click("button", "Delete"),
            ],
        },
        guesses={
            "every ingredient": write([part["name"] for part in recipe["ingredients"]]),
            "every seasoning in one item": write([RECIPES[recipe["title"]][2]]),
        },
        detours={
            "a wrong item and a wrong name, both corrected": detour(
                slip=[*write([*missing, "Ice"]), click("button", "Rename"), fill("List name", "Shopping\n")],
                undo=[
                    click("button", "Remove Ice"),
                    click("button", "Rename"),
                    fill("List name", f"{name}\n"),
                ],
                finish=[],
            )
        },
    )
