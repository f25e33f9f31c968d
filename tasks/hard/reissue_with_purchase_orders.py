# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Reissue rejected invoices with purchase order numbers that must be traced, in the order that each portal needs."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    appears,
    click,
    condition,
    containing,
    created,
    exactly,
    fill,
    holds,
    lacking,
    naming,
    only_if,
    point,
    when,
)

from ._company import COMPANY, Chat, Customer, Drive, Json, Mail, Wiki, day, dollars, scan, spelled
from ._config import CHAINED, COLLEAGUE, CONFLICT, ORDERED, PICTURE, hard_task
from ._finance import (
    HARDWARE,
    Billing,
    Line,
    bystanders,
    distinct_customers,
    known_as,
    read_customer_mail,
    read_each,
    small_talk,
    stray_star,
)

PORTALS = ("Ordwell", "Procura", "Billgate")
SINCE = 9  # March 2, in days ago
# Each rejection's subject and text. One without a subject is made in a mail about something else. In a text,
# `{other}` is a number that must not be used.
REJECTIONS = {
    "corrected": (
        "Invoice returned",
        "We cannot pay {invoice} without our purchase order. Please quote PO-{other}.",
    ),
    "on file": (
        "Missing purchase order",
        "{invoice} has no purchase order on it. We gave your people the paper one, so it should be in your files.",
    ),
    "by phone": (
        "Cannot process your invoice",
        "{invoice} lacks our purchase order. Our buyer, who is now on leave, read the number to your account "
        "executive over the phone. I do not have it myself.",
    ),
    "held back": (
        "Invoice rejected by our portal",
        "{invoice} came without a purchase order. The order is approved and covers it in full, but our system "
        "shows the number only once that invoice is void. I will mail it to you the moment that it is.",
    ),
    "frozen": ("Please add our PO", "We need {invoice} again, with our purchase order PO-{other} on it."),
    "as before": (
        "",
        "Our system has bounced your request for {total}, and we cannot pay until it carries our order reference. "
        "Use the same one as for the units that went to our river depot.",
    ),
    "requisition": (
        "Purchase order needed",
        "{invoice} needs a purchase order. Ours is requisition {other}, and will get its PO number once the board "
        "has met in April.",
    ),
    "too small": (
        "PO required on invoices",
        "Please reissue {invoice} with the purchase order that you have on file.",
    ),
}
LEFT = ("frozen", "requisition", "too small")


@dataclass
class Job:
    customer: Customer
    lines: list[Line]
    age: int  # days
    number: str
    other: str
    void_first: bool
    invoice: Json = field(default_factory=dict)


def draw_jobs(rng: Random) -> dict[str, Job]:
    jobs, numbers = {}, iter(map(str, rng.sample(range(31_000, 89_000), 2 * len(REJECTIONS))))
    void_first = ("held back", rng.choice(("on file", "by phone")))
    for case, customer in zip(REJECTIONS, distinct_customers(rng), strict=False):
        product = rng.choice(list(HARDWARE))
        lines = [(product, rng.randint(6, 24), HARDWARE[product] - 50 * rng.randint(1, 9))]
        lines += [("Shipping", 1, 100 * rng.randint(30, 90))] * (case in ("on file", "too small"))
        jobs[case] = Job(
            customer, lines, rng.randint(10, 22), next(numbers), next(numbers), case in void_first
        )
    return jobs


def plant_invoices(rng: Random, billing: Billing, jobs: dict[str, Job], portals: list[str]) -> list[Json]:
    """The first of `portals` refuses a second invoice. Return the earlier invoices that quote purchase orders."""
    for job in jobs.values():
        job.invoice = billing.invoice(job.customer, job.lines, "open", job.age, description="Hardware order")
        portal = portals[0] if job.void_first else rng.choice(portals[1:])
        billing.customers[job.customer.name]["metadata"] = {"Portal": portal}
    job = jobs["as before"]
    return [
        billing.sale(
            job.customer, [(f"{job.lines[0][0]}, {site} depot", count, job.lines[0][2])], days, memo
        )[0]
        for site, count, days, memo in (
            ("river", 4, 95, f"PO-{job.number}"),
            ("hill", 3, 52, f"PO-{job.other}"),
        )
    ]


def file_orders(rng: Random, drive: Drive, jobs: dict[str, Job]) -> None:
    def add(job: Job, number: str, goods: str, cents: int, days: int, note: str = "") -> None:
        lines = [f"{job.customer.name}: purchase order", "", f"Number:    PO-{number}", "Supplier:  Fernway"]
        lines += [f"For:       {goods}s", f"Limit:     {dollars(cents)}, shipping included", note]
        name = f"Scan {day(-days):%Y-%m-%d}.png"
        drive.add(f"Customers/{job.customer.name}", name, scan(lines, ink=[6]), days)

    job, small = jobs["on file"], jobs["too small"]
    product, limit = job.lines[0][0], job.invoice["total"] // 10_000 * 10_000 + 20_000
    add(job, job.number, product, limit, 40)
    add(job, job.other, product, limit + 50_000, 33, "Raised twice by mistake. Canceled.")
    add(
        job, str(int(job.number) + 417), rng.choice([name for name in HARDWARE if name != product]), limit, 26
    )
    add(small, small.other, small.lines[0][0], small.invoice["total"] - small.lines[1][2] + 1000, 35)


def plant_mail(rng: Random, mail: Mail, jobs: dict[str, Job]) -> None:
    for case, (subject, words) in REJECTIONS.items():
        job, days = jobs[case], rng.choice((5, 6, 7, 8, SINCE))
        body = words.format(
            invoice=job.invoice["number"], total=dollars(job.invoice["total"]), other=job.other
        )
        if subject:
            mail.add(job.customer.billing, subject, body, days, labels=["Customers"])
        else:
            mail.in_passing(job.customer.billing, body, days)
    job = jobs["corrected"]
    words = (
        f"The reference that {job.customer.billing.first} gave you belongs to last year's budget, and is closed. "
        f"Ours for this delivery is {job.number}."
    )
    mail.in_passing(COMPANY.somebody_at(rng, job.customer), words, 1.8)


def plant_talk(rng: Random, chat: Chat, jobs: dict[str, Job]) -> None:
    words = (
        f"I had {known_as(jobs['frozen'].customer)} on the phone. Their board has pulled the number that they mailed "
        "us last week, and no other will be approved before April."
    )
    chat.in_passing("finance", bystanders(rng, 1)[0], words, 1.9)
    small_talk(rng, chat, "finance", 0.8, 1.1, 5.1, 7.1)


def write_guide(wiki: Wiki, portals: list[str]) -> Json:
    needs = [
        "Void the old invoice before the new one is finalized, or the portal rejects the new one as a duplicate."
    ]
    needs += ["Finalize the new invoice before the old one is voided, or the portal closes the order."] * 2
    return wiki.page(
        "Reissuing an invoice",
        "Finance",
        "A finalized invoice cannot be edited, so we replace it: one new, finalized invoice, and the old one void.",
        "# The new invoice",
        "- It keeps the old one's items, quantities, prices and due date.",
        "- Its memo gives the purchase order number and the old invoice's number, and no other number.",
        "# The purchase order",
        "- Use the latest word from anyone at the customer. It comes by mail, or whoever takes their call passes it on "
        "in #finance. Paper orders are scanned to the customer's folder in the drive. Account executives, "
        "who are listed in the Customer directory, answer direct messages.",
        "- A paper order must be live, be for those goods, and cover the invoice's total. A requisition is not a "
        "purchase order. If no usable order has been approved yet, leave the invoice as it is.",
        "# The order of the steps",
        "It depends on the customer's portal, which is on its page in Tillway. "
        "A mistake here cannot be mended.",
        [["Portal", "What it needs"], *sorted(map(list, zip(portals, needs, strict=True)))],
    )


def enforce_order(billing: Billing, mail: Mail, job: Job) -> tuple[Json, Json]:
    """Return the rule by which the portal complains of the wrong order, and the condition that it has not."""
    invoices, old = billing.path("invoices"), billing.path("invoices", job.invoice["id"], "status")
    new = {"customer": billing.customers[job.customer.name]["id"], "status": "open"}
    if job.void_first:
        wrong, words = (
            (appears(invoices, new), holds(old, "open")),
            "rejected your new invoice as a duplicate",
        )
    else:
        wrong, words = (
            (holds(old, "void"), holds(invoices, lacking(new))),
            "closed the order, as it had no invoice",
        )
    subject = f"Portal notice about {job.invoice['number']}"
    notice = mail.arrives(job.customer.billing, subject, f"Our portal has {words}. We cannot reverse this.")
    quiet = lacking({"id": notice["value"]["id"]})
    return when(*wrong, then=[notice]), condition(
        f"{job.customer.name}'s portal accepts", mail.path("emails"), quiet
    )


def replaced(billing: Billing, job: Job) -> list[Json]:
    name, old = job.customer.name, job.invoice["number"]
    memo = all_of(naming(job.number), containing(old.removeprefix("INV-")))
    items = exactly(
        *(
            {"description": containing(words), "quantity": n, "amount": n * cents}
            for words, n, cents in job.lines
        )
    )
    new = created(
        billing.path("invoices"),
        point(
            f"{name} has a new, open invoice", {"customer": billing.customers[name]["id"], "status": "open"}
        ),
        point(f"{name}'s memo has both numbers", {"description": memo}, 2, required=True),
        point(f"{name}'s items are the same", {"lines": items, "currency": "usd"}),
        point(f"{name}'s due date is the same", {"due_date": int(day(30 - job.age).timestamp())}),
    )
    return only_if(new, billing.has_status(job.invoice, "void"))


def make(rng: Random) -> Task:
    mail, billing, wiki, drive, chat = Mail(), Billing(), Wiki(), Drive(), Chat()
    jobs, portals = draw_jobs(rng), rng.sample(PORTALS, len(PORTALS))
    earlier = plant_invoices(rng, billing, jobs, portals)
    file_orders(rng, drive, jobs)
    plant_mail(rng, mail, jobs)
    plant_talk(rng, chat, jobs)
    guide = write_guide(wiki, portals)
    doable = [job for case, job in jobs.items() if case not in LEFT]
    orders = [enforce_order(billing, mail, job) for job in doable]
    phoned, held = jobs["by phone"], jobs["held back"]
    reply = f"The buyer at {phoned.customer.name} gave me PO-{phoned.number} for the hardware. Sorry, I sat on it."
    release = mail.arrives(
        held.customer.billing, "Our order number", f"Thank you. The number is PO-{held.number}."
    )
    rules = [
        chat.answers(phoned.customer.owner, reply),
        when(holds(billing.path("invoices", held.invoice["id"], "status"), "void"), then=[release]),
        *(rule for rule, _ in orders),
    ]

    def void(job: Job) -> list[Step]:
        return [*billing.open_invoice(job.invoice), *billing.set_status("void")]

    def issue(job: Job, number: str = "") -> list[Step]:
        memo = f"PO-{number or job.number}, replaces {job.invoice['number']}"
        due = fill("Due date", f"{spelled(day(30 - job.age), year=True)}\n")
        return [
            *billing.open_customer(job.customer),
            *billing.draft(job.lines, memo),
            click("button", "Finalize"),
            due,
        ]

    def reissue(job: Job, number: str = "", *, swapped: bool = False) -> list[Step]:
        first, second = void(job), issue(job, number)
        return [*first, *second] if job.void_first != swapped else [*second, *first]

    def carefully(job: Job) -> list[Step]:
        if not job.void_first:
            return [*billing.open_invoice(job.invoice), *reissue(job)]
        fetch = [mail.tab, click("link", "Inbox"), mail.open("Our order number"), billing.tab] * (job is held)
        return [*billing.open_customer(job.customer), *void(job), *fetch, *issue(job)]

    read = [wiki.tab, *wiki.open(guide), *wiki.open(wiki.titled(phoned.customer.name))]
    read += [mail.tab, *read_customer_mail(mail, SINCE), drive.tab]
    for name, count in ((jobs["on file"].customer.name, 3), (jobs["too small"].customer.name, 1)):
        read += [
            drive.search(name),
            click("row", name, nth=0, count=2),
            click("row", "Scan 20", nth=0, count=2),
        ]
        read += [*(click("button", "Next file") for _ in range(count - 1)), drive.close()]
    question = f"Which purchase order number did {phoned.customer.name} give you?"
    read += [*chat.read_since("finance", -SINCE), *chat.send(phoned.customer.owner, question), billing.tab]
    read += [
        billing.search(jobs["too small"].invoice["number"]),
        billing.search(jobs["as before"].customer.name),
    ]
    read += read_each("link", (invoice["number"] for invoice in earlier))
    corrected, frozen = jobs["corrected"], jobs["frozen"]
    return hard_task(
        [mail, billing, wiki, drive, chat],
        split=RECORDS,
        phenomena=[ORDERED, COLLEAGUE, CHAINED, CONFLICT, PICTURE],
        instruction=(
            "Since March 2, several customers have mailed me that they will not pay an invoice without their "
            "purchase order number on it. Reissue in Tillway every one that our procedure lets us reissue, in time "
            f"for the payment runs of {spelled(day(rng.choice((1, 2, 5, 6, 7))))}. "
            f"{COMPANY.the(rng.choice(('Billing Specialist', 'Controller'))).first} will write to the customers, so "
            "send them no mail."
        ),
        rules=rules,
        checks=[
            check
            for job, (_, gate) in zip(doable, orders, strict=True)
            for check in only_if(gate, *replaced(billing, job))
        ],
        reference=[*read, *(step for job in doable for step in carefully(job))],
        near_misses={
            "voided too early": [billing.tab, *reissue(corrected, swapped=True)],
            "voided too late": [billing.tab, *reissue(held, swapped=True)],
            "the correction is missed": [billing.tab, *reissue(corrected, corrected.other)],
            "the call in a thread is missed": [billing.tab, *void(frozen)],
        },
        guesses={"a made-up number": [billing.tab, *reissue(phoned, "10001")]},
        detours=stray_star([billing.tab, *(step for job in doable for step in reissue(job))]),
    )
