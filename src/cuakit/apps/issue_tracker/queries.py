"""Finding issues, people and sprints, and the choices that menus offer for them."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from cuakit.apps.issue_tracker.state import STATUSES, site
from cuakit.apps.web import Cell, Ctx, Record, fmt, url

UNASSIGNED = "none"  # in the address
_TONES = {"In Progress": "info", "In Review": "warning", "Done": "good", "active": "info", "closed": "good"}


def people(state: Record) -> dict[str, str]:
    return {state.currentUser.id: state.currentUser.name} | {
        user.id: user.name or user.id for user in state.users
    }


def person(state: Record, user_id: str | None) -> str:
    user = state.users.get(user_id) or (state.currentUser if user_id == state.currentUser.id else None)
    return str(user.name if user else user_id or "")


def title(issue: Record) -> str:
    return f"{issue.key} {issue.summary}".strip() or str(issue.id)


def badge(status: str) -> Cell:
    return Cell(status, tone=_TONES.get(status, "neutral"))


def day(moment: datetime | None) -> str:
    return fmt(moment, "%b %-d, %Y") if moment else ""


def find_issue(state: Record, name: str | None) -> Record | None:
    """Return the issue with this id or key."""
    if not name:
        return None
    found: Record | None = state.issues.get(name) or next(
        (each for each in state.issues if each.key == name), None
    )
    return found


def issue_route(ctx: Ctx, issue: Record | None) -> str:
    """Return this page's route with an issue open over it, or with none."""
    return ctx.here(issue=issue and issue.id, page=ctx.query.get("page"), comments=None)


def project_route(project: Record, page: str) -> str:
    return url("/project", project.key or project.id, page)


def find_project(state: Record, key: str) -> Record | None:
    return next((each for each in state.projects if key.lower() in (each.key.lower(), each.id.lower())), None)


def issues_of(state: Record, project: Record) -> list[Record]:
    """Return a project's issues. Those that name no project belong to the first."""
    ids = (project.id, "") if project is state.projects[0] else (project.id,)
    return [issue for issue in state.issues if issue.projectId in ids]


def sprints_of(state: Record, project_id: str) -> list[Record]:
    return [
        sprint
        for sprint in state.sprints
        if not (project_id and sprint.projectId) or sprint.projectId == project_id
    ]


def sprint_choices(state: Record, project_id: str = "") -> dict[str, str]:
    """Return the backlog and then a project's sprints, the closed ones last."""
    sprints = sorted(sprints_of(state, project_id), key=lambda sprint: sprint.state == "closed")
    return {"": "Backlog"} | {
        each.id: each.name + (" (closed)" if each.state == "closed" else "") for each in sprints
    }


def epic_choices(state: Record, without: str = "") -> dict[str, str]:
    return {issue.id: title(issue) for issue in state.issues if issue.type == "Epic" and issue.id != without}


def next_statuses(state: Record, issue: Record) -> list[str]:
    """Return the statuses that the first workflow lets an issue move to. Where it is silent, any will do."""
    moves = {move["from"]: list(move.to) for flow in state.workflows[:1] for move in flow.transitions}
    return [status for status in moves.get(issue.status, STATUSES) if status != issue.status]


def filtered(ctx: Ctx, issues: Iterable[Record]) -> list[Record]:
    """Return the issues that pass the filters in the address."""
    query, found = ctx.query, list(issues)
    fields = {
        "type": "type",
        "status": "status",
        "priority": "priority",
        "epic": "epicId",
        "project": "projectId",
    }
    for name, field in fields.items():
        if wanted := query.get(name):
            found = [issue for issue in found if issue[field] == wanted]
    if assignee := query.get("assignee"):
        found = [issue for issue in found if (issue.assigneeId or UNASSIGNED) == assignee]
    if label := query.get("label"):
        found = [issue for issue in found if label in issue.labels]
    if needle := query.get("q", "").strip().casefold():
        found = [
            each
            for each in found
            if needle in f"{each.key} {each.summary}\n{each.status}\n{each.priority}".casefold()
        ]
    return found


def points(issues: Iterable[Record]) -> str:
    return f"{sum(issue.storyPoints for issue in issues):,.2f}".rstrip("0").rstrip(".")


site.helpers.update(people=people, person=person, title=title, badge=badge, day=day, points=points)
site.helpers.update(find_issue=find_issue, issue_route=issue_route, project_route=project_route)
site.helpers.update(sprint_choices=sprint_choices, epic_choices=epic_choices, next_statuses=next_statuses)
site.helpers.update(UNASSIGNED=UNASSIGNED)
