"""What every page has around its content: the sidebar, the side panel and the pickers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from cuakit.apps.channels.formatting import Formatter
from cuakit.apps.channels.reactions import QUICK_REACTIONS
from cuakit.apps.channels.state import site
from cuakit.apps.channels.window import SHORTENED_AT, unanchored
from cuakit.apps.channels.workspace import Conversation, Post, Workspace
from cuakit.apps.web import (
    Ctx,
    Record,
    Screen,
    emoji_name,
    emoji_of,
    file_size,
    fmt,
    matches,
    url,
    whole_number,
)

_SECTION_SIZE = 20
PICKER_SIZE = 12


@dataclass(frozen=True)
class Section:
    """A group of conversations in the sidebar. `more` of them are only in the list at `route`."""

    title: str
    shown: list[Conversation]
    more: int
    route: str


def _section(ctx: Ctx, title: str, conversations: list[Conversation], route: str) -> Section:
    shown = conversations[:_SECTION_SIZE]
    shown += [each for each in conversations[_SECTION_SIZE:] if each.route == ctx.path]
    return Section(title, shown, len(conversations) - len(shown), route)


def _sidebar(ctx: Ctx, workspace: Workspace) -> list[Section]:
    joined = [channel for channel in workspace.channels if channel.joined]
    starred = [channel for channel in joined if channel.record.isStarred]
    sections = [
        _section(ctx, "Starred", starred, "/browse?show=starred"),
        _section(
            ctx, "Channels", [each for each in joined if not each.record.isStarred], "/browse?show=joined"
        ),
        _section(ctx, "Direct messages", [dm for dm in workspace.dms if not dm.archived], "/all-dms"),
    ]
    return sections if starred else sections[1:]


def screen(
    ctx: Ctx, workspace: Workspace, template: str, title: str, terms: Sequence[str] = (), **variables: Any
) -> Screen:
    """Return a page in the frame. `terms` are highlighted in its messages."""
    shared = {
        "workspace": workspace,
        "people": workspace.people,
        "formatter": Formatter(workspace.people, terms),
        "sections": _sidebar(ctx, workspace),
        "unread_total": sum(each.unread for each in workspace.conversations.values()),
        "unread_notifications": sum(not each.read for each in workspace.notifications),
        "calls": [call for call in ctx.state.callHistory if call.status == "calling"][-3:],
        "person": workspace.people.by_id.get(ctx.query.get("user", "")),
        "heading": title,
        "conversation": None,
        "thread": None,
    }
    return Screen(template, title, **shared | variables)


def here(ctx: Ctx, **changes: object) -> str:
    """Return this route with some values changed, on the same page of its list."""
    return ctx.here(page=ctx.query.get("page"), **changes)


def thread_route(ctx: Ctx, post: Post | None) -> str:
    """Return the route that opens a message's thread beside its conversation, or that closes the thread."""
    if post and post.parent:
        return post.route
    if post and ctx.path != post.conversation.route:
        return url(post.conversation.route, at=post.id, thread=post.id)
    return here(ctx, thread=post and post.id, user=None, **unanchored("reply_"))


def day_label(moment: datetime, now: datetime) -> str:
    named = {0: "Today", 1: "Yesterday"}.get((now.date() - moment.date()).days)
    return named or fmt(moment, "%A, %B %-d" if moment.year == now.year else "%A, %B %-d, %Y")


def size_label(file: Record) -> str:
    return file_size(size) if (size := whole_number(file.size)) else str(file.size)


def find_conversations(workspace: Workspace, query: str) -> list[Conversation]:
    return [each for each in workspace.conversations.values() if matches(query, each.label)]


site.helpers.update(here=here, thread_route=thread_route, day_label=day_label, size_label=size_label)
site.helpers.update(find_conversations=find_conversations, emoji_name=emoji_name, emoji_of=emoji_of)
site.helpers.update(QUICK_REACTIONS=QUICK_REACTIONS, SHORTENED_AT=SHORTENED_AT, PICKER_SIZE=PICKER_SIZE)
