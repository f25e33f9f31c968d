"""Tasks and events: their list, their form, and ticking a task off."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from cuakit.apps.sales.cells import badge, day, related_link, with_stored
from cuakit.apps.sales.kinds import KINDS, kind_named
from cuakit.apps.sales.state import close_dialog, site, user_name
from cuakit.apps.web import Column, Ctx, Invalid, Record, Screen, data_table, fmt, matches

_OPTIONS = {"priority": ("Low", "Normal", "High"), "status": ("Not Started", "In Progress", "Completed")}


def is_event(activity: Record) -> bool:
    return bool(activity.type.lower() == "event")


def is_done(activity: Record) -> bool:
    return bool(activity.status.lower() == "completed")


def moment_of(activity: Record) -> datetime | None:
    moment: datetime | None = activity.startDateTime if is_event(activity) else activity.dueDate
    return moment


def when(activity: Record) -> str:
    start, end = moment_of(activity), activity.endDateTime
    if not (start and is_event(activity)):
        return day(start)
    return fmt(start, "%b %-d, %Y, %-I:%M %p") + (fmt(end, " – %-I:%M %p") if end else "")


def _timestamp(activity: Record) -> float:
    moment = moment_of(activity)
    return moment.timestamp() if moment else float("inf")


def in_order(activities: Iterable[Record]) -> list[Record]:
    """Return those that are still to do first, each group by its date."""
    return sorted(activities, key=lambda activity: (is_done(activity), _timestamp(activity)))


def activity_options(state: Record, name: str) -> list[str]:
    return with_stored(_OPTIONS[name], [each for each in state.activities if not is_event(each)], name)


def related_key(activity: Record) -> str:
    """Return the value by which the form's list names the record that an activity is about."""
    kind = kind_named(activity.relatedToType)
    return (
        f"{kind.name if kind else activity.relatedToType}/{activity.relatedToId}"
        if activity.relatedToId
        else ""
    )


def related_choices(state: Record) -> dict[str, str]:
    return {
        f"{kind.name}/{record[kind.id_name]}": f"{kind.name}: {kind.title(record)}"
        for kind in KINDS.values()
        for record in state[kind.key]
    }


@site.page("/tasks")
def tasks(ctx: Ctx) -> Screen:
    state, query = ctx.state, ctx.query
    found = [
        task
        for task in state.activities
        if not is_event(task)
        and query.get("status", task.status) == task.status
        and query.get("owner", task.assignedToId) == task.assignedToId
        and matches(query.get("q", ""), task.subject, task.description)
    ]
    columns = [
        Column("Subject", lambda task: task.subject),
        Column("Related to", lambda task: related_link(state, task)),
        Column("Due date", when, _timestamp),
        Column("Status", lambda task: badge(task.status)),
        Column("Priority", lambda task: task.priority),
        Column("Assigned to", lambda task: user_name(state, task.assignedToId)),
    ]
    return Screen("tasks.html", "Tasks", table=data_table(ctx, "Tasks", columns, in_order(found), size=20))


def _typed_time(
    ctx: Ctx, name: str, event: Record | None, usual_day: datetime | None = None
) -> datetime | None:
    """Return the typed start or end. One that a stored event never had may stay blank."""
    old: datetime | None = event[f"{name}DateTime"] if event else None
    if event and not (old or ctx.form.text(f"{name}_day") or ctx.form.text(f"{name}_time")):
        return None
    typed_day = ctx.form.date(f"{name}_day", required=None if usual_day else "Enter the date.")
    moment = ctx.form.time(f"{name}_time", typed_day or usual_day or ctx.now)
    return old if old and old.replace(second=0, microsecond=0) == moment else moment


def _typed_fields(ctx: Ctx, event: bool, old: Record | None) -> dict[str, Any]:
    form = ctx.form
    form.text("subject", required="Enter the subject.")
    values: dict[str, Any] = {
        name: form.edited_text(name, old[name] if old else "")
        for name in ("subject", "description", "priority")
    }
    values["assignedToId"] = form.text("assignedToId") or ("" if old else ctx.state.user.userId)
    if not old or form.text("related") != related_key(old):
        values["relatedToType"], _, values["relatedToId"] = form.text("related").partition("/")
    if not event:
        due = form.edited_date("dueDate", old.dueDate if old else None)
        return values | {"status": form.text("status") or "Not Started", "dueDate": due}
    start = _typed_time(ctx, "start", old)
    end = _typed_time(ctx, "end", old, start)
    if start and end and end < start:
        raise Invalid("The end must not be before the start.", "end_time")
    return values | {"startDateTime": start, "endDateTime": end}


@site.action
def add_activity(ctx: Ctx, event: bool) -> None:
    prefix = "event" if event and ctx.path == "/calendar" else "activity"
    own = {"activityId": f"{prefix}_{ctx.ms}", "type": "event" if event else "task", "status": "Scheduled"}
    ctx.state.activities.append(own | _typed_fields(ctx, event, None) | {"createdDate": ctx.now})
    close_dialog(ctx, "Event created." if event else "Task created.")


@site.action
def edit_activity(ctx: Ctx, activity_id: str) -> None:
    activity = ctx.state.activities.find(activity_id)
    activity.update(**_typed_fields(ctx, is_event(activity), activity))
    close_dialog(ctx, "Saved.")


@site.action
def delete_activity(ctx: Ctx, activity_id: str) -> None:
    ctx.state.activities.remove(ctx.state.activities.find(activity_id))
    close_dialog(ctx, "Deleted.")


@site.action
def complete_task(ctx: Ctx, activity_id: str, done: bool) -> None:
    first = site.baseline(ctx).activities.get(activity_id)
    undone = first.status if first and not is_done(first) else "Not Started"
    ctx.state.activities.find(activity_id).status = "Completed" if done else undone
    if done:
        ctx.toast("Task completed.", "Undo", "complete_task", activity_id=activity_id, done=False)


site.helpers.update(is_event=is_event, is_done=is_done, when=when, activity_options=activity_options)
site.helpers.update(related_key=related_key, related_choices=related_choices)
