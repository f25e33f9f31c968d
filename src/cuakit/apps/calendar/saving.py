"""Storing a draft as a new event, or as the changes to an old one."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from cuakit.apps.calendar import invitations
from cuakit.apps.calendar.colors import color_of, own_color, paint
from cuakit.apps.calendar.dates import DAY, shifted
from cuakit.apps.calendar.drafts import add_typed_guests, open_draft
from cuakit.apps.calendar.occurrences import all_calendars, calendar_with, original, overlaps_itself
from cuakit.apps.calendar.state import PALETTE, REMINDER_TYPES, REPEATS, STATUSES, UNITS, UNTITLED, site
from cuakit.apps.calendar.wording import in_units
from cuakit.apps.web import Ctx, Invalid, Record

_TEXTS = ("title", "location", "description", "meetLink")


def _typed_moment(ctx: Ctx, side: str) -> datetime:
    day = ctx.form.date(f"{side}_date")
    if day is None:
        raise Invalid("Enter a date.", f"{side}_date")
    if open_draft(ctx).all_day:
        return shifted(day, DAY) if side == "end" else day
    if not ctx.form.text(f"{side}_time"):
        raise Invalid("Enter a time.", f"{side}_time")
    return ctx.form.time(f"{side}_time", day)


def _typed_times(ctx: Ctx) -> dict[str, datetime]:
    return {side: _typed_moment(ctx, side) for side in ("start", "end")}


def _check_order(ctx: Ctx, times: dict[str, datetime]) -> None:
    if times["end"] <= times["start"]:
        by_day = open_draft(ctx).all_day or times["end"].date() < times["start"].date()
        raise Invalid("The end must be after the start.", "end_date" if by_day else "end_time")


def _typed_calendar(ctx: Ctx) -> str:
    ids = [str(calendar.id) for calendar in all_calendars(ctx.state)]
    return ctx.form.choice("calendarId", ids) if ids else ""


def _typed_reminder(ctx: Ctx, row: int, reminder: dict[str, Any]) -> dict[str, Any]:
    kind, unit = ctx.form.choice(f"type{row}", REMINDER_TYPES), ctx.form.choice(f"unit{row}", UNITS)
    old_amount, old_unit = in_units(reminder["minutes"])
    if (ctx.form.text(f"amount{row}"), unit) == (str(old_amount), old_unit):
        return reminder | {"type": kind}
    amount = ctx.form.number(f"amount{row}", high=99_999)
    if amount is None:
        raise Invalid("Enter a number.", f"amount{row}")
    return reminder | {"type": kind, "minutes": round(amount * UNITS[unit])}


def _typed_reminders(ctx: Ctx) -> list[dict[str, Any]]:
    return [_typed_reminder(ctx, row, reminder) for row, reminder in open_draft(ctx).reminders.items()]


def _typed_choices(ctx: Ctx) -> dict[str, str]:
    return {"recurring": ctx.form.choice("recurring", REPEATS), "status": ctx.form.choice("status", STATUSES)}


def _typed_color(ctx: Ctx) -> str:
    """The chosen color, or the calendar's."""
    chosen = ctx.form.exact("color")
    return chosen if chosen in PALETTE else color_of(calendar_with(ctx.state, _typed_calendar(ctx)))


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _create(ctx: Ctx, **details: Any) -> None:
    draft, times = open_draft(ctx), _typed_times(ctx)
    _check_order(ctx, times)
    ctx.state.events.append(
        {
            "id": invitations.id_for(ctx, ctx.form.text("title")),
            "calendarId": _typed_calendar(ctx),
            **{name: _plain(ctx.form.exact(name)) for name in _TEXTS},
            **times,
            "allDay": draft.all_day,
            "guests": draft.guests,
            "color": _typed_color(ctx),
            "recurring": "none",
            "status": "confirmed",
            **details,
        }
    )


def _update_times(ctx: Ctx, event: Record) -> None:
    """A time that the form showed and the user left alone keeps its seconds and its spelling."""
    shown, times, all_day = original(ctx.state, event), _typed_times(ctx), open_draft(ctx).all_day
    edits = {
        side: moment
        for side, moment in times.items()
        if all_day != event.allDay or moment != getattr(shown, side).replace(second=0, microsecond=0)
    }
    if edits:
        _check_order(ctx, times)
        event.update(**edits, allDay=all_day)


def _update(ctx: Ctx, event: Record) -> None:
    draft, reminders = open_draft(ctx), _typed_reminders(ctx)
    _update_times(ctx, event)
    event.update(**_typed_choices(ctx))
    for name in _TEXTS:
        if (typed := _plain(ctx.form.exact(name))) != _plain(event[name]):
            event[name] = typed
    if _typed_calendar(ctx) != draft.calendar:
        event.calendarId = _typed_calendar(ctx)
    if "color" in ctx.form and ctx.form.exact("color") != own_color(event):
        paint(event, _typed_color(ctx))
    if draft.guests != list(event.guests):
        event.guests = draft.guests
    if [(new["type"], new["minutes"]) for new in reminders] != [(r.type, r.minutes) for r in event.reminders]:
        event.reminders = reminders


def _close(ctx: Ctx, message: str) -> None:
    ctx.view.draft = ctx.view.dialog = ctx.view.menu = None
    ctx.toast(message)


@site.action
def save_quick(ctx: Ctx) -> None:
    reminders = list(open_draft(ctx).reminders.values())
    _create(ctx, id=f"evt_qc_{ctx.ms}", title=ctx.form.text("title") or UNTITLED, reminders=reminders)
    _close(ctx, "Event created.")


@site.action
def save_event(ctx: Ctx) -> None:
    event = open_draft(ctx).event
    ctx.form.text("title", required="Enter a title.")
    add_typed_guests(ctx)
    if event is None:
        _create(ctx, reminders=_typed_reminders(ctx), **_typed_choices(ctx))
        saved, overlapped, guests = ctx.state.events[-1], False, []
    else:
        saved = ctx.state.events.find(event)
        overlapped, guests = overlaps_itself(saved), list(saved.guests)
        _update(ctx, saved)
    if overlaps_itself(saved) and not overlapped:
        raise Invalid("A repeating event must end before it starts again.", "end_date")
    invitations.invite(ctx, saved, guests)
    _close(ctx, "Event created." if event is None else "Event saved.")
