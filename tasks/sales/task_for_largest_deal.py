# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, fill, on_day, point, select, text

from ._world import PRODUCTS, SHOWS, STAGES, Json, Team, confirm, day, name_of, open_record, spelled


def make(rng: Random) -> Task:
    team = Team(rng)
    account = team.account()
    amounts = sorted(rng.sample(range(20_000, 140_000, 2500), 4), reverse=True)
    stages = [rng.choice(("Closed Won", "Closed Lost")), *rng.sample(list(STAGES), 3)]
    owners = rng.sample(team.users[1:], 4)
    closed, largest, smaller, _ = (
        team.deal(account, product, stage, amount=amount, ownerId=owner["userId"])
        for product, stage, amount, owner in zip(
            rng.sample(PRODUCTS, 4), stages, amounts, owners, strict=True
        )
    )
    subject, due = (
        rng.choice(("Send revised quote", "Book a site visit", "Check the contract")),
        day(rng.randint(3, 15)),
    )

    def add(deal: Json, assignee: Json) -> list[Step]:
        return [
            *open_record("Opportunities", account["name"], deal["name"]),
            click("button", "New task"),
            fill("Subject", subject),
            select("Assigned to", name_of(assignee)),
            fill("Due date", f"{spelled(due)}\n"),
        ]

    solution = add(largest, owners[1])
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Add a task “{subject}” to the largest opportunity that is still open with {account['name']}. "
            f"It is due on {spelled(due)}, and goes to whoever owns that opportunity."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=[
            created(
                "activities",
                point(
                    "the opportunity has a new task",
                    {"type": "task", "relatedToId": largest["opportunityId"]},
                    2,
                ),
                point("with that subject", {"subject": text(subject)}),
                point("due on that day", {"dueDate": on_day(due)}),
                point("for its owner", {"assignedToId": largest["ownerId"], "status": "Not Started"}),
            )
        ],
        reference=solution,
        near_misses={
            "assigned to me": add(largest, team.users[0]),
            "on two opportunities": [*solution, *add(smaller, owners[2])],
        },
        guesses={"the closed one": add(closed, owners[0]), "a smaller one": add(smaller, owners[2])},
        detours={
            "on the closed one, deleted": detour(
                slip=add(closed, owners[0]),
                undo=[click("button", subject), confirm("Delete task")],
                finish=solution,
            )
        },
    )
