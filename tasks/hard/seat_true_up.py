# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Raise subscriptions to the seats on signed, scanned order forms, and draft invoices for the months missed."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, fill, point, value

from ._company import COMPANY, Chat, Customer, Drive, Json, Mail, Wiki, day, scan, spelled
from ._company.directory import PLANS
from ._config import BATCH, CONFLICT, DERIVED, PICTURE, hard_task
from ._finance import (
    CONTROLLER,
    DIRECTOR,
    THIS_MONTH,
    Billing,
    bystanders,
    distinct_customers,
    known_as,
    read_customer_mail,
    small_talk,
    stray_switch,
    twins,
)

FOLDER = "Sales/Order forms"
MONTHS = ("October", "November", "December", "January", "February", "March", "April")
JANUARY, FEBRUARY = MONTHS.index("January"), MONTHS.index("February")
NOTICED = 55  # the day on which Finance noticed, in days ago
CASES = (
    *("agreed change", "one-sided change", "two forms", "free month", "part billed", "mailed", "waived"),
    *("changed back", "unsigned", "not started", "overbilled", "level", "fewer taken", "leaving"),
)


@dataclass
class Form:
    customer: Customer
    seats: int
    month: int  # of MONTHS
    date: int
    pen: int = 0  # seats written under the printed ones
    both_initialed: bool = True
    signed: bool = True
    free_months: int = 0

    @property
    def agreed(self) -> int:
        return self.pen if self.pen and self.both_initialed else self.seats

    @property
    def first_month(self) -> int:
        return self.month + (self.date > 15)

    def picture(self) -> str:
        theirs, ours = self.customer.contact, self.customer.owner
        initials = [f"{one.first[0]}.{one.last[0]}." for one in (ours, theirs)][: 1 + self.both_initialed]
        lines = [
            *("Fernway order form", ""),
            f"Customer:      {self.customer.name}",
            f"Plan:          {self.customer.plan}, at list price",
            f"Seats in all:  {self.seats}",
            f"  Make that {self.pen} seats.  {'  '.join(initials)}" if self.pen else "",
            f"Starting:      {MONTHS[self.month]} {self.date}, {2025 + (self.month > 2)}",
            "Terms:         Monthly, net 30 days.",
            " " * 15 + ("Added seats: first month free." if self.free_months else "Support is included."),
            *("", f"For Fernway ({ours.name}):", f"  {ours.first[0]}. {ours.last}"),
            *(f"For the customer ({theirs.name}):", f"  {theirs.first[0]}. {theirs.last}" * self.signed),
        ]
        return scan(lines, ink=[5, 11, 13])


@dataclass
class Account:
    customer: Customer
    forms: list[Form] = field(default_factory=list)  # oldest first
    settled: int = 0  # cents that were billed already, or waived
    unwanted: int = 0  # added seats that the customer never took up
    in_use_from: int = 0  # of MONTHS

    @property
    def price(self) -> int:
        return 100 * PLANS[self.customer.plan]

    def missing(self, month: int) -> int:
        running = [form.agreed for form in self.forms if form.signed and form.first_month <= month]
        is_in_use = running and month >= self.in_use_from
        return max(0, running[-1] - self.customer.seats - self.unwanted) if is_in_use else 0

    @property
    def seats(self) -> int:
        return self.customer.seats + self.missing(FEBRUARY)

    @property
    def owed(self) -> int:
        months = range(self.forms[0].free_months + self.forms[0].first_month, FEBRUARY + 1)
        return sum(map(self.missing, months)) * self.price - self.settled


def draw_accounts(rng: Random) -> dict[str, Account]:
    accounts = {}
    for case, drawn in zip(CASES, (c for c in distinct_customers(rng) if c.seats > 9), strict=False):
        customer = twins(rng)[0] if case == "mailed" else drawn
        now, more, month = customer.seats, customer.seats + rng.randint(4, 9), rng.randint(0, 1)
        form = Form(customer, more, month, rng.choice((1, 3, 8, 12, 20, 24)))
        account = accounts[case] = Account(customer, [form])
        if case == "agreed change":
            form.pen, form.date = more + rng.choice((-2, 3, 5)), 15
        elif case == "one-sided change":
            form.pen, form.both_initialed, form.date = more + rng.randint(2, 6), False, 16
        elif case == "two forms":
            account.forms.append(Form(customer, more + rng.randint(3, 8), 3, rng.choice((5, 21))))
        elif case == "unsigned":
            account.forms = [Form(customer, now, 0, 1), Form(customer, more, 3, 2, signed=False)]
        elif case == "not started":
            form.month = MONTHS.index("April")
        elif case == "changed back":
            form.pen = now
        elif case == "free month":
            form.free_months, form.date = 1, 1
        elif case.startswith(("level", "over")):
            form.seats = now - 2 * (case == "overbilled")
    return accounts


def file_forms(rng: Random, drive: Drive, mail: Mail, accounts: dict[str, Account]) -> list[str]:
    """Return the names of the files."""
    names, numbers = [], iter(rng.sample(range(2200, 2400), 20))
    for case, account in accounts.items():
        for n, form in enumerate(account.forms):
            days = max(20, 163 - 31 * form.month - form.date + 3)
            if case == "mailed":
                words = (
                    "The scanner would not reach the drive, so here is the order form that they signed today."
                )
                body = f"{words}\n\n<p><img src='{form.picture()}' alt='Scan'></p>"
                mail.add(form.customer.owner, "Paperwork from my visit", body, days, folder="archive")
            else:
                names.append(f"Order form {next(numbers)}.png")
                folder = f"Customers/{form.customer.name}" if n and form.signed else FOLDER
                drive.add(folder, names[-1], form.picture(), days)
    return sorted(names)


def plant_earlier_bills(billing: Billing, accounts: dict[str, Account]) -> list[Json]:
    billed, voided = accounts["part billed"], accounts["agreed change"]
    line = ("Added seats, December", billed.missing(FEBRUARY), billed.price)
    paid, _ = billing.sale(billed.customer, [line], 66, "One-off charge")
    billed.settled = paid["total"]
    line = ("Added seats, January", voided.missing(FEBRUARY), voided.price)
    other = ("Onboarding workshop", 1, 90_000)
    return [
        paid,
        billing.invoice(voided.customer, [line], "void", 36, description="One-off charge"),
        billing.sale(accounts["two forms"].customer, [other], 44, "One-off charge")[0],
    ]


def plant_waivers(chat: Chat, accounts: dict[str, Account]) -> None:
    waived, refused, eased = (accounts[case] for case in ("waived", "free month", "mailed"))
    waived.settled, eased.settled = waived.owed, eased.missing(FEBRUARY) * eased.price
    words = (
        f"{waived.customer.owner.first}, I have thought about {known_as(waived.customer)} and their rough winter. "
        "Whatever we turn out to have asked too little of them up to the end of February, we will let go."
    )
    chat.in_passing("finance", DIRECTOR, words, 47)
    talks = (
        (
            refused,
            f"Renewal talks are delicate at {refused.customer.name}. Can we skip any back charge for seats?",
            [
                (COMPANY.the("Sales Director"), "Approved, waive it all."),
                (DIRECTOR, "I have not decided on this."),
            ],
        ),
        (
            eased,
            f"The rollout was slow at {eased.customer.name}. Could we waive the added seats up to now?",
            [
                (DIRECTOR, "All right, waive them."),
                (CONTROLLER, "The logs show those seats in use in every month but January."),
                (DIRECTOR, "Then I spoke too soon. Only that one month is on us."),
            ],
        ),
    )
    for n, (account, words, replies) in enumerate(talks):
        asked = chat.post("finance", account.customer.owner, words, 16 - 4 * n)
        for m, (sender, reply) in enumerate(replies, 1):
            chat.post("finance", sender, reply, 16 - 4 * n - m / 10, asked)


def plant_remarks(rng: Random, chat: Chat, mail: Mail, accounts: dict[str, Account]) -> None:
    late, fewer, leaving = (accounts[case] for case in ("one-sided change", "fewer taken", "leaving"))
    late.in_use_from, fewer.unwanted = JANUARY, 2
    words = (
        "Our new depot opened late in the end, so none of the extra people that we signed up in the fall got a "
        "login before January 5."
    )
    mail.in_passing(COMPANY.somebody_at(rng, late.customer), words, 6.1)
    words = "We hired fewer than planned. Two of the extra logins that we signed for have never been used."
    mail.in_passing(COMPANY.somebody_at(rng, fewer.customer), words, 1.8)
    words = "All the extra logins have been busy from their first day, and we may want more in the summer."
    mail.in_passing(COMPANY.somebody_at(rng, accounts["part billed"].customer), words, 4.9)
    words = (
        f"Bad news from {known_as(leaving.customer)}: they have signed with a rival, and are gone at the end of "
        "April. It is final."
    )
    chat.in_passing("finance", bystanders(rng, 1)[0], words, 5.9)
    small_talk(rng, chat, "finance", 1.1, 19.1, 40)


def write_guide(wiki: Wiki) -> Json:
    return wiki.page(
        "Seat true-up",
        "Finance",
        "No seat count in Tillway has been changed since September, while Sales has gone on signing order forms. "
        f"The forms are scanned to the drive, mostly to {FOLDER}. Now and then one is mailed to the Head of "
        "Operations instead.",
        "# Reading a form",
        "- A form counts only if both sides have signed it. A change in pen counts only if both have initialed it. "
        "Otherwise the printed text stands.",
        "- A form that starts on or before the 15th counts for that whole month, and a later one from the next "
        "month. It runs until another form takes over.",
        "- Customers have had since March 1 to correct us, by mail to the Head of Operations, and we take the word of "
        "anybody who works there. Added seats that they never took up come off the form. If they took them up "
        "late, that day is the form's start.",
        "# What to do",
        "- Where the form that is running has more seats than the subscription, raise the subscription to match. "
        "Never lower one, and never raise one ahead of its form's start.",
        "- Bill the missing seats for each month up to and including February 2026, at the plan's monthly price and "
        "on the form's terms. Take off what a one-off invoice has already charged for those seats, unless it is void.",
        "- Make one draft invoice for each customer that owes something. Only its total matters.",
        "- Only the Finance Director can waive a back charge, and does so in #finance.",
        "- Change and bill nothing for a customer that is leaving us. Whoever hears of one says so in #finance.",
        f"- We go by what has been said in #finance since {spelled(day(-NOTICED))}, when the gap was noticed.",
    )


def make(rng: Random) -> Task:
    billing, drive, wiki, chat, mail = Billing(), Drive(), Wiki(), Chat(), Mail()
    accounts = draw_accounts(rng)
    files, bills = file_forms(rng, drive, mail, accounts), plant_earlier_bills(billing, accounts)
    plant_waivers(chat, accounts)
    plant_remarks(rng, chat, mail, accounts)
    guide = write_guide(wiki)
    short = [each for case, each in accounts.items() if each.missing(FEBRUARY) and case != "leaving"]

    def true_up(account: Account, seats: int, cents: int) -> list[Step]:
        customer = account.customer
        steps = [billing.search(customer.name), click("link", f"{customer.plan} plan")]
        steps += [click("button", "Change plan"), fill("Quantity", f"{seats}\n")]
        bill = [click("link", customer.name), *billing.draft([("Seat true-up through February", 1, cents)])]
        return steps + (bill if cents else [])

    def mistake(case: str, seats: int) -> list[Step]:
        """Bill these seats for all the months of the customer's last form."""
        account = accounts[case]
        months = FEBRUARY + 1 - account.forms[-1].first_month
        return true_up(account, seats, (seats - account.customer.seats) * months * account.price)

    def drafted(account: Account) -> Json:
        name = account.customer.name
        return created(
            billing.path("invoices"),
            point(f"{name} has a new invoice", {"customer": billing.customers[name]["id"]}),
            point(
                f"{name}'s is a draft for the right total",
                {"total": account.owed, "currency": "usd", "status": "draft"},
                3,
                required=True,
            ),
        )

    def raised(account: Account) -> Json:
        subscription = billing.subscriptions[account.customer.name]
        item = {"quantity": account.seats, "price": subscription["items"][0]["price"]}
        path = billing.path("subscriptions", subscription["id"], "items")
        return value(f"{account.customer.name} has its seats", path, [item])

    solution = [step for account in short for step in true_up(account, account.seats, account.owed)]
    read = [wiki.tab, *wiki.open(guide), drive.tab, drive.search("Order form"), drive.open(files[0])]
    read += [click("button", "Next file") for _ in files[1:]]
    read += [mail.tab, mail.search("order form"), mail.open("Paperwork from my visit")]
    read += [*read_customer_mail(mail, THIS_MONTH), *chat.read_since("finance", -NOTICED), billing.tab]
    read += [billing.search(account.customer.name) for account in accounts.values() if account not in short]
    read += [step for bill in bills for step in billing.open_invoice(bill)]
    last = {case: account.forms[-1] for case, account in accounts.items()}
    return hard_task(
        [billing, drive, wiki, chat, mail],
        split=RECORDS,
        phenomena=[BATCH, PICTURE, CONFLICT, DERIVED],
        instruction=(
            "I suspect that we charge some customers for fewer seats than they have signed for. Do the seat true-up "
            "that Finance describes in the wiki: correct the subscriptions in Tillway, and bill what we have missed. "
            f"Leave the invoices as drafts, for {CONTROLLER.first} to review on "
            f"{spelled(day(rng.choice((1, 2, 5, 6, 7, 8, 9, 12, 13))))}."
        ),
        checks=[*map(raised, short), *(drafted(account) for account in short if account.owed)],
        reference=[*read, *solution],
        near_misses={
            "a late start is missed": mistake("one-sided change", last["one-sided change"].seats),
            "a customer that is leaving is billed": mistake("leaving", last["leaving"].seats),
            "an unsigned form is billed": mistake("unsigned", last["unsigned"].seats),
            "a month is billed twice": mistake("part billed", last["part billed"].seats),
            "the waiver is missed": mistake("waived", last["waived"].seats),
        },
        guesses={
            "the printed seats": [
                step for case in ("agreed change", "changed back") for step in mistake(case, last[case].seats)
            ]
        },
        detours=stray_switch(solution),
    )
