"""Direct messages."""

from __future__ import annotations

from cuakit.apps.base import Ctx, Invalid, Record, Redirect, Screen, matches
from cuakit.apps.photo_feed.pages import screen
from cuakit.apps.photo_feed.posts import chosen_photo
from cuakit.apps.photo_feed.state import my_id, site, user

_HEART = "\u2764\ufe0f"


def others(ctx: Ctx, chat: Record) -> list[Record]:
    ids = [person for person in chat.participants if person != my_id(ctx)]
    return [user(ctx, person) for person in ids or [my_id(ctx)]]


def chat_name(ctx: Ctx, chat: Record) -> str:
    return ", ".join(person.username for person in others(ctx, chat))


site.helpers.update(others=others, chat_name=chat_name)


def _messages(ctx: Ctx, chat: str) -> list[Record]:
    return sorted(
        (each for each in ctx.state.messages if each.conversationId == chat), key=lambda each: each.created
    )


def _mark_read(ctx: Ctx, chat_id: str) -> None:
    ctx.state.conversations.find(chat_id).unreadCount = 0


@site.page("/direct/inbox")
@site.page("/direct/t/<chat_id>", visit=_mark_read)
def inbox(ctx: Ctx, chat_id: str | None = None) -> Screen | Redirect:
    chat, query = ctx.state.conversations.get(chat_id), ctx.view.chat_query or ""
    if chat_id and chat is None:
        return Redirect("/direct/inbox")
    chats = [
        each
        for each in sorted(ctx.state.conversations, key=lambda each: each.lastMessageTime, reverse=True)
        if matches(query, *(name for person in others(ctx, each) for name in (person.username, person.name)))
    ]
    return screen(
        ctx, "direct.html", "Messages", chats=chats, chat=chat, messages=_messages(ctx, chat_id or "")
    )


def _send(ctx: Ctx, chat: str, text: str, kind: str = "text", preview: str | None = None) -> None:
    ctx.state.conversations.find(chat).update(
        lastMessage=preview or text, lastMessageTime=ctx.now, unreadCount=0
    )
    ctx.state.messages.append(
        {
            "id": f"msg_{ctx.ms}",
            "conversationId": chat,
            "senderId": my_id(ctx),
            "text": text,
            "type": kind,
            "imageUrl": text if kind == "image" else None,
            "sharedPostId": text if kind == "post_share" else None,
            "created": ctx.now,
        }
    )
    ctx.view.dialog = ctx.view.photo = None


@site.action
def send_text(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, ctx.form.text("message", required="Write a message first."))


@site.action
def send_heart(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, _HEART)


@site.action
def send_photo(ctx: Ctx, chat: str) -> None:
    _send(ctx, chat, chosen_photo(ctx), "image", "Sent a photo")


@site.action
def share_post(ctx: Ctx, post: str) -> None:
    if not ctx.form.flag("chat"):
        raise Invalid("Choose a chat.", "chat")
    _send(ctx, ctx.form.exact("chat"), post, "post_share", "Shared a post")
    ctx.toast("Sent.")


@site.action
def unsend(ctx: Ctx, message: str) -> None:
    record = ctx.state.messages.find(message)
    chat = ctx.state.conversations.find(record.conversationId)
    ctx.state.messages.remove(record)
    chat.lastMessage = ""
    for last in _messages(ctx, chat.id)[-1:]:
        chat.update(
            lastMessage=last.text if last.type == "text" else "Shared media", lastMessageTime=last.created
        )
