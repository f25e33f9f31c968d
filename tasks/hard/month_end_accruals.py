# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Fill in February's accruals from January's, with prices that changed in meetings and counts that changed in chat."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, element, point, the_amount

from ._company import COMPANY, Chat, Employee, Json, Sheets, Vendor, Wiki, day, figure, spelled
from ._config import COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._finance import CONTROLLER
from ._payables import VENDORS, WORDS, bystanders, date_of, fill_column, say_in_threads, stray_note

SHEET, USAGE, BOOKED, MEETINGS = "Accruals", "Usage", "Bills booked", "Weekly meetings"
CHAT_SINCE = 19
MONDAYS = range(-58, 0, 7)  # January 12 to March 9
# What each vendor charges by, what people call the vendor, and its usual price.
SERVICES = {
    "Bluestem Training": ("course seat", "the firm that teaches our classes", 140),
    "Brightline Print": ("box", "the shop that does our leaflets", 45),
    "Copperleaf Catering": ("meal", "the kitchen that brings our lunches", 19),
    "Kestrel Hosting": ("server", "the data center that runs our software", 85),
    "Lantern Hotels": ("night", "the chain where we sleep on trips", 150),
    "Larkspur Legal": ("hour", "our outside law firm", 240),
    "Meridian Insurance": ("van", "the company that underwrites our risks", 70),
    "Northgate Cleaning": ("visit", "the crew that mops our floors", 110),
    "Oakmere Shipping": ("parcel", "the carrier that takes our goods to customers", 22),
    "Pinecrest IT": ("laptop", "the firm that leases us computers", 55),
    "Saltmarsh Telecom": ("line", "our mobile network", 28),
    "Skyway Travel": ("booking", "the agency that gets our plane tickets", 35),
    "Tidewell Audio": ("rental", "the firm that lends us sound gear", 95),
}
CASES = (
    *("plain", "part billed", "fully billed", "booked late", "one-off", "announced", "missing"),
    *("agreed early", "misheard", "from March", "put off", "free", "uncounted"),
)
SMALL_TALK = (
    "Somebody new looks after us at {}. We will invite them over.",
    "We hear good things about {} from the Austin office.",
    "There was a mix-up over our address with {}. It is sorted out.",
    "We owe {} an answer to their survey.",
    "We got a tin of cookies from {}. It did not last long.",
    "We compared {} with two rivals, and will stay where we are.",
)
CHORES = (
    "The fire drill took {n} minutes.",
    "The {room} room needs a new clock.",
    "We have {n} spare lockers on the second floor.",
    "The visitor tablet froze {n} times last week.",
)


@dataclass
class Line:
    vendor: Vendor
    unit: str
    called: str
    price: int  # in January
    january: int
    february: int  # as the usage sheet has it, or would have it
    few: int  # the dollars or the units that its case is about
    billed: tuple[int, int] = (0, 0)  # for January and for February, each booked in its own month
    one_off: int = 0
    rise: int = 0
    more_units: int = 0

    @property
    def units(self) -> str:
        return self.unit + ("es" if self.unit.endswith("x") else "s")

    @property
    def before(self) -> int:
        return self.january * self.price + self.one_off - self.billed[0]

    @property
    def accrual(self) -> int:
        return (self.february + self.more_units) * (self.price + self.rise) - self.billed[1]


def draw_lines(rng: Random) -> dict[str, Line]:
    lines = {}
    for case, (name, (unit, called, usual)) in zip(
        rng.sample(CASES, len(CASES)), SERVICES.items(), strict=True
    ):
        january, few = rng.randint(21, 48), rng.randint(2, 5)
        february = january + rng.choice((-8, -7, -6, 6, 7, 9, 11))
        line = lines[case] = Line(
            VENDORS[name], unit, called, usual + rng.randint(-3, 9), january, february, few
        )
        line.billed = {
            "part billed": (january * rng.randint(4, 8), rng.randint(5, 9) * line.price),
            "fully billed": (0, february * line.price),
        }.get(case, (0, 0))
        line.one_off = january * rng.randint(5, 9) * (case == "one-off")
        line.rise = few * {"announced": 1, "agreed early": 1, "misheard": -1}.get(case, 0)
        line.more_units = few * {"free": -1, "uncounted": 1}.get(case, 0)
    return lines


def plant_sheets(rng: Random, sheets: Sheets, lines: dict[str, Line]) -> None:
    bills = []
    for case, line in lines.items():
        name, early = line.vendor.name, line.february * line.price * (case == "booked late")
        bills += [
            (rng.choice((-44, -42, -41)), name, "January", line.billed[0]),
            (rng.choice((-35, -34, -30, -29, -28)), name, "January", line.before),
            (-12, name, "February", line.billed[1]),
            (-9, name, "February", early),
        ]
    rows = [[str(day(on).date()), *rest] for on, *rest in sorted(bills) if rest[-1]]
    sheets.sheet(BOOKED, [["Booked on", "Vendor", "For work in", "Amount"], *rows], money="D")
    rows = [
        [line.vendor.name, line.unit, line.january, "" if case == "missing" else line.february]
        for case, line in lines.items()
    ]
    sheets.sheet(USAGE, [["Vendor", "Charges by the", "January", "February"], *rows])
    rows = [
        [
            line.vendor.name,
            line.before,
            "",
            f"January has a one-time fee of ${line.one_off}" * bool(line.one_off),
        ]
        for line in lines.values()
    ]
    sheets.sheet(SHEET, [["Vendor", "January", "February", "Note"], *rows], money="BC")


def plant_meetings(rng: Random, wiki: Wiki, lines: dict[str, Line]) -> list[Step]:
    """Add the notes, and return the steps that read them with their comments."""

    def from_next_month(line: Line, dollars: int, way: str) -> str:
        return f"We settled it with {line.called}: from next month on, {WORDS[dollars]} dollars {way} a {line.unit}."

    early, misheard, march, off = (
        lines[case] for case in ("agreed early", "misheard", "from March", "put off")
    )
    first, second, third = rng.sample(MONDAYS[:3], 3)
    facts = {
        first: from_next_month(early, early.few, "more"),
        second: from_next_month(misheard, misheard.few + 3, "less"),
        rng.choice(MONDAYS[3:6]): from_next_month(march, march.few, "more"),
        MONDAYS[-2]: f"We got {off.called} to take back its increase. The old terms hold until the summer.",
    }
    comments = {
        second: f"I took that down wrong. It is {WORDS[misheard.few]} dollars, not {WORDS[misheard.few + 3]}.",
        third: "Sorry that I had to leave early.",
        MONDAYS[-3]: "Thanks for writing these up.",
    }
    parent = wiki.page(MEETINGS, "Operations", "We meet on Mondays, and go through vendors and the offices.")
    steps = wiki.open(parent)
    for monday in MONDAYS:
        about = rng.sample(list(lines.values()), 3)
        notes = [
            words.format(line.called) for words, line in zip(rng.sample(SMALL_TALK, 3), about, strict=True)
        ]
        notes += [each.format(n=rng.randint(3, 9), room="Cedar") for each in rng.sample(CHORES, 2)]
        notes[2] = facts.get(monday, notes[2])
        title = f"Meeting of {spelled(day(monday), year=True)}"
        page = wiki.page(title, parent, *(f"- {note}" for note in notes), days=-monday)
        steps.append(click("link", title, within=element("region", "Subpages")))
        if monday in comments:
            wiki.comment(page, COMPANY.the("Office Manager"), comments[monday], -monday - 1)
            steps.append(click("button", "Comments ("))
        steps.append(click("link", MEETINGS, within=element("navigation", "Breadcrumb")))
    return steps[:-1]


def plant_chat(rng: Random, chat: Chat, lines: dict[str, Line], people: list[Employee]) -> None:
    for case, days in (("put off", CHAT_SINCE), ("announced", 14)):
        line = lines[case]
        words = f"{line.vendor.name} has raised its price by ${line.few} a {line.unit}, back to February 1."
        chat.post("finance", line.vendor.buyer, words, days)
    free, more = lines["free"], lines["uncounted"]
    remarks = (
        f"Nice. By the way, {free.called} let us down last month, and will not charge us for {WORDS[free.few]} of the "
        f"{free.february} {free.units} that we had.",
        f"Thanks. While I think of it, my team had another {WORDS[more.few]} {more.units} from {more.called} last "
        "month that I never put in the tally.",
    )
    say_in_threads(rng, chat, "finance", list(zip(people, remarks, strict=False)), 4, 9)


def write_guide(wiki: Wiki) -> Json:
    return wiki.page(
        "Month-end accruals",
        "Finance",
        f"A vendor's accrual is what the month's work cost, less the bills for that work that were booked within the "
        f"month. The workbook has the {SHEET}, the {USAGE} and the {BOOKED}.",
        "- We keep no price list. A price carries over from the month before, unless it has changed.",
        "- Prices are settled in the Monday meetings of Operations, whose notes and comments are in this wiki.",
        "- Anybody may also report a change to a price, or to what we are charged for, in #finance. What was said "
        f"there before {date_of(-CHAT_SINCE)} is already in the workbook.",
        "- Where a count is missing, ask the vendor's buyer by direct message. The Vendors sheet names them.",
    )


def make(rng: Random) -> Task:
    sheets, wiki, chat = Sheets(), Wiki(), Chat()
    lines, (keeper, *people) = draw_lines(rng), bystanders(rng)
    plant_sheets(rng, sheets, lines)
    guide, read_meetings = write_guide(wiki), plant_meetings(rng, wiki, lines)
    plant_chat(rng, chat, lines, people)
    missing = lines["missing"]
    buyer, name = missing.vendor.buyer, missing.vendor.name
    rules = [
        chat.answers(
            buyer, f"If it is about {name}: I was away, and {keeper.name} kept the count. Ask directly."
        ),
        chat.answers(
            keeper,
            f"For {name} I have {missing.february + missing.few} since February 1. {missing.few} of those were in "
            "the first week of March, and the rest in February.",
        ),
    ]
    right = {case: line.accrual for case, line in lines.items()}

    def settle(amounts: dict[str, int]) -> list[Step]:
        report = chat.send("finance", f"February's accruals come to ${sum(amounts.values()):,}.")
        return [*fill_column(sheets, SHEET, "C2", amounts.values()), chat.tab, *report]

    def mistake(case: str, amount: int) -> list[Step]:
        return [sheets.open(SHEET), *sheets.enter(f"C{2 + list(lines).index(case)}", amount)]

    unheard = {
        c: lines[c].february * lines[c].price for c in ("agreed early", "misheard", "free", "uncounted")
    }
    off, question = lines["put off"], f"What is February's count for {name}?"
    read = [*(sheets.open(each) for each in (SHEET, USAGE, BOOKED, "Vendors")), wiki.tab, *wiki.open(guide)]
    read += [*read_meetings, *chat.read_since("finance", -CHAT_SINCE)]
    read += [*chat.send(buyer, question), *chat.send(keeper, question)]
    total = point("the total is posted", {"content": the_amount(sum(right.values()))}, 2)
    return hard_task(
        [sheets, wiki, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            f"{CONTROLLER.first} closes February on {date_of(rng.choice((1, 2, 5, 6, 7)))}. Fill in February's "
            f"accruals in the workbook as was done for January, following Finance's guide in the wiki, and change no "
            "other cells. Then post their total in #finance, as the only sum in your message."
        ),
        rules=rules,
        checks=[
            *(
                sheets.shown(f"{line.vendor.name} is right", SHEET, f"C{row}", figure(line.accrual))
                for row, line in enumerate(lines.values(), 2)
            ),
            created(chat.messages_in("finance"), total),
        ],
        reference=[*read, *settle(right)],
        near_misses={
            "the old notes and the threads are missed": settle(right | unheard),
            "a rise that was put off is counted": mistake("put off", off.february * (off.price + off.few)),
            "a bill booked in March is taken off": mistake("booked late", 0),
            "March's units are counted": mistake("missing", missing.accrual + missing.few * missing.price),
        },
        guesses={
            "January is copied": fill_column(sheets, SHEET, "C2", (each.before for each in lines.values()))
        },
        detours=stray_note(sheets, SHEET, settle(right)),
    )
