"""Writing messages, and acting on them."""

import re
from typing import Any

from markupsafe import Markup, escape

from cuakit.apps.base import Ctx, Invalid, Record, plain_text, sanitize
from cuakit.apps.team_chat.directory import name_of
from cuakit.apps.team_chat.rooms import Room, find_room, live_messages
from cuakit.apps.team_chat.state import site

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


def _draft(ctx: Ctx, slot: str) -> dict[str, Any]:
    """What a composer holds. Its slot is the id of the message replied to, or empty."""
    ctx.view.drafts = ctx.view.drafts or {}
    draft: dict[str, Any] = ctx.view.drafts.setdefault(slot, {})
    return draft


def _attach(ctx: Ctx, slot: str, name: str, content_type: str, address: str, size: float) -> None:
    file = {"attachmentId": f"att_{ctx.ms}_{ctx.token(4)}", "name": name, "contentType": content_type}
    file_at = {"contentUrl": address, "thumbnailUrl": "", "size": size}
    _draft(ctx, slot).setdefault("files", []).append(file | file_at)


@site.action
def upload(ctx: Ctx, slot: str) -> None:
    for file in ctx.files:
        _attach(ctx, slot, file.name, file.content_type, ctx.upload(file), len(file.data))


@site.action
def attach_shared(ctx: Ctx, slot: str, file_id: str) -> None:
    file = ctx.state.files.find(file_id)
    _attach(ctx, slot, file.name, file.contentType, file.downloadUrl, file.size)


@site.action
def detach(ctx: Ctx, slot: str, attachment_id: str) -> None:
    draft = _draft(ctx, slot)
    draft["files"] = [file for file in draft.get("files", []) if file["attachmentId"] != attachment_id]


@site.action
def toggle_draft(ctx: Ctx, slot: str, option: str) -> None:
    draft = _draft(ctx, slot)
    draft[option] = not draft.get(option)


@site.action
def mention(ctx: Ctx, slot: str, user_id: str) -> None:
    typed = ctx.form.exact("content").removesuffix("@").rstrip()
    _draft(ctx, slot)["text"] = f"{typed} @{name_of(ctx.state, user_id)} ".lstrip()


def _mentions(state: Record, content: str) -> list[dict[str, str]]:
    return [
        {"userId": user.userId, "displayName": user.displayName, "mentionText": f"@{user.displayName}"}
        for user in state.users
        if user.displayName and re.search(rf"@{re.escape(user.displayName)}(?!\w)", content, re.IGNORECASE)
    ]


def _update_preview(ctx: Ctx, room: Room, content: str) -> None:
    me = ctx.state.currentUser
    preview = content[:PREVIEW_LENGTH] + ("..." if len(content) > PREVIEW_LENGTH else "")
    if room.team:
        preview = f"{me.displayName}: {preview}"
    else:
        room.record.update(lastMessageSenderId=me.userId, isHidden=False)
    room.record.update(lastMessageTimestamp=ctx.now, lastMessagePreview=preview)


@site.action
def send(ctx: Ctx, room_id: str, slot: str) -> None:
    room, draft, content = find_room(ctx.state, room_id), _draft(ctx, slot), ctx.form.text("content")
    if not content and not draft.get("files"):
        raise Invalid("Type a message first.")
    ctx.state.messages[room.id].append(
        {
            "messageId": f"msg_{ctx.ms}_{ctx.token(4)}",
            "containerId": room.id,
            "containerType": room.kind,
            "senderId": ctx.state.currentUser.userId,
            "content": content,
            "contentType": "text",
            "messageType": "message",
            "createdDateTime": ctx.now,
            "lastEditedDateTime": None,
            "deletedDateTime": None,
            "importance": "high" if draft.get("important") else "normal",
            "subject": ctx.form.text("subject"),
            "replyToId": slot or None,
            "isBookmarked": False,
            "reactions": [],
            "mentions": _mentions(ctx.state, content),
            "attachments": draft.get("files", []),
        }
    )
    if not slot:
        _update_preview(ctx, room, content)
    draft.clear()


def _message(ctx: Ctx, room_id: str, message_id: str) -> Record:
    for message in live_messages(ctx.state, find_room(ctx.state, room_id)):
        if message.messageId == message_id:
            return message
    raise Invalid("That message no longer exists.")


@site.action
def edit(ctx: Ctx, room_id: str, message_id: str) -> None:
    message = _message(ctx, room_id, message_id)
    content = ctx.form.text("edited", required="A message cannot be empty.")
    if content != words(message).strip():
        message.update(content=content, lastEditedDateTime=ctx.now)
    ctx.view.editing = None


@site.action
def delete(ctx: Ctx, room_id: str, message_id: str) -> None:
    message = _message(ctx, room_id, message_id)
    message.update(deletedDateTime=ctx.now, content="This message has been deleted.")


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
