# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Seat fourteen people on a scanned floor plan, by seniority, their needs, and what colleagues have said."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    holds,
    point,
    text,
    the_set,
    when,
)

from ._company import COMPANY, Chat, Drive, Employee, Mail, Sheets, day, scan, spelled
from ._config import CONFLICT, DERIVED, NEWS, PICTURE, hard_task
from ._workplace import enter_cells, say_in_mail, say_in_threads, saying, stray_note

SHEET, FOLDER, NO_DESK = "Desk moves", "Operations/Denver move", "None"
CHAT_SINCE, MAIL_SINCE = -23, -3
MANAGER, ADMIN = COMPANY.the("Office Manager"), COMPANY.the("IT Administrator")
FITTER = next(vendor for vendor in COMPANY.vendors if vendor.supplies == "furniture").contact
MOVERS = [one for one in COMPANY.colleagues if one.office == "Denver"]
ROWS = "ABCD"
DESKS = [f"{row}{column}" for row in ROWS for column in range(1, 6)]
WISHES = (
    *("Window", "Window", "Standing", "Standing", "Quiet", "Quiet", "Corridor", "Quiet, Corridor"),
    *("",) * 6,
)
# What is said or written apart from the sheet and the printed plan.
FACTS = ("pen", "swap", "no power", "back", "glare", "stays", "leak")


@dataclass(frozen=True)
class Floor:
    queue: list[Employee]  # by seniority
    wishes: dict[Employee, str]
    windows: str  # the row along them. The corridor is along the far one.
    kitchen: str  # the column beside it
    standing: list[str]
    raised: str  # where the first standing desk has been carried
    visitors: str
    leak: str
    back: Employee  # must stand
    glare: Employee  # no longer wants a window
    stays: Employee
    remote: Employee

    def suits(self, desk: str, need: str, missed: str) -> bool:
        standing = self.standing if missed == "swap" else [self.raised, *self.standing[1:]]
        return {
            "Window": desk[0] == self.windows,
            "Corridor": desk[0] in "AD" and desk[0] != self.windows,
            "Quiet": desk[1] != self.kitchen,
            "Standing": desk in standing,
            "": True,
        }[need]

    def usable(self, missed: str = "") -> list[str]:
        out = {"pen": self.visitors, "no power": self.windows + self.kitchen, "leak": self.leak}
        return [desk for desk in DESKS if all(desk != gone for fact, gone in out.items() if fact != missed)]

    def seat(self, missed: str = "") -> dict[Employee, str]:
        """Return everybody's desk, as somebody would give them out who missed one fact. An empty one is not met."""
        said = {"back": (self.back, "Standing"), "glare": (self.glare, "")}
        wishes = self.wishes | dict(change for fact, change in said.items() if fact != missed)
        free, seats = self.usable(missed), {}
        for one in self.queue:
            fitting = [
                desk for desk in free if all(self.suits(desk, n, missed) for n in wishes[one].split(", "))
            ]
            is_moving = one != self.remote and (one != self.stays or missed == "stays")
            seats[one] = next(iter(fitting), "") if is_moving else NO_DESK
            free = [desk for desk in free if desk != seats[one]]
        return seats

    def picture(self) -> str:
        edges = ["=============== Windows ===============", "--------------- Corridor --------------"]
        top, bottom = edges if self.windows == "A" else edges[::-1]
        lines = ["Denver, third floor", "", f"{'':9}{top}", ""]
        for row in ROWS:
            desks = "".join(
                f"{desk + ' (S)' * (desk in self.standing):<8}" for desk in DESKS if desk[0] == row
            )
            left, right = ("Kitchen", "Wall") if self.kitchen == "1" else ("Wall", "Kitchen")
            lines += [f"{left:<9}{desks}  {right}", ""]
        lines += [f"{'':9}{bottom}", "", "(S) = standing desk"]
        notes = [
            f"Keep {self.visitors} for visitors",
            f"The (S) desk at {self.standing[0]} is now at {self.raised}",
        ]
        return scan([*lines, *notes], ink=[len(lines), len(lines) + 1])


def draw_floor(rng: Random) -> Floor:
    """Return a floor on which everybody gets a desk, and each fact changes who sits where."""
    known_by_title = [one for one in MOVERS if len(COMPANY.titled(one.title)) == 1]
    while True:
        back, stays = rng.sample(known_by_title, 2)
        glare, remote = rng.sample([one for one in MOVERS if one not in (back, stays)], 2)
        wishes = dict(zip(MOVERS, rng.sample(WISHES, len(WISHES)), strict=True)) | {back: "", glare: "Window"}
        windows, kitchen = rng.choice("AD"), rng.choice("15")
        *standing, raised, visitors, leak = rng.sample(
            [desk for desk in DESKS if desk != windows + kitchen], 7
        )
        floor = Floor(
            rng.sample(MOVERS, len(MOVERS)),
            *(wishes, windows, kitchen, standing, raised, visitors, leak),
            *(back, glare, stays, remote),
        )
        right, early = floor.seat(), floor.seat("leak")
        is_clear = (
            all(right.values()) and all(early.values()) and sum(right[p] != early[p] for p in right) == 3
        )
        if is_clear and all(floor.seat(fact) != right for fact in FACTS):
            return floor


def write_rules(drive: Drive) -> None:
    drive.add(
        FOLDER,
        "How desks are given out",
        "How desks are given out\n"
        f"1. Take the people on the workbook's {SHEET} sheet in the order in which they joined us. Each gets the first "
        "free desk that meets all their needs, counting A1 to A5, then B1 to B5, and so on.\n"
        "2. Window and Corridor mean the row of desks along them. Quiet means any desk but the four beside the "
        "kitchen. Anybody may be given a standing desk.\n"
        f"3. What anybody has said about a desk or a person in #office since {spelled(day(CHAT_SINCE))}, or in the "
        f"Head of Operations' inbox since {spelled(day(MAIL_SINCE))}, goes before the sheet and the plan.\n"
        f"4. First fill in the Desk column, with “{NO_DESK}” for whoever is not moving. Then look at #office once "
        "more. The sheet must end as these rules give it with all that is known by then.\n"
        f"5. Last, send one mail to {FITTER.email} with the desks that could have been given out but were not. Name "
        "no other desk. They are taken away the same day, so the mail cannot be corrected.",
        12,
    )


def plant_talk(chat: Chat, mail: Mail, floor: Floor) -> None:
    chat.post(
        "office",
        floor.glare,
        "For the move: I would really like a window, and have put that on the sheet.",
        15,
    )
    chat.post(
        "office", floor.remote, "I work from home from April, so please count me out of the desk move.", 2.2
    )
    back = f"Oh, and the physio has told our {floor.back.title} not to sit through the working day any more."
    glare = "Unrelated: I take back my plea for daylight. The glare gives me headaches, so put me anywhere."
    remarks = [
        (COMPANY.the("Designer"), f"{back} They must be able to work on their feet.", 20.1),
        (floor.glare, glare, 6.2),
        (MANAGER, None, 9.1),
        (ADMIN, None, 13.2),
    ]
    say_in_threads(chat, "office", remarks)
    power = (
        "I was up on the third floor in Denver yesterday. The corner spot between the glass and the kitchen has no "
        "power and cannot be given any, so nobody can work there."
    )
    stays = f"By the way, our {floor.stays.title} is keeping the room downstairs, and will not go up with the others."
    engineer = next(one for one in COMPANY.titled("Engineer") if one not in MOVERS)
    say_in_mail(
        mail, [(engineer, power, 2.3), (COMPANY.the("Payables Clerk"), stays, 1.3), (MANAGER, None, 0.8)]
    )


def make(rng: Random) -> Task:
    drive, sheets, chat, mail = Drive(), Sheets(), Chat(), Mail()
    floor = draw_floor(rng)
    right, early = floor.seat(), floor.seat("leak")
    write_rules(drive)
    drive.add(FOLDER, "Plan of the third floor.png", floor.picture(), 8)
    plant_talk(chat, mail, floor)
    joined = dict(zip(floor.queue, sorted(rng.sample(range(-2400, -300, 7), len(MOVERS))), strict=True))
    listed = sorted(MOVERS, key=lambda one: one.name)
    rows = [[one.name, one.title, str(day(joined[one] - 3).date()), floor.wishes[one]] for one in listed]
    sheets.sheet(SHEET, [["Name", "Title", "Joined", "Needs", "Desk"], *rows])
    cells = {one: f"E{row}" for row, one in enumerate(listed, 2)}
    leak = (
        f"Water is coming through the ceiling over {floor.leak} in Denver. That desk is out of use for good."
    )
    started = any_of(*({cell: {}} for cell in cells.values()))
    news = when(holds(sheets.cells(SHEET), started), then=chat.arrives("office", MANAGER, leak))

    def enter(seats: dict[Employee, str]) -> list[Step]:
        return [
            sheets.tab,
            sheets.open(SHEET),
            *sheets.enter_column("E2", (seats[one] or "?" for one in listed)),
        ]

    def spare(missed: str = "") -> list[str]:
        return [desk for desk in floor.usable(missed) if desk not in floor.seat(missed).values()]

    def release(desks: list[str]) -> list[Step]:
        return [
            mail.tab,
            *mail.send([FITTER], "Spare desks in Denver", f"Please take away {', '.join(desks)}."),
        ]

    def settle(missed: str = "") -> list[Step]:
        return [*enter(floor.seat(missed)), *release(spare(missed))]

    def misplace(missed: str) -> list[Step]:
        one, desk = next(item for item in floor.seat(missed).items() if item[1] != right[item[0]])
        return [sheets.tab, sheets.open(SHEET), *sheets.enter(cells[one], desk or "?")]

    read = [
        drive.open("Operations"),
        drive.open("Denver move"),
        drive.open("How desks"),
        click("button", "Next file"),
    ]
    read += [
        sheets.tab,
        sheets.open(SHEET),
        *chat.read_since("office", CHAT_SINCE),
        *mail.read_inbox(MAIL_SINCE),
    ]
    changes = enter_cells(sheets, {cells[one]: desk for one, desk in right.items() if desk != early[one]})
    told = created(
        mail.path("emails"),
        point("the furniture firm is written to", mail.sent_to(FITTER)),
        point("the spare desks are named", saying(the_set(*spare(), among=DESKS)), 12, required=True),
    )
    return hard_task(
        [drive, sheets, chat, mail],
        split=RECORDS,
        phenomena=[PICTURE, DERIVED, NEWS, CONFLICT],
        instruction=(
            f"The Denver office moves up to the third floor on {spelled(day(rng.choice((19, 20, 21, 22))))}. Give "
            f"everybody on the {SHEET} sheet their desk, and tell the furniture firm which desks are spare. The plan "
            "and the rules for it are in the drive, under Operations."
        ),
        rules=[news],
        checks=[
            *(sheets.shown(f"{one.name} is placed", SHEET, cells[one], text(right[one])) for one in listed),
            told,
        ],
        reference=[*read, *enter(early), chat.tab, sheets.tab, *changes, *release(spare())],
        near_misses={
            "the leak is missed": settle("leak"),
            "the corner without power is given out": misplace("no power"),
            "the need to stand is missed": misplace("back"),
            "the window that was given up is kept": misplace("glare"),
            "the pen note is missed": misplace("swap"),
        },
        guesses={"the last desks are called spare": release(DESKS[len(MOVERS) :])},
        detours=stray_note(sheets, SHEET, settle()),
    )
