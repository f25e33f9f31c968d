"""What the finance tasks share: hardware orders, and the steps of working in the billing account."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from cuakit.authoring import Step, arriving, back, click, detour, fill, iso, value

from ._company import COMPANY, Chat, Customer, Employee, Json, Mail, Payments, Sales, day
from ._company.directory import PRODUCTS

Line = tuple[str, int, int]  # an invoice's item, its quantity, and its price for each in cents
Detours = dict[str, dict[str, list[Step]]]
HARDWARE = {name: 100 * price for name, price in list(PRODUCTS.items())[:4]}
CONTROLLER, DIRECTOR = COMPANY.the("Controller"), COMPANY.the("Finance Director")
THIS_MONTH = 10  # March 1, in days ago


def known_as(customer: Customer) -> str:
    """Return how colleagues speak of a customer without its name."""
    return f"{customer.billing.first} in {customer.city}"


def distinct_customers(rng: Random) -> list[Customer]:
    """Return, shuffled, the customers that have no look-alike, and that `known_as` tells from all others."""
    twins = {customer for pair in COMPANY.look_alikes() for customer in pair}
    people = Counter((one.first, c.city) for c in COMPANY.customers for one in (c.contact, c.billing))
    found = [c for c in COMPANY.customers if c not in twins and people[c.billing.first, c.city] == 1]
    return rng.sample(found, len(found))


def twins(rng: Random) -> list[Customer]:
    """Return two customers whose names start alike."""
    return rng.sample(rng.choice(COMPANY.look_alikes()), 2)


def bystanders(rng: Random, count: int) -> list[Employee]:
    """Return colleagues who talk to customers, and whom no finance rule names."""
    return rng.sample(COMPANY.titled("Support Specialist") + COMPANY.titled("Success Manager"), count)


def small_talk(rng: Random, chat: Chat, channel: str, *ages: float) -> None:
    """Add threads of these ages, in days, that say nothing of note."""
    for sender, days in zip(bystanders(rng, len(ages)), ages, strict=True):
        chat.in_passing(channel, sender, None, days)


def order_worth(rng: Random, cents: int) -> list[Line]:
    """Return the lines of a hardware order that comes to this sum with its shipping."""
    fitting = [
        name for name, price in HARDWARE.items() if (cents - 1500) % price < 9000 and price < cents - 1500
    ]
    product = rng.choice(fitting)
    count = (cents - 1500) // HARDWARE[product]
    return [(product, count, HARDWARE[product]), ("Shipping", 1, cents - count * HARDWARE[product])]


def typed(cents: int) -> str:
    return f"{cents / 100:.2f}"


def read_each(role: str, names: Iterable[str | tuple[str, ...]]) -> list[Step]:
    """Open these entries of the shown list, and come back to it after each."""
    return [step for name in names for step in (click(role, name), back())]


def read_cases(sales: Sales, cases: Iterable[Json]) -> list[Step]:
    return [sales.tab, sales.open_list("Cases"), *read_each("link", (case["subject"] for case in cases))]


def read_customer_mail(mail: Mail, days: int) -> list[Step]:
    """Open every conversation that a customer has written in since the day `days` ago."""
    label, since = mail.label_id("Customers"), iso(day(-days))
    recent = {
        each["threadId"] for each in mail.emails if label in each["labels"] and each["timestamp"] >= since
    }
    return [click("link", "Customers"), *mail.read_listed(len(recent))]


def stray_switch(finish: Sequence[Step]) -> Detours:
    """Return the detour of a task that starts in the billing account."""
    flip = [click("switch", "Test mode")]
    return {"test mode, switched on and off": detour(slip=flip, undo=flip, finish=finish)}


def stray_star(finish: Sequence[Step]) -> Detours:
    """Return the detour of a task that starts in the mailbox."""
    flip = [click("button", "Star", nth=0)]
    return {"a mail, starred and unstarred": detour(slip=flip, undo=flip, finish=finish)}


class Billing(Payments):
    """The billing account, in which each customer's page also gives its city."""

    def _fill(self) -> None:
        super()._fill()
        for customer in self.company.customers:
            self.customers[customer.name]["address"] = {"city": customer.city}

    def sale(self, customer: Customer, lines: Sequence[Line], days: float, memo: str) -> tuple[Json, Json]:
        """Add a paid invoice and its payment."""
        invoice = self.invoice(customer, lines, "paid", days, description=memo)
        words = f"Payment for {invoice['number']}"
        return invoice, self.payment(customer, invoice["total"], words, days, invoice=invoice["id"])

    def refunded(self, payment: Json, cents: int, days: float) -> None:
        self.add("refunds", "re", days, amount=cents, charge=payment["id"], reason="requested_by_customer")
        payment.update(amount_refunded=cents, refunded=cents == payment["amount"])

    def disputed(self, payment: Json, status: str, days: float) -> None:
        about = {"amount": payment["amount"], "charge": payment["id"], "customer": payment["customer"]}
        self.add("disputes", "dp", days, **about, reason="unrecognized", status=status)
        payment["disputed"] = True

    def latest_renewal(self, customer: Customer) -> Json:
        own = [each for each in self.tables["payments"] if each["customer_name"] == customer.name]
        renewals = [each for each in own if each["description"] == "Subscription renewal"]
        return max(renewals, key=lambda payment: payment["created"])

    def has_status(self, invoice: Json, status: str, weight: float = 1) -> Json:
        path = self.path("invoices", invoice["id"])
        return value(f"{invoice['number']} is {status}", path, {"status": status}, weight)

    def gives_back(self, payment: Json, cents: int) -> Json:
        """Return the check that this much more of a payment is refunded, at once or in parts. See `refunds_of`."""
        path = self.path("payments", payment["id"], "amount_refunded")
        return value(f"{payment['customer_name']} is refunded", path, payment["amount_refunded"] + cents)

    def refunds_of(self, payment: Json) -> Json:
        """Return, for `harmless`, the new refunds whose sum `gives_back` checks."""
        return arriving(self.path("refunds"), {"charge": payment["id"]})

    def search(self, words: str) -> Step:
        return fill("Search Tillway", f"{words}\n")

    def open_customer(self, customer: Customer) -> list[Step]:
        return [self.search(customer.name), click("link", customer.name, nth=0)]

    def open_invoice(self, invoice: Json) -> list[Step]:
        return [self.search(invoice["number"]), click("link", invoice["number"])]

    def set_status(self, status: str) -> list[Step]:
        """Give the open invoice another status."""
        label = {"paid": "Mark paid", "void": "Void", "uncollectible": "Mark uncollectible"}[status]
        return [click("button", label), self.confirm(label)]

    def refund(self, cents: int) -> list[Step]:
        """Refund this much of the open payment."""
        return [click("button", "Refund"), fill("Refund amount", f"{typed(cents)}\n")]

    def draft(self, lines: Sequence[Line], memo: str = "") -> list[Step]:
        """Save a draft for the open customer."""
        steps = [click("button", "New invoice"), *(click("button", "Add item") for _ in lines[1:])]
        for n, (words, count, cents) in enumerate(lines, 1):
            steps += [fill(f"Item {n}", words), *[fill(f"Quantity {n}", str(count))] * (count != 1)]
            steps += [fill(f"Unit price {n}", typed(cents))]
        return [*steps, *[fill("Memo", memo)] * bool(memo), click("button", "Save draft")]
