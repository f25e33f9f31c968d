"""Actions on a message that has been sent."""

from __future__ import annotations

from cuakit.apps.channels.composer import check_length, thread_under
from cuakit.apps.channels.people import PICKED_MENTION, with_mentions
from cuakit.apps.channels.reactions import with_reaction
from cuakit.apps.channels.state import site
from cuakit.apps.channels.workspace import Post, Workspace
from cuakit.apps.web import Ctx, Invalid, Items


def _set_listed(ids: Items, entry: str, listed: bool) -> None:
    (ids.add if listed else ids.remove)(entry)


def _own_post(ctx: Ctx, conversation_id: str, message_id: str) -> Post:
    post = Workspace(ctx.state).post(conversation_id, message_id)
    if not post.is_mine:
        raise Invalid("You can change only your own messages.")
    return post


def _refresh_preview(ctx: Ctx, post: Post) -> None:
    """Make a direct message's preview show its last message, after `post` was edited or deleted."""
    if post.conversation.is_dm and post.conversation.history.messages[-1] is post.message:
        dm, last = post.conversation.record, ctx.state.messages[post.conversation.id][-1:]
        dm.lastMessage = last[0].content if last else ""
        if last and last[0] is not post.message:
            dm.lastTime = last[0].timestamp


@site.action
def react(ctx: Ctx, conversation_id: str, message_id: str, emoji: str, adding: bool = True) -> None:
    workspace = Workspace(ctx.state)
    message = workspace.post(conversation_id, message_id).message
    message.reactions = with_reaction(message.reactions, emoji, workspace.people.my_id, adding=adding)


@site.action
def set_pinned(ctx: Ctx, conversation_id: str, message_id: str, pinned: bool) -> None:
    _set_listed(ctx.state.channels.find(conversation_id).pinnedMessages, message_id, pinned)


@site.action
def set_bookmarked(ctx: Ctx, message_id: str, bookmarked: bool) -> None:
    _set_listed(ctx.state.bookmarkedMessages, message_id, bookmarked)


@site.action
def set_following(ctx: Ctx, conversation_id: str, message_id: str, following: bool) -> None:
    workspace = Workspace(ctx.state)
    thread = thread_under(ctx, workspace.post(conversation_id, message_id))
    _set_listed(thread.followers, workspace.people.my_id, following)


def edit_key(conversation_id: str, message_id: str) -> str:
    """Return the name under which an unfinished edit is kept, so that it survives Back and a reload."""
    return f"edit {conversation_id!r} {message_id!r}"


@site.action
def stop_editing(ctx: Ctx, conversation_id: str, message_id: str) -> None:
    ctx.memory.pop(edit_key(conversation_id, message_id), None)
    ctx.view.editing = None


@site.action
def edit_message(ctx: Ctx, conversation_id: str, message_id: str) -> None:
    post = _own_post(ctx, conversation_id, message_id)
    message, people = post.message, post.conversation.workspace.people
    required = None if len(message.attachments) else "Enter some text, or delete the message."
    text = ctx.form.text("edited", required=required).replace("\r\n", "\n")
    stop_editing(ctx, conversation_id, message_id)
    if text == people.readable(message.content).strip():
        return
    if len(text) > len(message.content):
        check_length(text, "edited")
    picks = {people.label(mention): mention[0] for mention in PICKED_MENTION.finditer(message.content)}
    message.update(content=with_mentions(text, picks), isEdited=True)
    if len(message.mentions):
        message.mentions = people.mentioned(message.content)
    _refresh_preview(ctx, post)


def _leave_thread(ctx: Ctx, post: Post, parent: Post) -> None:
    if thread := parent.thread:
        thread.replies.remove_where(lambda reply: post.id == getattr(reply, "messageId", reply))
        # A thread that began with this reply ends with it. An older one keeps its followers.
        if len(parent.replies) == 1 and thread.threadId not in site.baseline(ctx).threads:
            ctx.state.threads.remove(thread.threadId)


@site.action
def delete_message(ctx: Ctx, conversation_id: str, message_id: str) -> None:
    post = _own_post(ctx, conversation_id, message_id)
    if parent := post.parent:
        _leave_thread(ctx, post, parent)
    ctx.state.messages[conversation_id].remove(post.message)
    ctx.state.bookmarkedMessages.remove(message_id)
    ctx.state.notifications.remove_where(lambda notification: notification.messageId == message_id)
    if not post.conversation.is_dm:
        post.conversation.record.pinnedMessages.remove(message_id)
    _refresh_preview(ctx, post)
    ctx.view.dialog = None


site.helpers.update(edit_key=edit_key)
