# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Work out an account executive's commission from deals, what was paid on them, splits, handovers and advances."""

from dataclasses import dataclass, replace
from random import Random

from cuakit.authoring import SEARCH, Task, answer, answered, click, detour, iso, the_amount

from ._company import COMPANY, Chat, Customer, Employee, Json, Sales, Sheets, Wiki, ago, day, dollars, spelled
from ._company.directory import PLANS
from ._config import CHAINED, CONFLICT, DERIVED, QUESTION, hard_task
from ._finance import (
    HARDWARE,
    Billing,
    Line,
    bystanders,
    distinct_customers,
    known_as,
    read_cases,
    small_talk,
)

BOSS = COMPANY.the("Sales Director")
FIRST, LAST = 69, 11  # January 1 and February 28, in days ago
HANDOVER, FEBRUARY = 26, 38  # the change of territories, and February 1
DEALS = ("2026 order", "Fleet package", "Depot rollout")
CASES = (
    *("with services", "renewal", "discounted", "unpaid", "refunded", "reissued", "shared", "not shared"),
    *("helped", "inherited", "won since", "handed over", "too early", "too late"),
)
# Routine support cases: the deal whose customer opened each, its subject, and how it ended.
CALLS = (
    (
        "discounted",
        "Password reset for a dispatcher",
        "They mean to keep every login, and may add some in May.",
    ),
    (
        "with services",
        "Map tiles load slowly",
        "They have also sent us back 3 of this year's units, and we have them.",
    ),
    (
        "reissued",
        "Export comes out empty",
        "They thought of returning 2 of this year's units, but have kept them.",
    ),
    ("shared", "Wrong time zone on reports", "They asked when the next training day is."),
    (
        "handed over",
        "Alert mails arrive twice",
        "They gave up 1 of the logins bought this year, and I removed it.",
    ),
    ("too early", "Driver cannot sign in", "They have also sent us back 2 units, and we have them."),
    ("won since", "Depot missing from a list", "They are pleased with how the new units were packed."),
)
CLOSED = {"too early": FIRST + 1, "too late": LAST - 2, "won since": HANDOVER - 6}


@dataclass(frozen=True)
class Plan:
    seats: int  # these four are percentages
    renewal: int
    hardware: int
    bonus: int
    quota: int  # cents


@dataclass(frozen=True)
class Deal:
    customer: Customer
    closed: int  # days ago
    seats: Line | None
    hardware: Line | None
    share: int = 100  # the executive's, in percent
    is_renewal: bool = False
    is_paid: bool = True
    refunded: int = 0  # cents, for hardware
    seats_back: int = 0  # handed back without a refund
    units_back: int = 0

    def credited(self) -> tuple[int, int]:
        """Return the cents of seats and of hardware that count for the executive."""
        share = self.share * (self.is_paid and LAST <= self.closed <= FIRST)
        seats, hardware = (
            (line[1] - back) * line[2] if line else 0
            for line, back in ((self.seats, self.seats_back), (self.hardware, self.units_back))
        )
        return seats * share // 100, (hardware - self.refunded) * share // 100


def earned(deals: dict[str, Deal], plan: Plan) -> int:
    total = sum(sum(deal.credited()) for deal in deals.values())
    by_rate = sum(
        deal.credited()[0] * (plan.renewal if deal.is_renewal else plan.seats)
        + deal.credited()[1] * plan.hardware
        for deal in deals.values()
    )
    return (by_rate + max(0, total - plan.quota) * plan.bonus) // 100


def draw_deals(rng: Random) -> dict[str, Deal]:
    deals = {}
    for case, customer in zip(CASES, distinct_customers(rng), strict=False):
        product = rng.choice(list(HARDWARE))
        seats = ("Seats, 12 months", rng.choice((5, 10, 15)), 1200 * PLANS[customer.plan])
        hardware = (product, rng.randint(8, 30), HARDWARE[product])
        deals[case] = Deal(
            customer,
            CLOSED.get(case, rng.randint(HANDOVER + 6, FIRST - 5)),
            None if case in ("refunded", "reissued", "won since") else seats,
            None if case in ("shared", "not shared", "helped", "discounted", "inherited") else hardware,
            {"shared": rng.choice((60, 70)), "helped": rng.choice((20, 30)), "inherited": 0}.get(case, 100),
            is_renewal=case == "renewal",
            is_paid=case != "unpaid",
            refunded=rng.randint(2, 5) * HARDWARE[product] * (case == "refunded"),
            seats_back={"handed over": 1, "not shared": 2}.get(case, 0),
            units_back={"with services": 3, "too early": 2}.get(case, 0),
        )
    return deals


def plant_deals(
    rng: Random, sales: Sales, billing: Billing, deals: dict[str, Deal], owners: dict[str, Employee]
) -> tuple[dict[str, Json], dict[str, Json]]:
    """Return each case's opportunity, and the invoice that stands for it."""
    records, invoices = {}, {}
    for case, deal in deals.items():
        what, age = rng.choice(DEALS), deal.closed - 2
        lines = [line for line in (deal.seats, deal.hardware) if line]
        lines += [("Onboarding workshop", 1, 90_000)] * (case in ("with services", "handed over"))
        lines += [("Shipping", 1, 100 * rng.randint(40, 95))] * bool(deal.hardware)
        amount = sum(count * cents for _, count, cents in lines) // (80 if case == "discounted" else 100)
        about = {
            "type": "Renewal" if deal.is_renewal else "Expansion",
            "ownerId": sales.user_id(owners[case]),
        }
        records[case] = sales.deal(
            deal.customer, what, amount, "Closed Won", -deal.closed, deal.closed + 25, **about
        )
        sales.accounts[deal.customer.name]["ownerId"] = about["ownerId"]
        if case == "reissued":
            first = [(lines[0][0], lines[0][1] + 4, lines[0][2]), *lines[1:]]
            billing.invoice(deal.customer, first, "void", age + 1, description=what)
            records[case]["amount"] += 4 * lines[0][2] // 100
        if not deal.is_paid:
            invoices[case] = billing.invoice(deal.customer, lines, "open", age, description=what)
            billing.payment(deal.customer, invoices[case]["total"], what, age - 3, status="failed")
            continue
        invoices[case], payment = billing.sale(deal.customer, lines, age, what)
        if deal.refunded:
            billing.refunded(payment, deal.refunded, age - 12)
    return records, invoices


def plant_other_deals(rng: Random, sales: Sales, billing: Billing, customers: list[Customer]) -> None:
    """Add deals of the same months that earn the executive nothing."""
    for customer in rng.sample(customers, 12):
        what, closed, (product, price) = (
            rng.choice(DEALS),
            rng.randint(5, 75),
            rng.choice(list(HARDWARE.items())),
        )
        count, stage = rng.randint(8, 40), rng.choice(("Closed Won", "Closed Won", "Closed Lost"))
        sales.deal(customer, what, count * price // 100, stage, -closed, closed + 25, type="Expansion")
        if stage == "Closed Won":
            billing.sale(customer, [(product, count, price)], closed - 2, what)


def plant_splits(
    sales: Sales, deals: dict[str, Deal], records: dict[str, Json], pair: list[Employee]
) -> None:
    earner, helper = pair
    talks = {
        "shared": (
            helper,
            f"I ran the pilot here. Can I have {100 - deals['shared'].share}% of this one?",
            BOSS,
        ),
        "not shared": (
            helper,
            "The lead was mine. Can I have 50% of this one?",
            COMPANY.the("Marketing Lead"),
        ),
        "helped": (earner, "I did both demos here. Can I have 40% of this one?", BOSS),
    }
    for case, (asker, words, replier) in talks.items():
        days = deals[case].closed - 1
        reply = {
            "commentId": f"comment-{len(sales.tables['chatterPosts'])}",
            "userId": sales.user_id(replier),
        }
        reply |= {"content": "That is fair. Approved.", "createdDate": iso(ago(days - 1))}
        about = {"relatedToType": "Opportunity", "relatedToId": records[case]["opportunityId"]}
        said = {"userId": sales.user_id(asker), "content": words, "comments": [reply], "commentCount": 1}
        sales.add("chatterPosts", days, None, **about, **said)


def plant_talk(
    chat: Chat, deals: dict[str, Deal], earner: Employee, helper: Employee, other: Employee
) -> None:
    taken = " and ".join(deals[case].customer.name for case in ("inherited", "won since"))
    words = (
        f"Territories change today. {earner.first} takes {taken} from {other.first}, and {other.first} takes "
        f"{deals['handed over'].customer.name} from {earner.first}. Old deals move with their accounts in the CRM."
    )
    chat.post("sales", BOSS, words, HANDOVER)
    words = (
        f"{helper.first}, I have now read the history with {known_as(deals['helped'].customer)}, and I was too "
        f"generous to {earner.first}. Make it {deals['helped'].share} in the hundred, and the rest is yours."
    )
    chat.in_passing("sales", BOSS, words, 13)
    chat.post(
        "sales", earner, f"{deals['unpaid'].customer.name} tell me that they have paid. One more in!", 8
    )


def plant_remarks(rng: Random, chat: Chat, deals: dict[str, Deal], earner: Employee) -> int:
    """Return the cents that the executive was advanced outside payroll."""
    words = (
        f"I was with {known_as(deals['not shared'].customer)} today. They gave up two of the logins that they bought "
        "this year, and I switched those off."
    )
    chat.in_passing("finance", bystanders(rng, 1)[0], words, 7.9)
    wired = rng.randrange(150, 400, 10)
    words = (
        f"{earner.first}, I have wired you the {wired} dollars for your car repair. As we said, it comes out of what "
        "you make on this year's first two months."
    )
    chat.in_passing("finance", COMPANY.the("Payables Clerk"), words, 29.9)
    small_talk(rng, chat, "finance", 1.9, 14.1, 22.9)
    return 100 * wired


def plant_calls(rng: Random, sales: Sales, deals: dict[str, Deal]) -> list[Json]:
    calls = []
    for case, subject, ending in CALLS:
        days, owner = rng.uniform(4, 18), rng.choice(COMPANY.titled("Support Specialist"))
        words = f"Went through it with {deals[case].customer.contact.first} on the phone, and it works now.\n{ending}"
        about = {"description": words, "status": "Closed", "closedDate": iso(ago(days - 1))}
        calls.append(sales.case(deals[case].customer, subject, owner, days, **about))
    return calls


def plant_sheets(rng: Random, sheets: Sheets, earner: Employee, plan: Plan) -> int:
    """Return the cents that the executive has had in advance."""
    quotas: list[list[object]] = [["Account executive", "November-December 2025", "January-February 2026"]]
    rows: list[list[object]] = []
    advanced = 0
    for one in COMPANY.titled("Account Executive"):
        quota = plan.quota // 100 + (one != earner) * rng.randrange(-4000, 9000, 1000)
        quotas.append([one.name, quota + rng.choice((-3000, 2000, 5000)), quota])
        last, first, second = (
            rng.randint(1500, 4000),
            rng.randrange(300, 600, 50),
            rng.randrange(200, 500, 25),
        )
        rows.append(["2026-01-15", one.name, "November-December 2025", last, "Final payment"])
        rows.append(["2026-01-30", one.name, "January-February 2026", first, "Advance"])
        bounced = (
            "Advance. Came back from a closed account, and was not sent again" if one == earner else "Advance"
        )
        rows.append(["2026-02-13", one.name, "January-February 2026", second, bounced])
        rows.append(["2026-02-27", one.name, "January-February 2026", second + 75, "Advance"])
        advanced += 100 * (first + second + 75) * (one == earner)
    sheets.sheet("Quotas", quotas, money="BC")
    rows.sort(key=lambda row: str(row[0]))
    sheets.sheet(
        "Commission paid", [["Date", "Account executive", "Period", "Sum", "Note"], *rows], money="D"
    )
    return advanced


def write_plan(wiki: Wiki, plan: Plan) -> Json:
    wiki.page(
        "Commission plan, proposal",
        "Sales",
        "! For discussion. If the board agrees, this starts in July.",
        f"- Seats earn {plan.seats + 2}% and hardware {plan.hardware + 1}%, as soon as a deal closes.",
        days=6,
    )
    return wiki.page(
        "Commission plan 2026",
        "Sales",
        "# Whose deal it is",
        "A won deal belongs to the two-month period of its close date in the CRM, and to whoever owned it on that "
        "date. Changes of territory are announced in #sales. Only the Sales Director can give somebody else a share "
        "of a deal, or change a share, in the deal's posts or in #sales.",
        "# What is credited",
        "Seats and hardware are credited as invoiced in Tillway, once that invoice is paid, whenever that is. Refunds "
        "come off the hardware. Workshops, shipping and the monthly subscription invoices are never credited. A "
        "share of a deal is that share of its credit.",
        "Seats and units that the customer has since handed back come off too, at the invoiced price, even if no "
        "money has gone back. Whoever takes them back notes it in a support case or in #finance.",
        [
            ["Credit for", "Commission"],
            ["Seats, in a deal of the type Renewal", f"{plan.renewal}%"],
            ["Seats, in any other deal", f"{plan.seats}%"],
            ["Hardware", f"{plan.hardware}%"],
        ],
        f"Whatever part of a person's total credit is above their quota for the period earns a further {plan.bonus}%.",
        "# Paying",
        "Quotas and past payments are in the workbook. Advances that the person has received for the period come off. "
        "Whoever pays one outside payroll notes it in #finance instead.",
        "What was noted in cases or in #finance before February 1 has been dealt with.",
    )


def make(rng: Random) -> Task:
    sales, billing, wiki, chat, sheets = Sales(), Billing(), Wiki(), Chat(), Sheets()
    earner, helper, other = rng.sample(COMPANY.titled("Account Executive"), 3)
    deals = draw_deals(rng)
    quota = sum(sum(deal.credited()) for deal in deals.values()) * 7 // 1_000_000 * 100_000
    plan = Plan(rng.randint(8, 10), rng.randint(2, 3), rng.randint(4, 6), rng.randint(2, 4), quota)
    owners = dict.fromkeys(deals, earner) | {"helped": helper, "handed over": other}
    records, invoices = plant_deals(rng, sales, billing, deals, owners)
    for case, deal in deals.items():
        row = next(n for n, each in enumerate(COMPANY.customers, 2) if each == deal.customer)
        sheets.sheets["Customers"]["data"][f"F{row}"] = sheets.cell(owners[case].name)
        wiki.titled(deal.customer.name)["properties"]["account_executive"] = owners[case].name
    taken = [deal.customer for deal in deals.values()]
    plant_other_deals(
        rng, sales, billing, [c for c in COMPANY.customers if c not in taken and c.owner != earner]
    )
    plant_splits(sales, deals, records, [earner, helper])
    plant_talk(chat, deals, earner, helper, other)
    advanced, page = plant_sheets(rng, sheets, earner, plan), write_plan(wiki, plan)
    advanced += plant_remarks(rng, chat, deals, earner)
    calls = plant_calls(rng, sales, deals)

    def owed(case: str = "renewal", **wrong: int) -> int:
        return earned(deals | {case: replace(deals[case], **wrong)}, plan) - advanced

    counted = [case for case, deal in deals.items() if deal.share and LAST <= deal.closed <= FIRST]
    read = [wiki.tab, *wiki.open(page), *chat.read_since("finance", -FEBRUARY)]
    read += [chat.search(f"from:{BOSS.first} in:sales"), *read_cases(sales, calls), sales.open_list("Feed")]
    read += [step for case in counted for step in sales.open("Opportunities", records[case]["name"])]
    read += [billing.tab]
    for case in counted:
        read += [billing.search(deals[case].customer.name), click("link", invoices[case]["number"])]
        read += [click("link", dollars(invoices[case]["total"]))] * (case == "refunded")
    read += [sheets.tab, sheets.open("Quotas"), sheets.open("Commission paid")]
    mistakes = {
        "an inherited deal is counted": owed("inherited", share=100),
        "the first share is kept": owed("helped", share=40),
        "a share without authority is given": owed("not shared", share=50),
        "the units in a closed case are missed": owed("with services", units_back=0),
        "the seats in a thread are missed": owed("not shared", seats_back=0),
        "the refund is missed": owed("refunded", refunded=0),
    }
    booked = sum(records[case]["amount"] for case in deals if owners[case] == earner)
    return hard_task(
        [sales, billing, wiki, chat, sheets],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, DERIVED, CONFLICT],
        instruction=(
            f"{earner.name} has queried the commission for January and February, and payroll closes on "
            f"{spelled(day(rng.choice((1, 2, 5, 6, 7))))}. As things stand today, how much do we still owe "
            f"{earner.first} for that period under our commission plan? Change nothing, and give the figure to the "
            "cent, as the only sum in your answer."
        ),
        checks=[answered("the sum is right", the_amount(owed() / 100))],
        reference=[*read, answer(dollars(owed()))],
        near_misses={name: [answer(dollars(cents))] for name, cents in mistakes.items()},
        guesses={"the CRM's amounts at one rate": [answer(dollars(booked * plan.seats))]},
        detours={
            "a post, liked and unliked": detour(
                slip=[sales.open_list("Feed"), click("button", "Like post", nth=0)],
                undo=[click("button", "Unlike post")],
                finish=[answer(dollars(owed()))],
            )
        },
    )
