"""A project's reports and its settings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from markupsafe import Markup

from cuakit.apps.issue_tracker.queries import (
    badge,
    day,
    find_project,
    issues_of,
    person,
    points,
    project_route,
    sprints_of,
)
from cuakit.apps.issue_tracker.state import PRIORITIES, STATUSES, site
from cuakit.apps.web import Cell, Column, Ctx, Record, Redirect, Screen, chart, data_table, url


def _count_chart(kind: str, title: str, usual: Iterable[str], values: Iterable[str]) -> tuple[str, Markup]:
    counts = Counter(dict.fromkeys(usual, 0))
    counts.update(values)
    shown = dict(counts.most_common(10) if len(counts) > 10 else counts.items())
    return title, chart(kind, title, list(shown), {"": list(shown.values())})


@site.page("/project/<key>/reports")
def reports(ctx: Ctx, key: str) -> Screen | Redirect:
    state = ctx.state
    if not (project := find_project(state, key)):
        return Redirect("/")
    issues, sprints = issues_of(state, project), sprints_of(state, project.id)
    held: dict[str | None, list[Record]] = {sprint.id: [] for sprint in sprints}
    for issue in issues:
        held.get(issue.sprintId, []).append(issue)
    total = {key: sum(issue.storyPoints for issue in group) for key, group in held.items()}
    done = {
        key: sum(each.storyPoints for each in group if each.status == "Done") for key, group in held.items()
    }
    recent = [sprint for sprint in sprints if sprint.state != "future"][-6:]
    velocity = {
        "In the sprint": [total[each.id] for each in recent],
        "Done": [done[each.id] for each in recent],
    }
    assignees = (
        person(state, issue.assigneeId) or "Unassigned" for issue in issues if issue.status != "Done"
    )
    charts = [
        _count_chart("pie", "Issues by status", STATUSES, (issue.status for issue in issues)),
        _count_chart("bar", "Issues by priority", PRIORITIES, (issue.priority for issue in issues)),
        _count_chart("bar", "Open issues by assignee", (), assignees),
        ("Story points by sprint", chart("bar", "Story points", [each.name for each in recent], velocity)),
    ]
    board = project_route(project, "board")
    columns = [
        Column("Sprint", lambda each: Cell(each.name, url(board, sprint=each.id))),
        Column("State", lambda each: badge(each.state)),
        Column("Goal", lambda each: each.goal),
        Column("Start", lambda each: day(each.startDate), lambda each: each.startDate or ctx.now),
        Column("End", lambda each: day(each.endDate), lambda each: each.endDate or ctx.now),
        Column("Issues", lambda each: str(len(held[each.id])), lambda each: len(held[each.id]), True),
        Column("Points", lambda each: points(held[each.id]), lambda each: total[each.id], True),
        Column("Points done", lambda each: f"{done[each.id]:g}", lambda each: done[each.id], True),
    ]
    table = data_table(ctx, "Sprints", columns, sprints[::-1], size=10)
    return Screen("reports.html", f"{project.name} reports", project=project, charts=charts, table=table)


@site.page("/project/<key>/settings")
def settings(ctx: Ctx, key: str) -> Screen | Redirect:
    project = find_project(ctx.state, key)
    return Screen("settings.html", f"{project.name} settings", project=project) if project else Redirect("/")


@site.action
def save_project(ctx: Ctx, project_id: str) -> None:
    form, project = ctx.form, ctx.state.projects.find(project_id)
    form.text("name", required="Enter the project's name.")
    project.update(
        **{name: form.edited_text(name, project[name]) for name in ("name", "category", "description")}
    )
    project.leadId = form.edited_text("leadId", project.leadId, blank=None)
    ctx.toast("Project saved.")
