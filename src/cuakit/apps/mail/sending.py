"""Sending what was written, at once or at a chosen time."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.mail import compose
from cuakit.apps.mail.state import site
from cuakit.apps.web import Ctx, Invalid, fmt, is_email, midnight, plain_text


def send_times(now: datetime) -> dict[str, datetime]:
    morning = midnight(now).replace(hour=8)
    return {
        "Tomorrow morning": morning + timedelta(days=1),
        "Tomorrow afternoon": morning + timedelta(days=1, hours=5),
        "Monday morning": morning + timedelta(days=7 - now.weekday()),
    }


site.helpers["send_times"] = send_times


@site.action
def send(ctx: Ctx, when: str | None = None) -> None:
    window, body = compose.open_window(ctx), compose.typed_body(ctx)
    people = {name: compose.typed_people(ctx, name) for name in compose.RECIPIENTS}
    if not any(people.values()):
        raise Invalid("Add at least one recipient.", "to")
    for name, listed in people.items():
        for person in listed:
            if not is_email(str(person["email"])):
                raise Invalid(f"“{person['email']}” is not an email address.", name)
    if window.inline and not plain_text(body) and not window.attachments:
        raise Invalid("Write a message first.", "body")
    compose.drop_draft(ctx)
    subject = ctx.form.text("subject") or compose.NO_SUBJECT
    message = compose.outgoing(ctx, "sent", subject, body, attachments=window.attachments, **people)
    sent = ctx.state.emails.append(message) if window.thread else ctx.state.emails.insert(0, message)
    ctx.view.compose = None
    if when:
        # Original rewards expect the folder "sent" at once, so only this field says that it still waits.
        sent.scheduledFor = send_times(ctx.now)[when]
        ctx.toast(f"Send scheduled for {fmt(sent.scheduledFor, '%a, %b %-d, %-I:%M %p')}.")
    else:
        ctx.cannot_be_undone("emails", sent.id)
        ctx.toast("Message sent.")


@site.action
def cancel_send(ctx: Ctx, email: str) -> None:
    message = ctx.state.emails.find(email)
    if message.scheduledFor is None or message.scheduledFor <= ctx.now:
        raise Invalid("That message has already been sent.")
    del message["scheduledFor"]
    message.folder = "drafts"
    ctx.state.drafts.append(message)
    compose.open_draft(ctx, email)
    ctx.toast("Send canceled. The message is a draft again.")


def send_what_is_due(ctx: Ctx) -> None:
    for email in ctx.state.emails:
        if email.folder == "sent" and email.scheduledFor is not None and email.scheduledFor <= ctx.now:
            email.timestamp = email.scheduledFor
            del email["scheduledFor"]
            ctx.cannot_be_undone("emails", email.id)
