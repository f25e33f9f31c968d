"""What the tasks on bills and budgets share: remarks in everyday mail and threads, and the steps of reading them."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random

from cuakit.authoring import Step, click, detour, iso, press

from ._company import COMPANY, Chat, Contact, Employee, Json, Mail, Sheets, day, spelled
from ._finance import Detours

VENDORS = {vendor.name: vendor for vendor in COMPANY.vendors}
WORDS = "zero one two three four five six seven eight nine".split()
# After a request or a correction, this everyday remark would seem to take it back.
_NOTHING_NEEDED = re.compile(r"<p>Nothing is needed from you[^<]*</p>")


def date_of(offset: int) -> str:
    return spelled(day(offset))


def bystanders(rng: Random) -> list[Employee]:
    """Return, shuffled, the colleagues who lead no team and have no part in finance."""
    teams = ("Sales", "Support", "Engineering", "Product")
    found = [one for team in teams for one in COMPANY.team(team)[1:]]
    return rng.sample(found, len(found))


def _times(rng: Random, count: int, oldest: float) -> list[float]:
    """Return that many times in days ago, of which the last is the newest and the others are in no order."""
    newest, *others = (0.15 + (oldest - 0.15) * (n + 0.6 * rng.random()) / count for n in range(count))
    return [*rng.sample(others, len(others)), newest]


def say_in_threads(
    rng: Random,
    chat: Chat,
    channel: str,
    remarks: Sequence[tuple[Employee, str]],
    decoys: int,
    oldest: float,
) -> None:
    """Put each remark in an everyday thread, among `decoys` threads that say nothing of note."""
    said = [*remarks, *((one, None) for one in bystanders(rng)[:decoys])]
    for (sender, words), days in zip(said, _times(rng, len(said), oldest), strict=True):
        chat.in_passing(channel, sender, words, days)


def say_in_mails(
    rng: Random, mail: Mail, remarks: Sequence[tuple[Contact, str]], decoys: Sequence[Contact], oldest: float
) -> None:
    """Put each remark in an everyday mail, among mails from `decoys` that say nothing of note."""
    said = [*remarks, *((one, None) for one in decoys)]
    for (sender, words), days in zip(said, _times(rng, len(said), oldest), strict=True):
        email = mail.in_passing(sender, words, days)
        email["body"] = _NOTHING_NEEDED.sub("", email["body"])


def _read_recent(mail: Mail, since: int, is_listed: Callable[[Json], bool]) -> list[Step]:
    recent = [each for each in mail.emails if each["timestamp"] >= iso(day(-since)) and is_listed(each)]
    return mail.read_listed(len({each["threadId"] for each in recent}))[:-1]


def read_from_colleagues(mail: Mail, since: int) -> list[Step]:
    domain = COMPANY.me.domain

    def is_listed(email: Json) -> bool:
        return bool(email["folder"] == "inbox" and email["from"]["email"].endswith(domain))

    return [mail.tab, mail.search(f"from:{domain} in:inbox"), *_read_recent(mail, since, is_listed)]


def read_from_customers(mail: Mail, since: int) -> list[Step]:
    label = mail.label_id("Customers")
    return [click("link", "Customers"), *_read_recent(mail, since, lambda email: label in email["labels"])]


def fill_column(sheets: Sheets, sheet: str, top: str, contents: Iterable[object]) -> list[Step]:
    return [sheets.tab, sheets.open(sheet), *sheets.enter_column(top, contents)]


def stray_note(sheets: Sheets, sheet: str, finish: Sequence[Step]) -> Detours:
    """Return the detour of a task that starts in the workbook."""
    slip, undo = [sheets.open(sheet), *sheets.enter("H2", "check")], [sheets.go_to("H2"), press("Delete")]
    return {"a note in an empty cell, deleted": detour(slip=slip, undo=undo, finish=finish)}
