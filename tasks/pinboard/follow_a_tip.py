# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, fill, value

from ._world import HARMLESS, ME, Wall, open_pin


def make(rng: Random) -> Task:
    wall = Wall(rng)
    friend, stranger, poster, *makers = rng.sample(wall.others, 9)
    maker, imitator = rng.sample(makers, 2)
    thing = rng.choice(["paper lamp", "plant stand", "book ledge", "cat hammock"])
    question = wall.add_pin(f"Who made this {thing}?", "diy", userId=poster["id"])
    tips = [
        (stranger, f"Looks like {imitator['name']} to me"),
        (friend, f"It's by {maker['name']}, I own one"),
    ]
    for author, tip in rng.sample(tips, 2):
        wall.comment(question, author, tip)
    made = [wall.add_pin(f"Handmade {thing}", "diy", userId=user["id"]) for user in makers]
    original = made[makers.index(maker)]
    here = element("region", "This Pin")

    def credit(user: dict[str, str]) -> list[Step]:
        return [
            fill("Search", thing),
            open_pin(f"Handmade {thing}", user["name"]),
            click("button", "Like", within=here),
            click("button", "Follow"),
        ]

    look_up = [fill("Search", "who made"), open_pin(question["title"])]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"On the Pin “{question['title']}”, {friend['name']} commented who the maker is. "
            f"Like that maker's own {thing} Pin, and follow them."
        ),
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=[
            value("their Pin is liked", f'pins/{original["id"]}/likedBy/"{ME}"', ME),
            value("they are followed", f'currentUser/following/"{maker["id"]}"', maker["id"]),
        ],
        harmless=HARMLESS,
        reference=[*look_up, *credit(maker)],
        near_misses={"both makers": credit(imitator) + credit(maker)},
        guesses={"the stranger's guess": credit(imitator)},
        detours={
            "the imitator is credited, and that is taken back": detour(
                slip=credit(imitator),
                undo=[click("button", "Like", within=here), click("button", "Following")],
                finish=credit(maker),
            )
        },
    )
