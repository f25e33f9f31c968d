"""The pages of a conversation, and the search page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cuakit.apps.channels.frame import screen
from cuakit.apps.channels.search import FILTERS, HAS, PERIODS, Search
from cuakit.apps.channels.state import site
from cuakit.apps.channels.window import unanchored, window
from cuakit.apps.channels.workspace import Conversation, Workspace
from cuakit.apps.web import Ctx, Invalid, Redirect, Screen, paginate, parse_instant, url

LIST_SIZE = 15
_MESSAGES_SHOWN = 20
_REPLIES_SHOWN = 12
_CHANNEL_TABS = {"": "Messages", "pins": "Pins", "files": "Files", "members": "Members", "about": "About"}
_DM_TABS = {"": "Messages", "files": "Files", "calls": "Calls", "members": "Members"}


def _with_query(ctx: Ctx, path: str) -> Redirect:
    return Redirect(path + ctx.route.removeprefix(ctx.path))


def _channel_named(workspace: Workspace, name: str) -> Conversation | None:
    return next((channel for channel in workspace.channels if channel.name == name), None)


@site.page("/")
def home(ctx: Ctx) -> Redirect:
    workspace = Workspace(ctx.state)
    general = workspace.conversations.get("general") or _channel_named(workspace, "general")
    first = general or next(iter(workspace.conversations.values()), None)
    return _with_query(ctx, first.route) if first else Redirect("/browse")


def _mark_read(ctx: Ctx, conversation_id: str) -> None:
    found = Workspace(ctx.state).conversations.get(conversation_id)
    if found and found.unread:
        unread = found.history.main[-found.unread :]
        ctx.view.first_unread = unread[0].messageId if unread else None
        found.record.unreadCount = 0


def _tab_entries(ctx: Ctx, conversation: Conversation, tab: str) -> Sequence[Any]:
    """Return what a tab other than the messages lists."""
    if tab == "members":
        wanted = ctx.query.get("find", "")
        found = {user.userId for user in conversation.workspace.people.find(wanted)}
        return [member for member in conversation.members if member in found or not wanted]
    if tab == "calls":
        return [call for call in ctx.state.callHistory if call.dmId == conversation.id][::-1]
    newest_first = conversation.history.messages[::-1]
    if tab == "pins":
        return conversation.posts([each for each in newest_first if each.messageId in conversation.pinned])
    return conversation.posts(
        [each for each in newest_first if len(each.attachments)] if tab == "files" else []
    )


@site.page("/channel/<conversation_id>", "/dm/<conversation_id>", visit=_mark_read)
def conversation_page(ctx: Ctx, conversation_id: str) -> Screen | Redirect:
    workspace, query = Workspace(ctx.state), ctx.query
    conversation = workspace.conversations.get(conversation_id)
    if conversation is None:
        if named := _channel_named(workspace, conversation_id):
            return _with_query(ctx, named.route)
        if conversation_id == "general":
            return _with_query(ctx, "/")
        return screen(ctx, workspace, "missing.html", "Conversation not found")
    tabs = _DM_TABS if conversation.is_dm else _CHANNEL_TABS
    tab = query["tab"] if query.get("tab") in tabs else ""
    opened = conversation.post(query.get("thread"))
    thread = opened and (opened.parent or opened)
    return screen(
        ctx,
        workspace,
        "conversation.html",
        conversation.label,
        conversation=conversation,
        tabs=tabs,
        tab=tab,
        shown=window(ctx, conversation, conversation.history.main, _MESSAGES_SHOWN),
        page=paginate(ctx, _tab_entries(ctx, conversation, tab), LIST_SIZE) if tab else None,
        thread=thread,
        replies=thread and window(ctx, conversation, thread.replies, _REPLIES_SHOWN, "reply_"),
    )


@site.action
def jump_to_date(ctx: Ctx, conversation_id: str) -> None:
    day = ctx.form.date("day", required="Enter a date such as Mar 14, 2026.")
    messages = Workspace(ctx.state).conversation(conversation_id).history.main
    if not messages:
        raise Invalid("This conversation has no messages yet.", "day")
    first = next((message for message in messages if message.timestamp >= day), messages[-1])
    ctx.view.dialog = None
    ctx.go(ctx.here(**unanchored() | {"at": first.messageId, "tab": None}))


@site.page("/search")
def search_page(ctx: Ctx) -> Screen:
    workspace, query = Workspace(ctx.state), ctx.query
    search = Search(workspace, query, ctx.now)
    words = " ".join(search.terms)
    found: dict[str, Sequence[Any]] = {
        "": search.results(),
        "channels": workspace.find_channels(words) if words else [],
        "people": workspace.people.find(words) if words else [],
    }
    tab = query["tab"] if query.get("tab") in found else ""
    return screen(
        ctx,
        workspace,
        "search.html",
        "Search",
        search.terms,
        search=search,
        tab=tab,
        tabs={key: f"{key.title() or 'Messages'} ({len(entries):,})" for key, entries in found.items()},
        page=paginate(ctx, found[tab], LIST_SIZE),
        place=workspace.conversations.get(query.get("in", "")),
        unfiltered=ctx.here(**dict.fromkeys(FILTERS)) if query.keys() & FILTERS else None,
    )


@site.action
def run_search(ctx: Ctx) -> None:
    words = ctx.form.text("q")[:300]
    ctx.go(ctx.here(q=words, user=None) if ctx.path == "/search" else url("/search", q=words))


@site.action
def filter_dates(ctx: Ctx) -> None:
    start, end = ctx.form.date("start"), ctx.form.date("end")
    if start and end and end < start:
        raise Invalid("Choose a last day that is not before the first.", "end")
    ctx.view.dialog = None
    ctx.go(ctx.here(date=None, start=start and start.date(), end=end and end.date()))


site.helpers.update(HAS=HAS, PERIODS=PERIODS, parse_instant=parse_instant)
