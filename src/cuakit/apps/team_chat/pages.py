"""The screens for conversations, and the lists that lead into them."""

from collections.abc import Callable
from datetime import datetime

from cuakit.apps.team_chat.directory import colleagues, name_of
from cuakit.apps.team_chat.files import all_files
from cuakit.apps.team_chat.messages import words
from cuakit.apps.team_chat.rooms import Room, all_rooms, live_messages, threads
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, fmt, matches, url

PAGE = 30
FILE_ORDERS: dict[str, Callable[[Record], str | float]] = {
    "modified": lambda file: -file.lastModifiedDateTime.timestamp(),
    "name": lambda file: file.name.casefold(),
    "size": lambda file: -file.size,
}


def when(moment: datetime, now: datetime, *, short: bool = False) -> str:
    if moment.year <= 1970:  # the state gives no time
        return ""
    time = fmt(moment, "%-I:%M %p")
    if moment.date() == now.date():
        return time
    day = fmt(moment, "%b %-d" if moment.year == now.year else "%b %-d, %Y")
    return day if short else f"{day}, {time}"


@site.page("/")
def home(ctx: Ctx) -> Redirect:
    return Redirect("/chat")


@site.page("/chat")
def chats(ctx: Ctx) -> Screen:
    return Screen("chats.html", "Chat")


@site.page("/teams")
def teams(ctx: Ctx) -> Screen:
    return Screen("teams.html", "Teams", team=None)


@site.page("/teams/<team_id>")
def team(ctx: Ctx, team_id: str) -> Screen | Redirect:
    found = ctx.state.teams.get(team_id)
    return Screen("teams.html", found.displayName, team=found) if found else Redirect("/teams")


def _enter(ctx: Ctx, room_id: str, team_id: str | None = None) -> None:
    """Read a room. A link to one message shows it, in its thread if it is a reply."""
    room, wanted = all_rooms(ctx.state)[room_id], ctx.query.get("message")
    room.record.unreadCount = 0
    for age, thread in enumerate(reversed(threads(ctx.state, room)), 1):
        if thread.holds(wanted):
            ctx.view.tab, ctx.view.limit = None, max(age, PAGE)
            ctx.view.panel = None if thread.first.messageId == wanted else ("thread", thread.first.messageId)


@site.page("/chat/<room_id>", "/teams/<team_id>/channels/<room_id>", visit=_enter)
def conversation(ctx: Ctx, room_id: str, team_id: str | None = None) -> Screen | Redirect:
    room = all_rooms(ctx.state).get(room_id)
    if room is None:
        return Redirect("/teams" if team_id else "/chat")
    every, files = threads(ctx.state, room), all_files(ctx.state) if ctx.view.tab == "files" else []
    return Screen(
        "room.html",
        room.name,
        room=room,
        threads=every,
        opened=next((t for t in every if ctx.view.panel == ("thread", t.first.messageId)), None),
        pinned=[m for m in live_messages(ctx.state, room) if m.messageId in room.record.pinnedMessages],
        files=_ordered(ctx, [file for file in files if file.containerId == room.id]),
    )


@site.page("/activity")
def activity(ctx: Ctx) -> Screen:
    return Screen("activity.html", "Activity")


@site.page("/calls")
def calls(ctx: Ctx) -> Screen:
    return Screen("calls.html", "Calls")


def _ordered(ctx: Ctx, found: list[Record]) -> list[Record]:
    return sorted(found, key=FILE_ORDERS[ctx.view.order or "modified"])


@site.page("/files")
def files(ctx: Ctx) -> Screen:
    query = ctx.view.file_query or ""
    found = [
        file for file in all_files(ctx.state) if matches(query, file.name, name_of(ctx.state, file.sharedBy))
    ]
    return Screen("files.html", "Files", files=_ordered(ctx, found))


def _messages_where(state: Record, wanted: Callable[[Record], bool]) -> list[tuple[Room, Record]]:
    every = ((room, message) for room in all_rooms(state).values() for message in live_messages(state, room))
    return sorted(
        (hit for hit in every if wanted(hit[1])), key=lambda hit: hit[1].createdDateTime, reverse=True
    )


@site.page("/saved")
def saved(ctx: Ctx) -> Screen:
    hits = _messages_where(ctx.state, lambda message: message.isBookmarked)
    return Screen("saved.html", "Saved", hits=hits)


@site.action
def search(ctx: Ctx) -> None:
    ctx.view.tab = None
    ctx.go(url("/search", q=ctx.form.text("q")))


@site.action
def filter_by_sender(ctx: Ctx) -> None:
    ctx.go(url("/search", q=ctx.query.get("q"), sender=ctx.value))


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    state, terms = ctx.state, set(ctx.query.get("q", "").split())
    sender = ctx.query.get("sender")

    def found(*texts: str) -> bool:
        return all(matches(term, *texts) for term in terms)

    def wanted(message: Record) -> bool:
        sent_by = not sender or message.senderId == sender
        return sent_by and found(words(message), message.subject, name_of(state, message.senderId))

    return Screen(
        "search.html",
        "Search",
        hits=_messages_where(state, wanted),
        people=[u for u in colleagues(state) if found(u.displayName, u.email, u.jobTitle, u.department)],
        files=_ordered(ctx, [file for file in all_files(state) if found(file.name)]),
        rooms=[room for room in all_rooms(state).values() if found(room.place)],
    )


site.helpers.update(when=when, matches=matches, PAGE=PAGE)
