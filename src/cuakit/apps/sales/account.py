"""The user's own pages: profile, settings, notifications and files."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from cuakit.apps.sales.activities import is_done, is_event
from cuakit.apps.sales.cells import day
from cuakit.apps.sales.kinds import CASE, OPPORTUNITY
from cuakit.apps.sales.state import SETTINGS, close_dialog, site, user_name
from cuakit.apps.web import (
    Cell,
    Column,
    Ctx,
    Invalid,
    Record,
    Screen,
    data_table,
    file_size,
    is_email,
    matches,
    midnight,
    plural,
    url,
)

PROFILE = {
    "firstName": "First name",
    "lastName": "Last name",
    "email": "Email",
    "phone": "Phone",
    "title": "Title",
    "department": "Department",
    "role": "Role",
    "locale": "Locale",
}
TIME_ZONES = """America/Los_Angeles America/Denver America/Chicago America/New_York America/Sao_Paulo UTC Europe/London
Europe/Paris Europe/Berlin Asia/Kolkata Asia/Singapore Asia/Shanghai Asia/Tokyo Australia/Sydney""".split()
LANGUAGES = ("English", "Spanish", "French", "German", "Portuguese", "Japanese", "Chinese")
THEMES = {"lightning": "Light", "dark": "Dark"}


@site.page("/profile")
def profile(ctx: Ctx) -> Screen:
    return Screen("profile.html", "Profile")


@site.action
def save_profile(ctx: Ctx) -> None:
    form, user = ctx.form, ctx.state.user
    values = {name: form.edited_text(name, user[name]) for name in (*PROFILE, "timezone", "theme")}
    if values["email"] not in ("", user.email) and not is_email(form.text("email")):
        raise Invalid("Enter an address such as name@example.com.", "email")
    user.update(**values)
    ctx.toast("Profile saved.")


def _settings(user: Record) -> dict[str, object]:
    return {name: user.settings[name] for name in SETTINGS} | {
        "timezone": user.settings.timezone or user.timezone
    }


@site.page("/settings")
def settings(ctx: Ctx) -> Screen:
    return Screen("settings.html", "Settings", settings=_settings(ctx.state.user))


@site.action
def save_settings(ctx: Ctx) -> None:
    form, user = ctx.form, ctx.state.user
    typed = {
        name: form.flag(name) if isinstance(usual, bool) else form.text(name)
        for name, usual in SETTINGS.items()
    }
    if typed != _settings(user):
        user.settings.update(**typed)
    ctx.toast("Settings saved.")


@dataclass(frozen=True)
class Notification:
    id: str
    text: str
    route: str


def _all_notifications(ctx: Ctx) -> Iterator[Notification]:
    today = midnight(ctx.now)
    for case in ctx.state.cases:
        if case.status == "Escalated":
            yield Notification(
                f"escalated-{case.caseId}", f"Case escalated: {case.subject}", CASE.route(case)
            )
    for deal in ctx.state.opportunities:
        is_open = not deal.stage.startswith("Closed")
        if is_open and deal.closeDate and today <= deal.closeDate < today + timedelta(days=8):
            yield Notification(
                f"closing-{deal.opportunityId}", f"Closing soon: {deal.name}", OPPORTUNITY.route(deal)
            )
    for task in ctx.state.activities:
        if not (is_done(task) or is_event(task)) and task.dueDate and task.dueDate < today:
            route = url("/tasks", q=task.subject)
            yield Notification(f"overdue-{task.activityId}", f"Overdue task: {task.subject}", route)


def notifications(ctx: Ctx) -> list[Notification]:
    dismissed = set(ctx.state.dismissedNotifications)
    return [each for each in _all_notifications(ctx) if each.id not in dismissed]


@site.action
def dismiss(ctx: Ctx, notification_id: str) -> None:
    ctx.state.dismissedNotifications.add(notification_id)
    ctx.toast("Notification dismissed.", "Undo", "undo_dismiss", notification_id=notification_id)


@site.action
def undo_dismiss(ctx: Ctx, notification_id: str) -> None:
    ctx.state.dismissedNotifications.remove(notification_id)


@site.page("/files")
def files(ctx: Ctx) -> Screen:
    columns = [
        Column("Name", lambda file: Cell(file.name, file.url if file.url.startswith("/files/") else None)),
        Column("Type", lambda file: file.type),
        Column("Size", lambda file: file_size(file.size), lambda file: file.size, numeric=True),
        Column("Owner", lambda file: user_name(ctx.state, file.ownerId)),
        Column("Uploaded", lambda file: day(file.uploadDate), lambda file: file.uploadDate),
    ]
    found = [file for file in ctx.state.files if matches(ctx.query.get("q", ""), file.name)]
    return Screen("files.html", "Files", table=data_table(ctx, "Files", columns, found[::-1], size=20))


@site.action
def upload(ctx: Ctx) -> None:
    for index, file in enumerate(ctx.files):
        own = {"fileId": f"file-{ctx.ms}-{index}", "name": file.name, "type": file.content_type}
        stored = {"size": len(file.data), "url": ctx.upload(file), "ownerId": ctx.state.user.userId}
        ctx.state.files.append(own | stored | {"uploadDate": ctx.now})
    ctx.toast(f"{plural(len(ctx.files), 'file')} uploaded.")
    ctx.go("/files")


@site.action
def delete_file(ctx: Ctx, file_id: str) -> None:
    ctx.state.files.remove(ctx.state.files.find(file_id))
    close_dialog(ctx, "File deleted.")


site.helpers.update(PROFILE=PROFILE, TIME_ZONES=TIME_ZONES, LANGUAGES=LANGUAGES, THEMES=THEMES)
site.helpers.update(notifications=notifications)
