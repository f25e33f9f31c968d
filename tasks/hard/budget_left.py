# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Say what is left of one team's budget, from the ledger, a board of purchase requests, and what people have said."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import SEARCH, Step, Task, answer, answered, iso, the_amount

from ._company import COMPANY, Chat, Employee, Json, Kanban, Mail, Sheets, day
from ._config import CHAINED, CONFLICT, DERIVED, QUESTION, hard_task
from ._finance import CONTROLLER
from ._payables import bystanders, date_of, read_from_colleagues, say_in_mails, say_in_threads, stray_note

TEAMS = ("Sales", "Support", "Engineering", "Product")
BOARD, LEDGER, SINCE = "Purchase requests", "Ledger", 6
# What is bought, and what people call it.
PURCHASES = {
    "Trade show booth": "our stand at the fair",
    "Offsite venue": "the lodge for our away days",
    "Wall monitors": "the big screens",
    "Negotiation course": "the class on bargaining",
    "Customer video": "the film shoot",
    "Translation of the guides": "the Spanish edition of our manuals",
    "Standing desks": "the tables that go up and down",
    "Branded jackets": "the coats with our logo",
    "Survey panel": "the paid questionnaire",
    "Soundproof pod": "the quiet cabin for calls",
    "Security audit": "the outside check for weak spots",
}
# Each case's list, and whether one of the team asked for it.
CASES = {
    **dict.fromkeys(
        ("deposit", "finally billed", "repriced", "called off", "slipped", "brought forward"),
        ("Approved", True),
    ),
    **dict.fromkeys(("shared", "not ours"), ("Approved", False)),
    "not approved": ("Requested", True),
    "recharged": ("Billed", False),
    "handed over": ("Billed", True),
}
SUNDRIES = ("Taxis", "Books", "Team lunch", "Software license", "Train tickets", "Postage", "Parking")
CHATTER = ("The quote is in the drive.", "Thanks for the quick turnaround.", "Reception knows about it.")


@dataclass
class Request:
    number: str
    title: str
    person: Employee
    price: int
    due: int  # days from today
    booked: int = 0
    card: Json = field(default_factory=dict)

    @property
    def called(self) -> str:
        return PURCHASES[self.title]


def draw_requests(rng: Random, ours: list[Employee], others: list[Employee]) -> dict[str, Request]:
    requests, first = {}, rng.randint(210, 480)
    drawn = zip(rng.sample(list(CASES), len(CASES)), rng.sample(list(PURCHASES), len(CASES)), strict=True)
    prices = rng.sample(range(1200, 5200, 40), len(CASES))
    for n, (case, title) in enumerate(drawn):
        stage, is_ours = CASES[case]
        due = {"deposit": 20, "brought forward": rng.randint(27, 30), "finally billed": -8}.get(case)
        due = due or (rng.randint(-30, -12) if stage == "Billed" else rng.choice((7, 8, 9, 13, 14, 15)))
        person, price = rng.choice(ours if is_ours else others), prices[n]
        booked = {"deposit": price // 4, "finally billed": price - rng.randint(90, 260)}
        requests[case] = Request(
            f"PR-{first + n}", title, person, price, due, booked.get(case, price * (stage == "Billed"))
        )
    return requests


def plant_ledger(rng: Random, sheets: Sheets, requests: dict[str, Request], team: str) -> int:
    """Return what the team has spent in the quarter without a request."""
    ours = COMPANY.team(team)
    others = [one for one in bystanders(rng) if one.team != team]
    rows = [
        (rng.randint(-65, -8), person, rng.choice(SUNDRIES), "", rng.randint(60, 690))
        for person in (*rng.choices(ours, k=4), *others[:8])
    ]
    rows.append(
        (rng.randint(-40, -8), rng.choice(ours), "Refund of a conference ticket", "", -rng.randint(90, 400))
    )
    sundries = sum(amount for _, person, *_, amount in rows if person.team == team)
    rows.append((-71, rng.choice(ours), "Team lunch", "", rng.randint(200, 500)))
    for case, each in requests.items():
        if each.booked:
            what = f"{each.title}, {'deposit' if case == 'deposit' else 'final bill'}"
            rows.append((min(each.due + 1, -7), each.person, what, each.number, each.booked))
    rows.sort(key=lambda row: row[0])
    cells = [[str(day(on).date()), person.name, *rest] for on, person, *rest in rows]
    sheets.sheet(LEDGER, [["Date", "Asked for by", "What", "Request", "Amount"], *cells], money="E")
    return sundries


def write_rules(kanban: Kanban, board: Json) -> Json:
    rules = (
        f"What is left of a budget is its sum in the workbook, less the quarter's costs in the {LEDGER} sheet, less "
        "what is committed.",
        "A request is committed once it is approved, if it will be delivered within the quarter. It counts at its "
        "latest price, less what the ledger has for it. Its final bill ends it.",
        "A cost belongs to the team of whoever asked for it, unless the comments on its card say otherwise.",
        "Money moves between budgets when the lead of the team that gives it says so.",
        "Whoever has word of an order or a budget passes it on in #finance, or by mail to the Head of Operations. "
        f"The board and the workbook take in what was said before {date_of(-SINCE)}.",
    )
    return kanban.card(board, "Read me", "How budgets are counted", description="\n\n".join(rules))


def plant_cards(rng: Random, kanban: Kanban, board: Json, requests: dict[str, Request], team: str) -> None:
    other = rng.choice([each for each in TEAMS if each != team])
    lead, other_lead = COMPANY.team(team)[0], COMPANY.team(other)[0]
    comments = {
        "repriced": (
            requests["repriced"].person,
            f"They have added the setup, so it is now ${requests['repriced'].price * 5 // 4:,} in all.",
        ),
        "shared": (lead, "My people will use this just as much, so half of it is on us."),
        "recharged": (lead, "This was ordered as a favor to me. All of it is on my team."),
        "handed over": (other_lead, "We ended up with this, so my team takes the whole cost."),
    }
    for case, request in requests.items():
        words = (
            f"Asked for by {request.person.name}. Quoted at ${request.price:,}. The due date is the delivery."
        )
        fields = {"description": words, "dueDate": iso(day(request.due)), "completed": request.due < 0}
        card = request.card = kanban.card(
            board, CASES[case][0], f"{request.number} {request.title}", **fields
        )
        kanban.comment(card, request.person, rng.choice(CHATTER), 7.5)
        kanban.comment(card, *comments.get(case, (CONTROLLER, "Seen by Finance.")), rng.uniform(8, 11))


def plant_talk(
    rng: Random, chat: Chat, mail: Mail, requests: dict[str, Request], team: str, moved: int
) -> None:
    lead, people = COMPANY.team(team)[0], bystanders(rng)
    giver, refuser = (COMPANY.team(each)[0] for each in rng.sample([t for t in TEAMS if t != team], 2))
    words = f"{refuser.team} has room this quarter, so I am counting on $2,500 from its budget for {team}."
    asked = chat.post("finance", lead, words, SINCE)
    chat.post("finance", CONTROLLER, "No objection from Finance.", SINCE - 0.1, asked)
    chat.post("finance", refuser, "I cannot promise that. Ask me again in April.", SINCE - 0.2, asked)
    off, slipped, forward = (requests[case].called for case in ("called off", "slipped", "brought forward"))
    in_threads = [
        (
            people[0],
            f"Right. In case you had not heard, we have dropped {off} altogether, and owe nothing for it.",
        ),
        (
            giver,
            f"Good. {lead.first}, to your question at lunch: yes, {moved} dollars of ours are yours this quarter.",
        ),
    ]
    say_in_threads(rng, chat, "finance", in_threads, 5, SINCE - 0.5)
    in_mails = [
        (people[1], f"I took a call about {slipped}. They cannot manage it until the second week of April."),
        (
            people[2],
            f"A slot has come free, by the way, so we get {forward} on the 26th of this month after all.",
        ),
    ]
    say_in_mails(rng, mail, in_mails, people[3:5], SINCE)


def make(rng: Random) -> Task:
    sheets, kanban, chat, mail = Sheets(), Kanban(), Chat(), Mail()
    team, moved = rng.choice(TEAMS), rng.randrange(650, 1950, 100)
    budgets = {each: rng.randrange(28_000, 42_000, 500) for each in TEAMS}
    others = [one for one in bystanders(rng) if one.team != team]
    requests = draw_requests(rng, COMPANY.team(team)[1:], others)
    sundries = plant_ledger(rng, sheets, requests, team)
    sheets.sheet("Budgets", [["Team", "January to March 2026"], *budgets.items()], money="B")
    board = kanban.board(BOARD, ("Read me", "Requested", "Approved", "Billed"), (), COMPANY.team("Finance"))
    rules = write_rules(kanban, board)
    plant_cards(rng, kanban, board, requests, team)
    plant_talk(rng, chat, mail, requests, team, moved)

    price = {case: request.price for case, request in requests.items()}
    costs = [sundries, price["deposit"], requests["finally billed"].booked, price["repriced"] * 5 // 4]
    costs += [price["brought forward"], price["shared"] // 2, price["recharged"]]
    left = budgets[team] + moved - sum(costs)

    def say(amount: int) -> list[Step]:
        return [answer(f"${amount:,}")]

    read = [
        *(sheets.open(name) for name in ("Budgets", LEDGER, "Staff")),
        kanban.tab,
        kanban.open_board(board),
    ]
    for card in (rules, *(request.card for request in requests.values())):
        read += [kanban.open(card), kanban.close()]
    read += [*chat.read_since("finance", -SINCE), *read_from_colleagues(mail, SINCE)]
    return hard_task(
        [sheets, kanban, chat, mail],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, DERIVED, CONFLICT],
        instruction=(
            f"{COMPANY.team(team)[0].first} wants to place one more order before the quarter ends. How much is left "
            f"of {team}'s budget for January to March as of today, March 11, counted as the {BOARD} board lays down? "
            "Change nothing, and give that amount as the only sum in your answer."
        ),
        checks=[answered("what is left is right", the_amount(left, besides=[budgets[team]]))],
        reference=[*read, *say(left)],
        near_misses={
            "the threads are missed": say(left - moved - price["called off"]),
            "the mails are missed": say(left - price["slipped"] + price["brought forward"]),
            "another team's billed card is not opened": say(left + price["recharged"]),
            "money that was only hoped for is counted": say(left + 2500),
            "the answer is also written into the workbook": [*sheets.enter("H2", left), *say(left)],
        },
        guesses={"only the small costs are taken off": say(budgets[team] - sundries)},
        detours=stray_note(sheets, "Budgets", say(left)),
    )
