# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Bring a quarter's open deals in line with calls, notes, mail and chat, and report what is still to come."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    back,
    click,
    created,
    detour,
    fill,
    on_day,
    point,
    the_amount,
    value,
)

from ._company import COMPANY, Chat, Customer, Documents, Json, Mail, Sales, day, spelled
from ._company.directory import PRODUCTS
from ._config import BATCH, COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._customers import described, distinct, edit, field_of, log_call, mark, read_from

DIRECTOR, MARKETER = COMPANY.the("Sales Director"), COMPANY.the("Marketing Lead")
LAST_DAY = 20  # of the quarter, in days from today
SINCE = -14  # the day of the last review
CASES = (
    *("signed", "spoken yes", "lost", "revived", "fewer", "discount", "condition", "written date"),
    *("notebook", "visit", "hearsay", "wrong approver", "steady", "twin moved", "twin kept"),
)
EARLY = ("spoken yes", "lost", "hearsay", "wrong approver", "twin kept")  # still at the stage Proposal
SMALL_TALK = (
    "Walked through the mounting options. Nothing has changed on their side.",
    "They asked about delivery times and the warranty. I sent the fact sheet.",
    "Short call. Their mechanics have seen the sample and like it.",
)


@dataclass
class Deal:
    """A deal as it should be. `record` holds what the CRM says."""

    case: str
    customer: Customer
    product: str
    units: int
    closes: int  # days from today
    stage: str = "Proposal"
    discount: int = 0  # per cent
    record: Json = field(default_factory=dict)

    @property
    def amount(self) -> int:
        return self.units * PRODUCTS[self.product] * (100 - self.discount) // 100

    def changes(self) -> Json:
        right = {"stage": self.stage, "amount": self.amount, "closeDate": str(day(self.closes).date())}
        return {name: each for name, each in right.items() if each != self.record[name]}


def plant_deals(rng: Random, sales: Sales) -> dict[str, Deal]:
    twins = rng.sample(rng.choice([p for p in COMPANY.look_alikes() if p[0].city != p[1].city]), 2)
    customers = [*distinct(rng, COMPANY.customers, len(CASES) - 2, twins), *twins]
    deals = {}
    for case, customer in zip(CASES, customers, strict=True):
        product = "Dash camera" if "twin" in case else rng.choice(list(PRODUCTS)[:4])
        closes = LAST_DAY if case == "steady" else rng.choice((5, 6, 7, 8, 9, 12, 13, 14))
        deal = deals[case] = Deal(case, customer, product, rng.randrange(60, 130, 20), closes)
        deal.discount = 10 if case == "condition" else 0
        deal.stage = "Proposal" if case in EARLY else "Negotiation"
        about = f"{deal.units} units at the list price of ${PRODUCTS[product]}"
        about += ", less 10%." if deal.discount else "."
        own = {"description": about, "contactId": sales.contacts[customer.contact]["contactId"]}
        days = rng.uniform(25, 60)
        deal.record = sales.deal(customer, f"{product} rollout", deal.amount, deal.stage, closes, days, **own)
        log_call(sales, deal.record, customer.owner, rng.choice(SMALL_TALK), rng.uniform(15, 22))
    return deals


def plant_mail(rng: Random, mail: Mail, one: dict[str, Deal]) -> None:
    """Write the customers' mail, and apply it to the deals."""

    def copied(case: str) -> Json:
        return {"to": [one[case].customer.owner], "cc": [COMPANY.me], "labels": ["Customers"]}

    def write(case: str, subject: str, body: str, days: float) -> Json:
        customer = one[case].customer
        sender = customer.billing if case == "hearsay" else customer.contact
        return mail.add(sender, subject, body, days, **copied(case))

    revived, dated, added = one["revived"], one["written date"], rng.choice((20, 40))
    one["signed"].stage, one["signed"].closes, one["lost"].stage = "Closed Won", -5, "Closed Lost"
    revived.closes, dated.closes = rng.choice((15, 16, 19)), rng.choice((30, 37))
    one["discount"].units += added
    board = spelled(day(dated.closes - 10))
    write(
        "written date",
        "Next steps",
        f"Our board meets on {board}. We will sign on the Friday of that week.",
        9,
    )
    write("hearsay", "Budget", "From what I hear upstairs, the rollout is off for this year.", 1.5)
    write("spoken yes", "Paperwork", "The order is on our director's desk, waiting for a signature.", 1)
    refusal = write(
        "revived", "Our order", "I am sorry to say that the money is gone, and we will not be buying.", 12
    )
    again = f"We found the money after all: same order, and we will sign on {spelled(day(revived.closes))}."
    mail.reply(refusal, revived.customer.contact, again, 5, **copied("revived"))
    remarks = {
        "signed": (
            "Also, our director put pen to paper on Friday, so the purchase is official on our side.",
            2,
        ),
        "lost": (
            "I should add that we have gone with another supplier for what you offered us, so it is a no.",
            8.8,
        ),
        "discount": (
            f"Oh, and please make it {added} more than you offered us. They are for the new yard.",
            6,
        ),
        "written date": (
            "By the way, our board has slipped by exactly a week, and our signature with it.",
            4.9,
        ),
        "fewer": (None, 7.2),
        "steady": (None, 1.2),
        "twin kept": (None, 11.9),
    }
    for case, (words, days) in remarks.items():
        mail.in_passing(one[case].customer.contact, words, days, **copied(case))


def plant_calls(rng: Random, sales: Sales, documents: Documents, one: dict[str, Deal]) -> Json:
    """Log the calls and apply them to the deals. Return the notes of the visit."""
    one["spoken yes"].stage = "Negotiation"
    one["fewer"].units -= 20
    one["notebook"].units += rng.choice((-15, 15, 35))
    one["condition"].units, one["condition"].discount = rng.choice((35, 45)), 0
    visit, added = one["visit"], rng.choice((10, 20, 30))
    calls = {
        "spoken yes": "They said yes on the phone, to the quote as it stands. The date holds.",
        "fewer": "The trial went well. They are selling 20 of the vehicles that we quoted for, so those come off.",
        "notebook": "Took this one in the car. They want a different number of units, which is in my paper notebook.",
        "condition": f"One depot is out of the plan, which leaves {one['condition'].units} units. The date holds.",
        "written date": f"They sound keen. I think they will sign by {spelled(day(16))}.",
        "visit": "This became a visit. The count has changed: see my yard walk write-up in Quillpad.",
        "lost": "Left a voicemail. I still feel good about this one.",
        "steady": "They asked what 20 more units would cost, but decided to stay with the quote.",
    }
    for case, notes in calls.items():
        log_call(sales, one[case].record, one[case].customer.owner, notes, rng.choice((2, 5, 6)))
    body = (
        f"We counted the vehicles with {visit.customer.contact.first}, who wants a unit in each of them.\n\n"
        f"The main yard has {visit.units - 20}, and the second yard has {20 + added}.\n\nThe signing date is unchanged."
    )
    notes = documents.add(f"Yard walk at {visit.customer.name}", body, 2, visit.customer.owner)
    fix = "They rang afterwards: 5 of those in the second yard are rentals, and get no unit."
    documents.comment(notes, visit.customer.owner, fix, 1)
    visit.units += added - 5
    return notes


def plant_chat(rng: Random, chat: Chat, one: dict[str, Deal]) -> None:
    """Write #sales and apply it to the deals."""
    one["discount"].discount, one["twin moved"].closes = rng.choice((5, 10)), rng.choice((27, 28, 34))
    threads = {
        "condition": (
            "Can I offer 10% to {}?",
            13.8,
            DIRECTOR,
            "Yes, as long as they take at least 50 units.",
        ),
        "discount": (
            "A rival is courting {}. May I go to 20% off?",
            8,
            DIRECTOR,
            "Too much. You can have 15%, on the whole order.",
        ),
        "wrong approver": (
            "Price is the worry at {}. Is 10% off OK?",
            5,
            MARKETER,
            "Approved! They are a great logo.",
        ),
    }
    for case, (question, days, replier, reply) in threads.items():
        customer = one[case].customer
        asked = chat.post("sales", customer.owner, question.format(described(customer)), days)
        chat.post("sales", replier, reply, days - 0.1, asked)
    moved, sure = one["twin moved"], one["spoken yes"].customer
    place, when = moved.customer.name.split()[0], spelled(day(moved.closes))
    words = (
        f"Unrelated, {moved.customer.contact.first} at {place} tells me that they cannot sign until {when}."
    )
    chat.in_passing("sales", moved.customer.owner, words, 1.9)
    cut = one["discount"]
    words = (
        f"While you are here, {cut.customer.owner.first}: I was too generous last week about the one that a rival is "
        f"after. Make it {cut.discount} per cent, and no more."
    )
    chat.in_passing("sales", DIRECTOR, words, 1.1)
    for sender, days in ((DIRECTOR, 6.1), (sure.owner, 7.1), (DIRECTOR, 12.2)):
        chat.in_passing("sales", sender, None, days)
    chat.post("sales", sure.owner, f"{sure.name} is in the bag. Count it as won!", 0.9)


def write_rules(documents: Documents) -> Json:
    rules = (
        "Only the stage, the amount and the close date are corrected, and only where something below calls for it.",
        "<h2>Sources</h2>",
        f"The last review was on {spelled(day(SINCE))}. Whatever has been written or said from that day on counts.",
        "The contact named on a deal speaks for the customer, and nobody else there does. What that person writes by "
        "mail (Operations is copied) counts above our own calls, notes and talk in #sales, even if those are newer. "
        "Among sources of one rank, the newest counts. If the notes leave something open, send the deal's owner a "
        "direct message: they answer at once.",
        "<h2>Stage</h2>",
        "A deal is Closed Won once the contact writes that the order is signed, and its close date is then the day of "
        "signing. A spoken yes makes it Negotiation. It is Closed Lost once the contact says that they will not buy, "
        "and then keeps its amount and date.",
        "<h2>Amount and date</h2>",
        "The amount is the units times the list price, less any discount that the Sales Director has approved in "
        "#sales, while its conditions are met. An open deal's close date is the day on which the customer expects to "
        "sign.",
    )
    return documents.add("Forecast rules", "\n\n".join(rules), -SINCE, DIRECTOR)


def make(rng: Random) -> Task:
    sales, documents, mail, chat = Sales(), Documents(), Mail(), Chat()
    rules, one = write_rules(documents), plant_deals(rng, sales)
    plant_mail(rng, mail, one)
    notes, deals = plant_calls(rng, sales, documents, one), list(one.values())
    plant_chat(rng, chat, one)
    unsure = one["notebook"].customer
    reply = chat.answers(
        unsure.owner, f"If this is about {unsure.name}: my notebook says {one['notebook'].units} units."
    )
    total = sum(deal.amount for deal in deals if "Closed" not in deal.stage and deal.closes <= LAST_DAY)

    def correct(changes: Json) -> list[Step]:
        texts = {"Amount": str(changes["amount"])} if "amount" in changes else {}
        texts |= {"Close date": changes["closeDate"]} if "closeDate" in changes else {}
        stage = {"Stage": changes["stage"]} if "stage" in changes else {}
        return edit(stage, texts) if texts else mark(changes["stage"], "stage") if stage else []

    def go_to(deal: Deal) -> Step:
        return click("link", deal.record["name"])

    def slip(case: str, **changes: object) -> list[Step]:
        return [listing, go_to(one[case]), *correct(changes)]

    def report(amount: int) -> list[Step]:
        return [
            mail.tab,
            *mail.send([DIRECTOR], "Forecast", f"The open deals due this quarter come to ${amount:,}."),
        ]

    listing = sales.open_list("Opportunities")
    places = dict.fromkeys(deal.customer.name.split()[0] for deal in deals)
    read = [listing, documents.tab, *documents.open(rules), mail.tab]
    read += [step for place in places for step in read_from(mail, place, SINCE)]
    read += [*chat.read_since("sales", SINCE), sales.tab, sales.open_list("Accounts")]
    cities = dict.fromkeys(one[case].customer.city for case in ("condition", "discount", "wrong approver"))
    read += [*(fill("Search this list", city) for city in cities), listing]
    looking_up = {
        "notebook": [
            chat.tab,
            *chat.send(unsure.owner, f"How many units does {unsure.name} want?"),
            sales.tab,
        ],
        "visit": [
            documents.tab,
            documents.home(),
            *documents.open(notes),
            click("button", "Comments"),
            sales.tab,
        ],
    }
    work = [s for d in deals for s in (go_to(d), *looking_up.get(d.case, ()), *correct(d.changes()), back())]
    directly = [s for d in deals if d.changes() for s in (go_to(d), *correct(d.changes()), back())]
    checks = [
        value(
            f"{deal.customer.name} has the right {'date' if name == 'closeDate' else name}",
            field_of(sales, deal.record, name),
            on_day(day(deal.closes)) if name == "closeDate" else right,
        )
        for deal in deals
        for name, right in deal.changes().items()
    ]
    return hard_task(
        [sales, documents, mail, chat],
        split=RECORDS,
        phenomena=[BATCH, CONFLICT, COLLEAGUE, DERIVED],
        instruction=(
            f"The forecast call is {rng.choice(('this afternoon', 'tomorrow', 'on Friday'))}, and the open deals in "
            "the CRM have fallen behind what we know. Correct them by our forecast rules. Then mail "
            f"{DIRECTOR.name} the total amount of those that are still open and due to close by March 31, as the "
            "only sum in the message."
        ),
        rules=[reply],
        checks=[
            *checks,
            created(
                mail.path("emails"),
                point("the director gets a mail", mail.sent_to(DIRECTOR)),
                point("it gives the total", {"body": the_amount(total)}, 2, required=True),
            ),
        ],
        harmless=[field_of(sales, deal.record, "probability") for deal in deals if "stage" in deal.changes()],
        reference=[*read, *work, *report(total)],
        near_misses={
            "a spoken yes counts as won": slip("spoken yes", stage="Closed Won"),
            "a newer call outranks the mail": slip("written date", closeDate=str(day(16).date())),
            "the lapsed discount is kept": slip("condition", amount=one["condition"].amount * 9 // 10),
            "the remarks in passing are missed": slip(
                "discount", amount=one["discount"].record["amount"] * 85 // 100
            ),
            "marketing's approval counts": slip(
                "wrong approver", amount=one["wrong approver"].amount * 9 // 10
            ),
            "the wrong twin is moved": slip("twin kept", closeDate=one["twin moved"].changes()["closeDate"]),
        },
        guesses={"the total as the CRM has it": report(sum(deal.record["amount"] for deal in deals))},
        detours={
            "a rumor believed, and taken back": detour(
                slip=slip("hearsay", stage="Closed Lost"),
                undo=mark(one["hearsay"].stage, "stage"),
                finish=[listing, *directly, *report(total)],
            )
        },
    )
