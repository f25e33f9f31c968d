"""Writing mail: the compose window and its draft, replies and forwards."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from cuakit.apps.base import (
    Ctx,
    Invalid,
    Record,
    file_size,
    fmt,
    is_email,
    plain_text,
    sanitize,
    text_to_html,
)
from cuakit.apps.mail.state import site

_NO_SUBJECT = "(no subject)"
_RECIPIENTS = ("to", "cc", "bcc")


@dataclass
class Window:
    """The compose window: what it opened with, and the draft that it has saved so far."""

    key: str
    subject: str = ""
    body: str = ""
    people: dict[str, str] = field(default_factory=dict)
    attachments: list[dict[str, Any]] = field(default_factory=list)
    draft: str | None = None
    copies: bool = False


def _window(ctx: Ctx) -> Window:
    window: Window | None = ctx.view.compose
    if window is None:
        raise Invalid("That message is no longer open.")
    return window


def _typed_body(ctx: Ctx) -> str:
    # Browsers turn spaces at the edge of a line into no-break spaces as they are typed.
    return str(sanitize(ctx.form.exact("body"), for_storage=True)).replace("&nbsp;", " ")


def _typed_people(ctx: Ctx, name: str) -> list[dict[str, str]]:
    parts = (part.strip() for part in re.split(r"[,;]", ctx.form.text(name)))
    return [{"name": part, "email": part} for part in parts if part]


def _addresses(people: Iterable[Record]) -> str:
    return ", ".join(person.email for person in people)


def _outgoing(ctx: Ctx, folder: str, subject: str, body: str, **fields: Any) -> dict[str, Any]:
    user = ctx.state.user
    return {
        "id": ctx.token(7),
        "threadId": ctx.token(7),
        "from": {"name": user.username, "email": user.email, "avatar": user.avatar},
        "to": [],
        "cc": [],
        "bcc": [],
        "subject": subject,
        "body": body,
        "snippet": plain_text(body)[:100],
        "timestamp": ctx.now,
        "read": True,
        "starred": False,
        "important": False,
        "labels": [],
        "category": "primary",
        "folder": folder,
        "attachments": [],
    } | fields


def _drop_draft(ctx: Ctx) -> None:
    draft = _window(ctx).draft
    ctx.state.emails.remove_where(lambda email: email.id == draft and email.folder == "drafts")
    ctx.state.drafts.remove_where(lambda email: email.id == draft)


def _copies(ctx: Ctx, draft: str | None) -> list[Record]:
    return [copy for copy in (ctx.state.emails.get(draft), ctx.state.drafts.get(draft)) if copy]


def _edits(ctx: Ctx, window: Window) -> dict[str, Any]:
    """The fields that differ from what the window holds, so that the others keep their stored form."""
    edits: dict[str, Any] = {}
    for name in _RECIPIENTS:
        if name in ctx.form and ctx.form.text(name) != window.people.get(name, ""):
            edits[name], window.people[name] = _typed_people(ctx, name), ctx.form.text(name)
    if ctx.form.text("subject") != window.subject:
        window.subject = ctx.form.text("subject")
        edits["subject"] = window.subject or _NO_SUBJECT
    if (body := _typed_body(ctx)) != str(sanitize(window.body)).replace("&nbsp;", " "):
        window.body = body
        edits |= {"body": body, "snippet": plain_text(body)[:100]}
    return edits


def _save(ctx: Ctx, edits: dict[str, Any]) -> None:
    window = _window(ctx)
    if not _copies(ctx, window.draft):
        subject = window.subject or _NO_SUBJECT
        people = {name: _typed_people(ctx, name) for name in _RECIPIENTS}
        draft = _outgoing(ctx, "drafts", subject, window.body, attachments=window.attachments, **people)
        # Original rewards look for a draft in either list.
        window.draft = ctx.state.emails.insert(0, draft).id
        ctx.state.drafts.append(draft)
    for copy in _copies(ctx, window.draft):
        copy.update(**edits, timestamp=ctx.now)


@site.action
def compose(ctx: Ctx) -> None:
    signature = text_to_html(ctx.state.settings.signature)
    ctx.view.compose = Window(ctx.token(7), body=f"<br><br>{signature}" if signature else "")


@site.action
def open_draft(ctx: Ctx, draft: str) -> None:
    email = ctx.state.emails.get(draft) or ctx.state.drafts.find(draft)
    ctx.view.compose = Window(
        ctx.token(7),
        subject="" if email.subject == _NO_SUBJECT else email.subject.strip(),
        body=email.body,
        people={name: _addresses(email[name]) for name in _RECIPIENTS},
        attachments=[attachment.raw() for attachment in email.attachments],
        draft=draft,
        copies=bool(email.cc or email.bcc),
    )


@site.action
def forward(ctx: Ctx, email: str) -> None:
    original = ctx.state.emails.find(email)
    header = (
        "---------- Forwarded message ----------\n"
        f"From: {original['from'].name} <{original['from'].email}>\n"
        f"Date: {fmt(original.timestamp, '%a, %b %-d, %Y at %-I:%M %p')}\n"
        f"Subject: {original.subject}\nTo: {_addresses(original.to)}"
    )
    ctx.view.compose = Window(
        ctx.token(7),
        subject=f"Fwd: {original.subject}".strip(),
        body=f"<br><br>{text_to_html(header)}<blockquote>{original.body}</blockquote>",
        attachments=[attachment.raw() for attachment in original.attachments],
    )


@site.action
def show_copies(ctx: Ctx) -> None:
    _window(ctx).copies = True


@site.action
def save_draft(ctx: Ctx) -> None:
    if edits := _edits(ctx, _window(ctx)):
        _save(ctx, edits)


@site.action
def attach(ctx: Ctx) -> None:
    window = _window(ctx)
    for file in ctx.files:
        described = {"id": ctx.token(7), "name": file.name, "size": file_size(len(file.data))}
        window.attachments.append(described | {"type": file.content_type, "url": ctx.upload(file)})
    _save(ctx, {"attachments": window.attachments})


@site.action
def detach(ctx: Ctx, position: int) -> None:
    window = _window(ctx)
    del window.attachments[position : position + 1]
    _save(ctx, {"attachments": window.attachments})


@site.action
def close_compose(ctx: Ctx) -> None:
    save_draft(ctx)
    if _window(ctx).draft:
        ctx.toast("Draft saved.")
    ctx.view.compose = None


@site.action
def discard_draft(ctx: Ctx) -> None:
    _drop_draft(ctx)
    ctx.view.compose = None
    ctx.toast("Draft discarded.")


@site.action
def send(ctx: Ctx, when: str | None = None) -> None:
    window = _window(ctx)
    people = {name: _typed_people(ctx, name) for name in _RECIPIENTS}
    if not any(people.values()):
        raise Invalid("Add at least one recipient.", "to")
    for name, listed in people.items():
        for person in listed:
            if not is_email(person["email"]):
                raise Invalid(f"“{person['email']}” is not an email address.", name)
    _drop_draft(ctx)
    subject = ctx.form.text("subject") or _NO_SUBJECT
    sent = _outgoing(ctx, "sent", subject, _typed_body(ctx), attachments=window.attachments, **people)
    ctx.cannot_be_undone("emails", ctx.state.emails.insert(0, sent).id)
    ctx.view.compose = None
    ctx.toast(f"Send scheduled for {when}." if when else "Message sent.")


def reply_recipients(ctx: Ctx, original: Record, everyone: bool) -> list[Record]:
    def others(people: Iterable[Record]) -> list[Record]:
        unique = {person.email.casefold(): person for person in people}
        return [person for address, person in unique.items() if address != ctx.state.user.email.casefold()]

    # A reply to the user's own message goes to the people it was sent to.
    return others([original["from"], *(original.to if everyone else ())]) or others(original.to)


site.helpers["reply_recipients"] = reply_recipients


@site.action
def send_reply(ctx: Ctx, email: str, everyone: bool) -> None:
    original, body = ctx.state.emails.find(email), _typed_body(ctx)
    if not plain_text(body):
        raise Invalid("Write a message first.", "reply")
    subject = original.subject if original.subject.startswith("Re:") else f"Re: {original.subject}"
    to, cc = reply_recipients(ctx, original, everyone), original.cc if everyone else []
    thread = original.threadId or original.id
    sent = _outgoing(ctx, "sent", subject, body, threadId=thread, to=to, cc=cc)
    ctx.cannot_be_undone("emails", ctx.state.emails.append(sent).id)
    ctx.view.reply = None
    ctx.toast("Message sent.")
