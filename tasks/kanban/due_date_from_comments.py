# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import datetime
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, fill, iso, on_day, value

from ._world import CLOSE_CARD, SHOWS, Workspace, confirm, day, open_board, open_card, spelled


def make(rng: Random) -> Task:
    workspace = Workspace(rng)
    card, other = rng.sample(workspace.cards(*workspace.lists[:3]), 2)
    owner, colleague = rng.sample(workspace.users[1:], 2)
    old, first, agreed, wished = (day(offset) for offset in rng.sample(range(3, 40), 4))
    card["dueDate"] = iso(old)
    card["comments"] = [
        workspace.comment(colleague, f"{spelled(wished)} would suit me better, if anyone asks.", 1),
        workspace.comment(owner, "Thanks, everyone. I will post here if anything changes.", 2),
        workspace.comment(owner, f"Change of plan: I will have it done on {spelled(agreed)}.", 4),
        workspace.comment(owner, f"I can finish this on {spelled(first)}.", 8),
    ]

    def set_due(due: datetime) -> list[Step]:
        return [click("button", "Dates"), fill("Due date", f"{spelled(due)}, {due.year}\n")]

    start = [open_board(workspace.board), open_card(card)]
    archive_other = [CLOSE_CARD, open_card(other), click("button", "Archive")]
    remove_due = [click("button", "Dates"), confirm("Dates", "Remove due date")]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"The due date of “{card['title']}” on the board “{workspace.board['title']}” is out of date. "
            f"Set it to the day that {owner['name']} most recently promised in the card's comments."
        ),
        state=workspace.state(),
        shows=SHOWS,
        checks=[value("the card is due on that day", f"cards/{card['id']}/dueDate", on_day(agreed))],
        reference=[*start, *set_due(agreed)],
        near_misses={
            "the date removed": [*start, *remove_due],
            "another card archived": [*start, *set_due(agreed), *archive_other],
        },
        guesses={
            "the first promise": [*start, *set_due(first)],
            "the newest comment's date": [*start, *set_due(wished)],
        },
        detours={
            "the wrong date, removed": detour(
                slip=[*start, *set_due(wished)], undo=remove_due, finish=set_due(agreed)
            )
        },
    )
