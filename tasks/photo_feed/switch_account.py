# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, element, value

from ._world import HARMLESS, Circle


def make(rng: Random) -> Task:
    circle = Circle(rng)
    owner = circle.people[-1]
    trade, other_trade = rng.sample(["bakes", "prints", "studio", "travels"], 2)
    target, lookalike = (
        circle.add_user(owner, username=f"{owner.first.lower()}.{word}") for word in (trade, other_trade)
    )

    def switch(user: dict[str, str]) -> list[Step]:
        return [click("button", "Switch"), click("button", user["username"], within=element("dialog"))]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Switch me over to the {target['username']} account.",
        state=circle.state(),
        shows=[circle.me["username"]],
        checks=[value("that account is signed in", "currentUserId", target["id"])],
        harmless=HARMLESS,
        reference=switch(target),
        near_misses={
            "the owner's other account": switch(lookalike),
            "a post is liked on the way": [click("button", "Like", nth=0), *switch(target)],
        },
        detours={
            "the owner's other account is tried first": detour(
                slip=switch(lookalike), undo=switch(circle.me), finish=switch(target)
            )
        },
    )
