"""What is done to an event without opening the editor."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.calendar.colors import paint
from cuakit.apps.calendar.dates import shifted
from cuakit.apps.calendar.occurrences import original
from cuakit.apps.calendar.state import PALETTE, site
from cuakit.apps.calendar.wording import when
from cuakit.apps.web import Ctx, Record, midnight


def _shift(ctx: Ctx, event: Record, by: timedelta) -> None:
    if by:
        ctx.memory["undo"] = ctx.state.events.raw()
        event.update(start=shifted(event.start, by), end=shifted(max(event.start, event.end), by))
        moved = "Moved to" if event.recurring == "none" else "The whole series now starts on"
        ctx.toast(f"{moved} {when(ctx.state.settings, original(ctx.state, event))}.", "Undo", "undo")


@site.action
def move_to_time(ctx: Ctx, event: str, day: datetime, minutes: int) -> None:
    found = ctx.state.events.find(event)
    _shift(ctx, found, day + timedelta(minutes=minutes) - found.start)


@site.action
def move_to_day(ctx: Ctx, event: str, day: datetime) -> None:
    found = ctx.state.events.find(event)
    _shift(ctx, found, day - midnight(found.start))


@site.action
def duplicate_event(ctx: Ctx, event: str) -> None:
    found = ctx.state.events.find(event)
    ctx.state.events.append(found.raw() | {"id": ctx.uuid(), "title": f"{found.title} (Copy)"})
    ctx.toast("Event duplicated." if found.recurring == "none" else "Series duplicated.")


@site.action
def recolor_event(ctx: Ctx, event: str) -> None:
    if ctx.value in PALETTE:
        paint(ctx.state.events.find(event), ctx.value)


@site.action
def delete_event(ctx: Ctx, event: str) -> None:
    found = ctx.state.events.find(event)
    ctx.memory["undo"] = ctx.state.events.raw()
    ctx.state.events.remove(found)
    ctx.view.dialog = None
    ctx.toast("Event deleted." if found.recurring == "none" else "Series deleted.", "Undo", "undo")


@site.action
def undo(ctx: Ctx) -> None:
    if "undo" in ctx.memory:
        ctx.state.events = ctx.memory.pop("undo")
        ctx.toast("Action undone.")
