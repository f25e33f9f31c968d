"""Steps and builders for the workplace tasks, whose rules make all that was said since some day count."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cuakit.authoring import NOW, Step, any_of, click, detour, iso, press

from ._company import TODAY, Chat, Contact, Employee, Json, Mail, Sheets, day

_SINCE_MIDNIGHT = (NOW - TODAY).total_seconds() / 86_400
_POSTS_SHOWN = 20


def read_channel(chat: Chat, channel: str, first: int) -> list[Step]:
    """Open a channel, and each thread that was started in it on `day(first)` or later."""
    parents = {thread["parentMessageId"] for thread in chat.threads.values()}
    recent = [
        each
        for each in chat.messages[channel]
        if not each["threadId"] and each["timestamp"] >= iso(day(first))
    ]
    posts = sorted(recent, key=lambda post: post["timestamp"], reverse=True)
    steps, opened = [chat.tab, chat.open(channel)], 0
    for n, post in enumerate(posts):
        if n > 1 and n % (_POSTS_SHOWN - 1) == 1:
            # The earlier page ends with the post that this one begins with.
            steps.append(click("button", "Load earlier messages"))
            opened = int(posts[n - 1]["messageId"] in parents)
        if post["messageId"] in parents:
            opened += 1
            steps.append(click("link", "Last reply", nth=-opened))
    return steps


def read_inbox(mail: Mail, first: int) -> list[Step]:
    """Open each conversation of the inbox that has a message from `day(first)` or later."""
    return [mail.tab, *mail.read_listed(mail.count_listed(_SINCE_MIDNIGHT - first))]


def say_in_threads(chat: Chat, channel: str, remarks: Iterable[tuple[Employee, str | None, float]]) -> None:
    """Add remarks to everyday threads. Each has its sender, its words or None for small talk, and its age in days."""
    for sender, words, days in remarks:
        chat.in_passing(channel, sender, words, days)


def say_in_mail(mail: Mail, remarks: Iterable[tuple[Contact, str | None, float]]) -> None:
    for sender, words, days in remarks:
        mail.in_passing(sender, words, days)


def saying(fact: Json) -> Json:
    """Match a mail that has this fact in its body or its subject."""
    return any_of({"body": fact}, {"subject": fact})


def enter_cells(sheets: Sheets, contents: Mapping[str, object]) -> list[Step]:
    return [step for address, content in contents.items() for step in sheets.enter(address, content)]


def stray_note(sheets: Sheets, sheet: str, finish: Sequence[Step]) -> dict[str, Any]:
    """Return the detours of a task that fills in this sheet."""
    slip, undo = (
        [sheets.tab, sheets.open(sheet), *sheets.enter("H2", "check")],
        [sheets.go_to("H2"), press("Delete")],
    )
    return {"a note beside the table, deleted": detour(slip=slip, undo=undo, finish=finish)}
