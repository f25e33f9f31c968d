"""Creating, editing, starting and completing sprints."""

from __future__ import annotations

from datetime import timedelta

from cuakit.apps.issue_tracker.queries import sprints_of
from cuakit.apps.issue_tracker.state import site
from cuakit.apps.web import Ctx, Invalid, Record, midnight

_STAY = "stay"


def unfinished(state: Record, sprint: Record) -> list[Record]:
    return [issue for issue in state.issues if issue.sprintId == sprint.id and issue.status != "Done"]


def destinations(state: Record, sprint: Record) -> dict[str, str]:
    """Return where a sprint's unfinished issues can go when it is completed."""
    others = [
        each
        for each in sprints_of(state, sprint.projectId)
        if each.state != "closed" and each.id != sprint.id
    ]
    return {"": "Backlog", **{each.id: each.name for each in others[:30]}, _STAY: "Leave them in this sprint"}


def _done(ctx: Ctx, message: str) -> None:
    ctx.view.dialog = None
    ctx.toast(message)


def _in_state(ctx: Ctx, sprint_id: str, expected: str) -> Record:
    sprint: Record = ctx.state.sprints.find(sprint_id)
    if sprint.state != expected:
        raise Invalid(f"{sprint.name} is {sprint.state} now.")
    return sprint


@site.action
def create_sprint(ctx: Ctx, project_id: str) -> None:
    name, dates = f"Sprint {len(ctx.state.sprints) + 1}", {"startDate": 1, "endDate": 15}
    sprint = {"id": ctx.uuid(), "projectId": project_id, "name": name, "goal": "", "state": "future"}
    ctx.state.sprints.append(
        sprint | {field: ctx.now + timedelta(days=days) for field, days in dates.items()}
    )
    # The dialog that follows also keeps a double click from making two.
    ctx.view.dialog, ctx.view.sprint = "edit_sprint", sprint["id"]
    ctx.toast(f"{name} created.")


@site.action
def edit_sprint(ctx: Ctx, sprint_id: str) -> None:
    form, sprint = ctx.form, ctx.state.sprints.find(sprint_id)
    form.text("name", required="Enter the sprint's name.")
    start, end = (form.edited_date(name, sprint[name]) for name in ("startDate", "endDate"))
    if (
        start
        and end
        and midnight(end) < midnight(start)
        and (start, end) != (sprint.startDate, sprint.endDate)
    ):
        raise Invalid("The end must not be before the start.", "endDate")
    sprint.update(
        startDate=start,
        endDate=end,
        **{name: form.edited_text(name, sprint[name]) for name in ("name", "goal")},
    )
    _done(ctx, "Sprint saved.")


@site.action
def start_sprint(ctx: Ctx, sprint_id: str) -> None:
    sprint = _in_state(ctx, sprint_id, "future")
    sprint.state = "active"
    if ctx.form.text("date") != "keep":
        sprint.startDate = ctx.now
    _done(ctx, f"{sprint.name} started.")


@site.action
def complete_sprint(ctx: Ctx, sprint_id: str) -> None:
    sprint = _in_state(ctx, sprint_id, "active")
    if (destination := ctx.form.choice("destination", destinations(ctx.state, sprint))) != _STAY:
        for issue in unfinished(ctx.state, sprint):
            issue.sprintId = destination or None
    sprint.state = "closed"
    if ctx.form.text("date") != "keep":
        sprint.endDate = ctx.now
    _done(ctx, f"{sprint.name} completed.")


@site.action
def delete_sprint(ctx: Ctx, sprint_id: str) -> None:
    sprint = _in_state(ctx, sprint_id, "future")
    ctx.state.sprints.remove(sprint)
    for issue in ctx.state.issues:
        if issue.sprintId == sprint_id:
            issue.sprintId = None
    _done(ctx, f"{sprint.name} deleted.")


site.helpers.update(unfinished=unfinished, destinations=destinations)
