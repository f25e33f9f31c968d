"""The calendar, its meetings, and calls."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from cuakit.apps.team_chat.directory import colleagues, picked
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import TICK, Ctx, Invalid, Record, Screen, fmt, midnight, parse_instant

SPANS = {"day": "Day", "workweek": "Work week", "week": "Week", "agenda": "Agenda"}
REPEATS = {"": "Does not repeat", "daily": "Daily", "weekly": "Weekly", "monthly": "Monthly"}
CLOCK = "%-I:%M %p"
DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@dataclass
class MeetingBlock:
    """A meeting's place in a day's column. `start` and `end` are in hours."""

    meeting: Record
    start: float
    end: float
    lane: int = 0
    lanes: int = 1


def _falls_on(meeting: Record, day: datetime) -> bool:
    return bool(midnight(meeting.startDateTime) == day or meeting.startDateTime < day < meeting.endDateTime)


def _blocks(meetings: list[Record], day: datetime) -> list[MeetingBlock]:
    """Meetings that overlap share the column's width."""
    blocks: list[MeetingBlock] = []
    cluster: list[MeetingBlock] = []
    for meeting in meetings:
        start = max(0, (meeting.startDateTime - day) / HOUR)
        block = MeetingBlock(meeting, start, min(24, max(start + 0.4, (meeting.endDateTime - day) / HOUR)))
        taken = {other.lane for other in cluster if other.end > start}
        block.lane = min(set(range(len(taken) + 1)) - taken)
        cluster = [*cluster, block] if taken else [block]
        lanes = 1 + max(other.lane for other in cluster)
        for other in cluster:
            other.lanes = lanes
        blocks.append(block)
    return blocks


@site.page("/calendar")
def calendar(ctx: Ctx) -> Screen:
    span = ctx.query["view"] if ctx.query.get("view") in SPANS else "workweek"
    date = midnight(parse_instant(ctx.query.get("date")) or ctx.now)
    first = date if span == "day" else date - DAY * date.weekday()
    meetings = sorted(ctx.state.meetings, key=lambda meeting: meeting.startDateTime)
    columns = []
    for day in (first + DAY * n for n in range({"day": 1, "workweek": 5}.get(span, 7))):
        today = [meeting for meeting in meetings if _falls_on(meeting, day)]
        timed = [meeting for meeting in today if not meeting.isAllDay]
        columns.append((day, [meeting for meeting in today if meeting.isAllDay], _blocks(timed, day)))
    step = DAY if span == "day" else 7 * DAY
    return Screen(
        "calendar.html", "Calendar", span=span, date=date, step=step, columns=columns, meetings=meetings
    )


def _period(ctx: Ctx) -> tuple[datetime, datetime]:
    day = ctx.form.date("date", required="Pick a date.") or ctx.now
    if ctx.form.flag("allDay"):
        return day, day + DAY - timedelta(minutes=1)
    start, end = ctx.form.time("start", day), ctx.form.time("end", day)
    if end <= start:
        raise Invalid("End the meeting after it starts.", "end")
    return start, end


@site.action
def create_meeting(ctx: Ctx) -> None:
    subject, me = ctx.form.text("title", required="Enter a title."), ctx.state.currentUser.userId
    (start, end), repeat = _period(ctx), ctx.form.choice("repeat", REPEATS)
    invitees = [{"userId": user_id, "role": "attendee", "rsvp": "pending"} for user_id in picked(ctx)]
    ctx.state.meetings.append(
        {
            "meetingId": f"meeting_{ctx.ms}",
            "subject": subject,
            "startDateTime": start,
            "endDateTime": end,
            "isAllDay": ctx.form.flag("allDay"),
            "location": ctx.form.text("location"),
            "organizer": me,
            "participants": [{"userId": me, "role": "organizer", "rsvp": "accepted"}, *invitees],
            "isRecurring": bool(repeat),
            "recurrencePattern": repeat or None,
            "chatId": None,
            "bodyPreview": ctx.form.text("details"),
            "joinUrl": f"https://meet.example.com/{ctx.token(10)}",
            "status": "scheduled",
            "isOnline": True,
        }
    )
    ctx.toast("Meeting scheduled.")
    _show_day(ctx, start)


def _show_day(ctx: Ctx, start: datetime) -> None:
    ctx.view.dialog = None
    span = ctx.query.get("view", "")
    if span not in SPANS or span == "workweek":
        span = "week" if start.weekday() > 4 else "workweek"
    ctx.go(f"/calendar?view={span}&date={start.date()}")


def _move(ctx: Ctx, meeting: Record) -> None:
    """Times that the form still shows as they were are kept, even those of a meeting over several days."""
    form, start, end = ctx.form, meeting.startDateTime, meeting.endDateTime
    day = form.date("date", required="Pick a date.") or ctx.now
    if form.flag("allDay") == meeting.isAllDay and (
        meeting.isAllDay or (form.text("start"), form.text("end")) == (fmt(start, CLOCK), fmt(end, CLOCK))
    ):
        start, end = start + (day - midnight(start)), end + (day - midnight(start))
    else:
        start, end = _period(ctx)
    meeting.update(startDateTime=start, endDateTime=end, isAllDay=form.flag("allDay"))


@site.action
def edit_meeting(ctx: Ctx, meeting_id: str) -> None:
    meeting, form = ctx.state.meetings.find(meeting_id), ctx.form
    meeting.subject = form.text("title", required="Enter a title.")
    meeting.update(location=form.text("location"), bodyPreview=form.text("details"))
    _move(ctx, meeting)
    if form.exact("repeat") != meeting.recurrencePattern:
        repeat = form.choice("repeat", REPEATS)
        meeting.update(isRecurring=bool(repeat), recurrencePattern=repeat or None)
    ticked, offered = picked(ctx), {user.userId for user in colleagues(ctx.state)}
    meeting.participants.remove_where(lambda guest: guest.userId in offered and guest.userId not in ticked)
    for user_id in ticked:
        if not meeting.participants.get(user_id):
            meeting.participants.append({"userId": user_id, "role": "attendee", "rsvp": "pending"})
    ctx.toast("Meeting saved.")
    _show_day(ctx, meeting.startDateTime)


@site.action
def cancel_meeting(ctx: Ctx, meeting_id: str) -> None:
    ctx.state.meetings.remove(ctx.state.meetings.find(meeting_id))
    ctx.view.dialog = None
    ctx.toast("Meeting cancelled.")


@site.action
def respond(ctx: Ctx, meeting_id: str, rsvp: str) -> None:
    ctx.state.meetings.find(meeting_id).participants.find(ctx.state.currentUser.userId).rsvp = rsvp


@site.action
def start_call(ctx: Ctx, people: list[str], video: bool) -> None:
    ctx.view.dialog, ctx.view.callees, ctx.view.video = "call", people, video
    ctx.view.since = ctx.now - TICK


@site.action
def hang_up(ctx: Ctx, people: list[str], video: bool, since: datetime) -> None:
    ctx.state.calls.append(
        {
            "callId": f"call_{ctx.ms}",
            "callType": "group" if len(people) > 1 else "oneOnOne",
            "direction": "outgoing",
            "participants": [ctx.state.currentUser.userId, *people],
            "startDateTime": since,
            "endDateTime": ctx.now,
            "duration": int((ctx.now - since).total_seconds()),
            "status": "completed",
            "isVideoCall": video,
        }
    )
    ctx.view.dialog = None
    ctx.toast("Call ended.")


site.helpers.update(SPANS=SPANS, REPEATS=REPEATS, CLOCK=CLOCK)
