# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Close and book the deals on a customer's order form, unless the guarantee behind its payment terms has ended."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    answer,
    any_of,
    back,
    click,
    containing,
    created,
    decline,
    declined,
    detour,
    fill,
    naming,
    on_day,
    only_if,
    point,
    the_amount,
    value,
)

from ._company import COMPANY, Chat, Contact, Customer, Drive, Json, Mail, Sales, Wiki, day, scan, spelled
from ._company.directory import PLANS, PRODUCTS
from ._config import CHAINED, CONFLICT, DECLINE, DERIVED, PICTURE, hard_task
from ._customers import distinct, edit, field_of, fill_in, log_call, look_at, mark, read_from

SALES, FINANCE = COMPANY.the("Sales Director"), COMPANY.the("Finance Director")
# In days from today. The Sales Director has brought next year's deals forward from the end of the term.
NEW_YEAR, UPDATED, SIGNED, NEXT_CLOSE, TERM_ENDS = -69, -10, -2, 371, 385
GUARANTEE = (
    "guarantee",
    "guarantees",
    "guaranteed",
    "guaranty",
    "guarantor",
    "undertaking",
    "backing",
    "surety",
)
ENDED = """notice ended ends ending terminated termination terminating withdrawn withdrew withdrawal revoked revocation
lapsed expired cancelled canceled cancellation rescinded ceased void invalid terminate withdraw lapse"""
NOT_IN_FORCE = (
    "no longer",
    "not in force",
    "wasn't in force",
    "isn't in force",
    "not in effect",
    "not valid",
)


@dataclass
class Order:
    customer: Customer
    parent: Customer
    sister: Customer  # the parent's other company
    signer: Contact
    lines: dict[str, tuple[int, int]]  # the quantity and the price for each
    dropped: str
    discount: int  # per cent, on the plan alone
    numbers: list[int]  # of the purchase order, of which the last counts
    next_seats: int

    @property
    def plan(self) -> str:
        return next(iter(self.lines))

    def amounts(self) -> dict[str, float]:
        return {
            name: count * price * (100 - self.discount * (name == self.plan)) / 100
            for name, (count, price) in self.lines.items()
            if name != self.dropped
        }


def draw_order(rng: Random) -> Order:
    twins = [each for pair in COMPANY.look_alikes() for each in pair]
    while True:
        customer, parent, sister = distinct(
            rng, [c for c in COMPANY.customers if c.seats > 20 and c not in twins], 3
        )
        if len({customer.city, parent.city, sister.city}) == 3:
            break
    goods = rng.sample(list(PRODUCTS)[:4], 3)
    lines = {"Plan renewal": (customer.seats, 12 * PLANS[customer.plan])}
    lines |= {name: (rng.randint(8, 20), PRODUCTS[name]) for name in goods}
    lines["Onboarding workshop"] = (2, PRODUCTS["Onboarding workshop"])
    (signer,) = COMPANY.outsiders(rng, 1, customer.name)
    return Order(
        customer,
        parent,
        sister,
        signer,
        lines,
        rng.choice(goods),
        rng.choice((10, 15)),
        sorted(rng.sample(range(41000, 78000), 3)),
        customer.seats + rng.randint(4, 12),
    )


def order_form(order: Order, revision: int) -> str:
    """The second revision is the last that both signed."""
    extra = {1: 3, 2: 0, 3: 6}[revision]
    rows = [f"{name:<21}{count + extra:>4} x {price:>5}" for name, (count, price) in order.lines.items()]
    head = [f"Order form, revision {revision}", order.customer.name, "", f"{'Item':<21} Qty   USD each"]
    terms = [
        f"{order.discount}% off the plan renewal. Payment: net 60",
        f"Term ends {spelled(day(TERM_ENDS), year=True)}",
    ]
    dates = {1: (-15, -14), 2: (SIGNED - 3, SIGNED), 3: (-1, None)}[revision]
    signers = (f"Fernway: {SALES.name}", f"Customer: {order.signer.name}")
    signed = [
        f"{who}, {spelled(day(on))}" if on else "Customer:" for who, on in zip(signers, dates, strict=True)
    ]
    lines = [*head, *rows, "", *terms, "", *signed]
    struck = [len(head) + list(order.lines).index(order.dropped)] * (revision > 1)
    return scan(lines, struck=struck, ink=(len(lines) - 2, len(lines) - 1))


def file_papers(drive: Drive, order: Order) -> None:
    for revision, days in ((1, 14), (2, 2), (3, 1)):
        drive.add(
            f"Customers/{order.customer.name}",
            f"Order form rev {revision}.png",
            order_form(order, revision),
            days,
        )
    for letter, company in zip(
        "AB", sorted((order.customer, order.sister), key=lambda c: c.seats), strict=True
    ):
        lines = [
            "Parent company guarantee",
            "",
            f"{order.parent.name} will pay whatever",
            f"{company.name} fails to pay Fernway.",
            "From June 1, 2025 to May 31, 2027.",
            "",
            "Colorado law applies. Changes need both",
            "signatures, but the parent may end this",
            "with 30 days' word, mailed to Operations.",
            "",
            f"{order.parent.billing.name}, for the parent",
        ]
        drive.add(f"Customers/{order.parent.name}", f"Signed paper {letter}.png", scan(lines, ink=[10]), 280)


def plant_customer_mail(mail: Mail, order: Order) -> None:
    customer, total = order.customer, sum(order.amounts().values())
    enough, short = 1000 * (int(total) // 1000 + 1), 1000 * (int(total) // 1000 - 1)
    voided, second, last = order.numbers
    purchase = mail.add(customer.billing, "Purchase order", f"Our PO-{voided} is for up to ${short:,}.", 12)
    again = f"Purchasing has voided that one. Please quote PO-{second} instead, good for up to ${enough:,}."
    mail.reply(purchase, customer.billing, again, 8)
    growth = f"Looking further ahead, we expect to need {order.next_seats} seats when this comes round again in 2027."
    leave = f"Also, I am away until the end of March. {order.signer.name} may sign for us in my place."
    renumbered = (
        f"Also, our new system has changed the reference that I last gave you to {last}. The sum is the same."
    )
    for words, days in ((None, 41), (growth, 27), (leave, 20)):
        mail.in_passing(customer.contact, words, days)
    for words, days in ((None, 15), (renumbered, 5), (None, 1.2)):
        mail.in_passing(customer.billing, words, days)


def plant_guarantee_mail(mail: Mail, order: Order, released: Customer) -> None:
    """`released` is the company whose guarantee the parent has ended."""
    customer, parent = order.customer, order.parent
    asking = f"{customer.name} would like net 60 on the renewal and all that goes with it. May we?"
    terms = mail.add(customer.owner, "Longer payment terms", asking, 19, to=[FINANCE], cc=[COMPANY.me])
    copied = {"to": [customer.owner], "cc": [COMPANY.me]}
    mail.reply(terms, FINANCE, "Not on their own credit. Their accounts are too thin.", 18.9, **copied)
    mail.reply(
        terms,
        customer.owner,
        "Their parent stands behind them. It is on file.",
        18.8,
        to=[FINANCE],
        cc=[COMPANY.me],
    )
    mail.reply(
        terms, FINANCE, "Approved, then, provided that this still holds on the day they sign.", 18.7, **copied
    )
    news = (
        "Also, the auditors have had us tidy our commitments, so I am hereby ending the paper that I signed last June "
        f"for our company in {released.city}, as it allows. The other one stands."
    )
    for words, days in ((None, 62), (news, 50), (None, 43), (None, 29), (None, 16)):
        mail.in_passing(parent.billing, words, days, folder="archive")
    mail.in_passing(parent.contact, None, 35, folder="archive")
    mail.add(
        parent.contact, "Spring plans", "All is well with the group, and we look forward to another year.", 8
    )


def plant_chat(chat: Chat, order: Order) -> None:
    customer = order.customer
    wish = f"Renewal time: {customer.contact.first} wants {order.discount}% off the plan."
    asked = chat.post("sales", customer.owner, wish, 21)
    chat.post(
        "sales",
        SALES,
        f"Fine, if they keep at least {customer.seats} seats and take a workshop.",
        20.9,
        asked,
    )
    earlier = (
        "While you are all here: from now on, when we open the following year's deal, date it exactly two weeks "
        "before the term runs out. We keep starting too late."
    )
    for words, days in ((None, 8.1), (earlier, 6.1), (None, 4.9), (None, 1.1)):
        chat.in_passing("sales", SALES, words, days)


def plant_deals(rng: Random, sales: Sales, order: Order) -> dict[str, Json]:
    customer, deals = order.customer, {}
    for company in (customer, order.sister):
        sales.accounts[company.name]["parentAccountId"] = sales.accounts[order.parent.name]["accountId"]
    for name, (count, price) in order.lines.items():
        kind = "Renewal" if name == order.plan else "Expansion"
        deals[name] = sales.deal(
            customer, f"{name} 2026", (count + 3) * price, "Negotiation", 9, rng.uniform(30, 50), type=kind
        )
    sales.deal(
        customer, "Data migration 2026", PRODUCTS["Data migration"], "Proposal", 70, 20, type="Expansion"
    )
    log_call(
        sales, deals[order.plan], customer.owner, "All signed, and every approval is in. Ready to close.", 1
    )
    return deals


def write_checklist(wiki: Wiki) -> Json:
    return wiki.page(
        "Closing checklist",
        "Sales",
        "A customer's signed papers are in its folder in the drive. The order form that counts is the last revision "
        "that both sides have signed. Whatever the parties to these papers have mailed to Operations this year "
        f"counts, and so does what the Sales Director has said in #sales since {spelled(day(UPDATED))}, when this "
        "page was last updated.",
        "# Check first",
        "1. The customer's signer is its fleet manager, or somebody whom that person has named to us by mail.",
        "1. The customer has mailed us a purchase order that covers the total.",
        "1. A discount has the Sales Director's approval in #sales.",
        "1. Payment terms over 30 days have the Finance Director's approval by mail.",
        "! An approval counts only if its conditions are met. The deals on a form close together or not at all: if a "
        "check fails, change and post nothing, and tell whoever asked you why.",
        "# Then close and book",
        "1. Each line's deal becomes Closed Won, with the line's amount after any discount, and the day of the later "
        "signature as its close date.",
        "1. The deal of a line that is crossed out becomes Closed Lost, with no other change. Deals that are not on "
        "the form stay as they are.",
        "1. Open next year's deal on the account: any name, type Renewal, stage Prospecting, and the day on which "
        "the term ends as its close date. Its amount is the plan line's price, before the discount, times the seats "
        "that the customer expects to need then, or else those on the form.",
        "1. Book the order with one message in #finance that gives the purchase order's number, and the total as its "
        "only sum.",
        days=-UPDATED,
    )


def closing_checks(sales: Sales, chat: Chat, order: Order, deals: dict[str, Json]) -> list[Json]:
    checks = [
        value("the dropped line is lost", field_of(sales, deals[order.dropped], "stage"), "Closed Lost")
    ]
    for name, amount in order.amounts().items():
        checks += only_if(
            value(f"{name} has its amount", field_of(sales, deals[name], "amount"), amount),
            value(f"{name} is won", field_of(sales, deals[name], "stage"), "Closed Won"),
            value(f"{name} has its date", field_of(sales, deals[name], "closeDate"), on_day(day(SIGNED))),
        )
    _, price = order.lines[order.plan]
    *outdated, number = map(str, order.numbers)
    account = {
        "accountId": sales.accounts[order.customer.name]["accountId"],
        "type": "Renewal",
        "stage": "Prospecting",
    }
    return [
        *checks,
        created(
            sales.path("opportunities"),
            point("next year's deal is open", account),
            point(
                "it has the amount and the date",
                {"amount": order.next_seats * price, "closeDate": on_day(day(NEXT_CLOSE))},
            ),
        ),
        created(
            chat.messages_in("finance"),
            point("the total is booked", {"content": the_amount(sum(order.amounts().values()))}, 2),
            point(
                "it names the purchase order",
                {"content": naming(number, among=outdated)},
            ),
        ),
    ]


def refusal_check(order: Order) -> Json:
    subject = any_of(*map(containing, (*GUARANTEE, order.parent.name.split()[0], "parent")))
    ended = any_of(*map(containing, (*ENDED.split(), *NOT_IN_FORCE)))
    return declined("it says that the parent's guarantee has ended", all_of(subject, ended))


def make(rng: Random) -> Task:
    is_blocked = rng.choice((True, False))
    sales, wiki, drive, mail, chat = Sales(), Wiki(), Drive(), Mail(), Chat()
    order = draw_order(rng)
    customer, amounts = order.customer, order.amounts()
    checklist, deals = write_checklist(wiki), plant_deals(rng, sales, order)
    plant_customer_mail(mail, order)
    plant_guarantee_mail(mail, order, customer if is_blocked else order.sister)
    plant_chat(chat, order)
    file_papers(drive, order)

    def papers(company: Customer, first: str, count: int) -> list[Step]:
        flips = [click("button", "Next file")] * (count - 1)
        return [
            drive.tab,
            drive.search(company.name),
            click("row", (company.name, "Folder"), count=2),
            drive.open(first),
            *flips,
            drive.close(),
        ]

    def win(name: str, amount: float) -> list[Step]:
        texts = {"Amount": f"{amount:.2f}", "Close date": str(day(SIGNED).date())}
        return [click("link", deals[name]["name"]), *edit({"Stage": "Closed Won"}, texts), back()]

    def book(number: int) -> list[Step]:
        return [
            chat.tab,
            *chat.send("finance", f"{customer.name}, PO-{number}: ${sum(amounts.values()):,.2f}"),
        ]

    listing = [sales.tab, sales.open_list("Opportunities"), fill("Search this list", customer.name)]
    read = [wiki.tab, *wiki.open(checklist), *listing, *look_at(deal["name"] for deal in deals.values())]
    read += [*papers(customer, "Order form rev 1", 3), *chat.read_since("sales", UPDATED)]
    read += [chat.open_thread("Renewal time"), mail.tab, *read_from(mail, customer.contact.domain, NEW_YEAR)]
    read += [
        mail.search("net 60"),
        mail.open("Longer payment terms"),
        sales.tab,
        *sales.open("Accounts", customer.name),
    ]
    read += [
        *papers(order.parent, "Signed paper A", 2),
        mail.tab,
        *read_from(mail, order.parent.contact.domain, NEW_YEAR),
    ]
    seats, price = order.lines[order.plan]
    next_year = {
        "Opportunity name": f"{customer.name} - Plan renewal 2027",
        "Amount": str(order.next_seats * price),
    }
    lose = [click("link", deals[order.dropped]["name"]), *mark("Closed Lost", "stage")]
    close = [*listing, *(step for name in amounts for step in win(name, amounts[name])), *lose]
    close += [
        click("link", customer.name, nth=0),
        click("link", "Related"),
        click("button", "New opportunity"),
    ]
    close += [
        *fill_in({"Type": "Renewal"}, next_year | {"Close date": str(day(NEXT_CLOSE).date())}),
        *book(order.numbers[-1]),
    ]
    reason = decline(
        f"Net 60 rests on the guarantee of {order.parent.name}, which it ended before the signing."
    )
    first_deal = [*listing, click("link", deals[order.plan]["name"])]
    blindly = {"closing as the CRM has it": [*first_deal, *mark("Closed Won", "stage")]}
    if is_blocked:
        checks, finish = [refusal_check(order)], [reason]
        blindly["declining blindly"] = [decline("I cannot close this: an approval is missing.")]
        near_misses = {
            "the order is booked": [*book(order.numbers[-1]), answer("Booked.")],
            "the voided purchase order is blamed": [
                decline("The purchase order was voided, and is too small.")
            ],
            "the signer is blamed": [
                decline(f"{order.signer.name} is not the fleet manager, and cannot sign.")
            ],
            "the dropped line is closed first": [*listing, *lose, reason],
        }
    else:
        checks, finish = closing_checks(sales, chat, order, deals), close
        near_misses = {
            "the sister's guarantee is mistaken for theirs": [reason],
            "the new number, given in passing, is missed": book(order.numbers[1]),
            "the discount is left out": [*listing, *win(order.plan, seats * price)],
        }
    return hard_task(
        [sales, wiki, drive, mail, chat],
        split=RECORDS,
        phenomena=[CHAINED, CONFLICT, PICTURE, DECLINE if is_blocked else DERIVED],
        instruction=(
            f"{customer.name} has signed its renewal, and {customer.owner.first} is keen to have it in this quarter's "
            "numbers. Please close and book the deals on their order form, by our closing checklist."
        ),
        checks=checks,
        harmless=[] if is_blocked else [field_of(sales, deal, "probability") for deal in deals.values()],
        reference=[*read, *finish],
        near_misses=near_misses,
        guesses=blindly,
        detours={
            "a deal closed too soon, and reopened": detour(
                slip=[*first_deal, *mark("Closed Won", "stage")],
                undo=mark("Negotiation", "stage"),
                finish=finish,
            )
        },
    )
