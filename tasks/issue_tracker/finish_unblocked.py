# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, value

from ._world import CLOSE, HARMLESS, PARTS, SHOWS, Json, Tracker, choose, open_page


def make(rng: Random) -> Task:
    tracker = Tracker(rng)
    project = rng.choice(tracker.projects)
    sprint = tracker.sprint(project, "active")["id"]
    for issue in tracker.issues:
        if issue["sprintId"] == sprint and issue["status"] == "In Review":
            issue["status"] = "In Progress"
    done = [
        issue for issue in tracker.issues if issue["status"] == "Done" and issue["projectId"] == project["id"]
    ]
    blocker = tracker.issue(project, "Renew the payment certificate", type="Task")
    candidates = []
    for part, ticked, links in zip(
        rng.sample(PARTS, 4), (3, 2, 3, 1), (done[:1], done[1:2], [done[2], blocker], []), strict=True
    ):
        titles = ("Code review", "Test on staging", "Update the help pages")
        subtasks = [
            {"id": f"t{n}", "title": title, "completed": n <= ticked} for n, title in enumerate(titles, 1)
        ]
        fields = {"status": "In Review", "sprintId": sprint, "linkedIssueIds": [link["id"] for link in links]}
        candidates.append(tracker.issue(project, f"Release the new {part}", subtasks=subtasks, **fields))
    ready, unticked, blocked, _ = candidates
    board = open_page(project, "Board")

    def finish(issue: Json) -> list[Step]:
        return [click("link", issue["summary"]), *choose("Status", "Done"), CLOSE]

    look = [step for issue in candidates[1:] for step in (click("link", issue["summary"]), CLOSE)]
    back_to_review = [
        click("link", blocked["summary"]),
        *choose("Status", "In Progress"),
        *choose("Status", "In Review"),
    ]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Of the issues in review in {project['name']}'s current sprint, one is ready: all its subtasks are "
            "ticked, and all its linked issues are done. Move that one to Done."
        ),
        state=tracker.state(),
        shows=SHOWS,
        checks=[value("the ready issue is done", f"issues/{ready['id']}/status", "Done")],
        harmless=HARMLESS,
        reference=[*board, *look, *finish(ready)],
        near_misses={"the blocked one too": [*board, *finish(ready), *finish(blocked)]},
        guesses={
            "the blocked one": [*board, *finish(blocked)],
            "one with an open subtask": [*board, *finish(unticked)],
        },
        detours={
            "the blocked one, put back": detour(
                slip=[*board, *finish(blocked)], undo=[*back_to_review, CLOSE], finish=finish(ready)
            )
        },
    )
