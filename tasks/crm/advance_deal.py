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
    including,
    only_if,
    select,
    value,
)

from ._world import FORM, HARMLESS, STAGES, Crm, Entry


def make(rng: Random) -> Task:
    crm = Crm(rng)
    owner, colleague = rng.sample(crm.team[1:], 2)
    position = rng.randrange(4)
    stage, following, elsewhere = list(STAGES)[position : position + 3]
    label, next_label = STAGES[stage][0], STAGES[following][0]
    amount = rng.randrange(100_000, 160_000, 500)
    target = crm.deal(stage, owner, amount, priority=rng.choice(("low", "medium")))
    runner_up = crm.deal(stage, owner, amount - rng.randrange(1_500, 9_000, 500), priority="medium")
    smaller = [crm.deal(stage, owner, rng.randrange(20_000, 90_000, 500)) for _ in range(rng.randint(1, 3))]
    biggest = crm.deal(stage, colleague, amount + rng.randrange(2_000, 30_000, 500), priority="medium")
    crm.deal(elsewhere, owner, amount + rng.randrange(2_000, 30_000, 500))

    def move(deal: Entry, to: str = next_label) -> Step:
        return drag(element("article", deal["name"]), element("region", to))

    def advance(deal: Entry) -> list[Step]:
        return [
            move(deal),
            click("article", deal["name"]),
            click("button", "Edit deal"),
            select("Priority", "High", within=FORM),
            click("button", "Save"),
        ]

    board = click("link", "Deals")
    filtered = [board, select("Filter by owner", owner)]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Of the deals that {owner} owns in the {label} stage, find the one with the largest amount. "
            f"Move it to {next_label} and set its priority to High. Leave its other details as they are."
        ),
        state=crm.state(),
        shows=[crm.me.name],
        checks=only_if(
            condition(
                "the other deals stay in their stage",
                "deals",
                including(*({"id": deal["id"], "stage": stage} for deal in (runner_up, biggest, *smaller))),
            ),
            value(f"it is in {next_label}", f"deals/{target['id']}/stage", following),
            value("its priority is High", f"deals/{target['id']}/priority", "high"),
        ),
        harmless=HARMLESS,
        reference=[*filtered, *advance(target)],
        near_misses={"moved, and no more": [*filtered, move(target)]},
        guesses={
            "a colleague's larger deal": [board, *advance(biggest)],
            "the runner-up moved too": [*filtered, move(runner_up), *advance(target)],
        },
        detours={
            "the runner-up moved, and moved back": detour(
                slip=[*filtered, move(runner_up)], undo=[move(runner_up, label)], finish=advance(target)
            )
        },
    )
