from random import Random

from cuakit.authoring import SEARCH, Step, Task, fill, value

from ._world import HARMLESS, Wall, open_pin, save_to


def make(rng: Random) -> Task:
    wall = Wall(rng)
    dish = rng.choice(["lentil soup", "noodle stew", "plum tart", "beet salad", "carrot cake"])
    styles = rng.sample(["Easy", "Spiced", "Classic", "Weekend", "Vegan", "Golden"], 4)
    counts = sorted(rng.sample(range(500, 990), 4), reverse=True)
    best, second, *_ = (
        wall.add_pin(f"{style} {dish}", "food", saves=n) for style, n in zip(styles, counts, strict=True)
    )
    wall.pins[-4:] = rng.sample(wall.pins[-4:], 4)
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
        harmless=(*HARMLESS, f"pins/{best['id']}/saves", f"pins/{best['id']}/boardId"),
        reference=save(best),
        near_misses={
            "the runner-up": save(second),
            "another board too": [*save(best), *save_to("Weeknight Dinners")],
        },
    )
