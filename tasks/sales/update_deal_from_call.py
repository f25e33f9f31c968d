# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, fill, on_day, only_if, select, value

from ._world import PRODUCTS, SHOWS, Team, confirm, day, open_record, spelled


def make(rng: Random) -> Task:
    team = Team(rng)
    account = team.account()
    product, other = rng.sample(PRODUCTS, 2)
    deal = team.deal(account, product, "Proposal", amount=rng.randrange(90_000, 120_000, 1000))
    twin = team.deal(account, other, "Proposal")
    amounts = rng.sample(range(40_000, 85_000, 500), 3)
    dates = [day(offset) for offset in rng.sample(range(95, 140), 3)]
    calls = zip((deal, deal, twin), (-2, -9, -1), amounts, dates, strict=True)
    for about, when, amount, signing in calls:
        notes = f"They can go to ${amount:,}, and expect to sign on {spelled(signing)}."
        team.task("Pricing call", about, when, status="Completed", description=notes)
    path, go = (
        f"opportunities/{deal['opportunityId']}",
        open_record("Opportunities", account["name"], deal["name"]),
    )

    def edit(call: int, stage: str = "Negotiation") -> list[Step]:
        return [
            click("button", "Edit"),
            select("Stage", stage),
            fill("Amount", str(amounts[call])),
            fill("Close date", f"{spelled(dates[call])}\n"),
        ]

    def mark(stage: str) -> list[Step]:
        return [click("button", stage), click("button", "Mark as current stage")]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Bring our {product.lower()} opportunity with {account['name']} in line with the notes of its latest "
            "pricing call: the amount that they can go to, and the day that they expect to sign as the close date. "
            "Move it to Negotiation too."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=only_if(
            value("the amount is that of the latest call", f"{path}/amount", amounts[0], 2),
            value("the close date is the signing day", f"{path}/closeDate", on_day(dates[0])),
            value("the stage is Negotiation", f"{path}/stage", "Negotiation"),
        ),
        harmless=(f"{path}/probability",),
        reference=[*go, *edit(0)],
        near_misses={
            "closed as won": [*go, *edit(0, "Closed Won")],
            "renamed too": [
                *go,
                *edit(0),
                click("button", "Edit"),
                fill("Opportunity name", product),
                confirm(),
            ],
        },
        guesses={"the earlier call": [*go, *edit(1)], "the other opportunity's call": [*go, *edit(2)]},
        detours={
            "the other opportunity moved, and moved back": detour(
                slip=[*open_record("Opportunities", account["name"], twin["name"]), *mark("Negotiation")],
                undo=mark("Proposal"),
                finish=[*go, *edit(0)],
            )
        },
    )
