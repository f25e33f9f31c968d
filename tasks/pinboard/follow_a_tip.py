from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, element, fill, value

from ._world import HARMLESS, ME, Wall, open_pin


def make(rng: Random) -> Task:
    wall = Wall(rng)
    friend, stranger, maker, imitator, poster = rng.sample(wall.others, 5)
    thing = rng.choice(["paper lamp", "plant stand", "book ledge", "cat hammock"])
    question = wall.add_pin(f"Who made this {thing}?", "diy", userId=poster["id"])
    wall.comment(question, stranger, f"Looks like {imitator['name']} to me")
    wall.comment(question, friend, f"It's by {maker['name']}, I own one")
    original, _ = (wall.add_pin(f"Handmade {thing}", "diy", userId=user["id"]) for user in (maker, imitator))

    def credit(user: dict[str, str]) -> list[Step]:
        here = element("region", "This Pin")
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
            value("their Pin is liked", f"pins/{original['id']}/likedBy", [ME]),
            value("they are followed", "currentUser/following", [maker["id"]]),
        ],
        harmless=(
            *HARMLESS,
            f"pins/{original['id']}/likes",
            f"users/{maker['id']}/followers",
            f"users/{ME}/following",
        ),
        reference=[*look_up, *credit(maker)],
        near_misses={"the wrong guess": credit(imitator), "both makers": credit(imitator) + credit(maker)},
    )
