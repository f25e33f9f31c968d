# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Task,
    back,
    click,
    detour,
    fill,
    value,
)

from ._world import BROWSING, Account, open_board


def make(rng: Random) -> Task:
    account = Account(rng)
    board, twin = account.twins()
    view, other_view = rng.sample(board["views"][1:], 2)
    show = click("tab", view["name"])
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Open the {board['name']} board and show me its kanban arranged {view['name'].lower()}.",
        state=account.state(),
        shows=account.shows,
        checks=[
            value("the board is open", "ui/activeBoardId", board["id"]),
            value("the right kanban is shown", "ui/activeViewId", view["id"], 2),
        ],
        harmless=(*BROWSING, "ui/sidebarCollapsed", "groups/*/isCollapsed"),
        reference=[open_board(board), show],
        near_misses={
            "the other product's board": [open_board(twin), show],
            "the other kanban": [open_board(board), click("tab", other_view["name"])],
            "starred on the way": [open_board(board), show, click("button", "Add to favorites")],
            "Back to the first board": [open_board(board), show, back()],
            "the page left": [open_board(board), show, click("link", "My work")],
            "a search that hides every card": [open_board(board), show, fill("Search this board", "zzz")],
        },
        detours={
            "the other product's board, then Back": detour(
                slip=[open_board(board), open_board(twin)], undo=[back()], finish=[show]
            )
        },
    )
