"""The task list."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime

from cuakit.apps.groupware.categories import category_names, typed_categories
from cuakit.apps.groupware.shell import follow_route
from cuakit.apps.groupware.state import LEVELS, site
from cuakit.apps.web import Ctx, Record, Screen, matches, midnight

# Each list's icon, and whether a task belongs on it, given today's midnight.
LISTS: dict[str, tuple[str, Callable[[Record, datetime], object]]] = {
    "All tasks": ("list-checks", lambda task, today: True),
    "Due today": ("sun", lambda task, today: task.dueDate and midnight(task.dueDate) == today),
    "Overdue": (
        "clock-alert",
        lambda task, today: task.dueDate and task.dueDate < today and not task.completed,
    ),
    "Important": ("star", lambda task, today: task.importance == "high"),
    "Completed": ("circle-check", lambda task, today: task.completed),
}


@site.page("/tasks", visit=follow_route)
def tasks(ctx: Ctx) -> Screen:
    found = [
        task
        for task in ctx.state.tasks
        if matches(ctx.view.query or "", task.title, *category_names(ctx.state, task))
    ]
    found.sort(key=lambda task: (task.dueDate is None, task.dueDate or ctx.now))
    today = midnight(ctx.now)
    lists = {name: [task for task in found if holds(task, today)] for name, (_, holds) in LISTS.items()}
    return Screen("tasks.html", "Tasks", module="tasks", lists=lists, current=ctx.view.group or "All tasks")


@site.action
def add_task(ctx: Ctx) -> None:
    title = ctx.form.text("new", required="Enter a title.")
    task = {"id": f"task-{ctx.ms}", "title": title, "dueDate": ctx.form.date("newDue"), "completed": False}
    ctx.state.tasks.append(task | {"importance": "normal", "categories": []})
    ctx.view.group = ctx.view.query = None
    ctx.toast("Task added.")


@site.action
def save_task(ctx: Ctx, task_id: str) -> None:
    task = ctx.state.tasks.find(task_id)
    task.update(
        title=ctx.form.text("title", required="Enter a title."),
        importance=ctx.form.choice("importance", LEVELS),
        categories=typed_categories(ctx, task.categories),
    )
    if (due := ctx.form.date("due")) != (task.dueDate and midnight(task.dueDate)):
        task.dueDate = due
    ctx.view.dialog = None


site.helpers["LISTS"] = LISTS
