# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, detour, fill, value

from ._world import HARMLESS, Wall, open_pin, save_to, take_off


def make(rng: Random) -> Task:
    wall = Wall(rng)
    dish = rng.choice(["lentil soup", "noodle stew", "plum tart", "beet salad", "carrot cake"])
    styles = rng.sample(["Easy", "Spiced", "Classic", "Weekend", "Vegan", "Golden"], 6)
    counts = sorted(rng.sample(range(500, 990), 6), reverse=True)
    best, second, *_ = (
        wall.add_pin(f"{style} {dish}", "food", saves=n) for style, n in zip(styles, counts, strict=True)
    )
    # Explore lists the most saved first, so the number of these moves the target there.
    for pin in rng.sample(wall.pins[:-6], rng.randint(1, 12)):
        pin["saves"] = rng.randint(1000, 1900)
    wall.pins[-6:] = rng.sample(wall.pins[-6:], 6)
    board = wall.add_board(rng.choice(["Sunday Cooking", "To Cook Next", "Potluck Ideas"]), [])

    def save(pin: dict[str, str]) -> list[Step]:
        return [fill("Search", dish), open_pin(pin["title"]), *save_to(board["name"])]

    return Task(
        split=SEARCH,
        difficulty="easy",
        instruction=f"Find the {dish} Pin with the most saves, and save it to my {board['name']} board.",
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=[value("it is on the board", f'boards/{board["id"]}/pins/"{best["id"]}"', best["id"])],
        harmless=HARMLESS,
        reference=save(best),
        near_misses={
            "another board too": [*save(best), *save_to("Weeknight Dinners")],
        },
        guesses={"the runner-up": save(second)},
        detours={
            "the runner-up is saved, then removed": detour(
                slip=save(second), undo=take_off(board["name"], second["title"]), finish=save(best)
            )
        },
    )
