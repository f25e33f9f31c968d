"""What the tasks about sales and support share: prospects, notes on CRM records, and steps in the CRM and the mail."""

from collections.abc import Iterable, Sequence
from random import Random

from cuakit.authoring import Step, back, click, element, fill, iso, select

from ._company import COMPANY, Contact, Customer, Employee, Json, Mail, Sales, ago, day
from ._company.directory import domain_of

SAVE = click("button", "Save", within=element("dialog"))
_TABLES = {"leadId": "leads", "opportunityId": "opportunities", "caseId": "cases"}
_KINDS = {"leadId": "Lead", "opportunityId": "Opportunity", "caseId": "Case"}
_PLACES = """Alderney Barlow Camber Dalby Eastgate Farley Gorham Halton Ingram Kelso Larkin Medway Newlyn Oxley Parton
Ramsey Selby Tenby Varley Welby Ansley Burnham Crandall Dorset Exton Fenwick"""
_TRADES = ("Towing", "Bakery", "Paving", "Laundry", "Coaches", "Roofing", "Recycling", "Lumber")
_NOUNS = {
    "Freight": "freight firm",
    "Couriers": "courier firm",
    "Foods": "food company",
    "Dairy": "dairy",
    "Medical": "medical firm",
    "Builders": "building firm",
    "Utilities": "utility",
}


def prospects(rng: Random, count: int) -> list[tuple[Contact, str]]:
    """Return people with their firms, none of which the company knows. No two share a first or a last name."""
    names: list[tuple[str, str]] = []
    for name in rng.sample(COMPANY.spare_names[:1000], 1000):
        if len(names) < count and not any(set(name) & set(other) for other in names):
            names.append(name)
    firms = [f"{place} {rng.choice(_TRADES)}" for place in rng.sample(_PLACES.split(), count)]
    return [(Contact(*name, domain_of(firm)), firm) for name, firm in zip(names, firms, strict=True)]


def trade(customer: Customer) -> str:
    """Return what a colleague calls a customer's kind of firm, such as `dairy`."""
    return _NOUNS[customer.name.split()[1]]


def described(customer: Customer) -> str:
    return f"the {trade(customer)} in {customer.city}"


def distinct(
    rng: Random, pool: Sequence[Customer], count: int, beside: Sequence[Customer] = ()
) -> list[Customer]:
    """Draw customers whose first word, contact's first name and `described` fit no other, nor any of `beside`."""

    def marks(customer: Customer) -> set[str]:
        return {customer.name.split()[0], customer.contact.first, described(customer)}

    drawn: list[Customer] = []
    for customer in rng.sample(list(pool), len(pool)):
        if len(drawn) < count and not any(marks(customer) & marks(other) for other in (*beside, *drawn)):
            drawn.append(customer)
    return drawn


def _id_field(record: Json) -> str:
    return next(name for name in _TABLES if name in record)


def field_of(sales: Sales, record: Json, field: str) -> str:
    """Return the path of a field of a lead, a deal or a case."""
    key = _id_field(record)
    return sales.path(_TABLES[key], record[key], field)


def _about(record: Json) -> Json:
    key = _id_field(record)
    return {"relatedToType": _KINDS[key], "relatedToId": record[key]}


def log_call(sales: Sales, record: Json, caller: Employee, notes: str, days: float) -> None:
    """Add a finished call, which the record's page shows with up to 400 characters of its notes."""
    call = {"type": "task", "subject": "Call", "status": "Completed", "dueDate": iso(ago(days))}
    call |= {"assignedToId": sales.user_id(caller), "description": notes}
    sales.add("activities", days, None, **call | _about(record))


def post_on(sales: Sales, record: Json, author: Employee, words: str, days: float) -> None:
    """Add a post, which the feed and the record's Posts tab show."""
    sales.add("chatterPosts", days, None, userId=sales.user_id(author), content=words, **_about(record))


def look_at(names: Iterable[str]) -> list[Step]:
    """Open each of these listed records, and return to the list."""
    return [step for name in names for step in (click("link", name), back())]


def change_owner(owner: Employee) -> list[Step]:
    """Hand over the open record, or the ticked ones."""
    return [click("button", "Change owner"), select("Owner", owner.name), SAVE]


def mark(step: str, field: str = "status") -> list[Step]:
    """Move the open record along its path."""
    return [click("button", step), click("button", f"Mark as current {field}")]


def edit(choices: dict[str, str], texts: dict[str, str] | None = None) -> list[Step]:
    """Change fields of the open record, given by their labels."""
    return [click("button", "Edit"), *fill_in(choices, texts or {})]


def fill_in(choices: dict[str, str], texts: dict[str, str]) -> list[Step]:
    """Fill in the open form and save it, with Enter if there is a text to type."""
    dialog = element("dialog")
    chosen = [select(label, option, within=dialog) for label, option in choices.items()]
    typed = [
        fill(label, words + "\n" * (n == len(texts)), within=dialog)
        for n, (label, words) in enumerate(texts.items(), 1)
    ]
    return [*chosen, *(typed or [SAVE])]


def count_since(emails: Iterable[Json], first_day: int) -> int:
    """Return how many conversations these messages make, from `day(first_day)` on."""
    return len({each["threadId"] for each in emails if each["timestamp"] >= iso(day(first_day))})


def read_from(mail: Mail, sender: str, first_day: int) -> list[Step]:
    """Search for a part of a sender's name or address, and open all that is listed from `day(first_day)` on."""
    found = (each for each in mail.emails if sender.lower() in " ".join(each["from"].values()).lower())
    return [mail.search(f"from:{sender}"), *mail.read_listed(count_since(found, first_day))[:-1]]


def read_mail(mail: Mail, email: Json) -> list[Step]:
    """Search for a message's sender, and open its conversation."""
    return [mail.search(email["from"]["email"]), mail.open(email["subject"].removeprefix("Re: "))]
