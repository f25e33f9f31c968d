# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, fill, value

from ._world import CUSTOMERS, HARMLESS, ME, Company


def make(rng: Random) -> Task:
    company = Company(rng)
    customer = rng.choice(CUSTOMERS)
    short = customer.split()[0].lower()
    name, twin = (f"{short}-{kind}" for kind in rng.sample(("rollout", "renewal", "feedback"), 2))
    for each in (name, twin):
        company.add_channel(each, f"Our work with {customer}", joined=False)
    join, star = click("button", "Join channel"), click("button", "Star channel")

    def browse_to(channel: str) -> list[Step]:
        return [click("link", "Browse channels"), fill("Find a channel", short), click("link", channel)]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"I'm not in #{name} yet. Join it for me, and star it.",
        state=company.state(),
        shows=(company.name, "engineering"),
        checks=[
            value("the channel is joined", f'channels/{name}/members/"{ME}"', ME),
            value("the channel is starred", f"channels/{name}/isStarred", True),
        ],
        harmless=HARMLESS,
        reference=[*browse_to(name), join, star],
        near_misses={
            "the customer's other channel": [*browse_to(twin), join, star],
            "not starred": [*browse_to(name), join],
            "both channels joined": [*browse_to(twin), join, *browse_to(name), join, star],
        },
        detours={
            "the other channel, then left": detour(
                slip=[*browse_to(twin), join],
                undo=[click("button", "Conversation actions"), click("menuitem", "Leave channel")],
                finish=[*browse_to(name), join, star],
            )
        },
    )
