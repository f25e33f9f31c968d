"""A repository's labels and milestones."""

from __future__ import annotations

import re
from collections import Counter

from cuakit.apps.code_host.common import close_dialog, edited, records_of, repo_page
from cuakit.apps.code_host.references import Choices, items_of, rename_references
from cuakit.apps.code_host.state import site
from cuakit.apps.web import Ctx, Invalid, Record, Screen, fmt, matches, paginate

LABEL_COLORS = {
    "#d73a4a": "Red",
    "#e8710a": "Orange",
    "#fbca04": "Yellow",
    "#0e8a16": "Green",
    "#008672": "Teal",
    "#0075ca": "Blue",
    "#7057ff": "Purple",
    "#d876e3": "Pink",
    "#8b949e": "Gray",
}


def _usage(state: Record, repo_id: str, choices: Choices) -> Counter[tuple[str, bool]]:
    """Count the items that have each label or milestone, by its name and by whether they are open."""
    return Counter(
        (name, item.status == "open") for item in items_of(state, repo_id) for name in choices.names(item)
    )


def _unique(ctx: Ctx, key: str, repo_id: str, field: str, own: Record | None) -> str:
    name = ctx.form.text(field, required=f"Enter a {field}.")
    taken = {each[field].casefold() for each in records_of(ctx.state, key, repo_id) if each is not own}
    if name.casefold() in taken and not (own and own[field] == name):
        raise Invalid(f"That {field} is taken. Choose another.", field)
    return name


@repo_page("/issues", "/labels")
def labels(ctx: Ctx, repo: Record) -> Screen:
    choices = Choices(ctx.state, repo.id, "labels")
    found = [label for label in choices.by_name.values() if matches(ctx.query.get("q", ""), label.name)]
    return Screen(
        "labels.html", "Labels", page=paginate(ctx, found), usage=_usage(ctx.state, repo.id, choices)
    )


@site.action
def pick_color(ctx: Ctx) -> None:
    ctx.view.color = ctx.value[:20]


@site.action
def save_label(ctx: Ctx, repo_id: str, label_id: str | None) -> None:
    label = ctx.state.labels.find(label_id) if label_id else None
    name, color = _unique(ctx, "labels", repo_id, "name", label), ctx.form.text("color")
    if not (label and color == label.color):
        color = f"#{color.removeprefix('#')}"
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color):
            raise Invalid("Enter a hex color such as #d73a4a.", "color")
    if label:
        old = label.name
        label.update(**edited(ctx, label, "name", "description"), color=color)
        rename_references(ctx.state, repo_id, "labels", old, label.name)
    else:
        fields = {"name": name, "color": color, "description": ctx.form.text("description")}
        ctx.state.labels.append({"id": ctx.token(7), "repoId": repo_id, **fields})
    close_dialog(ctx, "Label saved.")


@repo_page("/issues", "/milestones")
def milestones(ctx: Ctx, repo: Record) -> Screen:
    status = "closed" if ctx.query.get("state") == "closed" else "open"
    found = [
        each
        for each in records_of(ctx.state, "milestones", repo.id)
        if matches(ctx.query.get("q", ""), each.title)
    ]
    groups = {name: [each for each in found if each.state == name] for name in ("open", "closed")}
    return Screen(
        "milestones.html",
        "Milestones",
        status=status,
        counts={name: len(group) for name, group in groups.items()},
        page=paginate(ctx, groups[status], 15),
        usage=_usage(ctx.state, repo.id, Choices(ctx.state, repo.id, "milestone")),
    )


@site.action
def save_milestone(ctx: Ctx, repo_id: str, milestone_id: str | None) -> None:
    milestone = ctx.state.milestones.find(milestone_id) if milestone_id else None
    title = _unique(ctx, "milestones", repo_id, "title", milestone)
    due = ctx.form.edited_date("dueDate", milestone.dueDate if milestone else None)
    day = fmt(due, "%Y-%m-%d") if due else None
    if milestone:
        old = milestone.title
        milestone.update(**edited(ctx, milestone, "title", "description"))
        if due != milestone.dueDate:
            milestone.dueDate = day
        rename_references(ctx.state, repo_id, "milestone", old, milestone.title)
    else:
        fields = {
            "title": title,
            "description": ctx.form.text("description"),
            "dueDate": day,
            "state": "open",
        }
        ctx.state.milestones.append({"id": ctx.token(7), "repoId": repo_id, **fields, "createdAt": ctx.now})
        ctx.go(ctx.path)
    close_dialog(ctx, "Milestone saved.")


@site.action
def set_milestone_state(ctx: Ctx, milestone_id: str, status: str) -> None:
    ctx.state.milestones.find(milestone_id).state = status
    ctx.toast("Milestone closed." if status == "closed" else "Milestone reopened.")


site.helpers["LABEL_COLORS"] = LABEL_COLORS
