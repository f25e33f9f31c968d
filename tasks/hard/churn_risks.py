# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Say which customers are at risk by a written definition, from usage, deals, cases, mail and chat."""

from random import Random

from cuakit.authoring import SEARCH, Step, Task, answer, answered, click, detour, select, the_set

from ._accounts import FIRST_DAY, SINCE, add_idle_threads, cast, read_customer_mail
from ._company import COMPANY, Chat, Customer, Json, Mail, Sales, Wiki
from ._company.directory import PLANS
from ._config import CHAINED, CONFLICT, QUESTION, hard_task
from ._customers import described, edit, look_at

LAST_DAY = 111  # June 30, in days from today
# The signs that each customer truly shows.
SIGNS = {
    "plain": ("usage", "case"),
    "rival by mail": ("usage", "rival"),
    "rival by chat": ("usage", "rival"),
    "manager leaves": ("case", "manager"),
    "two remarks": ("manager", "rival"),
    "renews later": ("usage", "case"),
    "rival dropped": ("usage",),
    "on the line": ("case",),
    "young case": ("usage",),
    "miscounted": ("case",),
    "payer leaves": ("usage",),
    "rival alone": ("rival",),
}
UNNAMED = ("rival by chat", "two remarks", "rival dropped", "miscounted")
SUBJECTS = (
    *("Trip report is blank", "Geofence alerts are late", "Fuel import skips days"),
    *("Tablets lose the route", "Live map freezes", "Camera clips will not play"),
)


def write_definition(wiki: Wiki, share: int, wait: int) -> Json:
    return wiki.page(
        "Customers at risk",
        "Support",
        "A customer is at risk if it renews by June 30, and today shows at least two of these four signs. The "
        "renewal date is the close date of its open renewal deal in the CRM.",
        f"- Fewer than {share}% of its seats were in use last month. See the page Seats in use, February.",
        f"- It has a case that is not closed, and was created more than {wait} days ago.",
        "- Its fleet manager has left, or has given notice.",
        "- It is trying out another supplier, or has asked one for an offer.",
        f"For the last two, go by the latest that anybody at the customer has told us since {SINCE}: by mail, which "
        "is under the label Customers, or through a colleague in #support.",
    )


def write_usage(rng: Random, wiki: Wiki, one: dict[str, Customer], share: int) -> Json:
    rows: list[list[object]] = [["Customer", "City", "Seats", "In use"]]
    for role, customer in one.items():
        line = customer.seats * share // 100
        is_low = "usage" in SIGNS[role] or role == "miscounted"
        used = line - rng.randint(1, 4) if is_low else rng.randint(line + 1, customer.seats)
        rows.append([customer.name, customer.city, customer.seats, line if role == "on the line" else used])
    about = "The customers whose renewal is being prepared. Engineering puts any corrections in the comments."
    page = wiki.page("Seats in use, February", "Support", about, rows, days=9)
    engineer, other = rng.sample(COMPANY.titled("Engineer"), 2)
    wiki.comment(page, other, "I ran the export again for the couriers, and got the same figures.", 7)
    fix = f"The export skipped a depot of {described(one['miscounted'])}. All but one of their seats were in use."
    wiki.comment(page, engineer, fix, 6)
    return page


def plant_records(rng: Random, sales: Sales, one: dict[str, Customer], wait: int) -> list[str]:
    """Add the renewal deals and the open cases, and return the cases' subjects."""
    subjects, used = rng.sample(SUBJECTS, len(SUBJECTS)), []
    for role, customer in one.items():
        closes = {"renews later": LAST_DAY + 1, "plain": LAST_DAY}.get(role, rng.randint(30, 100))
        amount = 12 * PLANS[customer.plan] * customer.seats
        sales.deal(customer, "Renewal 2026", amount, "Proposal", closes, rng.uniform(10, 30), type="Renewal")
        if "case" in SIGNS[role] or role == "young case":
            used.append(subjects.pop())
            days = wait - 2 if role == "young case" else wait + rng.randint(2, 9)
            owner = rng.choice(COMPANY.titled("Support Specialist"))
            about = {
                "status": "Working",
                "description": "Reported by their dispatchers. We are still looking.",
            }
            sales.case(customer, used[-1], owner, days, **about)
    return used


def plant_mail(rng: Random, mail: Mail, one: dict[str, Customer]) -> None:
    remarks = {
        "rival by mail": "If you see strange boxes in six of our vans, they are another firm's. We are seeing how "
        "they measure up to yours until Easter.",
        "manager leaves": "We are collecting for a present: the one who runs our vehicles has taken a job on the "
        "coast, and goes at the end of the month.",
        "two remarks": "We are a little adrift since the one who ran our vehicles walked out for good on Friday.",
        "payer leaves": "We had cake today for the one who pays your bills, who is off to a new employer next week.",
    }
    for (role, words), days in zip(remarks.items(), rng.sample((1.1, 1.9, 2.1, 6.9), 4), strict=True):
        mail.in_passing(COMPANY.somebody_at(rng, one[role]), words, days)
    frank = "I would rather that you heard it from me: we have started a trial with a competitor of yours."
    mail.add(one["rival dropped"].contact, "Looking at other suppliers", frank, 8.9, labels=["Customers"])


def plant_chat(rng: Random, chat: Chat, one: dict[str, Customer]) -> None:
    alone, guessed = one["rival alone"], one["young case"]
    managers = COMPANY.titled("Success Manager")
    chat.post(
        "support", managers[0], f"Churn risk! {alone.name} tells me that it is testing a competitor.", 5.1
    )
    chat.post("support", managers[1], f"Just my hunch, but I think that {guessed.name} may shop around.", 2.2)
    remarks = {
        "rival by chat": (
            "That reminds me: a dispatcher at {} told me they have had another firm in to bid.",
            7.1,
        ),
        "two remarks": (
            "By the way, the owner of {} says that they have asked another firm to price our job.",
            5.8,
        ),
        "rival dropped": (
            "Also, {} rang. They have sent the other lot's kit back, and are done with looking around.",
            1.2,
        ),
    }
    for role, (words, days) in remarks.items():
        speaker = rng.choice(COMPANY.team("Product") + COMPANY.titled("Support Specialist"))
        chat.in_passing("support", speaker, words.format(described(one[role])), days)
    add_idle_threads(rng, chat, "support", 0.8, 6.2, 8.1)


def make(rng: Random) -> Task:
    sales, wiki, mail, chat = Sales(), Wiki(), Mail(), Chat()
    share, wait = rng.choice((60, 80)), rng.choice((14, 21))

    def fits(role: str, customer: Customer) -> bool:
        return customer.seats >= 12 and (role != "on the line" or customer.seats % 5 == 0)

    one = cast(rng, mail, list(SIGNS), UNNAMED, fits)
    definition, usage = write_definition(wiki, share, wait), write_usage(rng, wiki, one, share)
    subjects = plant_records(rng, sales, one, wait)
    plant_mail(rng, mail, one)
    plant_chat(rng, chat, one)
    at_risk = [role for role in one if len(SIGNS[role]) >= 2 and role != "renews later"]

    def say(*roles: str) -> list[Step]:
        return [answer(", ".join(one[role].name for role in roles))]

    def spellings(role: str) -> tuple[str, str]:
        return one[role].name, one[role].name.split()[0]

    cases = [sales.open_list("Cases"), select("Filter by status", "Working")]
    read = [wiki.tab, *wiki.open(definition), *wiki.open(usage), click("button", "Comments (")]
    read += [sales.tab, sales.open_list("Opportunities"), *cases, *look_at(subjects)[:-1]]
    read += [*read_customer_mail(mail), *chat.read_since("support", FIRST_DAY)]
    right = the_set(*map(spellings, at_risk), among=[spellings(role) for role in one])
    return hard_task(
        [sales, wiki, mail, chat],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, CONFLICT],
        instruction=(
            f"It is Wednesday, March 11, and {rng.choice(('the board', 'the leadership team', 'our lender'))} wants to "
            f"hear about churn {rng.choice(('tomorrow', 'on Friday', 'on Monday'))}. Which customers are at risk "
            "today, by the definition in our wiki? Answer with their names, mention no other customer, and change "
            "nothing."
        ),
        checks=[answered("the customers at risk are named", right)],
        reference=[*read, *say(*at_risk)],
        near_misses={
            "the remarks in passing are missed": say("plain", "rival dropped"),
            "the correction of the usage is missed": say(*at_risk, "miscounted"),
            "a renewal in July counts": say(*at_risk, "renews later"),
            "usage on the line counts": say(*at_risk, "on the line"),
            "the payer is taken for the fleet manager": say(*at_risk, "payer leaves"),
        },
        guesses={"all who renew": say(*one), "the one that is called a risk": say("rival alone")},
        detours={
            "a case raised and lowered": detour(
                slip=[cases[0], click("link", subjects[0]), *edit({"Priority": "High"})],
                undo=edit({"Priority": "Low"}),
                finish=say(*at_risk),
            )
        },
    )
