from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, exactly, fill, point, text

from ._world import HARMLESS, Wall, open_pin, save_to


def make(rng: Random) -> Task:
    wall = Wall(rng)
    name = f"{rng.choice(['Attic', 'Balcony', 'Studio', 'Guest Room'])} {rng.choice(['Makeover', 'Refresh', 'Plans'])}"
    sections = rng.sample(["Lighting", "Storage", "Colors", "Furniture", "Plants"], 2)
    pin, other = rng.sample(
        [pin for pin in wall.pins[15:] if pin["tags"][0] in ("interior", "diy", "art")], 2
    )

    def plan(chosen: dict[str, str]) -> list[Step]:
        make_board = [
            click("button", "Create board"),
            fill("Name", name),
            click("checkbox", "secret"),
            click("button", "Create"),
        ]
        add = [
            step for each in sections for step in (click("button", "Add section"), fill("Name", f"{each}\n"))
        ]
        save = [fill("Search", chosen["title"]), open_pin(chosen["title"]), *save_to(name)]
        return [click("link", "Your profile"), *make_board, *add, *save]

    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Create a secret board called “{name}” with two sections, {sections[0]} and {sections[1]}, "
            f"then save the “{pin['title']}” Pin to the board."
        ),
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=[
            created(
                "boards",
                point("the board exists", {"name": text(name)}),
                point("it is secret", {"privacy": "secret"}),
                point(
                    "it has the two sections",
                    {"sections": exactly(*({"name": text(each)} for each in sections))},
                ),
                point("it holds that Pin alone", {"pins": [pin["id"]]}),
            )
        ],
        harmless=(*HARMLESS, *(f"pins/{pin['id']}/{field}" for field in ("saves", "boardId", "sectionId"))),
        reference=plan(pin),
        near_misses={"another Pin": plan(other), "liked as well": [*plan(pin), click("button", "Like")]},
    )
