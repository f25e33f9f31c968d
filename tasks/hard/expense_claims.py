# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Work out what is owed on nineteen expense claims, from a policy, scanned receipts, and remarks in chat and mail."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    holds,
    point,
    press,
    the_amount,
    when,
)

from ._company import COMPANY, Chat, Drive, Employee, Mail, Sheets, Wiki, day, figure, scan, spelled
from ._config import BATCH, CONFLICT, NEWS, PICTURE, hard_task

SHEET, FOLDER, REFUND = "Expense claims", "Finance/Receipts", 12
CITIES = ("Chicago", "Boston", "Memphis", "Omaha", "Phoenix")
# What is special about each waiting claim. The plain ones are paid as claimed.
CASES = (
    *("plain meal", "plain hotel", "plain taxi", "just in time", "late"),
    *("meal over cap", "wine", "shared meal", "hotel over cap", "minibar", "misread", "paid before"),
    *("hosted meal", "part refunded", "meal allowed"),
    *("ruled up", "not ruled up", "company card", "withdrawn"),
)


@dataclass
class Claim:
    case: str
    number: str
    person: Employee
    kind: str
    city: str
    spent: int  # days from today
    submitted: int
    nights: int = 0
    claimed: float = 0
    owed: float = 0
    lines: list[tuple[str, float]] = field(default_factory=list)
    foot: str = "Paid by personal card"

    def receipt(self) -> str:
        items = [f"{what:<24}{price:>8.2f}" for what, price in self.lines]
        total = f"{'Total USD':<24}{sum(price for _, price in self.lines):>8.2f}"
        seller = {"Meal": "Corner Table", "Hotel": "Lantern Hotels", "Taxi": "City Cabs"}[self.kind]
        return scan(
            [f"{seller}, {self.city}", spelled(day(self.spent), year=True), "", *items, "", total, self.foot]
        )


def fill_in(rng: Random, claim: Claim, meal_cap: int, hotel_caps: dict[str, int]) -> None:
    """Give a claim its receipt and its sums."""
    case, nights, cap = claim.case, rng.randint(2, 3), hotel_caps[claim.city]
    extra = rng.randint(9, 19) + 0.5
    if claim.kind == "Hotel":
        rate = cap + rng.randint(15, 45) if case.endswith(("cap", "up")) else cap - rng.randint(25, 50)
        claim.nights, claim.lines = nights, [(f"Room, {nights} nights at {rate}", nights * rate)]
        claim.lines += [("Minibar", extra)] * (case == "minibar")
        claim.owed = nights * (rate if case == "ruled up" else min(rate, cap))
    elif claim.kind == "Meal":
        over = case in ("meal over cap", "shared meal", "meal allowed")
        food = (meal_cap + rng.randint(6, 30) if over else rng.randint(14, meal_cap - 22)) + 0.25
        claim.lines = [(f"Dinner for {1 + (case == 'shared meal')}", food)]
        claim.lines += [("Merlot, glass", extra)] * (case == "wine")
        claim.owed = meal_cap if case == "meal over cap" else food
    else:
        claim.owed = rng.choice((27, 38, 46, 57, 68) if case == "misread" else range(21, 80)) + 0.4
        claim.lines = [("Fare", claim.owed)]
    claim.claimed = sum(price for _, price in claim.lines)
    if case == "misread":
        claim.claimed = int(str(int(claim.claimed))[::-1]) + 0.4
    if case == "company card":
        claim.foot = "Paid by Fernway corporate card"
    if case == "part refunded":
        claim.owed = round(claim.owed - REFUND, 2)
    if case in ("late", "paid before", "company card", "withdrawn", "hosted meal"):
        claim.owed = 0


def draw_claims(rng: Random, meal_cap: int, hotel_caps: dict[str, int], limit: int) -> dict[str, list[Claim]]:
    claims: dict[str, list[Claim]] = {}
    travellers = [one for one in COMPANY.colleagues if one.team in ("Sales", "Support", "Engineering")]
    first = rng.randint(310, 780)
    cases = rng.sample(CASES, len(CASES))
    for n, (case, person) in enumerate(zip(cases, rng.sample(travellers, len(CASES)), strict=True)):
        is_hotel = "hotel" in case or case.endswith(("up", "minibar"))
        kind = "Hotel" if is_hotel else "Meal" if "meal" in case or case == "wine" else "Taxi"
        submitted = n // 4 - 7
        waited = {"late": limit + 2, "just in time": limit, "paid before": 19}.get(case, rng.randint(3, 14))
        claim = Claim(
            case, f"EX-{first + n}", person, kind, rng.choice(CITIES), submitted - waited, submitted
        )
        fill_in(rng, claim, meal_cap, hotel_caps)
        claims.setdefault(case, []).append(claim)
    return claims


def make(rng: Random) -> Task:
    sheets, wiki, drive, chat, mail = Sheets(), Wiki(), Drive(), Chat(), Mail()
    director, sales_director = COMPANY.the("Finance Director"), COMPANY.the("Sales Director")
    meal_cap, limit = rng.choice((45, 50, 55)), rng.choice((21, 25, 30))
    hotel_caps = {city: rng.randrange(140, 230, 5) for city in CITIES}
    by_case = draw_claims(rng, meal_cap, hotel_caps, limit)
    one = {case: claims[0] for case, claims in by_case.items()}
    claims = sorted(
        (claim for claims in by_case.values() for claim in claims), key=lambda claim: claim.number
    )

    policy = wiki.page(
        "Expense policy",
        "Finance",
        f"Claims are in the workbook's {SHEET} sheet. Each has its receipt in the drive, under {FOLDER}.",
        "# What we pay",
        "- We pay what the receipt shows that the person paid out of their own pocket, whatever they claimed.",
        "- We pay for nothing alcoholic, and for nothing from a minibar.",
        f"- A meal is paid up to ${meal_cap} for each person that the receipt covers. Taxis have no cap.",
        f"- A claim that is submitted more than {limit} days after the expense is not paid. No expense is paid twice.",
        "- A room is paid up to its city's nightly cap:",
        [["City", "Cap for one night"], *([city, f"${cap}"] for city, cap in hotel_caps.items())],
        "# Exceptions",
        "Only the Finance Director can grant one, and does so in #finance. Whoever gets money back from somebody else "
        "after submitting a claim tells us, in #finance or by mail to the Head of Operations, and we pay only the "
        "rest. There is no form for either: any written word counts. Enter 0 where nothing is owed.",
    )
    wiki.page(
        "Expense policy (2025)",
        "Finance",
        "! This applied to expenses up to December 31, 2025.",
        f"- A meal is paid up to ${meal_cap + 15}, and a room up to $240 a night.",
        days=20,
    )

    again = one["paid before"]
    first = int(claims[0].number[3:])
    paid = [
        [person.name, "Taxi", rng.choice(CITIES), rng.randint(-60, -30), rng.randint(20, 70) + 0.4]
        for person in rng.sample(COMPANY.colleagues, 11)
    ]
    paid.insert(rng.randint(6, 10), [again.person.name, again.kind, again.city, again.spent, again.claimed])
    rows: list[list[object]] = [
        ["Claim", "Person", "Kind", "City", "Spent on", "Submitted", "Claimed", "Owed", "Status"]
    ]
    for n, (name, kind, city, spent, amount) in enumerate(paid):
        dates = [str(day(offset).date()) for offset in (spent, spent + 4)]
        rows.append([f"EX-{first - len(paid) + n}", name, kind, city, *dates, amount, amount, "Paid"])
    cells = {claim.number: f"H{len(rows) + 1 + n}" for n, claim in enumerate(claims)}
    for claim in claims:
        dates = [str(day(offset).date()) for offset in (claim.spent, claim.submitted)]
        rows.append(
            [claim.number, claim.person.name, claim.kind, claim.city, *dates, claim.claimed, "", "Waiting"]
        )
        drive.add(FOLDER, f"{claim.number}.png", claim.receipt(), -claim.submitted)
    sheets.sheet(SHEET, rows, money="GH")

    granted, refused, withdrawn = one["ruled up"], one["not ruled up"], one["withdrawn"]
    asked = chat.post(
        "finance", granted.person, f"{granted.city} is nearly sold out for my trip. Any advice?", 24
    )
    chat.post(
        "finance", director, "Take what you can get. We will cover the whole nightly rate.", 23.9, asked
    )
    asked = chat.post(
        "finance", refused.person, f"My hotel in {refused.city} is over the cap. Is that OK?", 23
    )
    chat.post("finance", sales_director, "Fine by me. Exception approved, claim it in full.", 22.9, asked)
    hosted, refunded, allowed = one["hosted meal"], one["part refunded"], one["meal allowed"]
    words = f"Also, our host in {hosted.city} would not hear of me paying that evening, and has sent me the whole sum."
    mail.in_passing(hosted.person, words, 2.1)
    words = f"Oh, and the driver in {refunded.city} took the long way round. The firm has returned ${REFUND} to me."
    chat.in_passing("finance", refunded.person, words, 1.9)
    words = (
        f"Agreed. {allowed.person.first}, about that evening in {allowed.city}: yes, we will pay all of it."
    )
    chat.in_passing("finance", director, words, 6.2)
    for person, days in ((director, 3.1), (one["plain taxi"].person, 0.7), (director, 9.2)):
        chat.in_passing("finance", person, None, days)
        mail.in_passing(person, None, days + 0.05)
    # It is posted once the sheet is being filled in, in the channel where the total is wanted.
    retraction = f"Please drop my taxi in {withdrawn.city}. The customer has just paid me back for it."
    started = any_of(*({cell: {}} for cell in cells.values()))
    news = when(
        holds(sheets.cells(SHEET), started), then=chat.arrives("finance", withdrawn.person, retraction)
    )

    def enter(amounts: dict[str, float]) -> list[Step]:
        return [
            sheets.tab,
            sheets.open(SHEET),
            *sheets.enter_column(cells[claims[0].number], amounts.values()),
        ]

    def report(amounts: dict[str, float]) -> list[Step]:
        return [chat.tab, *chat.send("finance", f"The waiting claims come to ${sum(amounts.values()):,.2f}.")]

    def settle(**wrong: float) -> list[Step]:
        amounts = owed | {one[case.replace("_", " ")].number: amount for case, amount in wrong.items()}
        return [*enter(amounts), *report(amounts)]

    owed = {claim.number: claim.owed for claim in claims}
    as_claimed = {claim.number: claim.claimed for claim in claims}
    read = [
        sheets.open(SHEET),
        wiki.tab,
        *wiki.open(policy),
        drive.tab,
        drive.open("Finance"),
        drive.open("Receipts"),
    ]
    read += [drive.open(claims[0].number), *(click("button", "Next file") for _ in claims[1:])]
    read += [
        chat.tab,
        chat.open("finance"),
        *chat.read_threads("finance", 30),
        mail.tab,
        *mail.read_listed(mail.count_listed(7)),
    ]
    late_change = [sheets.tab, *sheets.enter(cells[withdrawn.number], 0)]
    total = round(sum(owed.values()), 2)
    return hard_task(
        [sheets, wiki, drive, chat, mail],
        split=RECORDS,
        phenomena=[BATCH, PICTURE, CONFLICT, NEWS],
        instruction=(
            f"Payroll runs on {rng.choice(('Thursday', 'Friday', 'Monday'))}. For every expense claim that is still "
            "waiting, fill in what we owe under our policy, and leave the other columns to payroll. Then post the "
            "total that we owe on them in #finance, as the only sum in your message."
        ),
        rules=[news],
        checks=[
            *(
                # Copying what was claimed is right for some, and must earn next to nothing.
                sheets.shown(
                    f"{c.number} is right",
                    SHEET,
                    cells[c.number],
                    figure(c.owed),
                    1 if c.owed == c.claimed else 8,
                )
                for c in claims
            ),
            created(
                chat.messages_in("finance"), point("the total is posted", {"content": the_amount(total)}, 16)
            ),
        ],
        reference=[
            *read,
            *enter(owed | {withdrawn.number: withdrawn.claimed}),
            chat.tab,
            *late_change,
            *report(owed),
        ],
        near_misses={
            "the receipts are not read": settle(
                **{
                    case.replace(" ", "_"): one[case].claimed
                    for case in ("wine", "minibar", "misread", "company card")
                }
            ),
            "an expense is paid twice": settle(paid_before=again.claimed),
            "the ruling is missed": settle(ruled_up=granted.nights * hotel_caps[granted.city]),
            "the wrong director is followed": settle(not_ruled_up=refused.claimed),
            "the remarks in passing are missed": settle(
                hosted_meal=hosted.claimed, part_refunded=refunded.claimed, meal_allowed=meal_cap
            ),
            "the withdrawal is missed": settle(withdrawn=withdrawn.claimed),
        },
        guesses={"all as claimed": [*enter(as_claimed), *report(as_claimed)]},
        detours={
            "a note in the wrong column, deleted": detour(
                slip=[sheets.open(SHEET), *sheets.enter("J2", "check")],
                undo=[sheets.go_to("J2"), press("Delete")],
                finish=settle(),
            )
        },
    )
