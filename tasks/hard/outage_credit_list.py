# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Say which customers are owed a credit for February's outages, from claims, invoices, letters and on-call logs."""

from copy import copy
from dataclasses import replace
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    answer,
    answered,
    back,
    click,
    detour,
    element,
    iso,
    only_if,
    the_amount,
    the_set,
)

from ._company import COMPANY, Customer, Drive, Json, Mail, Payments, Sales, Wiki, day, scan
from ._company.directory import PLANS
from ._company.payments import seconds
from ._config import CHAINED, CONFLICT, DERIVED, PICTURE, QUESTION, hard_task
from ._customers import count_since, distinct, log_call

ENGINEERING, HEAD = COMPANY.the("Engineering Director"), COMPANY.the("Head of Support")
LOGS, LETTERS = "Engineering/On-call logs", "Finance/Side letters"
SINCE = -10  # March 1
# For each claim: the customer's plan today, how its cluster fared, and whether a credit is owed.
CLAIMS = {
    "plain": ("Business", "worst", True),
    "by mail": ("Business", "worst", True),
    "late": ("Business", "worst", False),
    "upgraded": ("Business", "worst", False),
    "downgraded": ("Team", "worst", True),
    "waived": ("Business", "worst", False),
    "withdrawn": ("Business", "worst", False),
    "waved off": ("Business", "worst", False),
    "old letter": ("Team", "worst", False),
    "in passing": ("Enterprise", "middle", True),
    "on the line": ("Business", "middle", False),
    "within allowance": ("Enterprise", "best", False),
    "letter": ("Business", "best", True),
}
IN_FEBRUARY = {"upgraded": "Team", "downgraded": "Business"}
ASKING = (
    ("February downtime", "We lost the service more than once last month. Please credit us for it."),
    (
        "Service credit",
        "Our dispatchers were left blind in February. We would like the credit for that month.",
    ),
    ("Outages last month", "Given February's outages, please apply whatever credit we are due."),
    ("Uptime", "February was not what we pay for. This is our claim for a credit."),
)


def draw_customers(rng: Random) -> dict[str, Customer]:
    """Draw from those whose latest invoice is dated February, and is their only one of that month."""
    latest = {each["customer_name"]: each["created"] for each in Payments().tables["invoices"]}
    pool = [each for each in COMPANY.customers if latest[each.name] < day(-10).timestamp()]
    while True:
        one: dict[str, Customer] = {}
        for plan in ("Enterprise", "Business", "Team"):
            cases = [case for case, claim in CLAIMS.items() if claim[0] == plan]
            drawn = distinct(
                rng, [each for each in pool if each.plan == plan], len(cases), list(one.values())
            )
            one |= dict(zip(cases, drawn, strict=False))
        if len(one) == len(CLAIMS):
            return one


def billing(rng: Random, one: dict[str, Customer], clusters: dict[str, str]) -> Payments:
    """Return the billing account, in which two customers changed their plans in March."""
    before, earlier = copy(COMPANY), {one[case]: plan for case, plan in IN_FEBRUARY.items()}
    before.customers = [replace(each, plan=earlier.get(each, each.plan)) for each in COMPANY.customers]
    payments = Payments(before)
    for customer in earlier:
        price, subscription = payments.prices[customer.plan], payments.subscriptions[customer.name]
        subscription["items"][0].update(
            price=price["id"], product=price["product"], product_name=f"{customer.plan} plan"
        )
        subscription["metadata"] = {"plan changed": "March 4, 2026"}
    hosts = {customer.name: clusters[CLAIMS[case][1]] for case, customer in one.items()}
    for name, record in payments.customers.items():
        record["description"] = f"Hosted on cluster {hosts.get(name) or rng.choice(list(clusters.values()))}"
    hardware = [("Dash camera", rng.randint(3, 9), 21_000)]
    payments.invoice(one["plain"], hardware, "paid", 20, paid_at=seconds(19))
    return payments


def clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def file_logs(rng: Random, drive: Drive, clusters: dict[str, str], allowance: int) -> int:
    """The worst cluster ends 8 minutes over the Business allowance, and the middle one on it. Return the count."""
    worst, middle, best = clusters.values()
    short, spill, brief = rng.randint(35, 50), rng.randint(25, 40), allowance // 2 - rng.randint(4, 9)
    start, later, night = (rng.randrange(*span) for span in ((540, 700), (780, 900), (60, 100)))
    restored = start + allowance + 8 - short

    def line(cluster: str, state: str, begins: int, ends: int) -> str:
        return f"{cluster:<9}{state:<13}{clock(begins)}   {clock(ends)}"

    pages = {
        "Jan 31": [line(middle, "down", 1440 - rng.randint(15, 45), spill), "(ran past midnight)"],
        "Feb 7": [line(best, "maintenance", night, night + 55)],
        "Feb 12": [
            line(worst, "down", start, restored - 20),
            line(middle, "down", start, start + allowance - spill),
            f"{worst} was not really back until {clock(restored)}",
        ],
        "Feb 17": [line(best, "down", later, later + brief), line(middle, "slow", later, later + 40)],
        "Feb 21": [line(worst, "maintenance", night, night + short)],
        "Mar 1": [line(best, "down", night, night + 35)],
    }
    for number, (date, rows) in enumerate(pages.items(), 1):
        lines = [f"On-call log, {date}, 2026 (UTC)", "", "Cluster  State        From    To", *rows]
        pen = [len(lines) - 1] if date in ("Jan 31", "Feb 12") else []
        drive.add(LOGS, f"Log page {number}.png", scan(lines, ink=pen), 9)
    return len(pages)


def announce(mail: Mail, clusters: dict[str, str]) -> list[Json]:
    worst, _, best = clusters.values()
    words = "Dear customers: cluster {} will be down for maintenance early on Saturday, February {}."
    draft = "For your eyes only, and not yet sent to customers: we plan to work on {} on February 21."
    return [
        mail.add(ENGINEERING, f"Maintenance notice for {best}", words.format(best, 7), 36, folder="archive"),
        mail.add(ENGINEERING, "Maintenance plans", draft.format(worst), 29, folder="archive"),
        mail.add(
            ENGINEERING, f"Maintenance notice for {worst}", words.format(worst, 21), 20, folder="archive"
        ),
    ]


def file_letters(drive: Drive, one: dict[str, Customer], percent: int) -> list[str]:
    terms = {
        "letter": ("The customer's monthly allowance of downtime is 30 minutes.", "December 31, 2026"),
        "waived": (
            "In return for free onboarding, the customer gives up service credits.",
            "February 28, 2026",
        ),
        "old letter": (
            f"The customer earns credits of {percent}%, as on the Business plan.",
            "January 31, 2026",
        ),
        "within allowance": ("The customer may pay its invoices within 45 days.", "June 30, 2026"),
    }
    for case, (term, until) in terms.items():
        words = f"<p>Agreed between Fernway and {one[case].name}.</p><p>{term}</p>"
        words += f"<p>This covers the service from July 1, 2025 through {until}. Signed by both.</p>"
        drive.add(LETTERS, f"{one[case].name} side letter", words, 240)
    return sorted(f"{one[case].name} side letter" for case in terms)


def plant_claims(rng: Random, sales: Sales, one: dict[str, Customer], deadline: int) -> None:
    """`deadline` is a day of March."""
    specialists = COMPANY.titled("Support Specialist")
    plainly = [each for each in one.items() if each[0] not in ("by mail", "in passing")]
    for case, customer in rng.sample(plainly, len(plainly)):
        subject, words = rng.choice(ASKING)
        made = deadline + 1 if case == "late" else rng.randint(2, deadline - 1)
        status = "Closed" if case == "downgraded" else rng.choice(("New", "Working"))
        owner = rng.choice(specialists)
        record = sales.case(customer, subject, owner, 11 - made, description=words, status=status)
        notes = {
            "withdrawn": "Explained what happened. They are content with that, and no longer want anything for it.",
            "downgraded": "Explained what happened. Closing this, as Operations will decide on the claim.",
            "on the line": "Explained what happened. I said that they would very likely get the credit.",
            "plain": "Explained what happened. They are content with that, and will wait for our decision.",
        }
        if case in notes:
            log_call(sales, record, owner, notes[case], 2)
    curious, *others = distinct(
        rng, [c for c in COMPANY.customers if c.plan == "Team"], 3, list(one.values())
    )
    sales.case(
        curious, "February downtime", specialists[0], 8, description="What caused it? We are only curious."
    )
    asides = (
        "They also ask to be compensated for the times that they could not reach the service last month.",
        "They also ask for a copy of the quick guide, which I have sent.",
        "They also ask when the next training is, and I gave them the dates.",
    )
    topics = rng.sample(("single sign-on", "bulk export", "the audit log", "offline sync"), 3)
    for customer, aside, topic in zip((one["in passing"], *others), asides, topics, strict=True):
        days, owner = 11 - rng.randint(2, deadline - 1), rng.choice(specialists)
        fields = {"status": "Closed", "description": f"How do we get started with {topic}?"}
        record = sales.case(customer, f"Question about {topic}", owner, days, **fields)
        log_call(
            sales,
            record,
            owner,
            f"Walked them through {topic}. {aside} Nothing more for support.",
            days - 0.1,
        )


def plant_mail(mail: Mail, one: dict[str, Customer], deadline: int) -> None:
    asking = "Also, we expect something off our bill for the hours that you left us in the dark last month."
    mail.in_passing(one["by mail"].contact, asking, 11 - deadline)
    forgiving = (
        "About the money that we asked your help desk for last week: forget it. We would rather call it even."
    )
    mail.in_passing(one["waved off"].contact, forgiving, 1.1)
    for case, days in (("plain", 1.9), ("letter", 8.1)):
        mail.in_passing(one[case].contact, None, days)


def write_policy(wiki: Wiki, allowance: int, percents: dict[str, int], deadline: int) -> Json:
    minutes = {"Business": allowance, "Enterprise": allowance // 2}
    return wiki.page(
        "Service credits",
        "Support",
        "A customer is owed a credit for a calendar month if its cluster was down for longer than its allowance, and "
        f"if it asked for one from the 1st to the {deadline}th of the next month and has not taken that back since. "
        "There is no form for either: whatever a customer has told us since the 1st counts, in any support case or "
        "its calls, or by mail to Operations.",
        [
            ["Plan", "Allowance a month", "Credit"],
            *([p, f"{minutes[p]} minutes", f"{percents[p]}%"] for p in minutes),
        ],
        "- Other plans earn no credits. The plan is the one on the subscription invoice dated in that month, and the "
        "credit is a share of that invoice.",
        f"- A side letter overrides this page for the time that it covers. All are in the drive, under {LETTERS}.",
        "- Each customer's cluster is in its description in the billing account.",
        "# What counts as downtime",
        f"- The on-call logs in the drive ({LOGS}) are the record, with their pen corrections. Times are in UTC.",
        "- A slow cluster is not down. Maintenance is downtime, unless customers were told by mail at least three "
        "days before. Operations gets a copy of those notices.",
    )


def make(rng: Random) -> Task:
    sales, wiki, drive, mail = Sales(), Wiki(), Drive(), Mail()
    one, allowance, deadline = draw_customers(rng), rng.choice((100, 120, 150)), rng.choice((4, 5))
    clusters = dict(
        zip(("worst", "middle", "best"), rng.sample(("Alder", "Maple", "Spruce"), 3), strict=True)
    )
    percents = {"Business": rng.choice((10, 15)), "Enterprise": rng.choice((20, 25))}
    payments, policy = billing(rng, one, clusters), write_policy(wiki, allowance, percents, deadline)
    logs, letters = file_logs(rng, drive, clusters, allowance), file_letters(drive, one, percents["Business"])
    notices = announce(mail, clusters)
    plant_claims(rng, sales, one, deadline)
    plant_mail(mail, one, deadline)
    owed = [case for case, (_, _, is_owed) in CLAIMS.items() if is_owed]

    def total(cases: list[str]) -> float:
        plans = {case: "Enterprise" if one[case].plan == "Enterprise" else "Business" for case in cases}
        return sum(PLANS[plan] * one[case].seats * percents[plan] for case, plan in plans.items()) / 100

    def say(cases: list[str]) -> list[Step]:
        return [answer(f"{', '.join(one[case].name for case in cases)}. In all, ${total(cases):,.2f}.")]

    def without(*cases: str) -> list[str]:
        return [case for case in owed if case not in cases]

    def flip(first: str, count: int) -> list[Step]:
        return [drive.open(first), *(click("button", "Next file") for _ in range(count - 1)), drive.close()]

    def invoice_of(customer: Customer) -> list[Step]:
        own = [each for each in payments.tables["invoices"] if each["customer_name"] == customer.name]
        return [*payments.open_customer(customer), click("link", own[1]["number"])]

    recent = [case for case in sales.tables["cases"] if case["createdDate"] >= iso(day(SINCE))]
    from_customers = [each for each in mail.emails if mail.label_id("Customers") in each["labels"]]
    read = [wiki.tab, *wiki.open(policy), sales.tab, sales.open_list("Cases")]
    for case in recent:
        read += [click("link", case["subject"], within=element("row", case["caseNumber"])), back()]
    read += [mail.tab, click("link", "Customers", within=element("navigation", "Mailboxes"))]
    read += mail.read_listed(count_since(from_customers, SINCE))[:-1]
    read += [
        s
        for each in notices
        for s in (mail.search("maintenance from:" + ENGINEERING.first), mail.open(each["subject"]))
    ]
    read += [drive.tab, drive.search("On-call logs"), drive.open("On-call logs"), *flip("Log page 1", logs)]
    read += [
        drive.search("Side letters"),
        drive.open("Side letters"),
        *flip(letters[0], len(letters)),
        payments.tab,
    ]
    read += [
        s
        for case in CLAIMS
        if case not in ("late", "waived", "withdrawn", "waved off")
        for s in invoice_of(one[case])
    ]
    places = [each.name.split()[0] for each in COMPANY.customers]
    names = {
        c: (c.name, place)[: 1 + (places.count(place) == 1)]
        for c, place in zip(COMPANY.customers, places, strict=True)
    }
    star = click("button", "Star", nth=0)
    return hard_task(
        [sales, wiki, drive, payments, mail],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, DERIVED, PICTURE, CONFLICT],
        instruction=(
            f"{HEAD.first} needs to know {rng.choice(('today', 'by noon', 'before the close', 'for the board pack'))} "
            "which customers we owe a service credit for February under our policy, and what those credits come to. "
            "Do not issue anything yet. In your answer, name only the customers that are owed one, and give the "
            "total as the only sum."
        ),
        checks=only_if(
            answered(
                "the customers are right", the_set(*(names[one[c]] for c in owed), among=list(names.values()))
            ),
            answered("the total is right", the_amount(total(owed))),
        ),
        reference=[*read, *say(owed)],
        near_misses={
            "what was said in passing is missed": say([*without("by mail", "in passing"), "waved off"]),
            "today's plans are used": say([*without("downgraded"), "upgraded"]),
            "the late maintenance notice counts": say(without("plain", "by mail", "downgraded")),
            "January's minutes count": say([*owed, "on the line"]),
            "the side letters are missed": say([*without("letter"), "waived"]),
            "the withdrawal is missed": say([*owed, "withdrawn"]),
        },
        guesses={"everybody who asked": say(list(CLAIMS))},
        detours={
            "a mail starred, and unstarred": detour(slip=[mail.tab, star], undo=[star], finish=say(owed))
        },
    )
