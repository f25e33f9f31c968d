"""The pages that gather things from every conversation, and the actions that mark them read."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.channels.frame import screen
from cuakit.apps.channels.pages import LIST_SIZE
from cuakit.apps.channels.state import site
from cuakit.apps.channels.workspace import Conversation, Post, Workspace
from cuakit.apps.web import Ctx, Screen, matches, paginate

_UNREAD_SHOWN = 4  # messages of each conversation
_MENTION_TABS = {"": "Mentions", "reactions": "Reactions"}
_THREAD_TABS = {"": "All threads", "following": "Following"}
_CHANNEL_FILTERS = {
    "joined": "My channels",
    "other": "Other channels",
    "starred": "Starred",
    "private": "Private",
}


def _newest_first(posts: Iterable[Post]) -> list[Post]:
    return sorted(posts, key=lambda post: post.message.timestamp)[::-1]


def _tab(ctx: Ctx, tabs: dict[str, str]) -> str:
    return ctx.query["tab"] if ctx.query.get("tab") in tabs else ""


@site.page("/unreads")
def unreads(ctx: Ctx) -> Screen:
    workspace = Workspace(ctx.state)
    page = paginate(ctx, [each for each in workspace.conversations.values() if each.unread], 5)
    groups = [(each, each.posts(each.history.main[-min(each.unread, _UNREAD_SHOWN) :])) for each in page]
    return screen(ctx, workspace, "unreads.html", "Unreads", page=page, groups=groups)


@site.page("/threads")
def threads(ctx: Ctx) -> Screen:
    workspace, tab, words = Workspace(ctx.state), _tab(ctx, _THREAD_TABS), ctx.query.get("find", "")
    parents = [
        Post(conversation, conversation.history.by_id[parent_id])
        for conversation in workspace.conversations.values()
        for parent_id in conversation.history.replies
    ]
    if tab:
        parents = [post for post in parents if post.is_followed]
    if words:
        parents = [p for p in parents if matches(words, *(each.content for each in (p.message, *p.replies)))]
    parents.sort(key=lambda post: post.replies[-1].timestamp, reverse=True)
    page = paginate(ctx, parents, 8)
    return screen(ctx, workspace, "threads.html", "Threads", page=page, tabs=_THREAD_TABS, tab=tab)


@site.page("/mentions")
def mentions(ctx: Ctx) -> Screen:
    workspace, tab = Workspace(ctx.state), _tab(ctx, _MENTION_TABS)
    me = workspace.people.my_id

    def is_listed(post: Post) -> bool:
        if tab:
            return post.is_mine and bool(post.reactions)
        return me in post.message.mentions or me in workspace.people.mentioned(post.message.content)

    page = paginate(ctx, _newest_first(filter(is_listed, workspace.posts())), LIST_SIZE)
    return screen(
        ctx, workspace, "posts.html", "Mentions & reactions", page=page, tabs=_MENTION_TABS, tab=tab
    )


@site.page("/saved")
def saved(ctx: Ctx) -> Screen:
    workspace = Workspace(ctx.state)
    page = paginate(ctx, _newest_first(p for p in workspace.posts() if p.id in workspace.saved), LIST_SIZE)
    return screen(ctx, workspace, "posts.html", "Bookmarks", page=page, tabs={}, tab="")


@site.page("/activity")
def activity(ctx: Ctx) -> Screen:
    workspace = Workspace(ctx.state)
    newest_first = sorted(workspace.notifications, key=lambda each: each.timestamp)[::-1]
    return screen(
        ctx, workspace, "activity.html", "Notifications", page=paginate(ctx, newest_first, LIST_SIZE)
    )


@site.page("/all-dms")
def all_dms(ctx: Ctx) -> Screen:
    workspace, words = Workspace(ctx.state), ctx.query.get("find", "")
    found = [dm for dm in workspace.dms if matches(words, dm.name)]
    found.sort(key=lambda dm: (not dm.archived, dm.record.lastTime), reverse=True)
    return screen(ctx, workspace, "dms.html", "Direct messages", page=paginate(ctx, found, LIST_SIZE))


def _channel_kinds(channel: Conversation) -> dict[str, bool]:
    return {
        "joined": channel.joined,
        "other": not channel.joined,
        "starred": channel.record.isStarred,
        "private": channel.record.isPrivate,
    }


@site.page("/browse")
def browse(ctx: Ctx) -> Screen:
    workspace, kind = Workspace(ctx.state), ctx.query.get("show", "")
    found = [
        c for c in workspace.find_channels(ctx.query.get("find", "")) if _channel_kinds(c).get(kind, True)
    ]
    page = paginate(ctx, sorted(found, key=lambda channel: channel.name.casefold()), LIST_SIZE)
    return screen(ctx, workspace, "browse.html", "Browse channels", page=page, filters=_CHANNEL_FILTERS)


@site.page("/people")
def directory(ctx: Ctx) -> Screen:
    workspace, words = Workspace(ctx.state), ctx.query.get("find", "")
    tabs = {"": "Members", "invitations": "Invitations"}
    tab = _tab(ctx, tabs)
    invitations = [each for each in ctx.state.invitations if matches(words, each.email)][::-1]
    page = paginate(ctx, invitations if tab else workspace.people.find(words), LIST_SIZE)
    return screen(ctx, workspace, "people.html", "People", page=page, tabs=tabs, tab=tab)


@site.action
def mark_read(ctx: Ctx, conversation_id: str | None = None) -> None:
    """Mark one conversation as read, or all of them."""
    for conversation in Workspace(ctx.state).conversations.values():
        if conversation_id in (None, conversation.id):
            conversation.record.unreadCount = 0


@site.action
def set_notification_read(ctx: Ctx, notification_id: str, read: bool, route: str | None = None) -> None:
    ctx.state.notifications.find(notification_id).read = read
    if route:
        ctx.go(route)


@site.action
def read_notifications(ctx: Ctx) -> None:
    for notification in Workspace(ctx.state).notifications:
        notification.read = True


@site.action
def clear_notifications(ctx: Ctx) -> None:
    ctx.state.notifications = []
    ctx.view.dialog = None
