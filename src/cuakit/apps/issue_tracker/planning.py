"""A project's board and its backlog."""

from __future__ import annotations

from dataclasses import dataclass

from cuakit.apps.issue_tracker.queries import filtered, find_project, issues_of, sprint_choices, sprints_of
from cuakit.apps.issue_tracker.state import STATUSES, site
from cuakit.apps.web import Ctx, Page, Record, Redirect, Screen, paginate

_ALL, _MOST_COLUMNS, _MOST_OPTIONS = "all", 8, 40


@dataclass(frozen=True)
class Section:
    """A sprint's part of the backlog page or, with no sprint, the issues that are not planned."""

    sprint: Record | None
    issues: list[Record]
    page: Page[Record]


@site.page("/project/<key>/board", "/project/<key>")
def board(ctx: Ctx, key: str) -> Screen | Redirect:
    state = ctx.state
    if not (project := find_project(state, key)):
        return Redirect("/")
    sprints, chosen = sprints_of(state, project.id), ctx.query.get("sprint")
    shown = [each for each in sprints if each.id == chosen or (not chosen and each.state == "active")]
    ids = {sprint.id for sprint in shown}
    issues = [issue for issue in issues_of(state, project) if not ids or issue.sprintId in ids]
    by_status: dict[str, list[Record]] = {status: [] for status in STATUSES}
    for issue in filtered(ctx, issues):
        by_status.setdefault(issue.status, []).append(issue)
    columns = {
        status: paginate(ctx, found, 10, f"column{number}")
        for number, (status, found) in enumerate(list(by_status.items())[:_MOST_COLUMNS])
    }
    named = list(sprint_choices(state, project.id).items())[1:_MOST_OPTIONS]
    labels = sorted(
        {label for issue in issues for label in issue.labels}, key=lambda text: (text.casefold(), text)
    )
    return Screen(
        "board.html",
        f"{project.name} board",
        project=project,
        shown=shown[:3],
        columns=columns,
        scopes={_ALL: "All issues", **dict(named)},
        labels=labels[:_MOST_OPTIONS],
    )


@site.page("/project/<key>/backlog")
def backlog(ctx: Ctx, key: str) -> Screen | Redirect:
    state = ctx.state
    if not (project := find_project(state, key)):
        return Redirect("/")
    own, issues = sprints_of(state, project.id), issues_of(state, project)
    by_sprint: dict[str | None, list[Record]] = {sprint.id: [] for sprint in own}
    unplanned: list[Record] = []
    for issue in filtered(ctx, issues):
        by_sprint.get(issue.sprintId, unplanned).append(issue)
    running = sorted(
        (each for each in own if each.state != "closed"), key=lambda each: each.state != "active"
    )
    sprints = paginate(ctx, running, 4, "sprints")
    sections = [
        Section(sprint, by_sprint[sprint.id], paginate(ctx, by_sprint[sprint.id], 12, f"sprint{number}"))
        for number, sprint in enumerate(sprints)
    ]
    epics = [issue for issue in issues if issue.type == "Epic"][:_MOST_OPTIONS]
    return Screen(
        "backlog.html",
        f"{project.name} backlog",
        project=project,
        sprints=sprints,
        sections=[*sections, Section(None, unplanned, paginate(ctx, unplanned, 20))],
        epics={epic.id: epic.summary for epic in epics},
    )
