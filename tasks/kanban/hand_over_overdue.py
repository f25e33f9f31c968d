# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, exactly, iso, press, value

from ._world import CLOSE_CARD, SHOWS, Json, Workspace, day, open_board, open_card


def make(rng: Random) -> Task:
    workspace = Workspace(rng)
    absent, cover, partner = rng.sample(workspace.users[1:], 3)
    for card in workspace.cards(*workspace.lists):
        card["memberIds"] = [key for key in card["memberIds"] if key != absent["id"]]
    *late, upcoming, finished, not_theirs = rng.sample(workspace.cards(*workspace.lists[:3]), 6)
    for card in (*late, finished, not_theirs):
        card.update(memberIds=[absent["id"]], dueDate=iso(day(-rng.randint(2, 12))))
    late[0]["memberIds"].append(partner["id"])
    upcoming.update(memberIds=[absent["id"]], dueDate=iso(day(rng.randint(3, 12))))
    finished["completed"], not_theirs["memberIds"] = True, [partner["id"]]

    def swap(*cards: Json) -> list[Step]:
        members = [click("menuitemcheckbox", user["name"]) for user in (absent, cover)]
        return [
            step
            for card in cards
            for step in (open_card(card), click("button", "Members"), *members, press("escape"), CLOSE_CARD)
        ]

    start = [open_board(workspace.board)]
    narrow = [click("button", "Filter"), click("checkbox", absent["name"]), click("checkbox", "Overdue")]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{absent['name']} is off sick. On the board “{workspace.board['title']}”, put {cover['name']} in their "
            "place on each of their cards that is overdue and not marked complete. Other members stay on those cards."
        ),
        state=workspace.state(),
        shows=SHOWS,
        checks=[
            value(
                f"{card['title']} is handed over",
                f"cards/{card['id']}/memberIds",
                exactly(cover["id"], *card["memberIds"][1:]),
            )
            for card in late
        ],
        reference=[*start, *narrow, *swap(*late)],
        near_misses={
            "the completed card too": [*start, *swap(*late, finished)],
            "one card missed": [*start, *swap(*late[1:])],
        },
        guesses={
            "the cards that are not late": [*start, *swap(upcoming, finished)],
        },
        detours={
            "an upcoming card, given back": detour(
                slip=[*start, *swap(upcoming)], undo=swap(upcoming), finish=swap(*late)
            )
        },
    )
