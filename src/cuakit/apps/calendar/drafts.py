"""The event that is being written, in the quick card or in the editor. Nothing here is stored."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from cuakit.apps.calendar.dates import on_display, shifted
from cuakit.apps.calendar.occurrences import Occurrence, default_calendar, original
from cuakit.apps.calendar.state import CONTACTS, site
from cuakit.apps.web import Ctx, Invalid, is_email, matches, midnight

_MORNING = timedelta(hours=9)
_MAX_SUGGESTIONS = 5
_MAX_REMINDERS = 10
_MAX_GUESTS = 200


@dataclass
class Draft:
    """`end` is as the form shows it: for an all-day event, on its last day."""

    start: datetime
    end: datetime
    all_day: bool
    calendar: str
    reminders: dict[int, dict[str, Any]]  # by a row number that lasts while other rows come and go
    event: str | None = None
    title: str = ""
    guests: list[str] = field(default_factory=list)
    guest_text: str = ""
    chosen: set[str] = field(default_factory=set)  # the date and time fields that the user has set


def open_draft(ctx: Ctx) -> Draft:
    draft: Draft | None = ctx.view.draft
    if draft is None:
        raise Invalid("That event is no longer open.")
    return draft


def _default_length(ctx: Ctx) -> timedelta:
    return timedelta(minutes=min(max(int(ctx.state.settings.defaultDuration), 5), 720))


def _default_reminder(ctx: Ctx) -> dict[str, Any]:
    reminder = ctx.state.settings.defaultReminder
    return {"type": reminder.type, "minutes": reminder.minutes}


def _blank(ctx: Ctx, start: datetime, all_day: bool) -> Draft:
    calendar = default_calendar(ctx.state)
    end = start + _default_length(ctx)
    return Draft(start, end, all_day, calendar.id if calendar else "", {0: _default_reminder(ctx)})


def _form_times(ctx: Ctx, item: Occurrence) -> tuple[datetime, datetime]:
    if item.event.allDay:
        return item.first_day + _MORNING, item.last_day + _MORNING + _default_length(ctx)
    return item.start, item.end


@site.action
def quick_create(ctx: Ctx, day: datetime, minutes: int = 540, all_day: bool = False) -> None:
    ctx.view.draft, ctx.view.menu = _blank(ctx, day + timedelta(minutes=minutes), all_day), "quick"


@site.action
def more_options(ctx: Ctx) -> None:
    draft = open_draft(ctx)
    draft.title, draft.calendar = ctx.form.text("title"), ctx.form.exact("calendarId")
    ctx.view.menu, ctx.view.dialog = None, "event"


@site.action
def new_event(ctx: Ctx) -> None:
    next_hour = midnight(on_display(ctx)).replace(hour=min(ctx.now.hour + 1, 22))
    ctx.view.draft, ctx.view.dialog = _blank(ctx, next_hour, all_day=False), "event"


@site.action
def edit_event(ctx: Ctx, event: str) -> None:
    found = ctx.state.events.find(event)
    item = original(ctx.state, found)
    ctx.view.dialog = "event"
    ctx.view.draft = Draft(
        *_form_times(ctx, item),
        all_day=found.allDay,
        calendar=item.calendar.id if item.calendar else "",
        reminders={
            row: reminder.raw() | {"type": reminder.type, "minutes": reminder.minutes}
            for row, reminder in enumerate(found.reminders)
        },
        event=event,
        title=found.title,
        guests=list(found.guests),
    )


def _set_moment(draft: Draft, name: str, moment: datetime) -> None:
    """The end follows the start, until the user has set it."""
    draft.chosen.add(name)
    if name.startswith("end"):
        draft.end = moment
        return
    if name.replace("start", "end") not in draft.chosen:
        draft.end = shifted(draft.end, moment - draft.start)
    draft.start = moment


def _moment(draft: Draft, name: str) -> datetime:
    return draft.end if name.startswith("end") else draft.start


@site.action
def type_moment(ctx: Ctx, name: str) -> None:
    draft = open_draft(ctx)
    old = _moment(draft, name)
    with suppress(Invalid):  # half-typed text is judged on saving
        if name.endswith("time"):
            _set_moment(draft, name, ctx.form.time(name, old))
        elif day := ctx.form.date(name):
            _set_moment(draft, name, day + (old - midnight(old)))


@site.action
def pick_time(ctx: Ctx, name: str, minutes: int) -> None:
    draft = open_draft(ctx)
    _set_moment(draft, name, midnight(_moment(draft, name)) + timedelta(minutes=minutes))


@site.action
def set_all_day(ctx: Ctx) -> None:
    open_draft(ctx).all_day = bool(ctx.value)


@site.action
def add_reminder(ctx: Ctx) -> None:
    rows = open_draft(ctx).reminders
    if len(rows) >= _MAX_REMINDERS:
        raise Invalid(f"An event can have {_MAX_REMINDERS} reminders at most.")
    rows[max(rows, default=-1) + 1] = _default_reminder(ctx)


@site.action
def remove_reminder(ctx: Ctx, row: int) -> None:
    open_draft(ctx).reminders.pop(row, None)


@site.action
def type_guest(ctx: Ctx) -> None:
    open_draft(ctx).guest_text = ctx.value


@site.action
def add_guest(ctx: Ctx, address: str) -> None:
    draft = open_draft(ctx)
    if len(draft.guests) >= _MAX_GUESTS:
        raise Invalid(f"An event can have {_MAX_GUESTS} guests at most.", "guest")
    if address.casefold() not in map(str.casefold, draft.guests):
        draft.guests.append(address)
    draft.guest_text = ""


@site.action
def add_typed_guests(ctx: Ctx) -> None:
    for address in filter(None, map(str.strip, re.split(r"[,;]", ctx.form.text("guest")))):
        if not is_email(address):
            raise Invalid(f"“{address}” is not an email address.", "guest")
        add_guest(ctx, address)


@site.action
def remove_guest(ctx: Ctx, address: str) -> None:
    draft = open_draft(ctx)
    draft.guests = [guest for guest in draft.guests if guest != address]


def guest_suggestions(ctx: Ctx) -> list[str]:
    """Contacts and earlier guests that match what is being typed."""
    draft = open_draft(ctx)
    if not draft.guest_text.strip():
        return []
    known = dict.fromkeys([*CONTACTS, *(guest for event in ctx.state.events for guest in event.guests)])
    return [
        address
        for address in known
        if address not in draft.guests
        and matches(draft.guest_text, address, address.replace(".", " "), CONTACTS.get(address))
    ][:_MAX_SUGGESTIONS]


site.helpers["guest_suggestions"] = guest_suggestions
