# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, value

from ._world import HARMLESS, Json, Town


def make(rng: Random) -> Task:
    town = Town(rng)
    diet, price = rng.choice(("Vegan", "Gluten-Free")), rng.choice(("$", "$$", "$$$"))
    most = rng.choice((1, 2, 3))
    free = [place for place in town.restaurants[8:] if place["id"] not in town.favorites]
    target, second, unsuitable, costly, dear, *distant = rng.sample(free, 5 + rng.randint(0, 5))
    for place in (target, second, unsuitable, costly, dear, *distant):
        place.update(rating=rng.choice((4.9, 5.0)), priceRange=price, deliveryFee=round(most - 0.51, 2))
        place["distance"] = rng.randint(3, 19) / 10
    target["rating"], second["rating"] = 4.8, 4.7
    # No filter removes these, so they move the target down the sorted list.
    for place in distant:
        place["distance"] = rng.randint(24, 45) / 10
    costly["priceRange"] += "$"
    dear["deliveryFee"] = round(most + 0.49, 2)
    for dish in town.menu(unsuitable):
        dish["dietaryTags"] = [tag for tag in dish["dietaryTags"] if tag != diet]

    choices = {"Dietary": diet, "Price": price, "Delivery fee": f"Up to ${most}", "Sort": "Rating"}
    narrow = [
        step
        for menu, choice in choices.items()
        for step in (click("button", menu, within=element("toolbar")), click("menuitemcheckbox", choice))
    ]

    def heart(place: Json) -> Step:
        return click("button", "favorites", within=element("article", place["name"]))

    def favorite(*places: Json) -> list[Step]:
        return [*narrow, *map(heart, places)]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{town.people[0].first} is coming for dinner. Among the restaurants within 2 miles in the {price} "
            f"price range that have {diet.lower()} dishes and charge at most ${most} for delivery, add the one "
            "with the highest rating to my favorites."
        ),
        state=town.state(),
        shows=[town.restaurants[0]["name"]],
        checks=[
            value(
                "the best match is a favorite", f'user/favoriteRestaurantIds/"{target["id"]}"', target["id"]
            )
        ],
        harmless=HARMLESS,
        reference=favorite(target),
        near_misses={"both of the best": favorite(target, second)},
        guesses={"the runner-up": favorite(second), "one that charges too much": [heart(dear)]},
        detours={
            "the runner-up is added, then removed": detour(
                slip=favorite(second), undo=[heart(second)], finish=[heart(target)]
            )
        },
    )
