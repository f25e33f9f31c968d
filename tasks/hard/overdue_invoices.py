# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Take every open invoice through the collections policy, whose exceptions lie in four apps."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, value

from ._company import COMPANY, Chat, Customer, Json, Mail, Sales, Wiki, day, dollars, spelled
from ._config import BATCH, CONFLICT, DERIVED, hard_task
from ._finance import (
    CONTROLLER,
    DIRECTOR,
    THIS_MONTH,
    Billing,
    bystanders,
    distinct_customers,
    known_as,
    order_worth,
    read_cases,
    read_customer_mail,
    read_each,
    small_talk,
    stray_switch,
)

# What is special about each customer with an open invoice, by how far past its printed date that invoice is.
OLD = (
    *("old", "long terms", "payment refunded", "contested", "condition unmet", "paid in parts"),
    *("objected", "extended"),
)
LATE = (
    *("slightly longer terms", "part paid", "repeated", "ordered again", "closed down"),
    *("extended by sales", "extension withdrawn", "condition met", "enterprise", "long terms, late"),
)
OTHERS = ("on the pause limit", "two small")
IN_FORCE = 55  # the policy's first day, in days ago
DEPOSIT = 30_000


@dataclass(frozen=True)
class Policy:
    pause_after: int
    write_off_after: int
    floor: int  # cents


@dataclass
class Debt:
    customer: Customer
    late: int  # days past the date on the invoice
    cents: int
    order: int
    grace: int = 0  # days that its customer's terms or an extension add
    received: int = 0
    repeats: bool = False
    contested: bool = False
    closed_down: bool = False
    invoice: Json = field(default_factory=dict)

    def status(self, policy: Policy) -> str:
        if self.repeats:
            return "void"
        if self.received == self.cents:
            return "paid"
        is_lost = not self.contested and (self.closed_down or self.late - self.grace > policy.write_off_after)
        return "uncollectible" if is_lost else "open"

    def arrears(self, policy: Policy) -> int:
        """Return the cents that count towards pausing its customer."""
        is_late = self.late - self.grace > policy.pause_after
        return (self.cents - self.received) * (
            is_late and not self.contested and self.status(policy) == "open"
        )


def draw_debts(rng: Random, policy: Policy) -> dict[str, Debt]:
    customers = distinct_customers(rng)
    large = next(each for each in customers if each.plan == "Enterprise")
    others = iter(each for each in customers if each.plan != "Enterprise")
    sums, orders = iter(rng.sample(range(700, 3400, 7), 30)), iter(rng.sample(range(2100, 2900), 30))
    debts = {}
    for case in (*OLD, *LATE, *OTHERS):
        late = (policy.write_off_after if case in OLD else policy.pause_after) + rng.randint(4, 26)
        customer = large if case == "enterprise" else next(others)
        debts[case] = Debt(customer, late, policy.floor + 100 * next(sums) + 50, next(orders))
    debts["on the pause limit"].late = policy.pause_after
    debts["slightly longer terms"].late = policy.pause_after + 15 + rng.randint(1, 3)
    debts["part paid"].cents = policy.floor + DEPOSIT - 100 * rng.randint(20, 90) + 50
    first = debts["two small"]
    first.cents = 100 * rng.randint(310, 480) + 40
    debts["two small, second"] = Debt(
        first.customer, policy.pause_after + 2, policy.floor - first.cents, next(orders)
    )
    return debts


def plant_invoices(rng: Random, billing: Billing, debts: dict[str, Debt]) -> None:
    for case, debt in debts.items():
        lines, age = order_worth(rng, debt.cents), debt.late + 30
        debt.invoice = billing.invoice(debt.customer, lines, "open", age, description=f"Order {debt.order}")
        billing.customers[debt.customer.name]["metadata"] = {"Terms": "Net 30"}
        if case in ("repeated", "ordered again"):
            debt.repeats = case == "repeated"
            billing.sale(debt.customer, lines, age + 6, f"Order {debt.order - 13 * (not debt.repeats)}")
    for case, terms in (("long terms", 60), ("long terms, late", 60), ("slightly longer terms", 45)):
        debts[case].grace = terms - 30
        billing.customers[debts[case].customer.name]["metadata"] = {"Terms": f"Net {terms}"}


def plant_payments(billing: Billing, debts: dict[str, Debt]) -> None:
    def pay(case: str, cents: int, days: int, status: str = "succeeded") -> Json:
        debt = debts[case]
        debt.received += cents * (status == "succeeded")
        return billing.payment(debt.customer, cents, f"Link, order {debt.order}", days, status=status)

    pay("paid in parts", 2 * DEPOSIT, 64)
    pay("paid in parts", debts["paid in parts"].cents - 2 * DEPOSIT, 19)
    pay("part paid", DEPOSIT, 26)
    pay("condition met", DEPOSIT, 5)
    pay("condition unmet", DEPOSIT, 6, "failed")
    undone = debts["payment refunded"]
    billing.refunded(pay("payment refunded", undone.cents, 47), undone.cents, 45)
    undone.received = 0


def plant_cases(rng: Random, sales: Sales, debts: dict[str, Debt]) -> list[Json]:
    debts["contested"].contested = True
    stories = {
        "contested": (
            "Mounts missing from a delivery",
            "Working",
            "Several boxes came without mounts, and we have sent spares.\nThey also say that they were promised a "
            f"lower price, and will not accept the bill for {dollars(debts['contested'].cents)} as it stands.",
        ),
        "old": (
            "Billing page will not load",
            "New",
            "The page is blank in their browser. Asked for a screenshot.",
        ),
        "two small": (
            "Charge contested",
            "Escalated",
            "They think that their last subscription renewal had one seat too many. They have no quarrel with the "
            "hardware orders.",
        ),
    }
    return [
        sales.case(
            debts[case].customer,
            subject,
            rng.choice(COMPANY.titled("Support Specialist")),
            rng.uniform(4, 30),
            status=status,
            description=words,
        )
        for case, (subject, status, words) in stories.items()
    ]


def plant_extensions(chat: Chat, mail: Mail, debts: dict[str, Debt]) -> list[Json]:
    """Return the mails."""
    until, deadline = spelled(day(16)), spelled(day(-5))
    extended, by_sales, withdrawn = (
        debts[c].customer for c in ("extended", "extended by sales", "extension withdrawn")
    )
    words = (
        f"{extended.owner.first}, to answer what you asked me at lunch: yes, {known_as(extended)} can leave it until "
        f"{until} to settle up for the units."
    )
    chat.in_passing("finance", CONTROLLER, words, 48)
    talks = (
        (by_sales, f"Cash is tight at {by_sales.name}.", COMPANY.the("Sales Director")),
        (withdrawn, f"Year end is slowing {withdrawn.name} down.", CONTROLLER),
    )
    for n, (customer, words, replier) in enumerate(talks):
        asked = chat.post("finance", customer.owner, f"{words} Can their hardware bill wait?", 15 - 2 * n)
        chat.post("finance", replier, f"Yes, they can have until {until}.", 14.9 - 2 * n, asked)
    offer = (
        f"Thank you for being open with us.\n\nYou may have until {until} for the hardware, provided that "
        f"{dollars(DEPOSIT)} of it reaches us by card on or before {deadline}. Otherwise the original date stands."
    )
    letters = (
        ("condition met", DIRECTOR, "Following our conversation", offer, 13),
        ("condition unmet", DIRECTOR, "Your request for more time", offer, 12),
        (
            "extension withdrawn",
            CONTROLLER,
            "This morning's call",
            "Thank you for the update on your audit.\n\nAs you cannot commit to any date, I have to take back what "
            "I offered through your account executive. We are back to what was first printed.",
            4,
        ),
    )
    for case in ("extended", "condition met"):
        debts[case].grace = debts[case].late + 16
    return [
        mail.add(sender, subject, words, days, to=[debts[case].customer.billing], cc=[COMPANY.me])
        for case, sender, subject, words, days in letters
    ]


def plant_remarks(rng: Random, chat: Chat, mail: Mail, debts: dict[str, Debt]) -> None:
    claim = f"I am told that order {debts['old'].order} was paid weeks ago. Please close it on your side."
    mail.add(debts["old"].customer.billing, "Already settled", claim, 6, labels=["Customers"])
    objected, closed = debts["objected"], debts["closed down"]
    objected.contested = closed.closed_down = True
    words = (
        "I have been through the units that you shipped us last year, and we got fewer than you are asking money "
        "for. We do not accept that sum, and will send nothing until it is put right."
    )
    mail.in_passing(COMPANY.somebody_at(rng, objected.customer), words, 7.1)
    words = "I know that we are behind with you. Your figures are right, and we are only waiting on a client of ours."
    mail.in_passing(COMPANY.somebody_at(rng, debts["payment refunded"].customer), words, 2.2)
    words = (
        f"Sad call with {known_as(closed.customer)} just now. The whole firm shut its doors for good today, and "
        "the vans go to auction."
    )
    chat.in_passing("finance", bystanders(rng, 1)[0], words, 0.9)
    small_talk(rng, chat, "finance", 1.9, 6.1, 41)


def write_policy(wiki: Wiki, policy: Policy) -> Json:
    return wiki.page(
        "Collections policy",
        "Finance",
        "# When an invoice is due",
        "Tillway prints every invoice as due after 30 days. Where the customer's page in Tillway gives longer terms, "
        "those count instead, from the day of the invoice. Only the Controller or the Finance Director can agree to "
        "a later date still. They do so in #finance, or by mail with a copy to the Head of Operations. Nothing that "
        f"was said before {spelled(day(-IN_FORCE))}, when this policy came in, still counts.",
        "# First, each open invoice",
        "Apply the first of these that fits. If none does, the invoice stays as it is.",
        "1. It bills an order number that an earlier invoice has billed: void it.",
        "1. We hold its whole total in card payments: mark it paid. Payments made through a link are not tied to "
        "their invoice, but name its order. What a customer says that it has paid does not count.",
        "1. Anybody at the customer contests it, in a support case that is not closed or in a mail of the current "
        "month to the Head of Operations: leave it open.",
        f"1. It is more than {policy.write_off_after} days overdue, or the customer has stopped trading (whoever "
        "hears of that says so in #finance): mark it uncollectible.",
        "# Then, each customer",
        "Add up what is unpaid on its invoices that are still open, not contested, and more than "
        f"{policy.pause_after} days overdue. If that comes to {dollars(policy.floor)} or more, pause its "
        "subscription, keeping invoices as drafts. We never pause an Enterprise plan.",
    )


def make(rng: Random) -> Task:
    billing, wiki, sales, chat, mail = Billing(), Wiki(), Sales(), Chat(), Mail()
    policy = Policy(
        rng.choice((30, 35, 40)), rng.choice((75, 80, 90)), rng.choice((90_000, 100_000, 120_000))
    )
    debts = draw_debts(rng, policy)
    plant_invoices(rng, billing, debts)
    plant_payments(billing, debts)
    cases, page = plant_cases(rng, sales, debts), write_policy(wiki, policy)
    letters = plant_extensions(chat, mail, debts)
    plant_remarks(rng, chat, mail, debts)

    closing = {debt.customer: debt for debt in debts.values() if debt.status(policy) != "open"}
    customers = list(
        dict.fromkeys(debt.customer for debt in sorted(debts.values(), key=lambda debt: debt.late))
    )
    paused = [
        customer
        for customer in customers
        if customer.plan != "Enterprise"
        and sum(debt.arrears(policy) for debt in debts.values() if debt.customer == customer) >= policy.floor
    ]

    def pause(customer: Customer) -> list[Step]:
        opened = [click("link", f"{customer.plan} plan"), click("button", "Pause")]
        return [*opened, click("radio", "Keep invoices as drafts"), billing.confirm("Pause")]

    def close(debt: Debt, status: str) -> list[Step]:
        return [*billing.open_invoice(debt.invoice), *billing.set_status(status)]

    def pause_only(case: str) -> list[Step]:
        return [billing.search(debts[case].customer.name), *pause(debts[case].customer)]

    reference = [click("link", "Invoices"), click("link", "Open"), click("button", "Next")]
    reference += [wiki.tab, *wiki.open(page), *read_cases(sales, cases)]
    reference += chat.read_since("finance", -IN_FORCE)
    reference += [mail.tab, *read_each("row", (each["subject"] for each in letters))]
    reference += [*read_customer_mail(mail, THIS_MONTH), billing.tab]
    for customer in customers:
        reference += billing.open_customer(customer)
        if customer in (debts["repeated"].customer, debts["ordered again"].customer):
            bills = [each for each in billing.tables["invoices"] if each["customer_name"] == customer.name]
            reference += read_each("link", (each["number"] for each in bills if each.get("description")))
        if debt := closing.get(customer):
            reference += [click("link", debt.invoice["number"]), *billing.set_status(debt.status(policy))]
        reference += pause(customer) if customer in paused else []
    solution = [step for debt in closing.values() for step in close(debt, debt.status(policy))]
    solution += [step for customer in paused for step in (billing.search(customer.name), *pause(customer))]
    on_hold = {
        "status": "paused",
        "pause_collection/behavior": "keep_as_draft",
        "cancel_at_period_end": False,
    }
    return hard_task(
        [billing, wiki, sales, chat, mail],
        split=RECORDS,
        phenomena=[BATCH, CONFLICT, DERIVED],
        instruction=(
            f"The auditors come on {spelled(day(rng.choice((5, 6, 7, 8, 9, 12, 13, 14, 15))))}, and nobody has run "
            "collections this year. Take every open invoice in Tillway through our collections policy as of today, "
            "Wednesday, March 11, and make the changes that it calls for, to invoices and to subscriptions. Do not "
            "write to any customer."
        ),
        checks=[
            *(billing.has_status(debt.invoice, debt.status(policy)) for debt in closing.values()),
            *(
                value(
                    f"{customer.name} is paused",
                    billing.path("subscriptions", billing.subscriptions[customer.name]["id"]),
                    on_hold | {"items": [{"quantity": customer.seats}]},
                )
                for customer in paused
            ),
        ],
        reference=reference,
        near_misses={
            "the longer terms are missed": close(debts["long terms"], "uncollectible"),
            "the objection in a mail is missed": close(debts["objected"], "uncollectible"),
            "the old extension is missed": close(debts["extended"], "uncollectible"),
            "a firm that has closed is paused": pause_only("closed down"),
            "a second order is taken for a repeat": close(debts["ordered again"], "void"),
        },
        guesses={
            "the oldest, written off unread": [
                step for case in OLD[:4] for step in close(debts[case], "uncollectible")
            ]
        },
        detours=stray_switch(solution),
    )
