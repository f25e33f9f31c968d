"""The messenger's routes. Each shows a list beside one thing from it."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from cuakit.apps.messenger.drafts import unsent
from cuakit.apps.messenger.labels import readable
from cuakit.apps.messenger.state import TAGS, name_of, party, site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, url

_RECENT = 200


def _new_groups(ctx: Ctx) -> list[Any]:
    """A group gets its conversation with its first message. Until then, it is listed by a stand-in."""
    state = ctx.state
    blank = {"lastMessage": "", "unreadCount": 0, "isPinned": False, "isMuted": False}
    return [
        SimpleNamespace(contactId=key, lastTime=group.createdAt, draft=unsent(ctx, key), **blank)
        for group in reversed(list(state.groups))
        if (key := group.groupId) in state.messages and not state.messages[key]
        if state.user.userId in group.members and not state.conversations.get(key)
    ]


def _screen(ctx: Ctx, section: str, template: str, title: str, **variables: Any) -> Screen:
    state, query = ctx.state, (ctx.view.query or "") if ctx.view.searched == section else ""
    chats = [
        chat
        for chat in (*_new_groups(ctx), *state.conversations)
        if matches(query, name_of(ctx, chat.contactId), readable(chat.lastMessage))
    ]
    people = [
        c for c in state.contacts if matches(query, c.nickname, c.wechatId, c.phone, c.tag, TAGS.get(c.tag))
    ]
    return Screen(
        template,
        title,
        section=section,
        query=query,
        chats=sorted(chats, key=lambda chat: not chat.isPinned),
        people=sorted(people, key=lambda person: (not person.isStar, person.nickname.casefold())),
        groups=[g for g in state.groups if state.user.userId in g.members and matches(query, g.name)],
        unread=sum(max(0, chat.unreadCount) for chat in state.conversations if not chat.isMuted),
        **variables,
    )


def history(ctx: Ctx, chat_id: str) -> list[Record]:
    return list(ctx.state.messages.get(chat_id, ()))


def chat_route(ctx: Ctx, chat_id: str) -> str:
    return url("/group" if ctx.state.groups.get(chat_id) else "/chat", chat_id)


site.helpers.update(chat_route=chat_route, RECENT=_RECENT)


@site.page("/")
def home(ctx: Ctx) -> Redirect:
    return Redirect("/messages")


@site.page("/messages", "/contacts")
def nothing_open(ctx: Ctx) -> Screen:
    section = ctx.path.strip("/")
    return _screen(ctx, section, "layout.html", "Chats" if section == "messages" else "Contacts")


def _mark_read(ctx: Ctx, chat_id: str) -> None:
    if chat := ctx.state.conversations.get(chat_id):
        chat.unreadCount = 0


def _chat_screen(ctx: Ctx, chat_id: str, panel: str | None) -> Screen | Redirect:
    chat, messages = ctx.state.conversations.get(chat_id), history(ctx, chat_id)
    if not (chat or party(ctx, chat_id)):
        return Redirect("/messages")
    wanted = (ctx.view.find or "").strip()
    return _screen(
        ctx,
        "messages",
        "chat.html",
        name_of(ctx, chat_id),
        chat_id=chat_id,
        chat=chat,
        group=ctx.state.groups.get(chat_id),
        messages=messages[-(ctx.view.limit or _RECENT) :],
        earlier=len(messages) > (ctx.view.limit or _RECENT),
        found=[
            message
            for message in messages
            if wanted and matches(wanted, message.content, readable(message.content))
        ][-_RECENT:],
        panel=panel,
    )


@site.page("/chat/<chat_id>", "/group/<chat_id>", visit=_mark_read)
def chat(ctx: Ctx, chat_id: str) -> Screen | Redirect:
    return _chat_screen(ctx, chat_id, None)


@site.page("/chat-settings/<chat_id>", "/group-info/<chat_id>")
def chat_info(ctx: Ctx, chat_id: str) -> Screen | Redirect:
    return _chat_screen(ctx, chat_id, "info")


@site.page("/search-chat/<chat_id>")
def chat_search(ctx: Ctx, chat_id: str) -> Screen | Redirect:
    return _chat_screen(ctx, chat_id, "search")


@site.page("/user/<user_id>")
def contact(ctx: Ctx, user_id: str) -> Screen | Redirect:
    person = ctx.state.contacts.get(user_id)
    if person is None:
        return Redirect("/profile" if user_id == ctx.state.user.userId else "/contacts")
    return _screen(ctx, "contacts", "person.html", person.nickname, person=person)


@site.page("/groups")
def new_group(ctx: Ctx) -> Screen:
    return _screen(ctx, "contacts", "new_group.html", "New group")


@site.page("/profile", "/edit-profile", "/favorites")
def me(ctx: Ctx) -> Screen:
    return _screen(ctx, "profile", "me.html", "Me")


@site.page("/discover", "/moments", "/channels")
def discover(ctx: Ctx) -> Screen:
    return _screen(ctx, "discover", "discover.html", ctx.path.strip("/").title())
