"""Actions on a channel: making it, describing it and changing its members."""

from __future__ import annotations

from cuakit.apps.channels.state import new_id, site
from cuakit.apps.channels.workspace import Workspace
from cuakit.apps.web import Ctx, Invalid, url

_LONGEST = {"name": 80, "topic": 250, "description": 500}


def limited_text(ctx: Ctx, name: str, longest: int, current: str = "") -> str:
    """Return a field's trimmed text. An untouched field gives `current`, whatever its length or spacing."""
    text = ctx.form.text(name)
    if text.split() == current.split():
        return current
    if len(text) > longest:
        raise Invalid(f"Use at most {longest} characters. This has {len(text):,}.", name)
    return text


def _free_name(ctx: Ctx, current: str = "") -> str:
    name = limited_text(ctx, "name", _LONGEST["name"], current)
    if current and name == current:
        return name
    name = name.lstrip("#").strip()
    if not name:
        raise Invalid("Enter a name for the channel.", "name")
    if any(each.name.casefold() == name.casefold() and each.name != current for each in ctx.state.channels):
        raise Invalid(f"There is already a #{name}. Choose another name.", "name")
    return name


@site.action
def create_channel(ctx: Ctx) -> None:
    channel_id, me = new_id(ctx, "channel"), Workspace(ctx.state).people.my_id
    channel = {
        "channelId": channel_id,
        "name": _free_name(ctx),
        "description": limited_text(ctx, "description", _LONGEST["description"]),
        "topic": "",
        "isPrivate": ctx.form.flag("private"),
        "isStarred": False,
        "members": [me],
        "createdBy": me,
        "createdAt": ctx.now,
        "pinnedMessages": [],
        "unreadCount": 0,
    }
    ctx.state.channels.append(channel)
    ctx.state.messages[channel_id] = []
    ctx.go(url("/channel", channel_id))


@site.action
def edit_channel(ctx: Ctx, channel_id: str, field: str) -> None:
    channel = ctx.state.channels.find(channel_id)
    if field == "name":
        channel.name = _free_name(ctx, channel.name)
    else:
        channel[field] = limited_text(ctx, field, _LONGEST[field], channel[field])
    ctx.view.dialog = None


@site.action
def set_starred(ctx: Ctx, channel_id: str, starred: bool) -> None:
    ctx.state.channels.find(channel_id).isStarred = starred


@site.action
def set_member(ctx: Ctx, channel_id: str, user_id: str, member: bool) -> None:
    channel = ctx.state.channels.find(channel_id)
    if channel.members is None:
        channel.members = Workspace(ctx.state).conversation(channel_id).members
    (channel.members.add if member else channel.members.remove)(user_id)


@site.action
def delete_channel(ctx: Ctx, channel_id: str) -> None:
    channel = Workspace(ctx.state).conversation(channel_id)
    ctx.state.bookmarkedMessages.remove_where(channel.history.by_id.__contains__)
    ctx.state.notifications.remove_where(lambda notification: notification.channelId == channel_id)
    for thread in channel.history.threads.values():
        ctx.state.threads.remove(thread.threadId)
    ctx.state.messages.remove(channel_id)
    ctx.state.channels.remove(channel.record)
    ctx.toast(f"Deleted {channel.label}.")
    ctx.view.dialog = None
    ctx.go("/browse")
