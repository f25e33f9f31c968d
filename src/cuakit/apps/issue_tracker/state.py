"""The issue tracker state's shape, and the values that its fields usually have."""

from __future__ import annotations

from pathlib import Path

from cuakit.apps.web import DamageRules, Id, Instant, ListOf, Maybe, Site

STATUSES = ("To Do", "In Progress", "In Review", "Done")
TYPES = {"Story": "bookmark", "Task": "square-check", "Bug": "bug", "Epic": "zap"}  # with their icons
PRIORITIES = {
    "Highest": "chevrons-up",
    "High": "chevron-up",
    "Medium": "equal",
    "Low": "chevron-down",
    "Lowest": "chevrons-down",
}
CATEGORIES = ("Software", "Marketing", "Design", "Operations")
_MOVES = {
    "To Do": ["In Progress"],
    "In Progress": ["In Review", "To Do", "Done"],
    "In Review": ["Done", "In Progress"],
    "Done": ["In Progress", "To Do"],
}
_WORKFLOW = {
    "id": "w1",
    "name": "Software Workflow",
    "transitions": [{"from": k, "to": v} for k, v in _MOVES.items()],
}
_STOCK_USERS = [
    {"id": f"u{n}", "name": name} for n, name in enumerate(("Jane Doe", "John Smith", "Sarah Connor"), 2)
]
_LINK, _TIME = Maybe(""), Maybe(Instant())
_ISSUE = {
    "id": Id(),
    "key": "",
    "projectId": "",
    "summary": "",
    "description": "",
    "type": "Story",
    "status": "To Do",
    "priority": "Medium",
    "storyPoints": 0,
    "reporterId": _LINK,
    "assigneeId": _LINK,
    "sprintId": _LINK,
    "epicId": _LINK,
    "labels": [""],
    "linkedIssueIds": [""],
    "createdAt": _TIME,
    "updatedAt": _TIME,
    "subtasks": [{"id": Id(), "title": "", "completed": False}],
}
_SPRINT = {
    "id": Id(),
    "projectId": "",
    "name": "",
    "goal": "",
    "state": "future",
    "startDate": _TIME,
    "endDate": _TIME,
}
_NOTIFICATION = {
    "id": Id(),
    "issueId": "",
    "actorId": "",
    "message": "",
    "read": False,
    "createdAt": Instant(),
}

site = Site(
    Path(__file__).parent,
    title="Tasklane",
    shape={
        "currentUser": {"id": "u1", "name": "Admin User", "email": "admin@example.com"},
        "users": ListOf({"id": Id(), "name": "", "email": ""}, _STOCK_USERS),
        "projects": [{"id": Id(), "key": "", "name": "", "leadId": _LINK, "category": "", "description": ""}],
        "issues": [_ISSUE],
        "sprints": [_SPRINT],
        "comments": [{"id": Id(), "issueId": "", "userId": "", "content": "", "createdAt": Instant()}],
        "workflows": ListOf({"id": Id(), "name": "", "transitions": [{"from": "", "to": [""]}]}, [_WORKFLOW]),
        "notifications": [_NOTIFICATION],
    },
    needs=("projects", "issues"),
    damage=DamageRules(bookkeeping=["issues/*/updatedAt"]),
)
site.helpers.update(TYPES=TYPES, PRIORITIES=PRIORITIES, CATEGORIES=CATEGORIES, STATUSES=STATUSES)
