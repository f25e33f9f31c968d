"""Filing mail: marks, folders, snoozing and labels."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.base import Ctx, Invalid, Record, midnight
from cuakit.apps.mail import mailbox
from cuakit.apps.mail.state import PALETTE, site

_MOVED = {"archive": "archived", "spam": "marked as spam", "inbox": "moved to Inbox"}


def _emails(ctx: Ctx, ids: list[str]) -> list[Record]:
    return [email for email in (*ctx.state.emails, *ctx.state.drafts) if email.id in ids]


def _received(ctx: Ctx, ids: list[str]) -> list[Record]:
    """Filing a conversation leaves the user's own replies in Sent."""
    emails = _emails(ctx, ids)
    return [email for email in emails if email.folder != "sent"] or emails


def _leave(ctx: Ctx) -> None:
    ctx.view.picked = None
    if ctx.path.startswith("/email/"):
        ctx.go(ctx.view.back or "/inbox")


def _file_away(ctx: Ctx, ids: list[str], what: str) -> None:
    """Call before the change, which Undo takes back."""
    count = len(mailbox.threads(_emails(ctx, ids)))
    ctx.memory["undo"] = ctx.state.emails.raw(), ctx.state.drafts.raw()
    ctx.toast(f"{'Conversation' if count == 1 else f'{count} conversations'} {what}.", "Undo", "undo")
    _leave(ctx)


@site.action
def undo(ctx: Ctx) -> None:
    if "undo" in ctx.memory:
        ctx.state.emails, ctx.state.drafts = ctx.memory.pop("undo")
        ctx.toast("Action undone.")


@site.action
def mark(ctx: Ctx, ids: list[str], flag: str, to: bool) -> None:
    for email in _emails(ctx, ids):
        email[flag] = to
    if flag == "read" and not to and ctx.path.startswith("/email/"):
        _leave(ctx)


@site.action
def move(ctx: Ctx, ids: list[str], folder: str) -> None:
    _file_away(ctx, ids, _MOVED[folder])
    stored = ctx.spelling("archive", "all-mail") if folder == "archive" else folder
    for email in _received(ctx, ids):
        email.update(folder=stored, snoozedUntil=None)
    ctx.state.drafts.remove_where(lambda draft: draft.id in ids and ctx.state.emails.get(draft.id))


@site.action
def delete(ctx: Ctx, ids: list[str]) -> None:
    forever = all(email.folder == "trash" for email in _emails(ctx, ids))
    _file_away(ctx, ids, "deleted forever" if forever else "moved to Trash")
    ctx.state.drafts.remove_where(lambda draft: draft.id in ids)
    if forever:
        ctx.state.emails.remove_where(lambda email: email.id in ids)
    for email in _emails(ctx, ids):
        email.folder = "trash"


@site.action
def empty_trash(ctx: Ctx) -> None:
    ctx.state.emails.remove_where(lambda email: email.folder == "trash")
    ctx.view.dialog = None
    ctx.toast("Trash emptied.")


def snooze_times(now: datetime) -> dict[str, datetime]:
    morning = midnight(now).replace(hour=9)
    return {
        "Later today": now + timedelta(hours=3),
        "Tomorrow": morning + timedelta(days=1),
        "Next week": morning + timedelta(days=7 - now.weekday()),
    }


site.helpers["snooze_times"] = snooze_times


@site.action
def snooze(ctx: Ctx, ids: list[str], until: str) -> None:
    _file_away(ctx, ids, "snoozed")
    for email in _received(ctx, ids):
        email.update(folder="snoozed", snoozedUntil=snooze_times(ctx.now)[until])


@site.after_each_change
def wake_snoozed(ctx: Ctx) -> None:
    for email in ctx.state.emails:
        if mailbox.is_due(email, ctx.now):
            email.update(folder="inbox", snoozedUntil=None)


@site.action
def set_label(ctx: Ctx, ids: list[str], label: str, to: bool) -> None:
    name = ctx.state.labels.find(label).name
    for email in _emails(ctx, ids):
        (email.labels.add if to else email.labels.remove)(label)
    ctx.toast(f"Label “{name}” {'added' if to else 'removed'}.")


@site.action
def save_label(ctx: Ctx, label: str | None) -> None:
    labels = ctx.state.labels
    name = ctx.form.text("name", required="Enter a name for the label.")
    if any(other.id != label and other.name == name for other in labels):
        raise Invalid("A label with this name already exists.", "name")
    if label is None:
        labels.append({"id": ctx.token(7), "name": name, "color": ctx.form.choice("color", PALETTE)})
    else:
        labels.find(label).name = name
        if "color" in ctx.form:  # a colour from outside the palette leaves none ticked
            labels.find(label).color = ctx.form.choice("color", PALETTE)
    ctx.view.dialog = None
    ctx.toast(f"Label “{name}” saved.")


@site.action
def delete_label(ctx: Ctx, label: str) -> None:
    ctx.state.labels.remove(ctx.state.labels.find(label))
    for email in (*ctx.state.emails, *ctx.state.drafts):
        email.labels.remove(label)
    ctx.view.dialog = None
    ctx.toast("Label deleted.")
