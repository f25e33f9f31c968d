"""Steps and builders for the workplace tasks, whose rules make all that was said since some day count."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cuakit.authoring import Step, any_of, detour, press

from ._company import Chat, Contact, Employee, Json, Mail, Sheets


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
