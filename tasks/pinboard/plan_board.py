# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, click, created, detour, exactly, fill, point, text

from ._world import HARMLESS, Wall, open_board, open_pin, save_to, take_off


def make(rng: Random) -> Task:
    wall = Wall(rng)
    name = f"{rng.choice(['Attic', 'Balcony', 'Studio', 'Guest Room'])} {rng.choice(['Makeover', 'Refresh', 'Plans'])}"
    sections = rng.sample(["Lighting", "Storage", "Colors", "Furniture", "Plants"], 2)
    pin, other = rng.sample(
        [pin for pin in wall.pins[15:] if pin["tags"][0] in ("interior", "diy", "art")], 2
    )

    def save(chosen: dict[str, str]) -> list[Step]:
        return [fill("Search", chosen["title"]), open_pin(chosen["title"]), *save_to(name)]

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
        return [click("link", "Your profile"), *make_board, *add, *save(chosen)]

    stray = [click("button", "Add section"), fill("Name", "Ideas\n")]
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
                point("it holds that Pin", {"pins": [pin["id"]]}),
                point("it holds no other", {"pins": any_of([], [pin["id"]])}, 0.5, required=True),
            )
        ],
        harmless=HARMLESS,
        reference=plan(pin),
        near_misses={"another Pin": plan(other), "liked as well": [*plan(pin), click("button", "Like")]},
        detours={
            "another Pin and a third section, both removed": detour(
                slip=[*plan(other), *open_board(name), *stray],
                undo=[
                    *(click("button", label) for label in ("Ideas (0)", "Edit section", "Delete section")),
                    *take_off(name, other["title"]),
                ],
                finish=save(pin),
            )
        },
    )
