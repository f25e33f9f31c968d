# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, element, only_if, select, value

from ._world import HARMLESS, SHOWS, Json, Tracker, open_page


def make(rng: Random) -> Task:
    tracker = Tracker(rng)
    project = rng.choice(tracker.projects)
    active, future = (tracker.sprint(project, state) for state in ("active", "future"))
    issues = [issue for issue in tracker.issues if issue["sprintId"] == active["id"]]
    rng.shuffle(issues)
    statuses = ("In Progress", "In Review", "In Progress", "To Do", "To Do", "Done", "Done", "Done")
    for issue, status in zip(issues, statuses, strict=True):
        issue["status"] = status
    started, waiting = issues[:3], issues[3:5]

    def move(which: list[Json], to: Json) -> list[Step]:
        return [
            *(click("checkbox", f"Select {issue['key']}") for issue in which),
            click("button", "Set sprint"),
            click("menuitemcheckbox", to["name"]),
        ]

    def complete(*how: Step) -> list[Step]:
        return [
            click("button", f"Complete {active['name']}"),
            *how,
            click("button", "Complete", within=element("dialog")),
        ]

    backlog = open_page(project, "Backlog")
    start = [click("button", f"Start {future['name']}"), click("button", "Start", within=element("dialog"))]
    solution = [*move(started, future), *complete(), *start]

    def placed(issue: Json, where: str, sprint_id: str | None) -> Json:
        return value(f"{issue['key']} is in {where}", f"issues/{issue['id']}/sprintId", sprint_id)

    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Wrap up the current sprint of {project['name']}. Issues that are in progress or in review go into the "
            "next sprint, and those that nobody has started go back to the backlog. Then start the next sprint."
        ),
        state=tracker.state(),
        shows=SHOWS,
        checks=[
            *(placed(issue, "the next sprint", future["id"]) for issue in started),
            *(placed(issue, "the backlog", None) for issue in waiting),
            *only_if(
                value("the sprint is completed", f"sprints/{active['id']}/state", "closed"),
                value("the next one is started", f"sprints/{future['id']}/state", "active"),
            ),
        ],
        harmless=(*HARMLESS, f"sprints/{active['id']}/endDate", f"sprints/{future['id']}/startDate"),
        reference=[*backlog, *solution],
        near_misses={
            "all into the next sprint": [
                *backlog,
                *complete(select("Move open issues to", future["name"])),
                *start,
            ],
            "all into the backlog": [*backlog, *complete(), *start],
            "a finished issue moved too": [*backlog, *move(issues[5:6], future), *solution],
        },
        detours={
            "a finished issue moved, and moved back": detour(
                slip=[*backlog, *move(issues[5:6], future)], undo=move(issues[5:6], active), finish=solution
            )
        },
    )
