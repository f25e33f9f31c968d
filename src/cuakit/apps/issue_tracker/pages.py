"""The pages across all projects: the user's dashboard, and the search."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cuakit.apps.issue_tracker.queries import badge, day, filtered, issue_route, person
from cuakit.apps.issue_tracker.state import PRIORITIES, STATUSES, TYPES, site
from cuakit.apps.web import Cell, Column, Ctx, Record, Screen, data_table, paginate, url


def _ranked(field: str, values: Iterable[str]) -> Callable[[Record], int]:
    ranks = {value: rank for rank, value in enumerate(values)}
    return lambda issue: ranks.get(issue[field], len(ranks))


def _columns(ctx: Ctx) -> dict[str, Column]:
    def sprint(issue: Record) -> str:
        found = ctx.state.sprints.get(issue.sprintId)
        return str(found.name) if found else ""

    columns = [
        Column("Summary", lambda issue: Cell(issue.summary or issue.id, issue_route(ctx, issue))),
        Column("Key", lambda issue: issue.key, lambda issue: (issue.projectId, len(issue.key), issue.key)),
        Column("Type", lambda issue: issue.type),
        Column("Status", lambda issue: badge(issue.status), _ranked("status", STATUSES)),
        Column("Priority", lambda issue: issue.priority, _ranked("priority", PRIORITIES)),
        Column("Assignee", lambda issue: person(ctx.state, issue.assigneeId) or "Unassigned"),
        Column("Sprint", sprint),
        Column("Points", lambda issue: str(issue.storyPoints), lambda issue: issue.storyPoints, numeric=True),
        Column("Created", lambda issue: day(issue.createdAt), lambda issue: issue.createdAt or ctx.now),
    ]
    return {column.label: column for column in columns}


@site.page("/")
def dashboard(ctx: Ctx) -> Screen:
    state, columns = ctx.state, _columns(ctx)
    mine = [issue for issue in state.issues if issue.assigneeId == state.currentUser.id]
    mine.sort(key=lambda issue: issue.status == "Done")
    shown = [columns[name] for name in ("Summary", "Key", "Type", "Status", "Priority", "Sprint")]
    counts = {status: sum(issue.status == status for issue in mine) for status in STATUSES}
    table = data_table(ctx, "Assigned to me", shown, mine, size=12)
    projects = paginate(ctx, list(state.projects), 8, "projects")
    return Screen("dashboard.html", "Your work", table=table, counts=counts, projects=projects)


@site.page("/search")
def search(ctx: Ctx) -> Screen:
    issues = list(ctx.state.issues)
    usual = {"type": TYPES, "status": STATUSES, "priority": PRIORITIES}
    options = {
        field: list(dict.fromkeys([*values, *(issue[field] for issue in issues)]))[:20]
        for field, values in usual.items()
    }
    table = data_table(ctx, "Issues", list(_columns(ctx).values()), filtered(ctx, issues)[::-1], size=20)
    projects = {project.id: project.name for project in ctx.state.projects[:40]}
    return Screen("search.html", "Issues", table=table, options=options, project_names=projects)


@site.action
def search_issues(ctx: Ctx) -> None:
    ctx.go(url("/search", q=ctx.form.text("q")[:200]))
