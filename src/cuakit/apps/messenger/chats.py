"""Sending, and what can be done to a message or a conversation."""

from __future__ import annotations

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.apps.messenger.drafts import forget_unsent, unsent
from cuakit.apps.messenger.pages import history
from cuakit.apps.messenger.state import (
    GREETING,
    PLACES,
    PREVIEWS,
    has_left,
    is_mine,
    name_of,
    require_membership,
    site,
)
from cuakit.apps.web import Ctx, Invalid, Record

_REPLY_AFTER = timedelta(seconds=3)
_REPLIES = ("Sure", "Thanks", "OK", "Got it", "Sounds good")
_RECALL_WINDOW = timedelta(minutes=2)


def _preview(ctx: Ctx, chat_id: str, message: Record) -> str:
    mine = is_mine(ctx, message)
    sender = "You" if mine else name_of(ctx, message.senderId)
    if message.recalled:
        return f"{sender} recalled a message"
    text: str = PREVIEWS.get(message.type, message.content)
    return f"{sender}: {text}" if ctx.state.groups.get(chat_id) and not mine else text


def _show_latest(ctx: Ctx, chat_id: str) -> None:
    chat, messages = ctx.state.conversations.get(chat_id), history(ctx, chat_id)
    if chat and messages:
        chat.update(lastMessage=_preview(ctx, chat_id, messages[-1]), lastTime=messages[-1].timestamp)
    elif chat:
        chat.lastMessage = ""


def _conversation(ctx: Ctx, chat_id: str) -> Record:
    require_membership(ctx, chat_id)
    chats = ctx.state.conversations
    if not chats.get(chat_id):
        new = {"contactId": chat_id, "lastMessage": "", "lastTime": ctx.now, "unreadCount": 0}
        new |= {"isGroup": bool(ctx.state.groups.get(chat_id)), "isPinned": False, "isMuted": False}
        chats.insert(0, new | {"draft": unsent(ctx, chat_id)})
        forget_unsent(ctx, chat_id)
        _show_latest(ctx, chat_id)
    chat: Record = chats.find(chat_id)
    return chat


def _deliver(ctx: Ctx, chat_id: str, message: dict[str, Any], at: datetime) -> Record:
    """Append the message, and bring its conversation to the top."""
    ctx.state.messages[chat_id].append(message | {"timestamp": at})
    old = _conversation(ctx, chat_id)
    ctx.state.conversations.remove(old)
    chat: Record = ctx.state.conversations.insert(0, old)
    _show_latest(ctx, chat_id)
    return chat


def _send(ctx: Ctx, chat_id: str, content: str, kind: str = "text", **fields: Any) -> None:
    message = {"messageId": str(ctx.ms), "senderId": ctx.state.user.userId, "content": content, "type": kind}
    _deliver(ctx, chat_id, message | {"isSelf": True, **fields}, ctx.now)
    ctx.memory["replies"] = [*ctx.memory.get("replies", ()), (chat_id, ctx.now + _REPLY_AFTER, ctx.ms + 1)]
    ctx.view.dialog = ctx.view.photo = None


@site.after_each_change
def answer(ctx: Ctx) -> None:
    """The other side answers a few seconds after each message."""
    waiting = ctx.memory.get("replies", ())
    ctx.memory["replies"] = [reply for reply in waiting if reply[1] > ctx.now]
    for chat_id, due, key in waiting:
        group, rng = ctx.state.groups.get(chat_id), Random(key)
        others = [each for each in (group.members if group else [chat_id]) if each != ctx.state.user.userId]
        if due <= ctx.now and others and ctx.state.conversations.get(chat_id):
            sender, text = rng.choice(others), rng.choice(_REPLIES)
            message = {
                "messageId": str(key),
                "senderId": sender,
                "content": text,
                "type": "text",
                "isSelf": False,
            }
            _deliver(ctx, chat_id, message, due).unreadCount += 1


@site.action
def send_text(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, ctx.form.text("message", required="Type a message first."))
    ctx.state.conversations.find(chat).draft = ""


@site.action
def upload_photo(ctx: Ctx) -> None:
    for file in ctx.files[:1]:
        ctx.view.photo = ctx.upload(file)


@site.action
def send_image(ctx: Ctx, chat: str) -> None:
    if not (ctx.view.photo or "").strip():
        raise Invalid("Choose a photo.", "photo")
    _send(ctx, chat, ctx.view.photo.strip(), "image")


@site.action
def send_file(ctx: Ctx, chat: str) -> None:
    for file in ctx.files[:1]:
        _send(ctx, chat, file.name, "file", fileName=file.name, fileSize=f"{len(file.data) / 2**20:.2f}MB")


@site.action
def send_voice(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, "", "voice", duration=round(ctx.form.number("seconds", low=1, high=60) or 1))


@site.action
def send_location(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, ctx.form.choice("place", PLACES), "location")


def _amount(ctx: Ctx) -> float:
    amount = round(ctx.form.number("amount", high=200_000) or 0, 2)
    if not amount:
        raise Invalid("Enter an amount.", "amount")
    return amount


@site.action
def send_transfer(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, f"¥{_amount(ctx):.2f}", "transfer")


@site.action
def send_envelope(ctx: Ctx, chat: str) -> None:
    greeting = ctx.form.text("greeting") or GREETING
    _send(ctx, chat, greeting, "hongbao", greeting=greeting, amount=_amount(ctx), opened=False)


@site.action
def start_call(ctx: Ctx, chat: str, prefix: str) -> None:
    ctx.view.call = chat, prefix, ctx.now


@site.action
def end_call(ctx: Ctx) -> None:
    if ctx.view.call:
        (chat, prefix, began), ctx.view.call = ctx.view.call, None
        minutes, seconds = divmod(max(1, int((ctx.now - began).total_seconds())), 60)
        _send(ctx, chat, f"{prefix}通话时长 {minutes:02}:{seconds:02}")
        ctx.cannot_be_undone("messages", chat, str(ctx.ms))


def can_recall(ctx: Ctx, message: Record) -> bool:
    return bool(ctx.now - message.timestamp < _RECALL_WINDOW)


site.helpers["can_recall"] = can_recall


@site.action
def recall(ctx: Ctx, chat: str, message: str) -> None:
    record = ctx.state.messages[chat].find(message)
    if not can_recall(ctx, record):
        raise Invalid("Messages can be recalled for two minutes.")
    record.update(recalled=True, content="")
    if record is history(ctx, chat)[-1]:
        _show_latest(ctx, chat)


def _lose_trace(ctx: Ctx, chat: str, messages: list[Record]) -> None:
    """Deleting is on this side only: the others keep what was sent and not recalled."""
    at_start = site.baseline(ctx).messages[chat]
    for message in messages:
        if message.isSelf and not message.recalled and not at_start.get(message.messageId):
            ctx.cannot_be_undone("messages", chat, message.messageId)


@site.action
def delete_message(ctx: Ctx, chat: str, message: str) -> None:
    record = ctx.state.messages[chat].find(message)
    was_latest = record is history(ctx, chat)[-1]
    _lose_trace(ctx, chat, [record])
    ctx.state.messages[chat].remove(record)
    if was_latest:
        _show_latest(ctx, chat)


@site.action
def open_envelope(ctx: Ctx, chat: str, message: str) -> None:
    record = ctx.state.messages[chat].find(message)
    record.opened = True
    ctx.toast(f"The envelope holds ¥{record.amount:.2f}.")


@site.action
def favorite(ctx: Ctx, chat: str, message: str | None = None) -> None:
    """That message, or else the chat's latest text."""
    texts = [each for each in history(ctx, chat) if each.type == "text" and not each.recalled]
    chosen = [each for each in texts if message in (None, each.messageId)]
    if not chosen:
        raise Invalid("There is no text to keep.")
    source = ctx.state.user.nickname if chosen[-1].isSelf else name_of(ctx, chosen[-1].senderId)
    kept = {"favoriteId": str(ctx.ms), "type": "text", "content": chosen[-1].content}
    ctx.state.favorites.append(kept | {"source": source, "timestamp": ctx.now})
    ctx.toast("Added to Favorites.")


@site.action
def remove_favorite(ctx: Ctx, kept: str) -> None:
    ctx.state.favorites.remove(ctx.state.favorites.find(kept))
    ctx.toast("Removed from Favorites.")


@site.action
def flip(ctx: Ctx, chat: str, flag: str) -> None:
    conversation = _conversation(ctx, chat)
    conversation[flag] = not conversation[flag]


@site.action
def mark_read(ctx: Ctx, chat: str) -> None:
    ctx.state.conversations.find(chat).unreadCount = 0


@site.action
def delete_chat(ctx: Ctx, chat: str, history: bool = False) -> None:
    ctx.state.conversations.remove_where(lambda each: each.contactId == chat)
    messages = list(ctx.state.messages.get(chat, ()))
    # A group with an empty history would still be listed, as a new one.
    if history or (ctx.state.groups.get(chat) and not messages and not has_left(ctx, chat)):
        _lose_trace(ctx, chat, messages)
        ctx.state.messages.remove(chat)
    ctx.view.dialog = None
    ctx.go("/messages")
