"""The two lists of calendars. `group` is the state key of the list."""

from __future__ import annotations

from cuakit.apps.calendar.colors import paint
from cuakit.apps.calendar.state import PALETTE, site
from cuakit.apps.web import Ctx


@site.action
def toggle_calendar(ctx: Ctx, group: str, calendar: str) -> None:
    found = ctx.state[group].find(calendar)
    found.visible = not found.visible


@site.action
def show_only(ctx: Ctx, group: str, calendar: str) -> None:
    chosen = ctx.state[group].find(calendar)
    for other in ctx.state[group]:
        other.visible = other is chosen


@site.action
def save_calendar(ctx: Ctx, group: str, calendar: str | None) -> None:
    name = ctx.form.text("name", required="Enter a name for the calendar.")
    if calendar is None:
        described = {"id": ctx.uuid(), "name": name, "color": ctx.form.choice("color", PALETTE)}
        # A deleted calendar's events stay behind, and a new one of the same name takes them back.
        inherited = ctx.memory.pop(f"deleted:{group}:{name}", {})
        ctx.state[group].append(described | {"visible": True, "userId": "u1", "isDefault": False} | inherited)
    else:
        found = ctx.state[group].find(calendar)
        found.name = name
        if "color" in ctx.form:  # a color from outside the palette leaves none ticked
            paint(found, ctx.form.choice("color", PALETTE))
    ctx.view.dialog = None
    ctx.toast(f"Calendar “{name}” saved.")


@site.action
def delete_calendar(ctx: Ctx, group: str, calendar: str) -> None:
    found = ctx.state[group].find(calendar)
    if found.isDefault or any(event.calendarId == calendar for event in ctx.state.events):
        ctx.memory[f"deleted:{group}:{found.name}"] = {"id": calendar, "isDefault": found.isDefault}
    ctx.state[group].remove(found)
    ctx.view.dialog = None
    ctx.toast("Calendar deleted.")
