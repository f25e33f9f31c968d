# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, exactly, fill, point, select, text

from ._world import HARMLESS, PARTS, SHOWS, Json, Tracker


def make(rng: Random) -> Task:
    tracker = Tracker(rng)
    project, assignee = tracker.mobile, rng.choice(tracker.users[1:])
    summary, label = f"Crash when opening the {rng.choice(PARTS)}", rng.choice(("android", "ios", "tablet"))
    active, future = (tracker.sprint(project, state) for state in ("active", "future"))

    def report(sprint: Json, kind: str = "Bug") -> list[Step]:
        return [
            click("button", "Create"),
            select("Project", f"{project['name']} ({project['key']})"),
            select("Type", kind),
            fill("Summary", summary),
            select("Assignee", assignee["name"]),
            select("Priority", "Highest"),
            select("Sprint", sprint["name"]),
            fill("Labels", label),
            click("button", "Create issue"),
        ]

    look = click("link", project["name"], nth=0)
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Report a bug in {project['name']}: “{summary}”. It has the highest priority and the label {label}, and "
            f"{assignee['name']} should fix it in the sprint that is running now."
        ),
        state=tracker.state(),
        shows=SHOWS,
        checks=[
            created(
                "issues",
                point(
                    "the project has the new issue", {"projectId": project["id"], "summary": text(summary)}
                ),
                point("it is a bug of the highest priority", {"type": "Bug", "priority": "Highest"}),
                point("it has the label", {"labels": exactly(text(label))}),
                point("it is assigned", {"assigneeId": assignee["id"]}),
                point("it is in the active sprint", {"sprintId": active["id"]}, required=True),
            )
        ],
        harmless=HARMLESS,
        reference=[look, *report(active)],
        near_misses={
            "a story": report(active, "Story"),
            "reported twice": [*report(active), *report(active)],
        },
        guesses={"the next sprint": report(future)},
        detours={
            "in the next sprint, deleted": detour(
                slip=report(future),
                undo=[
                    click("button", "View issue"),
                    click("button", "Delete issue"),
                    click("button", "Delete"),
                ],
                finish=report(active),
            )
        },
    )
