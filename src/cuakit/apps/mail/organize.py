"""Filing mail: marks, folders, snoozing and labels."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.mail import mailbox, sending
from cuakit.apps.mail.state import PALETTE, site
from cuakit.apps.web import Ctx, Invalid, Record, midnight

_MOVED = {"archive": "archived", "spam": "marked as spam", "inbox": "moved to Inbox"}
_MOVED |= {"sent": "moved to Sent", "drafts": "moved to Drafts"}
_OWN = ("sent", "drafts")


def _emails(ctx: Ctx, ids: list[str]) -> list[Record]:
    return [email for email in (*ctx.state.emails, *ctx.state.drafts) if email.id in ids]


def _home(ctx: Ctx, email: Record) -> str:
    """The folder that it was in before it was first filed."""
    return str(ctx.memory.get("homes", {}).get(email.id, email.folder))


def own_folders(ctx: Ctx, emails: list[Record]) -> list[str]:
    """Sent or Drafts, if all of `emails` came from there and can go back."""
    homes = {_home(ctx, email) for email in emails}
    return [own for own in _OWN if homes == {own} and any(email.folder != own for email in emails)]


site.helpers["own_folders"] = own_folders


def _file(ctx: Ctx, ids: list[str], folder: str, until: datetime | None = None) -> None:
    """Filing a conversation leaves the user's own replies in Sent and Drafts, or takes them back there."""
    emails = [email for email in _emails(ctx, ids) if email.scheduledFor is None]
    if not emails:
        raise Invalid("Cancel the scheduled send first.")
    received = {email.id for email in emails if _home(ctx, email) not in _OWN}
    for email in emails:
        home = _home(ctx, email)
        if received and email.id not in received:
            email.folder = home
        elif folder == "archive":
            spelled = home if home in ("archive", "all-mail") else ctx.spelling("archive", "all-mail")
            email.update(folder=spelled, snoozedUntil=None)
        else:
            email.update(folder=folder, snoozedUntil=until)
    filed = {email.id for email in ctx.state.emails if email.id in ids and email.folder != "drafts"}
    ctx.state.drafts.remove_where(lambda draft: draft.id in filed)


def _leave(ctx: Ctx) -> None:
    ctx.view.picked = None
    if ctx.path.startswith("/email/"):
        ctx.go(ctx.view.back or "/inbox")


def _file_away(ctx: Ctx, ids: list[str], what: str) -> None:
    """Call before the change, which Undo takes back."""
    emails = _emails(ctx, ids)
    count = len(mailbox.threads(emails))
    # A scheduled message that is deleted does not go out, and comes back as a draft.
    homes = {email.id: "drafts" if email.scheduledFor else email.folder for email in emails}
    ctx.memory["homes"] = homes | ctx.memory.get("homes", {}) | {k: v for k, v in homes.items() if v in _OWN}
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
    _file(ctx, ids, folder)


@site.action
def delete(ctx: Ctx, ids: list[str]) -> None:
    forever = all(email.folder == "trash" for email in ctx.state.emails if email.id in ids)
    _file_away(ctx, ids, "deleted forever" if forever else "moved to Trash")
    ctx.state.drafts.remove_where(lambda draft: draft.id in ids)
    if forever:
        ctx.state.emails.remove_where(lambda email: email.id in ids)
    for email in _emails(ctx, ids):
        email.folder = "trash"
        del email["scheduledFor"]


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
    _file(ctx, ids, "snoozed", snooze_times(ctx.now)[until])


@site.after_each_change
def catch_up(ctx: Ctx) -> None:
    sending.send_what_is_due(ctx)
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
    ctx.state.settings.userLabelShown.remove(label)
    ctx.view.dialog = None
    ctx.toast("Label deleted.")
