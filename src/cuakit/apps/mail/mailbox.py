"""Reading the mail: what lies in which box, how it groups into threads, and what a search finds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from cuakit.apps.web import Ctx, Record, matches, plain_text


@dataclass(frozen=True)
class Thread:
    """One row of a list: the messages of a conversation that the list holds, oldest first."""

    id: str
    emails: list[Record]

    @property
    def latest(self) -> Record:
        return self.emails[-1]

    @property
    def ids(self) -> list[str]:
        return [email.id for email in self.emails]

    def any(self, flag: str) -> bool:
        return any(email[flag] for email in self.emails)

    @property
    def unread(self) -> bool:
        return not all(email.read for email in self.emails)


def thread_id(email: Record) -> str:
    return str(email.threadId or email.id)


def is_due(email: Record, now: datetime) -> bool:
    return email.folder == "snoozed" and email.snoozedUntil is not None and email.snoozedUntil <= now


def folder_of(email: Record, now: datetime) -> str:
    if email.folder == "sent" and email.scheduledFor is not None and email.scheduledFor > now:
        return "scheduled"
    return "inbox" if is_due(email, now) else str(email.folder)


def filed(ctx: Ctx) -> list[tuple[Record, str]]:
    """Every message with its folder. A draft may lie in `emails`, in `drafts` or in both."""
    emails = ctx.state.emails
    kept = [(email, folder_of(email, ctx.now)) for email in emails]
    return kept + [(draft, "drafts") for draft in ctx.state.drafts if emails.get(draft.id) is None]


def in_box(ctx: Ctx, box: str) -> list[Record]:
    if box in ("starred", "important"):
        return [email for email, folder in filed(ctx) if email[box] and folder != "trash"]
    if box == "all-mail":
        return [email for email, folder in filed(ctx) if folder not in ("trash", "spam")]
    return [email for email, folder in filed(ctx) if folder == box]


def with_label(ctx: Ctx, label: str) -> list[Record]:
    return [email for email, folder in filed(ctx) if label in email.labels and folder != "trash"]


def in_thread(ctx: Ctx, thread: str) -> list[Record]:
    """Its messages, oldest first. A draft is not yet one of them."""
    found = (email for email in ctx.state.emails if thread_id(email) == thread and email.folder != "drafts")
    return sorted(found, key=lambda email: email.timestamp)


def drafts_in(ctx: Ctx, thread: str) -> list[Record]:
    return [draft for draft in in_box(ctx, "drafts") if thread_id(draft) == thread]


def threads(emails: Iterable[Record]) -> list[Thread]:
    groups: dict[str, Thread] = {}
    for email in sorted(emails, key=lambda email: email.timestamp):
        groups.setdefault(thread_id(email), Thread(thread_id(email), [])).emails.append(email)
    return sorted(groups.values(), key=lambda thread: thread.latest.timestamp, reverse=True)


def _names(people: Iterable[Record]) -> list[str]:
    return [text for person in people for text in (person.name, person.email)]


def _has_term(email: Record, folder: str, term: str) -> bool:
    operator, _, value = term.partition(":")
    match operator, value:
        case "from", _:
            return matches(value, *_names([email["from"]]))
        case "to", _:
            return matches(value, *_names(email.to))
        case "subject", _:
            return matches(value, email.subject)
        case "has", "attachment":
            return bool(email.attachments)
        case "is", "read" | "starred" | "important":
            return bool(email[value])
        case "is", "unread":
            return not email.read
        case "in", _ if value:
            return folder == value
    return matches(term, email.subject, *_names([email["from"]]), plain_text(email.body))


def search(ctx: Ctx, query: str) -> list[Record]:
    terms = [term.replace('"', "") for term in re.findall(r'(?:[^\s"]|"[^"]*")+', query.casefold())]
    return [email for email, folder in filed(ctx) if all(_has_term(email, folder, term) for term in terms)]
