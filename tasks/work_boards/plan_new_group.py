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
    including,
    new_id,
    point,
    press,
    text,
)

from ._world import (
    COLORS,
    FEATURES,
    HARMLESS,
    PRIORITIES,
    STATUSES,
    Account,
    Json,
    column,
    day,
    open_board,
    open_cell,
)


def make(rng: Random) -> Task:
    account = Account(rng)
    board, twin = account.twins("Sprint")
    title = f"{rng.choice(('Security', 'Accessibility', 'Performance', 'Privacy'))} week"
    name = f"{rng.choice(('Audit', 'Review', 'Measure'))} {rng.choice(FEATURES)}"
    color, owner = rng.choice(list(COLORS)[1:]), rng.choice(account.colleagues)
    status, priority = rng.choice(("Working on it", "Not Started")), rng.choice(list(PRIORITIES))
    due, hours, person = day(rng.randint(8, 45)), rng.randint(3, 30), account.names[owner].name
    due_text = f"{due:%B} {due.day}, {due.year}"

    def plan(estimate: int, place: Json = board) -> list[Step]:
        return [
            open_board(place),
            click("button", "New group"),
            fill("Group name", title),
            click("radio", color),
            click("button", "Create group"),
            fill(f"Add item to {title}", f"{name}\n"),
            open_cell(name, "Owner"),
            click("menuitemcheckbox", person),
            press("Escape"),
            open_cell(name, "Status"),
            click("menuitem", status),
            open_cell(name, "Priority"),
            click("menuitem", priority),
            open_cell(name, "Due date"),
            fill("Date", f"{due_text}\n"),
            open_cell(name, "Estimate"),
            fill("Estimate", f"{estimate}\n"),
        ]

    cells = {
        "owner": exactly(owner),
        "status": list(STATUSES).index(status),
        "priority": list(PRIORITIES).index(priority),
        "due": str(due),
        "estimate": hours,
    }
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"On the {board['name']} board, create a group called “{title}” and make it {color.lower()}. Add an "
            f"item “{name}” to it, owned by {person}, with status {status}, priority {priority}, due "
            f"{due_text} and an estimate of {hours} hours."
        ),
        state=account.state(),
        shows=account.shows,
        checks=[
            created(
                "groups",
                point("the group exists", {"title": text(title), "boardId": board["id"]}),
                point(f"it is {color.lower()}", {"color": COLORS[color]}),
                point("it holds the new item", {"itemIds": including(new_id("items"))}),
            ),
            created(
                "items",
                point("the item exists", {"name": text(name), "boardId": board["id"]}),
                *(
                    point(f"its {key} cell is right", {f"columnValues/{column(board, key)}/value": expected})
                    for key, expected in cells.items()
                ),
            ),
        ],
        harmless=HARMLESS,
        reference=plan(hours),
        near_misses={
            "a wrong estimate": plan(hours + 1),
            "a stray nameless item": [*plan(hours), click("button", "New item")],
        },
        detours={
            "planned on the other board, then deleted": detour(
                slip=plan(hours, twin),
                undo=[
                    click("button", "Group options", within=element("group", title)),
                    click("menuitem", "Delete group"),
                    click("button", "Delete", within=element("dialog")),
                ],
                finish=plan(hours),
            )
        },
    )
