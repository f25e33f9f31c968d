# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, condition, detour, including, only_if, removed

from ._world import HARMLESS, Json, Town


def make(rng: Random) -> Task:
    town = Town(rng)
    hour = rng.choice((8, 9, 10))
    favorites = rng.sample(town.restaurants, 5)
    town.favorites = [place["id"] for place in favorites]
    early = rng.sample(favorites, rng.choice((2, 3)))
    for place in favorites:
        times = (f"{hour - 1}:00", f"{hour - 1}:30") if place in early else (f"{hour}:30", f"{hour + 1}:00")
        place["hours"] = f"{rng.randint(7, 10)}:00 AM – {rng.choice(times)} PM"
    kept = [place for place in favorites if place not in early]
    late = kept[0]
    reason = rng.choice(
        (
            "I work late these days",
            "My evening class ends late",
            f"{town.people[0].first} and I eat late now",
        )
    )

    def prune(unwanted: list[Json]) -> list[Step]:
        steps = []
        for place in favorites:
            steps += [click("link", "Favorites"), click("link", place["name"])]
            steps += [click("button", "Remove from favorites")] if place in unwanted else []
        return steps

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"{reason}. Check the opening hours of each of my favorite restaurants, and remove from my "
            f"favorites the ones that close before {hour} PM. Keep the others."
        ),
        state=town.state(),
        shows=[town.restaurants[0]["name"]],
        checks=only_if(
            condition(
                "those that close late are kept",
                "user/favoriteRestaurantIds",
                including(*(place["id"] for place in kept)),
            ),
            *(
                removed(
                    f"{place['name']} is no longer a favorite", f'user/favoriteRestaurantIds/"{place["id"]}"'
                )
                for place in early
            ),
        ),
        harmless=HARMLESS,
        reference=prune(early),
        near_misses={"one is missed": prune(early[1:]), "a late one goes too": prune([*early, late])},
        guesses={"every favorite goes": prune(favorites)},
        detours={
            "a late one is removed, then added again": detour(
                slip=[
                    click("link", "Favorites"),
                    click("link", late["name"]),
                    click("button", "Remove from favorites"),
                ],
                undo=[click("button", "Add to favorites")],
                finish=prune(early),
            )
        },
    )
