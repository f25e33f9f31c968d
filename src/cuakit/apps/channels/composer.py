"""Writing and sending a message. A draft is kept in the session, because the state has no place for it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any

from cuakit.apps.channels.people import People, with_mentions
from cuakit.apps.channels.state import new_id, site
from cuakit.apps.channels.window import unanchored
from cuakit.apps.channels.workspace import Conversation, Post, Workspace
from cuakit.apps.web import Ctx, Invalid, Record

MAX_MESSAGE = 4000
MAX_FILES = 10
_UNFINISHED_MENTION = re.compile(r"(?<!\S)@([\w.'-]{0,30}(?: [\w.'-]{1,30})?)\Z")


@dataclass(frozen=True)
class Draft:
    text: str = ""
    files: tuple[dict[str, Any], ...] = ()
    picks: dict[str, str] = field(
        default_factory=dict
    )  # the stored form of each picked mention, by its label
    revision: int = 0  # rises when a button changes the text, which gives the field the focus again


def draft_key(conversation_id: str, parent_id: str | None = None) -> str:
    return f"draft {conversation_id!r} {parent_id!r}"


def draft_of(ctx: Ctx, key: str) -> Draft:
    draft: Draft = ctx.memory.get(key, Draft())
    return draft


def _rewrite(ctx: Ctx, key: str, **changes: Any) -> None:
    draft = draft_of(ctx, key)
    ctx.memory[key] = replace(draft, revision=draft.revision + 1, **changes)


def suggestions(people: People, draft: Draft) -> list[Record]:
    """Return the people who could complete the mention that the draft ends with."""
    begun = _UNFINISHED_MENTION.search(draft.text[-80:])
    if not begun:
        return []
    start = f" {begun[1]}".casefold()
    found = people.find(begun[1])
    return [user for user in found if start in f" {user.fullName} {user.displayName}".casefold()][:8]


def check_length(text: str, name: str) -> None:
    if len(text) > MAX_MESSAGE:
        raise Invalid(
            f"A message holds {MAX_MESSAGE:,} characters. Remove {len(text) - MAX_MESSAGE:,}.", name
        )


@site.action
def keep_draft(ctx: Ctx, key: str) -> None:
    ctx.memory[key] = replace(draft_of(ctx, key), text=ctx.value[: 10 * MAX_MESSAGE])


@site.action
def start_mention(ctx: Ctx, key: str) -> None:
    text = draft_of(ctx, key).text.removesuffix("@")
    _rewrite(ctx, key, text=f"{text} @" if text[-1:].strip() else f"{text}@")


@site.action
def pick_mention(ctx: Ctx, key: str, user_id: str) -> None:
    people, draft = People(ctx.state), draft_of(ctx, key)
    name, user = people.name(user_id), people.by_id.get(user_id)
    stored = f"@[{user_id}:{(user and user.displayName) or name}]"
    text = f"{_UNFINISHED_MENTION.sub('', draft.text)}@{name} "
    _rewrite(ctx, key, text=text, picks=draft.picks | {f"@{name}": stored})


@site.action
def insert_emoji(ctx: Ctx, key: str, emoji: str) -> None:
    _rewrite(ctx, key, text=draft_of(ctx, key).text + emoji)


@site.action
def attach(ctx: Ctx, key: str) -> None:
    files = draft_of(ctx, key).files
    if len(files) + len(ctx.files) > MAX_FILES:
        raise Invalid(f"A message holds {MAX_FILES} files. Send the others in another message.")
    for file in ctx.files:
        kind = "image" if file.content_type.startswith("image/") else "file"
        details = {"url": ctx.upload(file), "size": len(file.data), "mimeType": file.content_type}
        files = (*files, {"type": kind, "name": file.name, **details})
    _rewrite(ctx, key, files=files)


@site.action
def detach(ctx: Ctx, key: str, address: str) -> None:
    _rewrite(ctx, key, files=tuple(file for file in draft_of(ctx, key).files if file["url"] != address))


def thread_under(ctx: Ctx, parent: Post) -> Record:
    """Return the message's thread, which is made if there is none."""
    if parent.thread:
        return parent.thread
    thread_id = f"thread_{ctx.ms}"
    ctx.state.threads[thread_id] = {
        "threadId": thread_id,
        "parentMessageId": parent.id,
        **parent.conversation.reference,
        "replies": [reply.messageId for reply in parent.replies],
        "followers": [parent.conversation.workspace.people.my_id],
    }
    made: Record = ctx.state.threads[thread_id]
    return made


def _notify(ctx: Ctx, conversation: Conversation, message_id: str, user_id: str) -> None:
    about = {"type": "mention", "messageId": message_id, **conversation.reference, "userId": user_id}
    ctx.state.notifications.append(
        {"notificationId": new_id(ctx, "notif"), **about, "timestamp": ctx.now, "read": False}
    )


@site.action
def send(ctx: Ctx, conversation_id: str, parent_id: str | None = None) -> None:
    workspace, key = Workspace(ctx.state), draft_key(conversation_id, parent_id)
    conversation, people, draft = (
        workspace.conversation(conversation_id),
        workspace.people,
        draft_of(ctx, key),
    )
    name = "reply" if parent_id else "message"
    text = ctx.form.text(name).replace("\r\n", "\n")
    if not (text or draft.files):
        return
    check_length(text, name)
    if not conversation.joined:
        raise Invalid(f"Join {conversation.label} to post in it.")
    content, message_id = with_mentions(text, draft.picks), new_id(ctx, "msg")
    thread = thread_under(ctx, workspace.post(conversation_id, parent_id)) if parent_id else None
    mentioned = people.mentioned(content)
    message = {
        "messageId": message_id,
        "senderId": people.my_id,
        "content": content,
        "timestamp": ctx.now,
        "threadId": thread and thread.threadId,
        "reactions": [],
        "isEdited": False,
        "attachments": list(draft.files),
    }
    ctx.state.messages[conversation_id].append(message | ({"mentions": mentioned} if mentioned else {}))
    if thread:
        thread.replies.append(message_id)
    for user_id in mentioned:
        if user_id != people.my_id:
            _notify(ctx, conversation, message_id, user_id)
    if conversation.is_dm:
        conversation.record.update(lastMessage=content, lastTime=ctx.now, unreadCount=0)
    ctx.memory[key] = Draft(revision=draft.revision)
    ctx.view.first_unread = None
    newest = unanchored("reply_" if parent_id else "")
    if ctx.query.keys() & newest:
        ctx.go(ctx.here(**newest))


site.helpers.update(draft_key=draft_key, draft_of=draft_of, suggestions=suggestions)
