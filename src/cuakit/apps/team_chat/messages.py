"""Showing messages, and acting on them."""

import re

from markupsafe import Markup, escape

from cuakit.apps.team_chat.directory import name_of
from cuakit.apps.team_chat.rooms import Room, find_room, live_messages, threads
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Ctx, Invalid, Record, plain_text, sanitize

PREVIEW_LENGTH = 40


def words(message: Record) -> str:
    return plain_text(message.content) if message.contentType == "html" else str(message.content)


def body(message: Record) -> Markup:
    """A message's text, with its mentions picked out."""
    if message.contentType == "html":
        return sanitize(message.content)
    names = [re.escape(f"@{mention.displayName}") for mention in message.mentions if mention.displayName]
    parts = re.split(f"({'|'.join(names)})", message.content) if names else [message.content]
    marked = Markup('<b class="mention">{}</b>')
    return Markup().join(marked.format(part) if n % 2 else escape(part) for n, part in enumerate(parts))


def mentions_in(state: Record, content: str) -> list[dict[str, str]]:
    return [
        {"userId": user.userId, "displayName": user.displayName, "mentionText": f"@{user.displayName}"}
        for user in state.users
        if user.displayName and re.search(rf"@{re.escape(user.displayName)}(?!\w)", content, re.IGNORECASE)
    ]


def _latest(state: Record, room: Room) -> Record | None:
    """The message that a list previews, which is never a reply."""
    posts = (thread.first for thread in reversed(threads(state, room)))
    return next((post for post in posts if not post.deletedDateTime), None)


def show_in_list(ctx: Ctx, room: Room, message: Record | None) -> None:
    if message is None:
        room.record.lastMessagePreview = ""
        return
    content = words(message) or ", ".join(file.name for file in message.attachments)
    preview = content[:PREVIEW_LENGTH] + ("..." if len(content) > PREVIEW_LENGTH else "")
    if room.team:
        preview = f"{name_of(ctx.state, message.senderId)}: {preview}"
    else:
        room.record.lastMessageSenderId = message.senderId
    room.record.update(lastMessageTimestamp=message.createdDateTime, lastMessagePreview=preview)


def _message(ctx: Ctx, room_id: str, message_id: str) -> Record:
    for message in live_messages(ctx.state, find_room(ctx.state, room_id)):
        if message.messageId == message_id:
            return message
    raise Invalid("That message no longer exists.")


def _reword(ctx: Ctx, message: Record, content: str) -> None:
    """Whoever is still named keeps their mention, however it was spelled."""
    before = {each["userId"] for each in mentions_in(ctx.state, words(message))}
    named = mentions_in(ctx.state, content)
    gone = before - {each["userId"] for each in named}
    message.mentions.remove_where(lambda each: each.userId in gone)
    for each in named:
        if each["userId"] not in before | {kept.userId for kept in message.mentions}:
            message.mentions.append(each)
    message.update(content=content, contentType="text")


@site.action
def edit(ctx: Ctx, room_id: str, message_id: str) -> None:
    room, message, form = find_room(ctx.state, room_id), _message(ctx, room_id, message_id), ctx.form
    content = form.text("edited", required=None if message.attachments else "A message cannot be empty.")
    before = message.raw()
    if content.splitlines() != words(message).strip().splitlines():
        _reword(ctx, message, content)
        if message is _latest(ctx.state, room):
            show_in_list(ctx, room, message)
    if "subject" in form and form.text("subject") != message.subject.strip():
        message.subject = form.text("subject")
    if form.flag("important") != (message.importance != "normal"):
        message.importance = "high" if form.flag("important") else "normal"
    if message.raw() != before:
        message.lastEditedDateTime = ctx.now
    ctx.view.editing = None


@site.action
def delete(ctx: Ctx, room_id: str, message_id: str) -> None:
    room, message = find_room(ctx.state, room_id), _message(ctx, room_id, message_id)
    was_latest = message is _latest(ctx.state, room)
    message.update(deletedDateTime=ctx.now, content="This message has been deleted.")
    room.record.pinnedMessages.remove(message_id)
    if was_latest:
        show_in_list(ctx, room, _latest(ctx.state, room))


@site.action
def react(ctx: Ctx, room_id: str, message_id: str, emoji: str) -> None:
    reactions = _message(ctx, room_id, message_id).reactions
    found = next((reaction for reaction in reactions if reaction.emoji == emoji), None)
    reaction = found or reactions.append({"emoji": emoji, "users": []})
    reaction.users.toggle(ctx.state.currentUser.userId)
    if not reaction.users:
        reactions.remove(reaction)


@site.action
def pin(ctx: Ctx, room_id: str, message_id: str) -> None:
    find_room(ctx.state, room_id).record.pinnedMessages.toggle(message_id)


@site.action
def bookmark(ctx: Ctx, room_id: str, message_id: str) -> None:
    message = _message(ctx, room_id, message_id)
    message.isBookmarked = not message.isBookmarked
    ctx.toast("Message saved." if message.isBookmarked else "Removed from saved messages.")


site.helpers.update(body=body, words=words)
