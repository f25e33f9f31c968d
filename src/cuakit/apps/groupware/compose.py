"""Writing mail: new messages, replies, forwards and drafts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from cuakit.apps.groupware import folders, mail, people
from cuakit.apps.groupware.shell import emails_of, split_list, typed_addresses
from cuakit.apps.groupware.state import LEVELS, site
from cuakit.apps.web import Ctx, Invalid, Record, fmt, plain_text, sanitize, text_to_html

_FIELDS = ("to", "cc", "bcc")
_PREVIEW_BYTES = 5000


@dataclass(frozen=True)
class Letter:
    """What the compose window holds beyond `composeState`. It outlasts the page, as `composeState` does."""

    key: str = "letter"
    typed: dict[str, str] = field(default_factory=dict)  # by the name of the window's field
    shows_bcc: bool = False
    draft: str | None = None
    attachments: list[dict[str, Any]] = field(default_factory=list)


def letter_of(ctx: Ctx) -> Letter:
    return ctx.memory.get("letter") or Letter()


def _revise(ctx: Ctx, **changes: Any) -> None:
    ctx.memory["letter"] = replace(letter_of(ctx), **changes)


def _joined(listed: Iterable[Record], without: str = "") -> str:
    return ", ".join(dict.fromkeys(who.email for who in listed if who.email != without))


def _prefixed(prefix: str, subject: str) -> str:
    return subject if subject.casefold().startswith(prefix.casefold()) else prefix + subject


def _quote(original: Record) -> str:
    sender, sent = original["from"], fmt(original.receivedDateTime, "%A, %B %-d, %Y %-I:%M %p")
    header = text_to_html(f"From: {sender.name} <{sender.email}>\nSent: {sent}\nSubject: {original.subject}")
    return f"<blockquote><p>{header}</p>{mail.body_of(original)}</blockquote>"


def opening_text(ctx: Ctx) -> str:
    """What the editor starts with: the stored body, or else room to write, a signature and a quotation."""
    compose, settings = ctx.state.composeState, ctx.state.settings
    if compose.body or letter_of(ctx).draft:
        return str(compose.body)
    signs = settings.signature["useForNew" if compose.mode == "new" else "useForReply"]
    original = compose.forwardFrom or (compose.replyTo if settings.includeOriginalInReply else None)
    rest = (settings.signature.html if signs else "") + (_quote(original) if original else "")
    return f"<br><br>{rest}" if rest else ""


def _open(ctx: Ctx, compose: dict[str, Any], **letter: Any) -> None:
    if ctx.state.composeState:
        raise Invalid("Send or discard the message that you are writing first.")
    ctx.state.composeState = compose
    ctx.memory["letter"] = Letter(ctx.token(6), **letter)


@site.action
def new_mail(ctx: Ctx, to: str | None = None) -> None:
    _open(ctx, {"mode": "new"} | ({"to": to} if to else {}))


@site.action
def respond(ctx: Ctx, message_id: str, mode: str) -> None:
    original, me = ctx.state.messages.find(message_id), ctx.state.user.email
    if mode == "forward":
        compose = {"mode": mode, "subject": _prefixed("Fw: ", original.subject), "forwardFrom": original}
        _open(ctx, compose, attachments=[file.raw() for file in original.attachments])
        return
    everyone = mode == "replyAll"
    to = _joined([original["from"], *(original.toRecipients if everyone else ())], me)
    compose = {"mode": mode, "to": to or _joined(original.toRecipients), "replyTo": original}
    compose["subject"] = _prefixed("Re: ", original.subject)
    _open(ctx, compose, typed={"cc": _joined(original.ccRecipients, me) if everyone else ""})


@site.action
def edit_draft(ctx: Ctx, message_id: str) -> None:
    draft = ctx.state.messages.find(message_id)
    _open(
        ctx,
        {
            "mode": "new",
            "to": _joined(draft.toRecipients),
            "subject": draft.subject,
            "body": mail.body_of(draft),
        },
        typed={
            "cc": _joined(draft.ccRecipients),
            "bcc": _joined(draft.bccRecipients),
            "importance": draft.importance,
        },
        shows_bcc=bool(draft.bccRecipients),
        draft=message_id,
        attachments=[file.raw() for file in draft.attachments],
    )


@site.action
def close_compose(ctx: Ctx) -> None:
    ctx.state.composeState = ctx.memory["letter"] = None


@site.action
def keep_typing(ctx: Ctx) -> None:
    names = (name for name in (*_FIELDS, "subject", "body", "importance") if name in ctx.form)
    _revise(ctx, typed=letter_of(ctx).typed | {name: ctx.form.exact(name) for name in names})


@site.action
def show_bcc(ctx: Ctx) -> None:
    _revise(ctx, shows_bcc=True)


@site.action
def attach(ctx: Ctx) -> None:
    for file in ctx.files:
        key, is_text = f"att-{ctx.token(8)}", file.content_type.startswith("text/")
        text = file.data[:_PREVIEW_BYTES].decode(errors="replace") if is_text else ""
        ctx.memory[f"upload:{key}"] = {"url": ctx.upload(file), "text": text}  # the state holds no content
        described = {"id": key, "name": file.name, "contentType": file.content_type, "size": len(file.data)}
        _revise(ctx, attachments=[*letter_of(ctx).attachments, described | {"isInline": False}])


@site.action
def detach(ctx: Ctx, position: int) -> None:
    _revise(ctx, attachments=[file for n, file in enumerate(letter_of(ctx).attachments) if n != position])


def _written(ctx: Ctx, addresses: dict[str, list[str]]) -> dict[str, Any]:
    """The fields of a message that the window decides."""
    names = {message["from"].email: message["from"].name for message in ctx.state.messages}
    names |= {
        address: contact.displayName for contact in ctx.state.contacts for address in emails_of(contact)
    }
    # Browsers turn spaces at the edge of a line into no-break spaces as they are typed.
    body = str(sanitize(ctx.form.exact("body"), for_storage=True)).replace("&nbsp;", " ")
    return {
        f"{name}Recipients": [{"name": names.get(address, address), "email": address} for address in listed]
        for name, listed in addresses.items()
    } | {
        "subject": ctx.form.text("subject") or "(No subject)",
        "bodyPreview": plain_text(body)[:255],
        "body": {"contentType": "html", "content": body},
        "importance": ctx.form.choice("importance", LEVELS),
        "hasAttachments": bool(letter_of(ctx).attachments),
        "attachments": letter_of(ctx).attachments,
    }


def _file(ctx: Ctx, folder: str, written: dict[str, Any]) -> str:
    compose, user = ctx.state.composeState, ctx.state.user
    if compose is None:
        raise Invalid("That message is no longer open.")
    me = {"name": user.displayName, "email": user.email}
    earlier = compose.replyTo or ctx.state.messages.get(letter_of(ctx).draft)
    message: dict[str, Any] = {
        "id": f"msg-{ctx.ms}",
        "conversationId": (earlier and earlier.conversationId) or f"conv-{ctx.ms}",
        "parentFolderId": folders.id_of(ctx, folder),
        "from": me,
        "sender": me,
        "receivedDateTime": ctx.now,
        "sentDateTime": ctx.now,
        "isRead": True,
        "isDraft": folder == "drafts",
        "isPinned": False,
        "flag": {"flagStatus": "notFlagged"},
        "inferenceClassification": "focused",
        "categories": [],
    }
    return str(ctx.state.messages.append(message | written).id)


@site.action
def save_draft(ctx: Ctx) -> None:
    written = _written(ctx, {name: split_list(ctx.form.text(name)) for name in _FIELDS})
    if draft := ctx.state.messages.get(letter_of(ctx).draft):
        draft.body.content = written.pop("body")["content"]
        for name in (f"{name}Recipients" for name in _FIELDS):
            held = {who.email: who for who in draft[name]}
            written[name] = [held.get(who["email"], who) for who in written[name]]
        draft.update(**written)
    else:
        _file(ctx, "drafts", written)
    close_compose(ctx)
    ctx.toast("Saved to Drafts.")


@site.action
def send(ctx: Ctx) -> None:
    addresses = {name: typed_addresses(ctx, name) for name in _FIELDS}
    if not any(addresses.values()):
        raise Invalid("Add at least one recipient.", "to")
    ctx.cannot_be_undone("messages", _file(ctx, "sent", _written(ctx, addresses)))
    if draft := ctx.state.messages.get(letter_of(ctx).draft):
        ctx.state.messages.remove(draft)
        if ctx.state.selectedMessageId == draft.id:
            ctx.state.selectedMessageId = None
    if ctx.state.settings.autoAddContacts:
        people.add_strangers(ctx, addresses["to"])
    close_compose(ctx)
    ctx.toast("Message sent.")


site.helpers.update(letter_of=letter_of, opening_text=opening_text)
