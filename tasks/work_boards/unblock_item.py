# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    condition,
    detour,
    drag,
    element,
    fill,
    only_if,
    value,
)

from ._world import HARMLESS, STATUSES, Account, Json, cell_path, open_board


def make(rng: Random) -> Task:
    account = Account(rng)
    board, _ = account.twins()
    owner = rng.choice(account.colleagues)
    target, later, waiting, someone_elses, *rest = account.deal(board, without=(owner,))
    stuck = list(STATUSES).index("Stuck")
    account.set(target, owner=[owner], status=stuck, priority=rng.randint(0, 1))
    rivals = [later, *rest[: rng.randint(1, 3)]]
    for rival in rivals:
        account.set(rival, owner=[owner], status=stuck, priority=rng.randint(2, 3))
    account.set(waiting, owner=[owner], status=list(STATUSES).index("Not Started"), priority=0)
    account.set(someone_elses, status=stuck, priority=0)
    name, status = account.names[owner].name, rng.choice(("Done", "Working on it"))

    def move(*items: Json) -> list[Step]:
        drags = [drag(element("listitem", item["name"]), element("list", status)) for item in items]
        return [open_board(board), click("tab", "By status"), fill("Search this board", name), *drags]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"On the {board['name']} board, find the items owned by {name} that are Stuck. The one with the "
            f"highest priority has been sorted out, so change its status to “{status}”."
        ),
        state=account.state(),
        shows=account.shows,
        checks=only_if(
            condition(
                "the less urgent items are still stuck",
                "items",
                {cell_path(board, rival, "status").removeprefix("items/"): stuck for rival in rivals},
            ),
            value("it has the new status", cell_path(board, target, "status"), list(STATUSES).index(status)),
        ),
        harmless=HARMLESS,
        reference=move(target),
        near_misses={"an item that was not stuck as well": move(target, waiting)},
        guesses={"a less urgent item": move(later), "every stuck item": move(target, *rivals)},
        detours={
            "a less urgent item moved, and moved back": detour(
                slip=move(later),
                undo=[drag(element("listitem", later["name"]), element("list", "Stuck"))],
                finish=move(target),
            )
        },
    )
