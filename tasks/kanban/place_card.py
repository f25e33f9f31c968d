# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, drag, element, fill, select, value

from ._world import SHOWS, Json, Workspace, confirm, open_board


def make(rng: Random) -> Task:
    workspace = Workspace(rng)
    source, target = rng.choice(workspace.lists[:2]), workspace.lists[2]
    card, other = rng.sample(workspace.cards(source), 2)
    there, index = workspace.cards(target), rng.randint(1, 3)
    order = [each["id"] for each in (*there[:index], card, *there[index:])]

    def drop(moved: Json, on: Json) -> Step:
        return drag(element("article", moved["title"]), element("article", on["title"]))

    def move_from_menu(moved: Json, to: Json, position: int) -> list[Step]:
        return [
            click("button", "Card actions", within=element("article", moved["title"])),
            click("menuitem", "Move"),
            select("List", to["title"]),
            fill("Position", str(position)),
            confirm("Move card", "Move"),
        ]

    start = open_board(workspace.board)
    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=(
            f"On the board “{workspace.board['title']}”, move “{card['title']}” to In progress, directly below "
            f"“{there[index - 1]['title']}”. Keep the other cards there in their order."
        ),
        state=workspace.state(),
        shows=SHOWS,
        checks=[
            value("the card is in progress", f"cards/{card['id']}/listId", target["id"]),
            value("it is in that place", f"lists/{target['id']}/cardIds", order, 2),
        ],
        reference=[start, drop(card, there[index])],
        near_misses={
            "above that card": [start, drop(card, there[index - 1])],
            "another card moved too": [
                start,
                drop(card, there[index]),
                *move_from_menu(other, workspace.lists[3], 1),
            ],
        },
        detours={
            "the wrong card, moved back": detour(
                slip=[start, drop(other, there[0])],
                undo=move_from_menu(other, source, other["position"] + 1),
                finish=move_from_menu(card, target, index + 1),
            )
        },
    )
