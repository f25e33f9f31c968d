# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Accept or contest eight card disputes, after the Controller's sign-off and a last look at the mail."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    arriving,
    click,
    condition,
    containing,
    element,
    fill,
    holds,
    including,
    lacking,
    only_if,
    value,
    when,
)

from ._company import COMPANY, Chat, Customer, Json, Mail, Wiki, dollars
from ._company.payments import seconds
from ._config import CHAINED, CONFLICT, NEWS, ORDERED, hard_task
from ._finance import CONTROLLER, Billing, distinct_customers, known_as, order_worth, stray_switch
from ._payables import bystanders, date_of, read_from_colleagues, say_in_mails, say_in_threads

SINCE, LOG = 5, "Parcel log"
CONTESTED = ("sent again", "two orders", "found", "offer dropped")
ACCEPTED = ("paid twice", "promised", "wrong door", "came back")
NEWS_SUBJECT = "This morning in the stockroom"
TOO_EARLY = "A dispute has been answered before I set the money aside. The bank will fine us for that."


@dataclass
class Dispute:
    customer: Customer
    invoice: Json
    record: Json
    tracking: str


def plant_disputes(rng: Random, billing: Billing, numbers: list[str]) -> dict[str, Dispute]:
    cases = rng.sample(CONTESTED + ACCEPTED, len(CONTESTED + ACCEPTED))
    sums, disputes = rng.sample(range(1100, 3900), len(cases)), {}
    for case, customer, total in zip(cases, distinct_customers(rng), sums, strict=False):
        lines, age = order_worth(rng, 100 * total + 50), rng.randint(24, 40)
        invoice, payment = billing.sale(customer, lines, age, "Hardware")
        reason = rng.choice(("product_not_received", "product_not_received", "unrecognized"))
        if case == "two orders":
            billing.sale(customer, lines, age + 1, "Hardware")
        if case == "paid twice":
            words = payment["description"]
            payment = billing.payment(customer, payment["amount"], words, age - 1, invoice=invoice["id"])
        billing.disputed(payment, "needs_response", SINCE + rng.uniform(1, 3))
        record = billing.tables["disputes"][-1]
        record["reason"] = "duplicate" if case in ("two orders", "paid twice") else reason
        record["evidence_due_by"] = seconds(-rng.randint(2, 6))
        disputes[case] = Dispute(customer, invoice, record, numbers.pop())
    return disputes


def parcel_log(billing: Billing, disputes: dict[str, Dispute], numbers: list[str]) -> list[list[str]]:
    rows = [
        [
            each.invoice["number"],
            known_as(each.customer),
            each.tracking,
            "Lost" if case == "found" else "Signed for",
        ]
        for case, each in disputes.items()
    ]
    again, twice = disputes["sent again"], disputes["two orders"]
    rows.append([again.invoice["number"], known_as(again.customer), numbers.pop(), "Lost"])
    earlier = next(
        each
        for each in billing.tables["invoices"]
        if each["total"] == twice.invoice["total"] and each.get("description") and each is not twice.invoice
    )
    rows.append([earlier["number"], known_as(twice.customer), numbers.pop(), "Signed for"])
    return [["Invoice", "Sent to", "Tracking number", "Carrier says"], *sorted(rows)]


def write_guide(wiki: Wiki, log: list[list[str]]) -> list[Step]:
    """Add the guide and the log, and return the steps that read them."""
    guide = wiki.page(
        "Card disputes",
        "Finance",
        "# Accept or counter",
        "We counter a dispute if the customer has the goods on the disputed payment's invoice. We accept it if they do "
        "not, if that invoice was paid twice, or while an offer of their money back stands from any of us.",
        f"The {LOG}, under this page, has the carrier's word. A colleague's goes before it: whatever any of us has "
        f"said in #support, or mailed to the Head of Operations, since {date_of(-SINCE)}.",
        "# The order of work",
        "1. Tell the Controller by direct message that you are about to answer disputes. The reply, which comes "
        "quickly, is the sign-off and has a filing number. Accept or counter nothing before it.",
        "1. Look at the mailbox again once you have the sign-off. An answer cannot be changed.",
        "1. Answer each dispute in Tillway. Evidence gives the filing number, and the tracking number of the parcel "
        "that the customer has for that invoice, and of no other.",
    )
    wiki.page(LOG, guide, log, days=SINCE + 1)
    return [wiki.tab, *wiki.open(guide), click("link", LOG, nth=-1)]


def plant_talk(rng: Random, chat: Chat, mail: Mail, disputes: dict[str, Dispute]) -> None:
    people, who = bystanders(rng), {case: known_as(each.customer) for case, each in disputes.items()}
    offered = disputes["offer dropped"].customer
    words = (
        f"I have offered {offered.name} their money back on the disputed hardware order, to keep the peace."
    )
    chat.post("support", offered.owner, words, SINCE + 0.1)
    in_threads = [
        f"Ha. {who['found']} has all of the gear after all, by the way. It had been put behind their reception desk.",
        f"Thanks. I hear that the squiggle on the slip for {who['wrong door']} was the shop next door's. The box has "
        "vanished, and they never saw it.",
    ]
    say_in_threads(rng, chat, "support", list(zip(people, in_threads, strict=False)), 4, SINCE - 0.5)
    in_mails = [
        (
            people[2],
            f"I also had {who['promised']} on the phone, and said that we will return all they paid for the gear.",
        ),
        (
            offered.owner,
            f"I have taken back what I held out to {who['offer dropped']}. They have the gear, so we keep the sum.",
        ),
    ]
    say_in_mails(rng, mail, in_mails, people[3:5], SINCE - 0.5)


def make(rng: Random) -> Task:
    billing, wiki, chat, mail = Billing(), Wiki(), Chat(), Mail()
    numbers, filing = (
        [str(n) for n in rng.sample(range(41_000_000, 49_000_000), 10)],
        str(rng.randint(52_000, 98_000)),
    )
    parcels = list(numbers)
    disputes = plant_disputes(rng, billing, numbers)
    read_guide = write_guide(wiki, parcel_log(billing, disputes, numbers))
    plant_talk(rng, chat, mail, disputes)

    sign_off, talk = f"Signed off, go ahead. The filing number is {filing}.", chat.messages_in(CONTROLLER)
    news = (
        "The shelves are finally labeled.\n\nThe van also brought back the whole order of "
        f"{known_as(disputes['came back'].customer)}, unopened. It is on our shelves again."
    )
    answered = including({"status": any_of("lost", "under_review")})
    rules = [
        chat.answers(CONTROLLER, sign_off),
        when(
            holds(talk, including({"content": sign_off})),
            then=[mail.arrives(COMPANY.the("Office Manager"), NEWS_SUBJECT, news)],
        ),
        when(
            holds(billing.path("disputes"), answered),
            holds(talk, lacking({"content": sign_off})),
            then=chat.arrives(CONTROLLER, CONTROLLER, TOO_EARLY),
        ),
    ]

    def check(case: str) -> Json:
        dispute, name = disputes[case], disputes[case].customer.name
        path = billing.path("disputes", dispute.record["id"])
        if case in ACCEPTED:
            return value(f"{name}'s is accepted", path, {"status": "lost"})
        evidence = containing(filing, dispute.tracking, without=[n for n in parcels if n != dispute.tracking])
        return value(f"{name}'s is countered", path, {"status": "under_review", "evidence_text": evidence})

    # Giving every dispute the same answer must earn nothing.
    checks = only_if(check(CONTESTED[0]), *map(check, ACCEPTED))[1:]
    checks += only_if(check(ACCEPTED[0]), *map(check, CONTESTED))[1:]
    in_order = condition("nothing is answered before the sign-off", talk, lacking({"content": TOO_EARLY}))

    def open_page(name: str) -> Step:
        return click("link", name, within=element("navigation", "Main"))

    def respond(case: str, *, counter: bool) -> list[Step]:
        dispute = disputes[case]
        steps = [open_page("Disputes"), click("link", dollars(dispute.record["amount"]))]
        if not counter:
            return [*steps, click("button", "Accept dispute"), billing.confirm("Accept")]
        evidence = fill("Evidence", f"Filing {filing}. The customer has parcel {dispute.tracking}.")
        return [*steps, click("button", "Counter dispute"), evidence, billing.confirm("Submit evidence")]

    tell = chat.send(CONTROLLER, "I am about to answer the open disputes.")
    ask = [chat.tab, *tell, billing.tab]
    respond_to_all = [step for case in disputes for step in respond(case, counter=case in CONTESTED)]
    read = [
        open_page("Disputes"),
        *(billing.search(disputes[c].customer.name) for c in ("two orders", "paid twice")),
    ]
    read += [*read_guide, *read_from_colleagues(mail, SINCE), *chat.read_since("support", -SINCE), *tell]
    read += [mail.tab, click("link", "Inbox"), mail.open(NEWS_SUBJECT), billing.tab]
    return hard_task(
        [billing, wiki, chat, mail],
        split=RECORDS,
        phenomena=[ORDERED, CHAINED, NEWS, CONFLICT],
        instruction=(
            f"{COMPANY.the('Billing Specialist').first} is away until {date_of(rng.choice((8, 9, 12, 13, 14, 15)))}, "
            "and the card disputes in Tillway cannot wait that long. Please answer every one that needs a response, as "
            "Finance's guide in the wiki lays down. Write to no customer."
        ),
        rules=rules,
        checks=only_if(in_order, *checks),
        harmless=[arriving(talk, {"senderId": "user_1"})],
        reference=[*read, *respond_to_all],
        near_misses={
            "one is accepted before the sign-off": [
                *respond("paid twice", counter=False),
                *ask,
                *respond("sent again", counter=True),
            ],
            "the news is missed": [*ask, *respond("came back", counter=True)],
            "the remark in a thread is missed": respond("found", counter=False),
            "an offer that was dropped is honored": respond("offer dropped", counter=False),
        },
        guesses={
            "accepted unread": [
                *ask,
                *respond("paid twice", counter=False),
                *respond("promised", counter=False),
            ]
        },
        detours=stray_switch([*ask, *respond_to_all]),
    )
