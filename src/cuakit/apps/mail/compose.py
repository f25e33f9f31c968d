"""Writing mail: the window and its draft, for new messages, replies and forwards."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from cuakit.apps.mail import mailbox
from cuakit.apps.mail.state import site
from cuakit.apps.web import Ctx, Invalid, Record, file_size, fmt, plain_text, sanitize, text_to_html

NO_SUBJECT = "(no subject)"
RECIPIENTS = ("to", "cc", "bcc")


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
    known: dict[str, dict[str, Any]] = field(default_factory=dict)  # the people it opened with, by address
    thread: str | None = None  # the conversation that it answers
    inline: bool = False  # drawn at the foot of that conversation, and nowhere else


def open_window(ctx: Ctx) -> Window:
    window: Window | None = ctx.view.compose
    if window is None:
        raise Invalid("That message is no longer open.")
    return window


def typed_body(ctx: Ctx) -> str:
    # Browsers turn spaces at the edge of a line into no-break spaces as they are typed.
    return str(sanitize(ctx.form.exact("body"), for_storage=True)).replace("&nbsp;", " ")


def typed_people(ctx: Ctx, name: str) -> list[dict[str, Any]]:
    """Each is an address or `Name <address>`."""
    people = []
    for part in re.findall(r'(?:"[^"]*"|[^,;])+', ctx.form.text(name)):
        typed = part.strip()
        shown, bracket, rest = typed.rpartition("<")
        if bracket and rest.endswith(">"):
            people.append({"name": shown.strip(' "') or rest[:-1].strip(), "email": rest[:-1].strip()})
        elif typed:
            people.append(open_window(ctx).known.get(typed) or {"name": typed, "email": typed})
    return people


def _addresses(people: Iterable[Record]) -> str:
    return ", ".join(person.email for person in people)


def _address_to(window: Window, **people: Iterable[Record]) -> Window:
    for name, listed in people.items():
        window.people[name] = _addresses(listed)
        window.known |= {person.email: person.raw() for person in listed}
    window.copies = bool(window.people.get("cc") or window.people.get("bcc"))
    return window


def outgoing(ctx: Ctx, folder: str, subject: str, body: str, **fields: Any) -> dict[str, Any]:
    user = ctx.state.user
    return {
        "id": ctx.token(7),
        "threadId": open_window(ctx).thread or ctx.token(7),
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


def drop_draft(ctx: Ctx) -> None:
    draft = open_window(ctx).draft
    ctx.state.emails.remove_where(lambda email: email.id == draft and email.folder == "drafts")
    ctx.state.drafts.remove_where(lambda email: email.id == draft)


def _copies(ctx: Ctx, draft: str | None) -> list[Record]:
    return [copy for copy in (ctx.state.emails.get(draft), ctx.state.drafts.get(draft)) if copy]


def _edits(ctx: Ctx, window: Window) -> dict[str, Any]:
    """The fields that differ from what the window holds, so that the others keep their stored form."""
    edits: dict[str, Any] = {}
    for name in RECIPIENTS:
        if name in ctx.form and ctx.form.text(name) != window.people.get(name, ""):
            edits[name], window.people[name] = typed_people(ctx, name), ctx.form.text(name)
    if ctx.form.text("subject") != window.subject:
        window.subject = ctx.form.text("subject")
        edits["subject"] = window.subject or NO_SUBJECT
    if (body := typed_body(ctx)) != str(sanitize(window.body)).replace("&nbsp;", " "):
        window.body = body
        edits |= {"body": body, "snippet": plain_text(body)[:100]}
    return edits


def _save(ctx: Ctx, edits: dict[str, Any]) -> None:
    window = open_window(ctx)
    if not _copies(ctx, window.draft):
        subject = window.subject or NO_SUBJECT
        people = {name: typed_people(ctx, name) for name in RECIPIENTS}
        draft = outgoing(ctx, "drafts", subject, window.body, attachments=window.attachments, **people)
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
def open_draft(ctx: Ctx, draft: str, inline: bool = False) -> None:
    email = ctx.state.emails.get(draft) or ctx.state.drafts.find(draft)
    thread = mailbox.thread_id(email)
    window = Window(
        ctx.token(7),
        subject="" if email.subject == NO_SUBJECT else email.subject.strip(),
        body=email.body,
        attachments=[attachment.raw() for attachment in email.attachments],
        draft=draft,
        thread=thread if mailbox.in_thread(ctx, thread) else None,
        inline=inline,
    )
    ctx.view.compose = _address_to(window, **{name: email[name] for name in RECIPIENTS})


@site.action
def reply(ctx: Ctx, email: str, everyone: bool) -> None:
    def others(people: Iterable[Record]) -> list[Record]:
        unique = {person.email.casefold(): person for person in people}
        return [person for address, person in unique.items() if address != ctx.state.user.email.casefold()]

    original = ctx.state.emails.find(email)
    subject = original.subject if original.subject.startswith("Re:") else f"Re: {original.subject}"
    # A reply to the user's own message goes to the people it was sent to.
    to = others([original["from"], *(original.to if everyone else ())]) or others(original.to)
    window = Window(ctx.token(7), subject.strip(), thread=mailbox.thread_id(original), inline=True)
    ctx.view.compose = _address_to(window, to=to or [original["from"]], cc=original.cc if everyone else [])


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
    open_window(ctx).copies = True


@site.action
def save_draft(ctx: Ctx) -> None:
    if edits := _edits(ctx, open_window(ctx)):
        _save(ctx, edits)


@site.action
def attach(ctx: Ctx) -> None:
    window = open_window(ctx)
    for file in ctx.files:
        described = {"id": ctx.token(7), "name": file.name, "size": file_size(len(file.data))}
        window.attachments.append(described | {"type": file.content_type, "url": ctx.upload(file)})
    _save(ctx, {"attachments": window.attachments})


@site.action
def detach(ctx: Ctx, position: int) -> None:
    window = open_window(ctx)
    del window.attachments[position : position + 1]
    _save(ctx, {"attachments": window.attachments})


@site.action
def close_compose(ctx: Ctx) -> None:
    save_draft(ctx)
    if open_window(ctx).draft:
        ctx.toast("Draft saved.")
    ctx.view.compose = None


@site.action
def discard_draft(ctx: Ctx) -> None:
    drop_draft(ctx)
    ctx.view.compose = None
    ctx.toast("Draft discarded.")
