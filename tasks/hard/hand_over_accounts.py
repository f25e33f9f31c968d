# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Share out a departing account executive's accounts, by customers' wishes, their ties, and a running balance."""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, only_if, select, value

from ._accounts import add_idle_threads, search_crm, tick
from ._company import COMPANY, Calendar, Chat, Customer, Employee, Json, Sales, Wiki, day
from ._config import COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._customers import change_owner, described, distinct
from ._office import read_events

EXECUTIVES, FIRST_DAY, REVIEW = COMPANY.titled("Account Executive"), -16, "Pipeline review"
ROLES = ("asked", "asked in passing", "asked on a call", "bought", "second thoughts", "refuses")
ROUTINE = (
    "The quarter is on track, and nothing has slipped since last week.",
    "We went through the new demo script, and shortened its opening.",
    "Two webinars are planned, and marketing wants a speaker for each.",
    "The new price sheet reads better. Print copies are by the door.",
    "Please log calls on the day on which they happen.",
    "The trade show stand is booked, and we need two volunteers.",
    "Leads from the website are up a little on last month.",
    "We agreed to keep this meeting to half an hour.",
)


@dataclass(frozen=True)
class Handover:
    leaver: Employee
    revenues: dict[Customer, int]
    one: dict[str, Customer]
    buyer: Customer  # of the customer that was bought
    fixed: dict[str, Employee]  # by role, who gets the account whatever the balance
    refused: Employee  # whom one customer will not work with

    def owners(self) -> dict[Customer, Employee]:
        owners = {self.one[role]: owner for role, owner in self.fixed.items()}

        def received(executive: Employee) -> tuple[int, str]:
            return sum(self.revenues[c] for c in owners if owners[c] == executive), executive.first

        for customer in sorted(self.revenues, key=lambda customer: -self.revenues[customer]):
            barred = (self.leaver, self.refused if customer == self.one["refuses"] else None)
            owners.setdefault(customer, min((e for e in EXECUTIVES if e not in barred), key=received))
        return owners

    def described(self, role: str) -> str:
        return described(self.one[role]).replace("the", f"{self.leaver.first}'s", 1)

    def without(self, role: str) -> "Handover":
        return replace(self, fixed={each: owner for each, owner in self.fixed.items() if each != role})


def draw_handover(rng: Random) -> tuple[Handover, Employee]:
    """Return it with whom the customer with second thoughts had asked for. Every role changes its account's owner."""
    books = {each: [c for c in COMPANY.customers if c.owner == each] for each in EXECUTIVES}
    leaver = rng.choice([each for each in EXECUTIVES if len(books[each]) <= 13])
    book, staying = books[leaver], [each for each in EXECUTIVES if each != leaver]
    clear = [c for c in book if sum(described(c) == described(other) for other in book) == 1]
    while True:
        one = dict(zip(ROLES, distinct(rng, clear, len(ROLES)), strict=True))
        revenues = dict(
            zip(book, rng.sample(range(2_000_000, 40_000_000, 1_000_000), len(book)), strict=True)
        )
        buyer = rng.choice([c for c in COMPANY.customers if c.owner != leaver])
        fixed = {role: rng.choice(staying) for role in ROLES[:3]} | {"bought": buyer.owner}
        plan = Handover(leaver, revenues, one, buyer, fixed, leaver)
        plan = replace(plan, refused=plan.owners()[one["refuses"]])
        matters = all(plan.without(role).owners()[one[role]] != owner for role, owner in fixed.items())
        if matters and fixed["bought"] != fixed["asked in passing"]:
            return plan, rng.choice([e for e in staying if e != plan.owners()[one["second thoughts"]]])


def write_rules(wiki: Wiki) -> Json:
    return wiki.page(
        "Handing over accounts",
        "Sales",
        "When an account executive leaves, each of their accounts in the CRM goes to one of those who stay. Only the "
        "account's owner changes: leave its contacts and deals alone.",
        "1. A customer that wants one of them by name gets that one. Our own people's wishes do not count.",
        "1. A customer that belongs to another of our customers goes to whoever has that one.",
        "1. The rest go one by one, from the highest annual revenue down, each to whoever has so far received the "
        "least annual revenue in this handover, counting steps 1 and 2. A tie goes by the alphabet of first names. "
        "Pass over anybody whom that customer will not work with.",
        "# What we know",
        f"Go by the latest that any of us has heard from the customer. It is in the CRM's feed, in the notes of the "
        f"{REVIEW} meetings in the calendar, and in #sales since February 23. If a note leaves something open, send "
        "a direct message to whoever knows. People answer at once.",
    )


def plant_reviews(rng: Random, calendar: Calendar, plan: Handover) -> list[Json]:
    remarks = {
        rng.choice((0, 1)): f"We heard that {plan.described('refuses')} once had a bad quarrel with "
        f"{plan.refused.first}, and says that it will never sit down with {plan.refused.first} again.",
        rng.choice((3, 4, 5)): f"We heard that {plan.described('bought')} has been bought outright by "
        f"{plan.buyer.name}, and keeps its name.",
    }
    events = []
    for week in range(7):
        first, second, third, last = rng.sample(ROUTINE, 4)
        notes = f"Notes: {first} {second} {remarks.get(week, third)} {last}"
        start = day(7 * week - 43) + timedelta(hours=17)
        events.append(calendar.add("Company", REVIEW, start, 30, EXECUTIVES, description=notes))
    return events


def plant_feed(sales: Sales, plan: Handover, first_wish: Employee, witness: Employee) -> None:
    posts = {
        "asked": f"I told them that I am going. They want {plan.fixed['asked'].name} to take over.",
        "second thoughts": f"I told them that I am going. They want {first_wish.name} to take over.",
        "asked on a call": f"They named the one of us whom they want next, on a call with {witness.name}, who will "
        "remember who it was.",
        "refuses": "I told them that I am going. They took it well.",
        "asked in passing": "I told them that I am going. They have not said whom they would like.",
    }
    for n, (role, words) in enumerate(posts.items()):
        about = {"relatedToType": "Account", "relatedToId": sales.accounts[plan.one[role].name]["accountId"]}
        sales.add(
            "chatterPosts", 15 - n / 10, None, userId=sales.user_id(plan.leaver), content=words, **about
        )


def plant_chat(rng: Random, chat: Chat, plan: Handover) -> Employee:
    """Return who has an eye on an account that they do not get."""
    one, owners = plan.one, plan.owners()
    prize = max((c for c in owners if c not in one.values()), key=lambda c: plan.revenues[c])
    hopeful = rng.choice([each for each in EXECUTIVES if each not in (plan.leaver, owners[prize])])
    chat.post(
        "sales", hopeful, f"For the handover: I would love to take {prize.name}. I know them well.", 5.1
    )
    passing, unsure = plan.described("asked in passing"), plan.described("second thoughts")
    remarks = (
        f"That reminds me, I was out at {passing}. They still talk about the demo that "
        f"{plan.fixed['asked in passing'].first} gave, and that is who they want looking after them from now on.",
        f"By the way, {unsure} has thought again, and takes back the name it gave. Any of us will do, they say.",
    )
    speakers = rng.sample(COMPANY.team("Product") + COMPANY.titled("Support Specialist"), 2)
    for words, speaker, days in zip(remarks, speakers, rng.sample((2.1, 7.1, 12.1), 2), strict=True):
        chat.in_passing("sales", speaker, words, days)
    add_idle_threads(rng, chat, "sales", 0.9, 6.1, 8.2, 13.2)
    return hopeful


def make(rng: Random) -> Task:
    sales, wiki, calendar, chat = Sales(), Wiki(), Calendar(), Chat()
    (plan, first_wish), witness = draw_handover(rng), rng.choice(COMPANY.titled("Success Manager"))
    one, owners, rules = plan.one, plan.owners(), write_rules(wiki)
    for customer, revenue in plan.revenues.items():
        sales.accounts[customer.name]["revenue"] = revenue
    reviews, hopeful = plant_reviews(rng, calendar, plan), plant_chat(rng, chat, plan)
    plant_feed(sales, plan, first_wish, witness)
    called = one["asked on a call"]
    reply = chat.answers(witness, f"If this is about {called.name}: they asked for {owners[called].name}.")
    book = [sales.open_list("Accounts"), select("Filter by owner", plan.leaver.name)]

    def share_out(given: dict[Customer, Employee]) -> list[Step]:
        steps = list(book)
        for owner in dict.fromkeys(given.values()):
            steps += [*tick(c.name for c in given if given[c] == owner), *change_owner(owner)]
        return steps

    def overlook(role: str) -> list[Step]:
        return share_out({one[role]: plan.without(role).owners()[one[role]]})

    checks = {
        customer: value(
            f"{customer.name} has its new owner",
            sales.path("accounts", sales.accounts[customer.name]["accountId"], "ownerId"),
            sales.user_id(owner),
        )
        for customer, owner in owners.items()
    }
    # These two go to different people, so that giving everything to one earns next to nothing.
    bought, passing = checks.pop(one["bought"]), checks.pop(one["asked in passing"])
    read = [
        wiki.tab,
        *wiki.open(rules),
        calendar.tab,
        calendar.search(REVIEW),
        *read_events(calendar, reviews),
    ]
    read += [
        sales.tab,
        sales.open_list("Feed"),
        search_crm(plan.buyer.name),
        *chat.read_since("sales", FIRST_DAY),
    ]
    ask = chat.send(witness, f"Whom did {called.name} ask for?")
    return hard_task(
        [sales, wiki, calendar, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            f"{plan.leaver.name} leaves us {rng.choice(('on Friday', 'next week', 'at the end of the month'))}. Please "
            f"share out all of {plan.leaver.first}'s accounts in the CRM among the other account executives today, by "
            "our rules for handing over accounts. I will tell the team and the customers myself."
        ),
        rules=[reply],
        checks=only_if(bought, *only_if(passing, *checks.values())),
        reference=[*read, *ask, sales.tab, *share_out(owners)],
        near_misses={
            "the wish in a thread is missed": overlook("asked in passing"),
            "the purchase is missed": overlook("bought"),
            "the colleague is not asked": overlook("asked on a call"),
            "the old quarrel is missed": share_out({one["refuses"]: plan.refused}),
            "a wish that was taken back is followed": share_out({one["second thoughts"]: first_wish}),
        },
        guesses={
            "all to one who volunteers": [*book, click("checkbox", "Select all"), *change_owner(hopeful)]
        },
        detours={
            "an account given to the wrong person, and back": detour(
                slip=[search_crm(called.name), click("link", called.name, nth=0), *change_owner(witness)],
                undo=change_owner(plan.leaver),
                finish=share_out(owners),
            )
        },
    )
