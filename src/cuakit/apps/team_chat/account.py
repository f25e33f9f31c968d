"""The user's own things: profile, settings and activity."""

from datetime import UTC, datetime

from cuakit.apps.team_chat.rooms import all_rooms
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Ctx, Invalid, Screen, fmt, url

SECTIONS = {"general": "settings", "profile": "user", "notifications": "bell", "privacy": "shield"}
_HALF_HOURS = [datetime(2000, 1, 1, hour, minute, tzinfo=UTC) for hour in range(24) for minute in (0, 30)]
CLOCK_TIMES = {fmt(moment, "%H:%M"): fmt(moment, "%-I:%M %p") for moment in _HALF_HOURS}


@site.page("/settings")
def settings(ctx: Ctx) -> Screen:
    asked = ctx.query.get("section", "")
    section = asked if asked in SECTIONS else "general"
    return Screen("settings.html", "Settings", section=section, sections=SECTIONS, times=CLOCK_TIMES)


@site.action
def set_option(ctx: Ctx, group: str | None, name: str, choices: list[str] | None = None) -> None:
    """A switch, or one of `choices`."""
    if choices and ctx.value not in choices:
        raise Invalid("Choose one of the options.")
    options = ctx.state.settings[group] if group else ctx.state.settings
    options[name] = ctx.value if choices else bool(ctx.value)


@site.action
def set_presence(ctx: Ctx, presence: str) -> None:
    ctx.state.currentUser.presence = presence


@site.action
def set_status(ctx: Ctx) -> None:
    ctx.state.currentUser.update(statusMessage=ctx.form.text("status"), statusEmoji=ctx.form.text("emoji"))
    ctx.view.dialog = None
    ctx.toast("Status updated.")


@site.action
def clear_status(ctx: Ctx) -> None:
    ctx.state.currentUser.update(statusMessage="", statusEmoji="")


@site.action
def save_profile(ctx: Ctx) -> None:
    name = ctx.form.text("name", required="Enter your name.")
    ctx.state.currentUser.update(displayName=name, jobTitle=ctx.form.text("job"))
    ctx.toast("Profile saved.")


@site.action
def open_notification(ctx: Ctx, notification_id: str) -> None:
    notification = ctx.state.notifications.find(notification_id)
    notification.isRead = True
    room = all_rooms(ctx.state).get(notification.containerId)
    if room:
        ctx.go(url(room.route, message=notification.targetMessageId))
    elif notification.type == "meeting":
        ctx.go("/calendar")


@site.action
def mark_unread(ctx: Ctx, notification_id: str) -> None:
    ctx.state.notifications.find(notification_id).isRead = False


@site.action
def read_all(ctx: Ctx) -> None:
    for notification in ctx.state.notifications:
        notification.isRead = True
