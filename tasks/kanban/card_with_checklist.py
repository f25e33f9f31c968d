# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    exactly,
    fill,
    point,
    press,
    text,
)

from ._world import CLOSE_CARD, SHOWS, Json, Workspace, confirm, open_board

_JOBS = {
    "Prepare the budget review": ("Gather receipts", "Update the forecast", "Book a room"),
    "Brief the new contractor": ("Send the agreement", "Share the schedule", "Arrange a call"),
    "Write the status report": ("List open risks", "Add the figures", "Ask for feedback"),
}


def make(rng: Random) -> Task:
    workspace = Workspace(rng)
    title = rng.choice(list(_JOBS))
    items, name = _JOBS[title], rng.choice(("Steps", "Preparation", "Before Friday"))
    target, other = rng.sample(workspace.lists[:3], 2)
    label, member = rng.choice(workspace.board["labels"]), rng.choice(workspace.users[1:])

    def add(card_list: Json) -> list[Step]:
        return [
            click("button", "Add a card", within=element("region", card_list["title"])),
            fill("Card title", f"{title}\n"),
            click("link", title, within=element("region", card_list["title"])),
        ]

    details = [
        *(click("button", "Labels"), click("checkbox", label["name"]), press("escape")),
        *(click("button", "Members"), click("menuitemcheckbox", member["name"]), press("escape")),
        *(click("button", "Checklist"), fill("Title", f"{name}\n")),
        *(fill("Item text", f"{item}\n") for item in items),
    ]
    start, solution = open_board(workspace.board), [*add(target), *details]
    unticked = exactly(*({"text": text(item), "completed": False} for item in items))
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"On the board “{workspace.board['title']}”, add a card “{title}” to {target['title']}, with the label "
            f"{label['name']} and {member['name']} as its only member. Give it a checklist “{name}” with three items "
            f"to do: “{items[0]}”, “{items[1]}” and “{items[2]}”."
        ),
        state=workspace.state(),
        shows=SHOWS,
        checks=[
            created(
                "cards",
                point("the card exists", {"title": text(title), "archived": False}),
                point("in that list", {"listId": target["id"]}),
                point("with the label", {"labelIds": exactly(label["id"])}),
                point("and the member", {"memberIds": exactly(member["id"])}),
                point(
                    "and the checklist", {"checklists": exactly({"title": text(name), "items": unticked})}, 2
                ),
            )
        ],
        reference=[start, *solution],
        near_misses={
            "an item missing": [start, *solution[:-1]],
            "a second card left behind": [start, *add(other), CLOSE_CARD, *solution],
        },
        detours={
            "in the wrong list, deleted": detour(
                slip=[start, *add(other)],
                undo=[
                    click("button", "Archive"),
                    click("button", "Delete"),
                    confirm("Delete card?", "Delete"),
                ],
                finish=solution,
            )
        },
    )
