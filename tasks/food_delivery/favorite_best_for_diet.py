from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, element, value

from ._world import HARMLESS, Json, Town


def make(rng: Random) -> Task:
    town = Town(rng)
    diet, price = rng.choice(("Vegan", "Gluten-Free")), rng.choice(("$", "$$", "$$$"))
    most = rng.choice((1, 2, 3))
    free = [place for place in town.restaurants[8:] if place["id"] not in town.favorites]
    target, second, unsuitable, costly, far = rng.sample(free, 5)
    for place, rating in ((target, 4.8), (second, 4.7), (unsuitable, 4.9), (costly, 4.9), (far, 5.0)):
        place.update(rating=rating, priceRange=price, deliveryFee=round(most - 0.51, 2))
    costly["priceRange"] += "$"
    far["deliveryFee"] = round(most + 0.49, 2)
    for dish in town.menu(unsuitable):
        dish["dietaryTags"] = [tag for tag in dish["dietaryTags"] if tag != diet]

    def favorite(*places: Json) -> list[Step]:
        choices = {"Dietary": diet, "Price": price, "Delivery fee": f"Up to ${most}", "Sort": "Rating"}
        return [
            *(
                step
                for menu, choice in choices.items()
                for step in (
                    click("button", menu, within=element("toolbar")),
                    click("menuitemcheckbox", choice),
                )
            ),
            *(click("button", "Add to favorites", within=element("article", p["name"])) for p in places),
        ]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{town.people[0].first} is coming for dinner. Among the restaurants in the {price} price range "
            f"that have {diet.lower()} dishes and charge at most ${most} for delivery, add the one with the "
            "highest rating to my favorites."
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
        near_misses={"the runner-up": favorite(second), "both of the best": favorite(target, second)},
    )
