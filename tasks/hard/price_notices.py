# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Work out a round of price rises, have the Finance Director approve it, and only then send the notices."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    appears,
    back,
    click,
    condition,
    containing,
    created,
    detour,
    fill,
    holds,
    only_if,
    point,
    press,
    the_date,
    when,
)

from ._company import COMPANY, Chat, Contact, Customer, Json, Mail, Sales, Sheets, Wiki, day, figure, spelled
from ._company.directory import PLANS
from ._config import CONFLICT, DERIVED, NEWS, ORDERED, hard_task
from ._customers import described, distinct, log_call, read_from

SALES, FINANCE = COMPANY.the("Sales Director"), COMPANY.the("Finance Director")
SHEET, NOTICE_DAYS, LONG_NOTICE_DAYS = "Price round", 60, 90
SINCE = -14  # the day on which the round was drawn up
ENTERPRISE = ("capped", "trimmed")
BUSINESS = (
    "held",
    "near list",
    "locked",
    "lock over",
    "leaving",
    "frozen",
    "promised",
    "new contact",
    "to manager",
)


@dataclass
class Renewal:
    case: str
    customer: Customer
    old: int  # dollars a seat
    renews: int  # days from today
    proposed: int
    approved: int
    starts: int
    reader: Contact  # who gets the notice
    deal: Json = field(default_factory=dict)


def draw_renewals(rng: Random, rise: int, most: int) -> dict[str, Renewal]:
    """`most` is what the approver lets an Enterprise seat rise by."""
    while True:
        large = distinct(rng, [c for c in COMPANY.customers if c.plan == "Enterprise"], len(ENTERPRISE))
        usual = distinct(rng, [c for c in COMPANY.customers if c.plan == "Business"], len(BUSINESS), large)
        biggest = sorted(usual, key=lambda customer: -customer.seats)
        if len(usual) == len(BUSINESS) and biggest[0].seats > biggest[1].seats:
            break
    usual.sort(key=lambda customer: customer != biggest[0])
    one = {}
    for case, customer in zip((*ENTERPRISE, *BUSINESS), large + usual, strict=True):
        listed = PLANS[customer.plan]
        old = listed - (rng.randint(2, 3) if case == "near list" else rng.randint(12, 19))
        renews = rng.randint(52, 57) if case == "promised" else rng.randint(63, 81)
        percent = 0 if case in ("locked", "leaving", "frozen") else 3 if case == "capped" else rise
        proposed = min(listed, old * (100 + percent) // 100)
        approved = old if case == "held" else min(proposed, old + most) if case in ENTERPRISE else proposed
        starts = max(renews, LONG_NOTICE_DAYS if case == "lock over" else NOTICE_DAYS)
        reader = customer.contact if case == "to manager" else customer.billing
        one[case] = Renewal(case, customer, old, renews, proposed, approved, starts, reader)
    (one["new contact"].reader,) = COMPANY.outsiders(rng, 1, one["new contact"].customer.name)
    return one


def plant_contracts(rng: Random, sales: Sales, one: dict[str, Renewal]) -> None:
    clauses = {
        "capped": "No rise may exceed 3%.",
        "locked": "The seat price is fixed for any renewal up to December 31, 2026.",
        "lock over": "The seat price is fixed for any renewal up to April 30, 2026. A rise needs 90 days' notice.",
        "to manager": "Notices go to the fleet manager alone.",
        "trimmed": "No rise may exceed 12%.",
        "held": "Hardware prices are fixed up to December 31, 2026.",
    }
    for each in rng.sample(list(one.values()), len(one)):
        terms = f"Contract: twelve months, renewing by itself. {clauses.get(each.case, 'Seats may be added any time.')}"
        customer, about = (
            each.customer,
            {"type": "Renewal", "description": f"{terms} Invoices are due in 30 days."},
        )
        amount = 12 * each.old * customer.seats
        each.deal = sales.deal(
            customer, "Renewal 2026", amount, "Proposal", each.renews, rng.uniform(20, 40), **about
        )
    calls = {
        "promised": "They grumbled about costs. I told them that their price would stay as it is this year.",
        "near list": "They are looking at other suppliers, but have decided nothing.",
        "leaving": "A friendly call. I expect them to renew.",
    }
    for case, notes in calls.items():
        log_call(sales, one[case].deal, one[case].customer.owner, notes, 16)


def plant_chat(chat: Chat, one: dict[str, Renewal]) -> None:
    frozen, promised = one["frozen"].customer, one["promised"].customer
    asked = chat.post(
        "sales", promised.owner, f"I may have overpromised to {described(promised)}: no rise.", 9
    )
    chat.post("sales", SALES, "Agreed, just this once. No rise for them.", 8.9, asked)
    remarks = {
        12.1: None,
        6.1: f"While I think of it: {described(frozen)} has had a rough winter, so what they pay stays as it is.",
        5.1: None,
        1.9: f"By the way, {promised.owner.first}, I have seen the margins, and take back what I granted you on "
        f"{spelled(day(-9))}. They get the same as everybody else.",
        0.8: None,
    }
    for days, words in remarks.items():
        chat.in_passing("sales", SALES, words, days)


def plant_mail(mail: Mail, one: dict[str, Renewal]) -> None:
    successor = one["new contact"].reader
    leaving = (
        "I should also tell you that we are selling the fleet, and will not go on with you after this term."
    )
    farewell = (
        f"Also, Friday is my last day here. Whatever came to me goes to {successor.name}, {successor.email}."
    )
    mail.in_passing(one["leaving"].customer.contact, leaving, 8)
    mail.in_passing(one["new contact"].customer.billing, farewell, 12.2)
    for case, days in (("near list", 2.2), ("held", 6.9), ("lock over", 13.1)):
        mail.in_passing(one[case].customer.contact, None, days)
    for case, days in (("capped", 5.2), ("trimmed", 8.9)):
        mail.in_passing(one[case].customer.billing, None, days)


def write_policy(wiki: Wiki, rise: int) -> Json:
    return wiki.page(
        "Price rises",
        "Finance",
        f"This round's customers are in the workbook's {SHEET} sheet. Each has a renewal deal in the CRM, which gives "
        "its contract's terms, and whose close date is the renewal date. A contract overrides this page.",
        f"The sheet was drawn up on {spelled(day(SINCE))}. What these customers have mailed us from that day on "
        "counts, as does what the Sales Director has said in #sales.",
        "# 1. Work out the prices",
        f"- The seat price rises by {rise}%, but not past the list price (Business ${PLANS['Business']}, Enterprise "
        f"${PLANS['Enterprise']}). Round every new price down to whole dollars.",
        "- There is no rise for a customer that has mailed us that it is leaving, or where the Sales Director has "
        "agreed to that in #sales. Nobody else can waive a rise.",
        "- Fill in New price for every row. Where there is no rise, repeat the present price.",
        "# 2. Get approval",
        "- When every row has a price, ask the Finance Director by direct message. The answer comes at once. Put any "
        "changes into the sheet. No notice may go out before that answer.",
        "# 3. Send the notices",
        "- Each customer whose price rises gets a mail of its own, and the others get none. It goes to the accounts "
        "payable contact in the CRM alone, or to the successor, if that person has mailed us one.",
        f"- The new price starts on the renewal date, or {NOTICE_DAYS} days after the notice if that is later.",
        "- The text gives the new seat price and the day on which it starts, and no other price or date.",
        days=-SINCE,
    )


def notice_check(mail: Mail, renewal: Renewal) -> Json:
    name, old = renewal.customer.name, renewal.old
    rivals = [
        str(price)
        for price in range(old + 1, old + 16)
        if price != renewal.approved and price != LONG_NOTICE_DAYS
    ]
    price = containing(str(renewal.approved), without=rivals)
    starts = the_date(day(renewal.starts), besides=[day(0), day(renewal.renews)])
    return created(
        mail.path("emails"),
        point(f"{name} gets a notice", mail.sent_to(renewal.reader)),
        point(f"{name} is told its price", {"body": price}, required=True),
        point(f"{name} is told the day", {"body": starts}),
    )


def make(rng: Random) -> Task:
    sheets, wiki, sales, mail, chat = Sheets(), Wiki(), Sales(), Mail(), Chat()
    rise, most = rng.choice((7, 8, 9)), rng.choice((4, 5, 6))
    one, policy = draw_renewals(rng, rise, most), write_policy(wiki, rise)
    renewals = sorted(one.values(), key=lambda each: each.customer.name)
    plant_contracts(rng, sales, one)
    plant_chat(chat, one)
    plant_mail(mail, one)
    rows = [
        [r.customer.name, r.customer.city, r.customer.plan, r.customer.seats, r.old, ""] for r in renewals
    ]
    sheets.sheet(SHEET, [["Customer", "City", "Plan", "Seats", "Seat price", "New price"], *rows], money="EF")
    cells = {each.case: f"F{row}" for row, each in enumerate(renewals, 2)}

    ruling = (
        "Approved, with two changes. Leave the Business customer with the most seats at its present price. Let no "
        f"Enterprise seat go up by more than ${most}. No need to ask me again."
    )
    approval = chat.arrives(FINANCE, FINANCE, ruling)
    rebuke = chat.arrives(
        FINANCE, FINANCE, "A customer has had a price notice that I never approved. What happened?"
    )
    approved, rebuked = (
        f"{chat.messages_in(FINANCE)}/{each[0]['value']['messageId']}" for each in (approval, rebuke)
    )
    is_filled = holds(sheets.cells(SHEET), {cell: {} for cell in cells.values()})
    notice = any_of(*(mail.sent_to(each.reader) for each in renewals))
    rules = [
        when(
            appears(chat.messages_in(FINANCE), {"senderId": chat.user_id(COMPANY.me)}),
            is_filled,
            then=approval,
        ),
        when(appears(mail.path("emails"), notice), holds(approved, None), then=rebuke),
    ]

    def notify(renewal: Renewal, price: int = 0) -> list[Step]:
        start = spelled(day(renewal.starts), year=True)
        return mail.send(
            [renewal.reader], "Your seat price", f"From {start}, a seat costs ${price or renewal.approved}."
        )

    def propose(prices: list[int]) -> list[Step]:
        return [sheets.tab, sheets.open(SHEET), *sheets.enter_column("F2", prices)]

    rising = [each for each in renewals if each.approved > each.old]
    ask = [chat.tab, *chat.send(FINANCE, f"The new prices are in the {SHEET} sheet. Do you approve them?")]
    amend = [s for r in renewals if r.approved != r.proposed for s in sheets.enter(cells[r.case], r.approved)]
    proposal = propose([each.proposed for each in renewals])
    solve = [
        *proposal,
        *ask,
        sheets.tab,
        *amend,
        mail.tab,
        *(step for each in rising for step in notify(each)),
    ]
    read = [sheets.open(SHEET), wiki.tab, *wiki.open(policy), sales.tab, sales.open_list("Opportunities")]
    read += [step for each in renewals for step in (click("link", each.deal["name"]), back())][:-1]
    read += [sales.open_list("Contacts"), *(fill("Search this list", each.customer.name) for each in rising)]
    read += [*chat.read_since("sales", SINCE), mail.tab]
    read += [step for each in renewals for step in read_from(mail, each.customer.contact.domain, SINCE)]
    paying = [
        sheets.shown(f"{r.customer.name} has its price", SHEET, cells[r.case], figure(r.approved))
        for r in renewals
    ]
    paying += [notice_check(mail, each) for each in rising]
    paying = only_if(condition("the prices were approved", approved, {}), *paying)
    return hard_task(
        [sheets, wiki, sales, mail, chat],
        split=RECORDS,
        phenomena=[ORDERED, NEWS, DERIVED, CONFLICT],
        instruction=(
            f"The {rng.choice(('spring', 'May', 'second-quarter'))} round of price rises is "
            f"{rng.choice(('due', 'overdue'))}. Please take it from start to finish today, Wednesday, March 11, "
            "by our policy: the new prices in the workbook, the approval, and the notices to the customers."
        ),
        rules=rules,
        checks=only_if(condition("no notice went out before the approval", rebuked, None), *paying),
        reference=[*read, *solve],
        near_misses={
            "a notice goes out before the approval": [mail.tab, *notify(one["capped"]), *proposal, *ask],
            "the approver's change is ignored": [
                *proposal,
                *ask,
                mail.tab,
                *notify(one["held"], one["held"].proposed),
            ],
            "a customer that said in passing that it is leaving gets a notice": [
                mail.tab,
                *notify(one["leaving"], one["leaving"].old + 5),
            ],
            "the contact who left gets the notice": [
                mail.tab,
                *mail.send([one["new contact"].customer.billing], "Your seat price", "It will rise."),
            ],
        },
        guesses={"the same rise for all, unasked": propose([r.old * (100 + rise) // 100 for r in renewals])},
        detours={
            "a note beside the table, deleted": detour(
                slip=[sheets.open(SHEET), *sheets.enter("H2", "check")],
                undo=[sheets.go_to("H2"), press("Delete")],
                finish=solve,
            )
        },
    )
