"""What the tasks about customers' accounts share: whom they are about, and the recent mail and chat that count."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random

from cuakit.authoring import Step, click, fill, iso, select

from ._company import COMPANY, Chat, Customer, Mail, ago
from ._customers import SAVE, described, distinct

SINCE, FIRST_DAY, SINCE_DAYS = "March 2", -9, 9.43


def is_one_of_a_kind(customer: Customer) -> bool:
    """Whether `described` fits no other customer."""
    return sum(described(other) == described(customer) for other in COMPANY.customers) == 1


def cast(
    rng: Random,
    mail: Mail | None,
    roles: Sequence[str],
    unnamed: Collection[str] = (),
    fits: Callable[[str, Customer], bool] = lambda role, customer: True,
) -> dict[str, Customer]:
    """Draw a customer for each role, and return them in the order of their names.

    None has a look-alike, or has lately sent everyday mail. Those in the `unnamed` roles are one of a kind.
    """
    emails = mail.emails if mail else []
    wrote = {each["from"]["email"] for each in emails if each["timestamp"] >= iso(ago(SINCE_DAYS + 3))}
    twins = {each for pair in COMPANY.look_alikes() for each in pair}
    pool = [each for each in COMPANY.customers if each.contact.email not in wrote and each not in twins]
    while True:
        drawn: dict[str, Customer] = {}
        for role in sorted(roles, key=lambda role: role not in unnamed):
            able = [c for c in pool if fits(role, c) and (role not in unnamed or is_one_of_a_kind(c))]
            if found := distinct(rng, able, 1, list(drawn.values())):
                drawn[role] = found[0]
        if len(drawn) == len(roles):
            return dict(sorted(drawn.items(), key=lambda pair: pair[1].name))


def add_idle_threads(rng: Random, chat: Chat, channel: str, *ages: float) -> None:
    for days in ages:
        chat.in_passing(channel, rng.choice(COMPANY.colleagues), None, days)


def read_customer_mail(mail: Mail) -> list[Step]:
    """Open every conversation under the label Customers since `SINCE`."""
    label, start = mail.label_id("Customers"), iso(ago(SINCE_DAYS))
    recent = {
        each["threadId"] for each in mail.emails if label in each["labels"] and each["timestamp"] >= start
    }
    return [mail.tab, click("link", "Customers"), *mail.read_listed(len(recent))[:-1]]


def search_crm(words: str) -> Step:
    return fill("Search Dealspring", f"{words}\n")


def tick(titles: Iterable[str]) -> list[Step]:
    """Select these records in a list of the CRM."""
    return [click("checkbox", f"Select {title}") for title in titles]


def change_status(status: str) -> list[Step]:
    """Give the ticked records this status."""
    return [click("button", "Change status"), select("Status", status), SAVE]
