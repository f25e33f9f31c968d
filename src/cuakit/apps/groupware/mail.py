"""Listing, reading and filing messages."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cuakit.apps.groupware import folders
from cuakit.apps.groupware.categories import category_names
from cuakit.apps.groupware.shell import follow_route
from cuakit.apps.groupware.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, plain_text, text_to_html

PAGE_SIZE = 40


def body_of(message: Record) -> str:
    content: str = message.body.content or message.plainBody or message.bodyPreview
    return content if "<" in content else text_to_html(content)


def is_flagged(message: Record) -> bool:
    return bool(message.flag.flagStatus == "flagged" if message.flag.flagStatus else message.flagged)


def tab_of(message: Record) -> str:
    return str(message.inferenceClassification or ("focused" if message.isFocused else "other"))


FILTERS: dict[str, Callable[[Record], object]] = {
    "All": lambda message: True,
    "Unread": lambda message: not message.isRead,
    "Flagged": is_flagged,
    "High importance": lambda message: message.importance == "high",
    "Has files": lambda message: message.hasAttachments or message.attachments,
}
# The key, and whether it runs backwards.
ORDERS: dict[str, tuple[Callable[[Record], Any], bool]] = {
    "Newest first": (lambda message: message.receivedDateTime, True),
    "Oldest first": (lambda message: message.receivedDateTime, False),
    "Sender": (lambda message: message["from"].name.casefold(), False),
    "Subject": (lambda message: message.subject.casefold(), False),
}


def _found(ctx: Ctx, message: Record, query: str) -> bool:
    people = (message["from"], *message.toRecipients, *message.ccRecipients)
    texts = [message.subject, plain_text(body_of(message)), *category_names(ctx.state, message)]
    texts += [f"{who.name} {who.email}" for who in people] + [file.name for file in message.attachments]
    return all(matches(word, *texts) for word in query.replace('"', " ").split())


def _arranged(ctx: Ctx, messages: list[Record]) -> list[Record]:
    key, backwards = ORDERS[ctx.view.order or "Newest first"]
    ordered = sorted(filter(FILTERS[ctx.view.only or "All"], messages), key=key, reverse=backwards)
    return sorted(ordered, key=lambda message: not message.isPinned)


def _is_deleted(message: Record) -> bool:
    return folders.key_of(message.parentFolderId) == "deleteditems"


def _conversation(ctx: Ctx, opened: Record | None) -> list[Record]:
    """The other messages of the open one's conversation, newest first."""
    if not (opened and opened.conversationId and ctx.state.settings.conversationView):
        return []
    thread = (m for m in ctx.state.messages if m.conversationId == opened.conversationId and m is not opened)
    others = (message for message in thread if _is_deleted(opened) or not _is_deleted(message))
    return sorted(others, key=lambda message: message.receivedDateTime, reverse=True)[:PAGE_SIZE]


@site.page("/mail/<spelling>", visit=follow_route)
def mailbox(ctx: Ctx, spelling: str) -> Screen | Redirect:
    key, query, filed = folders.key_of(spelling), ctx.state.searchQuery.strip(), folders.contents(ctx)
    if key != "inbox" and folders.named(ctx, spelling) is None:
        return Redirect("/mail/inbox")
    messages = [m for m in ctx.state.messages if _found(ctx, m, query)] if query else filed[key]
    tab = (
        (ctx.view.tab or "focused")
        if key == "inbox" and ctx.state.settings.focusedInbox and not query
        else None
    )
    listed = _arranged(ctx, [message for message in messages if tab in (None, tab_of(message))])
    page = min(ctx.view.page or 0, max(0, len(listed) - 1) // PAGE_SIZE)
    opened = ctx.state.messages.get(ctx.state.selectedMessageId)
    picked = [message for message in listed if message.id in (ctx.view.picked or ())]
    title = "Search results" if query else folders.name_of(ctx, spelling)
    return Screen(
        "mail.html",
        title,
        module="mail",
        heading=title,
        current=None if query else key,
        tab=tab,
        tree=folders.tree(ctx),
        filed=filed,
        listed=listed,
        page=page,
        opened=opened,
        conversation=_conversation(ctx, opened),
        picked=picked,
        targets=picked or ([opened] if opened else []),
    )


@site.action
def search_mail(ctx: Ctx, clear: bool = False) -> None:
    ctx.state.searchQuery = "" if clear else ctx.value
    ctx.view.picked = ctx.view.page = None


@site.action
def open_message(ctx: Ctx, message_id: str | None) -> None:
    if message_id is not None:
        ctx.state.messages.find(message_id).isRead = True
    ctx.state.selectedMessageId = message_id
    ctx.view.picked = None


@site.action
def set_flag(ctx: Ctx, ids: list[str], to: bool) -> None:
    for message_id in ids:
        ctx.state.messages.find(message_id).flag.flagStatus = "flagged" if to else "notFlagged"


def _put_away(ctx: Ctx, ids: list[str]) -> None:
    if ctx.state.selectedMessageId in ids:
        ctx.state.selectedMessageId = None


@site.action
def move(ctx: Ctx, ids: list[str], to: str) -> None:
    origins = {message_id: ctx.state.messages.find(message_id).parentFolderId for message_id in ids}
    for message_id in ids:
        ctx.state.messages.find(message_id).parentFolderId = folders.id_of(ctx, to)
    if folders.key_of(to) in ("archive", "deleteditems"):
        _put_away(ctx, ids)
    ctx.view.picked = None
    ctx.toast(f"Moved to {folders.name_of(ctx, to)}.", "Undo", "move_back", origins=origins)


@site.action
def move_back(ctx: Ctx, origins: dict[str, str]) -> None:
    for message_id, folder_id in origins.items():
        ctx.state.messages.find(message_id).parentFolderId = folder_id


@site.action
def delete_messages(ctx: Ctx, ids: list[str]) -> None:
    binned = [message.id for message in folders.contents(ctx)["deleteditems"] if message.id in ids]
    ctx.state.messages.remove_where(lambda message: message.id in binned)
    _put_away(ctx, ids)
    ctx.view.picked = ctx.view.dialog = None
    ctx.toast("Permanently deleted.")
    if rest := [message_id for message_id in ids if message_id not in binned]:
        move(ctx, rest, "deleted")


site.helpers.update(body_of=body_of, is_flagged=is_flagged, tab_of=tab_of)
site.helpers.update(FILTERS=FILTERS, ORDERS=ORDERS, PAGE_SIZE=PAGE_SIZE)
site.helpers["all_flagged"] = lambda messages: bool(messages) and all(map(is_flagged, messages))
