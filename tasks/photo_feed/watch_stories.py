# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, value

from ._world import Circle


def make(rng: Random) -> Task:
    circle = Circle(rng)
    first, second = rng.choice(circle.others[:3]), circle.others[7]
    stories = {user["username"]: circle.give_stories(user, 3) for user in (first, second)}

    def watch(user: dict[str, str], count: int = 3) -> list[Step]:
        onward = [click("button", "Next story")] * (count - 1)
        return [click("button", f"Story by {user['username']}"), *onward, click("button", "Close")]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"Watch all of today's stories from {first['username']} and from {second['username']}. "
            "Leave everyone else's unwatched, because I want to get to those later."
        ),
        state=circle.state(),
        shows=[first["username"]],
        checks=[
            value(f"story {number} by {name} was watched", f"stories/{story['id']}/viewed", True)
            for name, own in stories.items()
            for number, story in enumerate(own, 1)
        ],
        harmless=("notifications/*/read", "conversations/*/unreadCount"),
        reference=watch(first) + watch(second),
        near_misses={
            "another person's story instead": watch(first) + watch(circle.others[5], 1),
            "one story too far": watch(first, 4) + watch(second),
        },
        detours={
            "a post is liked, then unliked": detour(
                slip=[click("button", "Like", nth=0)],
                undo=[click("button", "Like", nth=0)],
                finish=watch(first) + watch(second),
            )
        },
    )
