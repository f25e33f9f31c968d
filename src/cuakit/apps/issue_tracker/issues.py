"""Creating, editing and deleting issues."""

from __future__ import annotations

import re
from typing import Any

from cuakit.apps.issue_tracker.queries import filtered, find_issue, issue_route, next_statuses, title
from cuakit.apps.issue_tracker.state import PRIORITIES, TYPES, site
from cuakit.apps.web import Ctx, Form, Invalid, Record, plural

BULK_FIELDS = {"status": "Status", "assigneeId": "Assignee", "priority": "Priority", "sprintId": "Sprint"}
_MOST_ENTRIES = 60  # labels, subtasks or links of one issue


def _change(ctx: Ctx, issue: Record, field: str, value: Any) -> None:
    if (issue[field] or None) != (value or None):
        issue.update(**{field: value}, updatedAt=ctx.now)


def _touched(ctx: Ctx, issue_id: str) -> Record:
    issue: Record = ctx.state.issues.find(issue_id)
    issue.updatedAt = ctx.now
    return issue


def _add_entry(ctx: Ctx, issue_id: str, field: str, entry: Any) -> None:
    entries = _touched(ctx, issue_id)[field]
    if len(entries) >= _MOST_ENTRIES:
        raise Invalid(f"An issue can have {_MOST_ENTRIES} of these. Remove one first.")
    entries.append(entry)


def _next_key(state: Record, project: Record) -> str:
    own = re.compile(rf"{re.escape(project.key)}-([0-9]{{1,12}})")
    numbers = (int(found[1]) for issue in state.issues if (found := own.fullmatch(issue.key)))
    return f"{project.key}-{max(numbers, default=0) + 1}"


@site.action
def create_issue(ctx: Ctx) -> None:
    form, project = ctx.form, ctx.state.projects.get(ctx.form.text("projectId"))
    if not project:
        raise Invalid("Choose a project.", "projectId")
    labels = dict.fromkeys(label.strip() for label in form.text("labels").split(","))
    issue = {
        "id": ctx.uuid(),
        "key": _next_key(ctx.state, project),
        "projectId": project.id,
        "summary": form.text("summary", required="Enter a summary."),
        "description": form.text("description"),
        "type": form.choice("type", TYPES),
        "status": "To Do",
        "priority": form.choice("priority", PRIORITIES),
        "storyPoints": form.number("storyPoints", high=1000) or 0,
        "reporterId": ctx.state.currentUser.id,
        **{name: form.text(name) or None for name in ("assigneeId", "sprintId", "epicId")},
        "labels": [label for label in labels if label][:_MOST_ENTRIES],
        "subtasks": [],
        "linkedIssueIds": [],
        "createdAt": ctx.now,
        "updatedAt": ctx.now,
    }
    route = issue_route(ctx, ctx.state.issues.append(issue))
    ctx.view.dialog = None
    ctx.toast(f"{issue['key']} created.", "View issue", "go", route=route)


@site.action
def type_field(ctx: Ctx, issue_id: str, field: str) -> None:
    issue, form = ctx.state.issues.find(issue_id), Form({field: [ctx.value]}, ctx.now)
    if field == "storyPoints":
        _change(ctx, issue, field, form.number(field, high=1000) or 0)
    elif field == "summary" and not form.text(field):
        raise Invalid("An issue needs a summary.", field)
    else:
        _change(ctx, issue, field, form.edited_text(field, issue[field]))


@site.action
def leave_field(ctx: Ctx, issue_id: str, field: str) -> None:
    """Have a field drawn afresh if it was left with a value that could not be stored."""
    if ctx.value.strip() != str(ctx.state.issues.find(issue_id)[field]).strip():
        ctx.view.redrawn = (ctx.view.redrawn or {}) | {field: ctx.token(6)}


@site.action
def choose_field(ctx: Ctx, issue_id: str, field: str, choice: str) -> None:
    _change(ctx, ctx.state.issues.find(issue_id), field, choice or None)


@site.action
def move_issue(ctx: Ctx, issue_id: str, choice: str) -> None:
    issue = ctx.state.issues.find(issue_id)
    allowed = next_statuses(ctx.state, issue)
    if choice not in (issue.status, *allowed):
        raise Invalid(f"From {issue.status}, the workflow allows {' or '.join(allowed) or 'no move'}.")
    _change(ctx, issue, "status", choice)


def picked_issues(ctx: Ctx) -> list[Record]:
    """Return the ticked issues, except those that the filters hide."""
    return filtered(ctx, filter(None, map(ctx.state.issues.get, ctx.view.picked or ())))


@site.action
def bulk_edit(ctx: Ctx, field: str, choice: str) -> None:
    picked, ctx.view.picked = picked_issues(ctx), None
    for issue in picked:
        _change(ctx, issue, field, choice or None)
    ctx.toast(f"{BULK_FIELDS[field]} set on {plural(len(picked), 'issue')}.")


@site.action
def add_label(ctx: Ctx, issue_id: str) -> None:
    label = ctx.form.text("label", required="Enter a label.")
    if label not in ctx.state.issues.find(issue_id).labels:
        _add_entry(ctx, issue_id, "labels", label)


@site.action
def remove_label(ctx: Ctx, issue_id: str, label: str) -> None:
    _touched(ctx, issue_id).labels.remove(label)


@site.action
def add_subtask(ctx: Ctx, issue_id: str) -> None:
    text = ctx.form.text("subtask", required="Enter the subtask's title.")
    _add_entry(ctx, issue_id, "subtasks", {"id": ctx.uuid(), "title": text, "completed": False})


@site.action
def tick_subtask(ctx: Ctx, issue_id: str, subtask_id: str) -> None:
    _touched(ctx, issue_id).subtasks.find(subtask_id).completed = bool(ctx.value)


@site.action
def delete_subtask(ctx: Ctx, issue_id: str, subtask_id: str) -> None:
    _touched(ctx, issue_id).subtasks.remove_where(lambda subtask: subtask.id == subtask_id)


def links_of(state: Record, issue: Record) -> dict[str, Record]:
    """Return the linked issues that exist, each under the id or key that is stored for it."""
    return {
        name: other for name in issue.linkedIssueIds[:_MOST_ENTRIES] if (other := find_issue(state, name))
    }


def link_choices(state: Record, issue: Record) -> dict[str, str]:
    taken = {issue.id, *(other.id for other in links_of(state, issue).values())}
    return {other.id: title(other) for other in state.issues if other.id not in taken}


@site.action
def link_issue(ctx: Ctx, issue_id: str, choice: str) -> None:
    if choice not in ctx.state.issues.find(issue_id).linkedIssueIds:
        _add_entry(ctx, issue_id, "linkedIssueIds", choice)


@site.action
def unlink_issue(ctx: Ctx, issue_id: str, name: str) -> None:
    _touched(ctx, issue_id).linkedIssueIds.remove(name)


@site.action
def delete_issue(ctx: Ctx, issue_id: str) -> None:
    state, issue = ctx.state, ctx.state.issues.find(issue_id)
    state.issues.remove(issue)
    # An issue that the episode made leaves no trace. Rewards expect the mentions of an older one to stay.
    if not site.baseline(ctx).issues.get(issue_id):
        state.comments.remove_where(lambda comment: comment.issueId == issue_id)
        for other in state.issues:
            other.linkedIssueIds.remove(issue_id)
            if other.epicId == issue_id:
                other.epicId = None
    ctx.view.dialog = None
    ctx.toast(f"{issue.key} deleted.")
    ctx.go(issue_route(ctx, None))


def children_of(state: Record, epic: Record) -> list[Record]:
    return [issue for issue in state.issues if issue.epicId == epic.id]


site.helpers.update(picked_issues=picked_issues)
site.helpers.update(
    BULK_FIELDS=BULK_FIELDS, links_of=links_of, link_choices=link_choices, children_of=children_of
)
