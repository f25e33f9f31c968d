# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Step,
    Task,
    back,
    click,
    detour,
    exactly,
    press,
    value,
)

from ._world import BROWSING, Account, Json, open_board


def make(rng: Random) -> Task:
    account = Account(rng)
    board, twin = account.twins()
    kept, *folded = rng.sample([account.tables["groups"][key] for key in board["groupIds"]], 4)
    *hidden, other = rng.sample([account.tables["columns"][key] for key in board["columnIds"][2:]], 3)

    def prepare(groups: list[Json], columns: list[Json]) -> list[Step]:
        return [
            open_board(board),
            *(click("button", f"Collapse {group['title']}") for group in groups),
            click("button", "Hide"),
            *(click("menuitemcheckbox", column["title"]) for column in columns),
            press("Escape"),
            click("button", "Collapse sidebar"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"I am about to share my screen. Open the {board['name']} board, collapse every group except "
            f"“{kept['title']}”, hide the {hidden[0]['title']} and {hidden[1]['title']} columns, and collapse "
            "the sidebar. Leave that board open on its main table."
        ),
        state=account.state(),
        shows=account.shows,
        checks=[
            value("the board is open", "ui/activeBoardId", board["id"], 0.5),
            value("its main table is shown", "ui/activeViewId", board["views"][0]["id"], 0.5),
            *(value(f"{g['title']} is collapsed", f"groups/{g['id']}/isCollapsed", True) for g in folded),
            value(
                "the two columns are hidden",
                f"ui/hiddenColumnsByBoard/{board['id']}",
                exactly(*(column["id"] for column in hidden)),
                3,
            ),
            value("the sidebar is collapsed", "ui/sidebarCollapsed", True),
        ],
        harmless=BROWSING,
        reference=prepare(folded, hidden),
        near_misses={
            "a wrong column": prepare(folded, [hidden[0], other]),
            "every group collapsed": prepare([*folded, kept], hidden),
        },
        detours={
            "another board, then Back": detour(
                slip=[*prepare(folded, hidden)[:-1], open_board(twin)],
                undo=[back()],
                finish=[click("button", "Collapse sidebar")],
            )
        },
    )
