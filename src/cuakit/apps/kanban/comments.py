"""A card's comments and attachments, and the notifications that other people's entries give."""

from collections.abc import Iterable, Iterator
from typing import Any

from cuakit.apps.kanban.editing import add_entry, close_dialog, close_editor, typed_address
from cuakit.apps.kanban.filters import last_page
from cuakit.apps.kanban.state import site, unsent
from cuakit.apps.web import Ctx, Record

ATTACHMENTS_PER_PAGE = 10
_NOTIFICATIONS_SHOWN = 20
CardEntry = tuple[Record, Record]


@site.action
def add_comment(ctx: Ctx, card_id: str) -> None:
    text = ctx.form.text("comment", required="Write a comment first.")
    add_entry(ctx, ctx.state.cards.find(card_id), text, "comment")
    unsent.forget(ctx, f"comment:{card_id}")
    ctx.go(ctx.here(**{"card.comments": None}))


@site.action
def edit_comment(ctx: Ctx, card_id: str, comment_id: str) -> None:
    comment = ctx.state.cards.find(card_id).comments.find(comment_id)
    text = ctx.form.text("text", required="Write something, or delete the comment.")
    if ctx.form.edited_text("text", comment.text) != comment.text:
        comment.update(text=text, editedAt=ctx.now)
    close_editor(ctx, f"edit:{card_id}:{comment_id}")


@site.action
def delete_comment(ctx: Ctx, card_id: str, comment_id: str) -> None:
    comments = ctx.state.cards.find(card_id).comments
    comments.remove(comments.find(comment_id))
    close_dialog(ctx)


def _attach(ctx: Ctx, card_id: str, **fields: Any) -> None:
    files = ctx.state.cards.find(card_id).attachments
    files.append({"id": ctx.uuid(), **fields, "uploadedAt": ctx.now, "uploadedBy": ctx.state.currentUser})
    close_dialog(ctx)
    ctx.go(last_page(ctx, "card.attachments", len(files), ATTACHMENTS_PER_PAGE))


@site.action
def attach_files(ctx: Ctx, card_id: str) -> None:
    for file in ctx.files:
        address = ctx.upload(file)
        facts = {"size": len(file.data), "contentType": file.content_type}
        _attach(ctx, card_id, name=file.name, url=address, storedName=address.rpartition("/")[2], **facts)


@site.action
def attach_link(ctx: Ctx, card_id: str) -> None:
    address = typed_address(ctx)
    _attach(ctx, card_id, name=ctx.form.text("name") or address, url=address)


@site.action
def remove_attachment(ctx: Ctx, card_id: str, attachment_id: str) -> None:
    card = ctx.state.cards.find(card_id)
    attachment = card.attachments.find(attachment_id)
    card.attachments.remove(attachment)
    if card.cover and card.cover.value == attachment.url:
        card.cover = None
    close_dialog(ctx)


def newest_first(entries: Iterable[CardEntry]) -> list[CardEntry]:
    return sorted(entries, key=lambda pair: pair[1].createdAt, reverse=True)


def _entries_for_user(state: Record) -> Iterator[CardEntry]:
    """Yield what other people did on the cards that the user is on or watches."""
    me = state.currentUser
    for card in state.cards:
        if card.watching or me in card.memberIds:
            yield from ((card, entry) for entry in card.comments if entry.userId != me)


def has_unread(state: Record) -> bool:
    read = state.lastReadNotificationAt
    return any(read is None or entry.createdAt > read for _, entry in _entries_for_user(state))


def notifications(state: Record) -> list[CardEntry]:
    return newest_first(_entries_for_user(state))[:_NOTIFICATIONS_SHOWN]


@site.action
def open_notifications(ctx: Ctx) -> None:
    ctx.state.lastReadNotificationAt = ctx.now
    ctx.view.menu = "notifications"


def comment_count(card: Record) -> int:
    return sum(entry.type == "comment" for entry in card.comments)


site.helpers.update(has_unread=has_unread, notifications=notifications, comment_count=comment_count)
