"""The user's profile, follows, notifications and messages."""

from __future__ import annotations

from cuakit.apps.pinboard.state import site, unsent
from cuakit.apps.web import Ctx, url


def _mirror(ctx: Ctx, *fields: str) -> None:
    """The signed-in user stands in `users` as well."""
    me = ctx.state.currentUser
    if twin := ctx.state.users.get(me.id):
        twin.update(**{name: me[name] for name in fields})


@site.action
def follow(ctx: Ctx, person: str) -> None:
    me, other = ctx.state.currentUser, ctx.state.users.find(person)
    if person != me.id:
        me.following.toggle(person)
        (other.followers.add if person in me.following else other.followers.remove)(me.id)
        _mirror(ctx, "following")


@site.action
def edit_profile(ctx: Ctx) -> None:
    me, form = ctx.state.currentUser, ctx.form
    names = {name: form.text(name) or me[name] for name in ("name", "username")}
    texts = {name: form.text(name) for name in ("bio", "website", "avatar")}
    me.update(**names, **texts)
    _mirror(ctx, *names, *texts)
    ctx.toast("Profile saved.")
    ctx.go(url("/profile", me.id))


@site.action
def open_notification(ctx: Ctx, notice: str) -> None:
    record = ctx.state.notifications.find(notice)
    record.read = True
    if ctx.state.pins.get(record.targetId):
        ctx.go(url("/pin", record.targetId))
    elif ctx.state.boards.get(record.targetId):
        ctx.go(url("/board", record.targetId))
    elif ctx.state.users.get(record.fromUserId):
        ctx.go(url("/profile", record.fromUserId))


@site.action
def mark_unread(ctx: Ctx, notice: str) -> None:
    ctx.state.notifications.find(notice).read = False


@site.action
def read_notifications(ctx: Ctx) -> None:
    for notice in ctx.state.notifications:
        notice.read = True


@site.action
def start_chat(ctx: Ctx, person: str) -> None:
    pair = [ctx.state.currentUser.id, person]
    chat = next((each for each in ctx.state.messages if set(each.participants) == set(pair)), None)
    new = {"id": ctx.token(9), "participants": pair, "messages": [], "updatedAt": ctx.now}
    ctx.go(url("/messages", (chat or ctx.state.messages.append(new)).id))


@site.action
def send_message(ctx: Ctx, chat: str) -> None:
    record, text = ctx.state.messages.find(chat), ctx.form.text("message", required="Write a message first.")
    record.messages.append(
        {"id": ctx.token(9), "senderId": ctx.state.currentUser.id, "text": text, "createdAt": ctx.now}
    )
    record.updatedAt = ctx.now
    unsent.forget(ctx, f"message:{chat}")


@site.action
def unsend(ctx: Ctx, chat: str, message: str) -> None:
    messages = ctx.state.messages.find(chat).messages
    messages.remove(messages.find(message))


@site.action
def delete_chat(ctx: Ctx, chat: str) -> None:
    """Only an empty one is offered for this."""
    ctx.state.messages.remove_where(lambda each: each.id == chat and not each.messages)
    ctx.go("/messages")


@site.action
def switch_setting(ctx: Ctx, name: str) -> None:
    """These preferences are not part of the state, so they last only as long as the episode."""
    ctx.memory["off"] = ctx.memory.get("off", frozenset()) ^ {name}
