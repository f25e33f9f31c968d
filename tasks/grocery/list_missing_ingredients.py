from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    containing,
    created,
    exactly,
    fill,
    including,
    point,
    text,
)

from ._world import HARMLESS, Market


def make(rng: Random) -> Task:
    market = Market(rng)
    recipe = rng.choice(market.recipes)
    missing = [part["name"] for part in recipe["ingredients"] if part["productId"] is None]
    name = rng.choice(("Spice shop", "Saturday market", "Corner deli", f"Ask {market.people[0].first}"))
    entries = [{"name": containing(part), "checked": False} for part in missing]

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
                point("it has nothing else", {"items": exactly(*entries)}),
            )
        ],
        harmless=HARMLESS,
        reference=write(missing),
        near_misses={
            "an ingredient that is sold": write([*missing, recipe["ingredients"][0]["name"]]),
            "another list is deleted": [
                *write(missing),
                click("link", "Picnic"),
                click("button", "Delete list"),
                click("button", "Delete"),
            ],
        },
    )
