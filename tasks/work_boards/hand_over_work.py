# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    condition,
    detour,
    element,
    exactly,
    fill,
    only_if,
    press,
    select,
    value,
)

from ._world import HARMLESS, Account, Json, cell_path, open_board, open_cell


def make(rng: Random) -> Task:
    account = Account(rng)
    board, _ = account.twins()
    leaver, heir, partner = rng.sample(account.colleagues, 3)
    finished, shared, *own = account.deal(board, without=(leaver,))[:4]
    account.set(finished, owner=[leaver], status=0)
    account.set(shared, owner=[partner, leaver], status=rng.randint(1, 3))
    for item in own:
        account.set(item, owner=[leaver], status=rng.randint(1, 3))
    old, new, third = (account.names[key].name for key in (leaver, heir, partner))

    def swap(items: list[Json], *names: str) -> list[Step]:
        rule = element("group", "Filter 1")
        steps = [open_board(board), click("button", "Filter"), click("button", "Add filter")]
        steps += [select("Condition", "is", within=rule), fill("Value", old, within=rule), press("Escape")]
        for item in items:
            steps += [open_cell(item["name"], "Owner"), *(click("menuitemcheckbox", name) for name in names)]
        return steps

    owners = [(shared, (partner, heir)), *((item, (heir,)) for item in own)]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{old} is going on leave. On the {board['name']} board, replace them with {new} as owner of each "
            "of their items that is not Done. Any co-owners should stay."
        ),
        state=account.state(),
        shows=account.shows,
        checks=only_if(
            condition("the finished item keeps its owner", cell_path(board, finished, "owner"), [leaver]),
            *(
                value(f"{item['name']} is handed over", cell_path(board, item, "owner"), exactly(*keys))
                for item, keys in owners
            ),
        ),
        harmless=HARMLESS,
        reference=swap([shared, *own], new, old),
        near_misses={"handed to someone else": swap([shared, *own], third, old)},
        guesses={"every item of theirs": swap([shared, *own, finished], new, old)},
        detours={
            "the finished item shared, then put back": detour(
                slip=swap([finished], new),
                undo=[click("menuitemcheckbox", new), press("Escape")],
                finish=swap([shared, *own], new, old),
            )
        },
    )
