# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, value

from ._world import HARMLESS, Wall, open_board


def make(rng: Random) -> Task:
    wall = Wall(rng)
    person, year = wall.people[-1], rng.randint(2021, 2025)
    occasion = rng.choice(["Birthday", "Housewarming", "Graduation"])
    gifts = wall.add_board(f"{occasion} Gifts for {person.first}", rng.sample(wall.pins, 4))
    party = wall.add_board(f"{occasion} Party for {person.first}", rng.sample(wall.pins, 3))
    old, current = (wall.add_board(f"Garden {each}", rng.sample(wall.pins, 3)) for each in (year, 2026))
    rng.shuffle(wall.boards)
    options = click("button", "Board options")

    def hide(board: dict[str, str]) -> list[Step]:
        secret = [click("menuitem", "Edit board"), click("checkbox", "secret"), click("button", "Done")]
        return [*open_board(board["name"]), options, *secret]

    def archive(board: dict[str, str]) -> list[Step]:
        return [*open_board(board["name"]), options, click("menuitem", "Archive")]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"{person.first} mustn't see the board with the gift ideas, so make it secret. "
            "And archive my older garden board."
        ),
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=[
            value("the gift board is secret", f"boards/{gifts['id']}/privacy", "secret"),
            value("the older garden board is archived", f"boards/{old['id']}/archived", True),
        ],
        harmless=HARMLESS,
        reference=hide(gifts) + archive(old),
        near_misses={
            "the party board": hide(party) + archive(old),
            "both garden boards": hide(gifts) + archive(old) + archive(current),
        },
        guesses={"the other board of each pair": hide(party) + archive(current)},
        detours={
            "the wrong boards are changed, and changed back": detour(
                slip=hide(party) + archive(current),
                undo=[options, click("menuitem", "Unarchive"), *hide(party)],
                finish=hide(gifts) + archive(old),
            )
        },
    )
