"""One project with all the issues, a third of them in the active sprint."""

from cuakit.apps.issue_tracker.state import PRIORITIES, STATUSES
from cuakit.authoring import click, fill

ROUTES = [
    *(
        "/project/BIG/board",
        "/project/BIG/backlog",
        "/project/BIG/reports",
        "/",
        "/search",
        "/search?sort=Summary",
    ),
    "/search?issue=i1",
]
STEPS = [
    fill("Search this board", "number 3"),
    click("link", "Issue number 3 of the plan"),
    *(click("checkbox", "Review"), click("checkbox", "Review")),
    *(fill("Story points", "8"), fill("Story points", "3")),
    click("button", "Close"),
    click("link", "Backlog"),
    click("link", "Board"),
]


def _issue(number: int) -> dict:
    return {
        "id": f"i{number}",
        "key": f"BIG-{number}",
        "projectId": "p1",
        "labels": [f"area-{number % 7}"],
        "summary": f"Issue number {number} of the plan",
        "description": "What is wanted, in a sentence or two.",
        "type": "Epic" if number % 40 == 1 else "Story",
        "status": STATUSES[number % 4],
        "storyPoints": 3,
        "priority": list(PRIORITIES)[number % 5],
        "assigneeId": f"u{number % 9}",
        "epicId": "i1",
        "sprintId": ("s1", "s2", None)[number % 3],
        "createdAt": "2026-01-05T09:00:00Z",
        "subtasks": [{"id": "t1", "title": "Review", "completed": False}],
    }


def state(count: int) -> dict:
    return {
        "users": [{"id": f"u{n}", "name": f"Person {n}"} for n in range(9)],
        "projects": [{"id": "p1", "key": "BIG", "name": "Big project"}],
        "sprints": [
            {"id": f"s{n}", "projectId": "p1", "name": f"Sprint {n}", "state": state}
            for n, state in enumerate(("active", "future"), 1)
        ],
        "issues": [_issue(number) for number in range(count)],
    }
