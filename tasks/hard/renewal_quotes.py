# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Price a quarter's renewals by last quarter's precedent, and by the promises that colleagues have made."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import RECORDS, Step, Task, detour, iso, press

from ._accounts import add_idle_threads, cast
from ._company import COMPANY, Chat, Customer, Employee, Json, Sales, Sheets, Wiki, ago, figure
from ._company.directory import PLANS
from ._config import COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._customers import described, log_call, look_at

SHEET, LAST_SHEET, FIRST_DAY = "Renewals Q2", "Renewals Q1", -16
UNNAMED = ("half rise", "given up", "sister")
ROLES = (*UNNAMED, "long", "near list", "one dollar", "condition", "frozen", "notebook", "only a thought")
PRICED = ("Team", "Business", "Enterprise")
COLUMNS = ("Customer", "City", "Plan", "List price", "Seat price")


@dataclass
class Precedent:
    rises: dict[str, int]  # dollars a seat, by plan
    relief: int  # off the rise, for a term of 24 months

    def price(self, plan: str, old: int, months: int) -> int:
        return min(PLANS[plan], old + self.rises[plan] - self.relief * (months == 24))


@dataclass
class Renewal:
    customer: Customer
    old: int
    months: int
    usual: int  # by the precedent
    price: int  # with the promises
    deal: Json = field(default_factory=dict)


def draw_renewals(rng: Random, customers: dict[str, Customer], precedent: Precedent) -> dict[str, Renewal]:
    one = {}
    for role in [role for role in customers if role in ROLES]:
        plan, months = customers[role].plan, 24 if role in ("long", "sister") else 12
        old = PLANS[plan] - (rng.randint(1, 3) if role == "near list" else rng.randint(11, 18))
        usual = precedent.price(plan, old, months)
        promised = {
            "half rise": (old + usual) // 2,
            "sister": usual - 3,
            "one dollar": old + 1,
            "condition": rng.choice((old, usual)),
            "frozen": old,
            "notebook": old + rng.choice((-2, -1, 2, 3)),
        }
        one[role] = Renewal(customers[role], old, months, usual, promised.get(role, usual))
    return one


def write_sheets(rng: Random, sheets: Sheets, one: dict[str, Renewal], precedent: Precedent) -> None:
    others = [c for c in COMPANY.customers if all(c != each.customer for each in one.values())]
    rows: list[list[object]] = []
    for plan in PRICED:
        kinds = ("cheap", "dear", "long", "promise" if plan == "Team" else "near list")
        for kind, c in zip(kinds, rng.sample([c for c in others if c.plan == plan], len(kinds)), strict=True):
            old = PLANS[plan] - {"near list": 2, "cheap": 19, "dear": 11}.get(kind, rng.randint(11, 18))
            months = 24 if kind == "long" else 12
            new = old if kind == "promise" else precedent.price(plan, old, months)
            note = {"promise": "As promised", "near list": "Stops at the list price"}.get(kind, "")
            rows.append([c.name, c.city, plan, PLANS[plan], old, new, months, note])
    header = [*COLUMNS, "New seat price"]
    sheets.sheet(LAST_SHEET, [[*header, "Months", "Note"], *sorted(rows, key=str)], money="DEF")
    rows = [
        [r.customer.name, r.customer.city, r.customer.plan, PLANS[r.customer.plan], r.old]
        for r in one.values()
    ]
    sheets.sheet(SHEET, [header, *rows], money="DEF")


def write_guide(wiki: Wiki) -> Json:
    return wiki.page(
        "Renewal quotes",
        "Sales",
        "Each quarter has a sheet in the workbook. A customer's renewal deal in the CRM says for how many months it "
        "renews. We work out the new seat price as in the quarter before, and then keep our promises.",
        "# Promises",
        "- A promise binds us, whoever at Fernway made it, once the customer has heard it. It lapses if its condition "
        "was not met, or if the customer has given it up.",
        "- For this quarter, they are on the renewal deals, on the support cases created since February 1, and in "
        "#sales since February 23. Older ones are already in the seat price.",
        "- If a promise is recorded without its figure, ask whoever made it. Everybody answers direct messages.",
    )


def plant_deals(rng: Random, sales: Sales, one: dict[str, Renewal]) -> None:
    calls = {
        "one dollar": "Promised them that a seat goes up by $1 and no more.",
        "condition": "Promised them no rise, provided that they order the onboarding workshop by the end of February.",
        "given up": "Promised them no rise at this renewal.",
        "near list": "They asked for a discount. I said that I could promise nothing.",
    }
    conditional = one["condition"]
    stage = "Closed Won" if conditional.price == conditional.old else "Closed Lost"
    sales.deal(conditional.customer, "Onboarding workshop", 900, stage, -14, 45)
    for role, each in one.items():
        about = {
            "type": "Renewal",
            "description": f"They renew for {each.months} months, with the same seats.",
        }
        amount = each.months * each.old * each.customer.seats
        each.deal = sales.deal(
            each.customer,
            "Renewal 2026",
            amount,
            "Proposal",
            rng.randint(25, 105),
            rng.uniform(36, 44),
            **about,
        )
        log_call(
            sales, each.deal, each.customer.owner, calls.get(role, "Went over the year. All is well."), 29
        )


def plant_cases(rng: Random, sales: Sales, customers: dict[str, Customer], keeper: Employee) -> list[str]:
    """Add the closed cases since February 1, and return their subjects."""
    comments = {
        "frozen": "They lost a morning over it, so I gave them my word that a seat will cost them not a cent more "
        "when their year is up.",
        "notebook": "To calm things I named what a seat will cost them from next time, and they took me up on it. "
        "The figure is in my paper notebook.",
        "owner": f"Their owner also has {described(customers['sister'])}. I assured her that each seat there will be "
        "$3 below whatever we would otherwise ask next time.",
        "long": "They hoped for something off next time. I said that this is not mine to give.",
        "bystander": "They were patient about it, and I sent them a box of spare mounts.",
        "other bystander": "I assured them that the next release makes this easier.",
    }
    subjects = [
        *("Export has the wrong columns", "Cannot add a driver", "Password mail does not come"),
        *("Report in the wrong time zone", "Depot is missing from the map", "Duplicate vehicle in the list"),
    ]
    rng.shuffle(subjects)
    for (role, words), subject in zip(comments.items(), subjects, strict=True):
        days = rng.uniform(6, 34)
        owner = keeper if role == "notebook" else rng.choice(COMPANY.titled("Support Specialist"))
        fields = {"status": "Closed", "closedDate": iso(ago(days - 2)), "description": "Reported by phone."}
        notes = (
            f"{owner.first}: A setting was wrong, and we put it right together. {words} Nothing else is open."
        )
        sales.case(customers[role], subject, owner, days, internalComments=notes, **fields)
    return subjects


def plant_chat(rng: Random, chat: Chat, customers: dict[str, Customer]) -> None:
    thought = customers["only a thought"]
    words = f"I am minded to promise {thought.name} no rise. I have not said so to them, so tell me what you think."
    chat.post("sales", thought.owner, words, 5.1)
    words = (
        f"While I think of it: on my visit to {described(customers['half rise'])}, I shook hands on their seeing "
        "only half of the usual increase this spring."
    )
    chat.in_passing("sales", rng.choice(COMPANY.team("Product")), words, rng.choice((8.1, 13.1)))
    words = (
        f"Oh, and {described(customers['given up'])} would rather have a free training day than what they were told "
        "in February. We swapped the one for the other, so they pay like everybody else."
    )
    chat.in_passing("sales", rng.choice(COMPANY.titled("Success Manager")), words, rng.choice((6.1, 12.1)))
    add_idle_threads(rng, chat, "sales", 0.9, 2.1, 7.2, 14.1)


def make(rng: Random) -> Task:
    sheets, wiki, sales, chat = Sheets(), Wiki(), Sales(), Chat()
    precedent = Precedent(
        dict(zip(PRICED, sorted(rng.sample((4, 6, 8, 10), 3)), strict=True)), rng.choice((2, 3))
    )
    roles = (*ROLES, "owner", "bystander", "other bystander")
    customers = cast(rng, None, roles, UNNAMED, lambda role, c: (c.plan in PRICED) == (role in ROLES))
    one, guide = draw_renewals(rng, customers, precedent), write_guide(wiki)
    keeper, noted = rng.choice(COMPANY.titled("Support Specialist")), one["notebook"]
    write_sheets(rng, sheets, one, precedent)
    plant_deals(rng, sales, one)
    subjects = plant_cases(rng, sales, customers, keeper)
    plant_chat(rng, chat, customers)
    reply = chat.answers(
        keeper, f"The only price in my notebook is for {noted.customer.name}: ${noted.price} a seat."
    )
    cells = {role: f"F{row}" for row, role in enumerate(one, 2)}

    def enter(prices: list[int]) -> list[Step]:
        return [sheets.open(SHEET), *sheets.enter_column("F2", prices)]

    def misprice(role: str, price: int) -> list[Step]:
        return [sheets.open(SHEET), *sheets.enter(cells[role], price)]

    read = [sheets.open(SHEET), sheets.open(LAST_SHEET), wiki.tab, *wiki.open(guide), sales.tab]
    read += [sales.open_list("Opportunities"), *look_at(each.deal["name"] for each in one.values())[:-1]]
    read += [sales.open_list("Cases"), *look_at(subjects)[:-1], *chat.read_since("sales", FIRST_DAY)]
    ask = chat.send(keeper, f"Which seat price did you promise {noted.customer.name}?")
    solve = enter([each.price for each in one.values()])
    conditional = one["condition"]
    return hard_task(
        [sheets, wiki, sales, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            f"{COMPANY.the('Sales Director').first} wants to send next quarter's renewal quotes "
            f"{rng.choice(('tomorrow', 'on Friday', 'on Monday', 'next week'))}. Please fill in the new seat price for "
            f"every row of the {SHEET} sheet. Price them as we did last time, and keep whatever promises bind us "
            "under the wiki's page on renewal quotes. Change nothing else."
        ),
        rules=[reply],
        checks=[
            # The usual rise is right for some, and must earn next to nothing.
            sheets.shown(
                f"{r.customer.name} has its price",
                SHEET,
                cells[role],
                figure(r.price),
                1 if r.price == r.usual else 10,
            )
            for role, r in one.items()
        ],
        reference=[*read, *ask, sheets.tab, *solve],
        near_misses={
            "the promise on another customer's case is missed": misprice("sister", one["sister"].usual),
            "the promise in a thread is missed": misprice("half rise", one["half rise"].usual),
            "a promise that was given up is kept": misprice("given up", one["given up"].old),
            "the condition is misjudged": misprice(
                "condition", conditional.old + conditional.usual - conditional.price
            ),
            "the longer term is overlooked": misprice("long", one["long"].usual + precedent.relief),
            "the colleague is not asked": misprice("notebook", noted.usual),
        },
        guesses={"the usual rise for all": enter([each.usual for each in one.values()])},
        detours={
            "a note beside the table, deleted": detour(
                slip=[sheets.open(SHEET), *sheets.enter("H2", "check")],
                undo=[sheets.go_to("H2"), press("Delete")],
                finish=solve,
            )
        },
    )
