# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    containing,
    created,
    detour,
    fill,
    new_id,
    only_if,
    point,
    select,
    text,
)

from ._world import HARMLESS, ME, Wall, save_to, take_off

IDEAS = {
    "Pine forest": ("Larch Hollow trail", "Go in October for the colors"),
    "City skyline": ("Harbor tower lookout", "Free entry before nine"),
    "Mountain ridge": ("Saddleback traverse", "Allow six hours"),
    "Rolling hills": ("Chalk downs walk", "Start from the station"),
}


def make(rng: Random) -> Task:
    wall = Wall(rng)
    picture = rng.choice(list(IDEAS))
    title, note = IDEAS[picture]
    link = f"https://walks.example.com/{rng.randint(100, 999)}"
    board = wall.add_board("Trips Booked", [])

    def publish(board_name: str) -> list[Step]:
        fields = [
            fill("Title", title),
            fill("Description", note),
            fill("Link", link),
            select("Board", board_name),
        ]
        return [click("link", "Create"), click("radio", picture), *fields, click("button", "Publish")]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Make a Pin from my “{picture}” photo, titled “{title}”, with the description “{note}” and the link "
            f"{link}, on my {board['name']} board."
        ),
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=only_if(
            created(
                "pins",
                point("the Pin exists", {"userId": ME, "title": text(title)}),
                point("it has that photo", {"image": containing(picture.replace(" ", "-"))}),
                point("it has the description", {"description": text(note)}),
                point("it has the link", {"url": any_of(link, f"{link}/")}),
            ),
            created(f"boards/{board['id']}/pins", point("it is on the board", new_id("pins"))),
        ),
        harmless=HARMLESS,
        reference=publish(board["name"]),
        near_misses={
            "another board": publish("Someday Trips"),
            "published twice": publish(board["name"]) * 2,
        },
        detours={
            "it is put on another board, then moved": detour(
                slip=publish("Someday Trips"),
                undo=[*save_to(board["name"]), *take_off("Someday Trips", title)],
                finish=[],
            )
        },
    )
