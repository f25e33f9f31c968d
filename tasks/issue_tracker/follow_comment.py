# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, detour, fill, only_if, value

from ._world import CLOSE, HARMLESS, PARTS, SHOWS, Json, Tracker, choose, open_issue


def make(rng: Random) -> Task:
    tracker = Tracker(rng)
    part, (manager, first, second, third) = rng.choice(PARTS), rng.sample(tracker.users[1:], 4)
    summary = f"Payment fails after using the {part}"
    issue, twin = (
        tracker.issue(project, summary, type="Bug", assigneeId=None, storyPoints=0)
        for project in tracker.projects
    )
    old, new, other = rng.sample((2, 3, 5, 8, 13), 3)
    tracker.comment(issue, manager, f"{first['name']} will take this. I'd call it {old} points.", 6)
    tracker.comment(issue, first, "I am away for the next two weeks, sorry.", 4)
    tracker.comment(
        issue, manager, f"Then it goes to {second['name']}. After a closer look, make it {new} points.", 3
    )
    tracker.comment(issue, third, f"I fixed something similar last year, and that took {other} points.", 1)
    tracker.comment(twin, manager, f"{third['name']} will take this one, at {other} points.", 2)
    path = f"issues/{issue['id']}"

    def update(which: Json, user: Json, points: int) -> list[Step]:
        return [*open_issue(which), *choose("Assignee", user["name"]), fill("Story points", str(points))]

    solution = update(issue, second, new)
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"In the Web shop project there is a bug about payments failing after the {part}. Set its assignee and "
            f"story points to what {manager['name']} settled on in the comments."
        ),
        state=tracker.state(),
        shows=SHOWS,
        checks=only_if(
            value("it has the right assignee", f"{path}/assigneeId", second["id"]),
            value("it has the right points", f"{path}/storyPoints", new),
        ),
        harmless=HARMLESS,
        reference=solution,
        near_misses={
            "the first estimate": update(issue, second, old),
            "started too": [*solution, *choose("Status", "In Progress")],
        },
        guesses={
            "the first comment": update(issue, first, old),
            "the other project's bug": update(twin, third, other),
        },
        detours={
            "the other project's bug, put back": detour(
                slip=update(twin, third, other),
                undo=[*choose("Assignee", "Unassigned"), fill("Story points", "0"), CLOSE],
                finish=solution,
            )
        },
    )
