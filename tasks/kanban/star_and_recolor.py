# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, value

from ._world import BACKGROUNDS, SHOWS, Json, Workspace, open_board


def make(rng: Random) -> Task:
    workspace = Workspace(rng)
    board = workspace.board
    earlier = workspace.earlier[board["title"]]
    color, other = rng.sample([name for name, code in BACKGROUNDS.items() if code != board["background"]], 2)

    def restyle(target: Json, name: str) -> list[Step]:
        return [
            open_board(target),
            click("button", f"Star {target['title']}"),
            click("button", "Board menu"),
            click("button", "Change background"),
            click("button", name),
        ]

    solution, star_earlier = restyle(board, color), click("button", f"Star {earlier['title']}")
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            f"Star the board “{board['title']}” (not the one from 2025), and change its background to "
            f"{color.lower()}."
        ),
        state=workspace.state(),
        shows=SHOWS,
        checks=[
            value("the board is starred", f"boards/{board['id']}/starred", True),
            value("it has that background", f"boards/{board['id']}/background", BACKGROUNDS[color]),
        ],
        reference=solution,
        near_misses={
            "the board from 2025": restyle(earlier, color),
            "another color": restyle(board, other),
            "both boards starred": [star_earlier, *solution],
        },
        detours={
            "the other board starred, and unstarred": detour(
                slip=[star_earlier], undo=[click("button", "Unstar", nth=0)], finish=solution
            )
        },
    )
