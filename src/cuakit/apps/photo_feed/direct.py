"""Direct messages."""

from __future__ import annotations

from cuakit.apps.photo_feed.pages import screen
from cuakit.apps.photo_feed.posts import chosen_photo
from cuakit.apps.photo_feed.state import is_first_account, my_chats, my_id, site, unsent, user
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, matches, url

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


def _my_chat(ctx: Ctx, chat_id: str) -> Record:
    """Another tab may have switched the account since the page was drawn."""
    chat: Record = ctx.state.conversations.find(chat_id)
    if chat not in my_chats(ctx):
        raise Invalid("That chat belongs to another account.")
    return chat


def _mark_read(ctx: Ctx, chat_id: str) -> None:
    if is_first_account(ctx):
        _my_chat(ctx, chat_id).unreadCount = 0


@site.page("/direct/inbox")
@site.page("/direct/t/<chat_id>", visit=_mark_read)
def inbox(ctx: Ctx, chat_id: str | None = None) -> Screen | Redirect:
    chat, query = ctx.state.conversations.get(chat_id), ctx.view.chat_query or ""
    if chat_id and chat not in my_chats(ctx):
        return Redirect("/direct/inbox")
    chats = [
        each
        for each in sorted(my_chats(ctx), key=lambda each: each.lastMessageTime, reverse=True)
        if matches(query, *(name for person in others(ctx, each) for name in (person.username, person.name)))
    ]
    return screen(
        ctx, "direct.html", "Messages", chats=chats, chat=chat, messages=_messages(ctx, chat_id or "")
    )


@site.action
def start_chat(ctx: Ctx, person: str | None = None) -> None:
    """With one person, or with those ticked in the form. A chat that they already have is opened."""
    chosen = (
        [person]
        if person
        else [each for each in dict.fromkeys(ctx.form.many("people")) if each in ctx.state.users]
    )
    if not chosen:
        raise Invalid("Choose someone to write to.", "people")
    chat = next((each for each in my_chats(ctx) if {*each.participants} - {my_id(ctx)} == {*chosen}), None)
    new = {"id": f"conv_{ctx.ms}", "participants": [my_id(ctx), *chosen]}
    chat = chat or ctx.state.conversations.append(
        new | {"lastMessage": "", "lastMessageTime": ctx.now, "unreadCount": 0}
    )
    ctx.view.dialog = None
    ctx.go(url("/direct/t", chat.id))


@site.action
def delete_chat(ctx: Ctx, chat: str) -> None:
    if _messages(ctx, chat):
        raise Invalid("Only an empty chat can be deleted.")
    ctx.state.conversations.remove(_my_chat(ctx, chat))


def _send(ctx: Ctx, chat: str, text: str, kind: str = "text", preview: str | None = None) -> None:
    _my_chat(ctx, chat).update(lastMessage=preview or text, lastMessageTime=ctx.now)
    _mark_read(ctx, chat)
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
    unsent.forget(ctx, f"message:{chat}")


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
