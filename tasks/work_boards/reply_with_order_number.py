# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    fill,
    naming,
    point,
)

from ._world import FEATURES, HARMLESS, Account, day

NEWS = (
    "The proofs have arrived, and the colors look right.",
    "Delivery is booked for the loading bay.",
    "Two of us will be there to set up.",
    "The venue has sent its floor plan.",
)


def make(rng: Random) -> Task:
    account = Account(rng)
    board, twin = account.twins("Campaigns")
    asker, buyer, bystander = rng.sample(account.colleagues, 3)
    asked, order = rng.choice(account.items(board)), rng.choice(account.items(twin))
    asked["name"] = f"Trade show demo of {rng.choice(FEATURES)}"
    order["name"] = f"Order {rng.choice(('banners', 'brochures', 'lanyards', 'posters', 'tote bags'))}"
    for item in (asked, order):
        account.set(item, owner=["user-1"], due=str(day(rng.randint(6, 30))))
    cancelled, current = (f"PO-{number}" for number in rng.sample(range(10000, 99999), 2))
    account.post(order, buyer, f"The order went in this morning as {cancelled}.", 3)
    account.post(order, buyer, f"The printer cancelled our first order. I placed it again as {current}.", 1.2)
    question = account.post(asked, asker, "Finance wants the number of our print order. Do you have it?", 0.8)
    for update in account.tables["updates"].values():
        if update["itemId"] == asked["id"] and update is not question:
            update["authorId"] = buyer
    account.post(asked, bystander, "Our stand is confirmed, next to the main entrance.", 0.3)
    # How many newer updates stand above the ones that matter differs with the seed.
    for item in (order, asked):
        for news in rng.sample(NEWS, rng.randint(0, 3)):
            account.post(item, buyer, news, rng.uniform(0.1, 0.7))
    name = account.names[asker].name

    def reply(number: str, to: str = name) -> list[Step]:
        return [
            click("link", "My work"),
            click("button", order["name"]),
            click("button", "Close"),
            click("button", asked["name"]),
            click("button", "Reply", within=element("article", f"Update by {to}")),
            fill("Write a reply", f"It is {number}."),
            click("button", "Post reply"),
        ]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"{name} asked for an order number in an update on my item “{asked['name']}”. Look it up in the "
            f"updates of my other item, “{order['name']}”, and reply to {account.names[asker].first}'s update "
            "with the order number that is still valid, and no other."
        ),
        state=account.state(),
        shows=account.shows,
        checks=[
            created(
                "updates",
                point("the question has a reply", {"itemId": asked["id"], "parentUpdateId": question["id"]}),
                point(
                    "it gives the valid number",
                    {"body": naming(current[3:], among=[cancelled[3:]])},
                    2,
                    required=True,
                ),
            )
        ],
        harmless=HARMLESS,
        reference=reply(current),
        near_misses={
            "a reply to someone else": reply(current, account.names[bystander].name),
            "a stray update": [
                *reply(current),
                fill("Write an update", "Sent"),
                click("button", "Post update"),
            ],
        },
        guesses={
            "the cancelled number": reply(cancelled),
            "a longer number around it": reply(f"1{current[3:]}9"),
            "several numbers": reply(f"11111 or {current[3:]} or 77777"),
        },
        detours={
            "the cancelled number, deleted": detour(
                slip=reply(cancelled),
                undo=[click("button", "Delete reply"), click("button", "Close")],
                finish=reply(current),
            )
        },
    )
