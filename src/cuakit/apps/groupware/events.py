"""Creating, editing and answering events."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from cuakit.apps.groupware.calendar import DAY, last_day, place_of, span
from cuakit.apps.groupware.categories import typed_categories
from cuakit.apps.groupware.shell import clock, typed_addresses
from cuakit.apps.groupware.state import BLUE, REMINDERS, SHOW_AS, site
from cuakit.apps.web import Ctx, Invalid, Record, fmt, midnight, whole_number

REPEATS = {"": "Does not repeat", "daily": "Daily", "weekly": "Weekly"}
_MAX_GUESTS = 200


def guests_of(event: Record) -> list[str]:
    return [attendee.email for attendee in event.attendees] + list(event.plainAttendees)


def _half_hour_at_pointer(ctx: Ctx) -> timedelta:
    return timedelta(minutes=30 * int(min(47, max(0, ctx.point[1] * 48))))


@site.action
def new_event(ctx: Ctx, start: datetime, in_grid: bool = False) -> None:
    """A click in a day's column of hours starts the event at the half hour under the pointer."""
    if in_grid:
        start += _half_hour_at_pointer(ctx)
    minutes = min(whole_number(ctx.state.settings.defaultEventDuration, 30), 1440)
    ctx.view.dialog, ctx.view.record = "edit", None
    ctx.view.slot = start, start + timedelta(minutes=minutes)


def _typed_span(ctx: Ctx, event: Record | None) -> tuple[datetime, datetime]:
    form = ctx.form
    first = form.date("startDate", required="Enter a start date.") or ctx.now
    last = form.date("endDate") or first
    if form.flag("allDay"):
        if event and event.isAllDay and (first, last) == (midnight(span(event)[0]), last_day(event)):
            return span(event)
        start, end = first, last + DAY - timedelta(seconds=1)
    else:
        start, end = form.time("startTime", first), form.time("endTime", last)
    if end < start:
        raise Invalid("The end must come after the start.", "endDate" if last < first else "endTime")
    return start, end


def _set_span(ctx: Ctx, event: Record, moments: tuple[datetime, datetime]) -> None:
    for name, old, new in zip(("start", "end"), span(event), moments, strict=True):
        if new not in (old, old.replace(second=0, microsecond=0)):
            event[name].update(dateTime=new, timeZone=event[name].timeZone or ctx.state.user.timezone)


def _invited_before(ctx: Ctx, event: Record) -> dict[str, Record]:
    """Who was on this event at the start. Someone who is taken off and put back keeps their answer."""
    given = site.baseline(ctx).events
    same = (old for old in given if old.id == event.id or old.subject == event.subject)
    return {attendee.email: attendee for old in same for attendee in old.attendees}


def _set_guests(ctx: Ctx, event: Record) -> None:
    addresses = typed_addresses(ctx, "attendees", guests_of(event))
    if addresses != guests_of(event):
        if len(addresses) > _MAX_GUESTS:
            raise Invalid(f"An event can have {_MAX_GUESTS} attendees at most.", "attendees")
        held = _invited_before(ctx, event) | {attendee.email: attendee for attendee in event.attendees}
        if set(addresses) - {*held, *guests_of(event), ctx.state.user.email}:
            ctx.cannot_be_undone("events", event.id)
        event.attendees = [
            held.get(email)
            or {"name": email.split("@")[0], "email": email, "status": "none", "type": "required"}
            for email in addresses
        ]


def _new_id(ctx: Ctx) -> str:
    """An event that was just made, deleted and made again is one invitation, corrected."""
    key = f"event:{ctx.form.text('subject').casefold()}"
    if key not in ctx.memory or ctx.state.events.get(ctx.memory[key]):
        ctx.memory[key] = f"evt-{ctx.ms}"
    return str(ctx.memory[key])


def _blank_event(ctx: Ctx, start: datetime, end: datetime) -> dict[str, Any]:
    user = ctx.state.user
    return {
        "id": _new_id(ctx),
        "subject": "",
        "calendarId": "cal-default",
        "color": BLUE,
        "body": {"contentType": "text", "content": ""},
        "start": {"dateTime": start, "timeZone": user.timezone},
        "end": {"dateTime": end, "timeZone": user.timezone},
        "location": {"displayName": ""},
        "organizer": {"name": user.displayName, "email": user.email},
        "attendees": [],
        **dict.fromkeys(("isAllDay", "isCancelled", "isOnlineMeeting", "hasAttachments"), False),
        "onlineMeetingUrl": None,
        "importance": "normal",
        "showAs": "busy",
        "sensitivity": "normal",
        "categories": [],
        "recurrence": None,
        "reminderMinutesBefore": 15,
        "responseStatus": "organizer",
    }


def _set_options(ctx: Ctx, event: Record) -> None:
    form = ctx.form
    event.update(
        isAllDay=form.flag("allDay"),
        showAs=form.choice("showAs", SHOW_AS),
        importance="high" if form.flag("important") else "normal",
        reminderMinutesBefore=form.choice("reminder", [*REMINDERS, event.reminderMinutesBefore]),
        categories=typed_categories(ctx, event.categories),
    )
    pattern = event.recurrence.pattern if event.recurrence else ""
    if (chosen := form.choice("repeat", [*REPEATS, pattern])) != pattern:
        event.recurrence = (
            (event.recurrence.raw() if pattern else {}) | {"pattern": chosen} if chosen else None
        )
    if form.flag("online") != event.isOnlineMeeting:
        link = f"https://meet.example.com/{ctx.token(10)}" if form.flag("online") else None
        event.update(isOnlineMeeting=bool(link), onlineMeetingUrl=link)


@site.action
def save_event(ctx: Ctx, event_id: str | None) -> None:
    form, old = ctx.form, ctx.state.events.find(event_id) if event_id else None
    moments = _typed_span(ctx, old)
    event = old or ctx.state.events.append(_blank_event(ctx, *moments))
    event.subject = form.text("subject") or "(No title)"
    _set_span(ctx, event, moments)
    _set_guests(ctx, event)
    _set_options(ctx, event)
    if form.text("location") != place_of(event).strip():
        event.location.displayName = form.text("location")
    if (notes := form.text("notes").replace("\r\n", "\n")) != event.body.content.strip():
        event.body.content = notes
    calendar = ctx.state.calendars.get(form.exact("calendar"))
    if calendar and (old is None or calendar.id != event.calendarId):
        event.update(calendarId=calendar.id, color=calendar.color)
    ctx.view.dialog = None
    ctx.toast("Event saved.")


@site.action
def move_event(ctx: Ctx, event_id: str, origin: datetime, day: datetime, in_grid: bool = False) -> None:
    """Dropped in a day's column of hours, it starts at the half hour under the pointer."""
    event = ctx.state.events.find(event_id)
    (start, end), shift = span(event), day - origin
    timed = not event.isAllDay and end - start < DAY
    if in_grid and timed:
        shift = day + _half_hour_at_pointer(ctx) - start
    if shift:
        _set_span(ctx, event, (start + shift, end + shift))
        at = f", {clock(ctx.state.settings, start + shift)}" if timed else ""
        ctx.toast(f"Moved to {fmt(start + shift, '%a, %b %-d')}{at}.")


@site.action
def answer(ctx: Ctx, event_id: str, status: str) -> None:
    event = ctx.state.events.find(event_id)
    event.responseStatus = status
    for attendee in event.attendees:
        if attendee.email == ctx.state.user.email:
            attendee.status = status


def can_edit(ctx: Ctx, event: Record) -> bool:
    calendar = ctx.state.calendars.get(event.calendarId)
    return calendar is None or bool(calendar.canEdit)


site.helpers.update(REPEATS=REPEATS, guests_of=guests_of, can_edit=can_edit, whole_number=whole_number)
