# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Split five scanned bills among four teams as in January, by counts that have changed and are still changing."""

from dataclasses import dataclass, field
from itertools import permutations
from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, click, created, holds, point, the_amount, when

from ._company import COMPANY, Chat, Drive, Employee, Mail, Sheets, figure, scan
from ._config import CONFLICT, DERIVED, NEWS, PICTURE, hard_task
from ._finance import CONTROLLER
from ._payables import (
    WORDS,
    bystanders,
    date_of,
    read_from_colleagues,
    say_in_mails,
    say_in_threads,
    stray_note,
)

SHEET, GUIDE, FOLDER, SINCE = "February split", "Splitting shared costs", "Shared bills", 5
TEAMS = ("Sales", "Support", "Engineering", "Product")
COLUMNS = dict(zip(TEAMS, "BCDE", strict=True))
# What is counted, and what people call it.
KEYS = {
    "Desks": "work tables",
    "Laptops": "portable computers",
    "Door badges": "key cards for the entrance",
    "Servers": "machines in the data center",
    "Phones": "mobile handsets",
}
SERVICES = {
    "Fernhill Supplies": "Office supplies",
    "Meridian Insurance": "Contents cover",
    "Northgate Cleaning": "Cleaning",
    "Kestrel Hosting": "Hosting",
    "Saltmarsh Telecom": "Calls and data",
}
Counts = dict[str, dict[str, int]]  # by key, and then by team


@dataclass(frozen=True)
class Move:
    key: str
    count: int
    giver: str
    taker: str

    @property
    def things(self) -> str:
        return f"{WORDS[self.count]} {KEYS[self.key]}"


@dataclass
class Bill:
    vendor: str
    key: str
    january: int  # dollars for each thing counted
    february: int
    direct: list[tuple[Employee, int]] = field(default_factory=list)

    def shares(self, counts: Counts) -> dict[str, int]:
        return {
            team: count * self.february + sum(cost for person, cost in self.direct if person.team == team)
            for team, count in counts[self.key].items()
        }


def draw_counts(rng: Random) -> Counts:
    """Return counts that rank the teams in another order for each key, so that a split shows its key."""
    orders = rng.sample(list(permutations(TEAMS)), len(KEYS))
    ranked = [dict(zip(order, sorted(rng.sample(range(9, 27), 4)), strict=True)) for order in orders]
    return {key: {team: each[team] for team in TEAMS} for key, each in zip(KEYS, ranked, strict=True)}


def after(counts: Counts, *moves: Move) -> Counts:
    changed = {key: dict(each) for key, each in counts.items()}
    for move in moves:
        changed[move.key][move.giver] -= move.count
        changed[move.key][move.taker] += move.count
    return changed


def draw_bills(rng: Random) -> list[Bill]:
    keys = [*rng.sample(list(KEYS)[:3], 3), *list(KEYS)[3:]]
    rates = [rng.randint(14, 48) for _ in keys]
    bills = [
        Bill(vendor, key, rate, rate + rng.randint(2, 7))
        for vendor, key, rate in zip(SERVICES, keys, rates, strict=True)
    ]
    bills[-1].direct = [(person, rng.randint(40, 160)) for person in bystanders(rng)[:2]]
    return bills


def file_bills(rng: Random, drive: Drive, bills: list[Bill], counts: Counts) -> list[str]:
    """Return the names of the files."""
    replaced, in_arrears, corrected = rng.sample(bills[:-1], 3)

    def picture(
        bill: Bill, number: int, items: list[tuple[str, int]], foot: str = "", pen: bool = False
    ) -> str:
        rows = [*items, ("Total USD", sum(cost for _, cost in items))]
        lines = [
            bill.vendor,
            f"Bill {number}, for February 2026",
            "",
            *(f"{a:<32}{b:>6}.00" for a, b in rows),
        ]
        return scan([*lines, "", foot or "Thank you for your business."], ink=[len(lines) + 1] * pen)

    pictures = []
    for bill in bills:
        cost, number, error = (
            bill.february * sum(counts[bill.key].values()),
            rng.randint(3100, 8900),
            rng.randint(2, 5),
        )
        items = [
            (SERVICES[bill.vendor], cost),
            *((f"Roaming, {one.name}", sum_) for one, sum_ in bill.direct),
        ]
        too_much = [(SERVICES[bill.vendor], cost + error * sum(counts[bill.key].values()))]
        if bill is replaced:
            pictures.append(picture(bill, number, too_much))
            pictures.append(picture(bill, number + 14, items, f"This replaces bill {number}."))
        elif bill is in_arrears:
            unpaid = ("Unpaid from January", bill.january * sum(counts[bill.key].values()))
            pictures.append(picture(bill, number, [unpaid, *items]))
        elif bill is corrected:
            note = f"Overcharged. They agree to {too_much[0][1] - cost}.00 off."
            pictures.append(picture(bill, number, too_much, note, pen=True))
        else:
            pictures.append(picture(bill, number, items))
    first = rng.randint(410, 780)
    names = [f"Scan {first + n}.png" for n in range(len(pictures))]
    for name, each in zip(names, rng.sample(pictures, len(pictures)), strict=True):
        drive.add(f"Finance/{FOLDER}", name, each, 6)
    return names


def plant_sheets(sheets: Sheets, bills: list[Bill], counts: Counts) -> None:
    sheets.sheet(
        "Counts", [["On January 31", *TEAMS], *([key, *each.values()] for key, each in counts.items())]
    )
    rows = [[bill.vendor, *(count * bill.january for count in counts[bill.key].values())] for bill in bills]
    sheets.sheet("January split", [["Vendor", *TEAMS], *rows], money="BCDE")
    sheets.sheet(SHEET, [["Vendor", *TEAMS], *([bill.vendor] for bill in bills)])


def guide() -> str:
    return "\n\n".join(
        (
            GUIDE,
            f"Five vendors serve several teams. Their latest bills are scanned to Finance/{FOLDER}.",
            "We split what we owe a vendor for the month's own service. A line for one person goes whole to that "
            "person's team. The rest goes in proportion to one of the workbook's Counts, the same one every month.",
            "The counts are those of the month's last day. The sheet still has January's. Whoever knows of a change "
            f"has been asked to say so in #office, or by mail to the Head of Operations, from {date_of(-SINCE)} on.",
            "The Controller books a figure as soon as it is mailed, and takes no corrections. So when the sheet is "
            "filled in, look at #office once more before you send anything.",
        )
    )


def plant_talk(rng: Random, chat: Chat, mail: Mail) -> tuple[Move, list[Move]]:
    """Return the move that is announced, and those that are said in passing and count."""
    first, second, third = (
        Move(key, rng.randint(2, 5), *rng.sample(TEAMS, 2)) for key in rng.sample(list(KEYS)[:3], 3)
    )
    announced = Move("Servers", rng.randint(5, 7), *rng.sample(TEAMS, 2))
    returned = Move("Servers", rng.randint(2, 3), announced.taker, announced.giver)
    words = f"On February 9, {announced.count} servers went from {announced.giver} to {announced.taker}."
    chat.post("office", COMPANY.the("IT Administrator"), words, SINCE + 0.1)

    def member(team: str) -> Employee:
        return rng.choice(COMPANY.team(team)[1:])

    def lead(team: str) -> str:
        return COMPANY.team(team)[0].first

    in_threads = [
        (
            member(first.giver),
            f"Ha. That reminds me, my team passed {first.things} to {lead(first.taker)}'s for good "
            "in the middle of last month.",
        ),
        (
            member(returned.giver),
            f"Thanks. Of the {KEYS['Servers']} that my team took over last month, we gave "
            f"{WORDS[returned.count]} back a week later.",
        ),
    ]
    say_in_threads(rng, chat, "office", in_threads, 3, SINCE - 0.5)
    in_mails = [
        (
            member(second.taker),
            f"My team got {second.things} from {lead(second.giver)}'s three weeks ago, to keep.",
        ),
        (
            member(third.taker),
            f"My team got {third.things} from {lead(third.giver)}'s on the 3rd of this month.",
        ),
    ]
    say_in_mails(rng, mail, in_mails, bystanders(rng)[:1], SINCE)
    return announced, [first, returned, second]


def make(rng: Random) -> Task:
    sheets, drive, chat, mail = Sheets(), Drive(), Chat(), Mail()
    counts, bills = draw_counts(rng), draw_bills(rng)
    files = file_bills(rng, drive, bills, counts)
    drive.add("Finance", GUIDE, guide(), SINCE + 1)
    plant_sheets(sheets, bills, counts)
    announced, quiet = plant_talk(rng, chat, mail)
    late = Move("Phones", rng.randint(2, 5), *rng.sample(TEAMS, 2))
    team = rng.choice((late.giver, late.taker))
    places = [(bill, each, f"{COLUMNS[each]}{row}") for each in TEAMS for row, bill in enumerate(bills, 2)]
    words = f"Sorry to be late with this: {late.count} phones went from {late.giver} to {late.taker} on February 24."
    news = when(
        holds(sheets.cells(SHEET), any_of(*({cell: {}} for *_, cell in places))),
        then=chat.arrives("office", COMPANY.the("Office Manager"), words),
    )
    known, final = after(counts, announced, *quiet), after(counts, announced, *quiet, late)

    def enter(by: Counts) -> list[Step]:
        columns = (
            sheets.enter_column(f"{COLUMNS[t]}2", (bill.shares(by)[t] for bill in bills)) for t in TEAMS
        )
        return [sheets.open(SHEET), *(step for column in columns for step in column)]

    def total(by: Counts) -> int:
        return sum(bill.shares(by)[team] for bill in bills)

    def report(by: Counts) -> list[Step]:
        return [
            mail.tab,
            *mail.send([CONTROLLER], "Shared costs", f"{team}'s share of February is ${total(by):,}."),
        ]

    def shares_of(key: str, by: Counts, teams: tuple[str, ...]) -> list[Step]:
        cells = [(cell, bill.shares(by)[t]) for bill, t, cell in places if bill.key == key and t in teams]
        return [step for cell, share in cells for step in sheets.enter(cell, share)]

    read = [
        *(sheets.open(name) for name in ("January split", "Counts", "Staff")),
        drive.tab,
        drive.open("Finance"),
    ]
    read += [drive.open(GUIDE), drive.close(), drive.open(FOLDER), drive.open(files[0])]
    read += [click("button", "Next file") for _ in files[1:]]
    read += [*chat.read_since("office", -SINCE), *read_from_colleagues(mail, SINCE), sheets.tab]
    correct = [chat.tab, sheets.tab, *shares_of(late.key, final, (late.giver, late.taker))]
    return hard_task(
        [sheets, drive, chat, mail],
        split=RECORDS,
        phenomena=[DERIVED, PICTURE, NEWS, CONFLICT],
        instruction=(
            f"Today is Wednesday, March 11, and February's shared bills are in. Fill in the workbook's {SHEET} sheet "
            f'as was done for January, going by "{GUIDE}" in the drive, and change no other cells. Then mail '
            f"{CONTROLLER.name} what {team} bears in all, as the only sum in the text of your mail."
        ),
        rules=[news],
        checks=[
            *(
                sheets.shown(
                    f"{t}'s share of {bill.vendor} is right", SHEET, cell, figure(bill.shares(final)[t])
                )
                for bill, t, cell in places
            ),
            created(
                mail.path("emails"),
                point("the Controller is mailed", mail.sent_to(CONTROLLER)),
                point("the mail has the team's total", {"body": the_amount(total(final))}, 4, required=True),
            ),
        ],
        reference=[*read, *enter(known), *correct, *report(final)],
        near_misses={
            "the remarks in passing are missed": enter(after(counts, announced, late)),
            "the late change is missed": report(known),
            "the servers stay where they were": [
                sheets.open(SHEET),
                *shares_of(announced.key, counts, (announced.giver,)),
            ],
        },
        guesses={"by January's counts": report(counts)},
        detours=stray_note(sheets, SHEET, [*enter(final), *report(final)]),
    )
