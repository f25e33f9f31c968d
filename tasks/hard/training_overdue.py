# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Say who is overdue for the yard safety course, from scanned sign-in sheets and what people have said since."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import SEARCH, Step, Task, answer, answered, click, detour, the_set

from ._company import COMPANY, Chat, Drive, Employee, Mail, Sheets, day, scan, spelled
from ._config import CHAINED, CONFLICT, PICTURE, QUESTION, hard_task
from ._workplace import say_in_mail, say_in_threads

SHEET, FOLDER, CHAT_SINCE, MAIL_SINCE = "Yard visitors", "People/Yard safety", -30, -3
HEAD = COMPANY.the("Head of People")
SCHOOL = next(vendor for vendor in COMPANY.vendors if vendor.supplies == "training")
FULL, REFRESHER = "Yard safety, full course", "Yard safety, refresher"
# Each session's course, and its day.
SESSIONS = {
    "winter": (FULL, -420),
    "yesterday": (FULL, -366),
    "tomorrow": (FULL, -364),
    "sound": (FULL, -260),
    "summer": (REFRESHER, -203),
    "void": (FULL, -140),
    "december": (REFRESHER, -92),
    "first aid": ("First aid at work", -49),
}
# The sessions that a person signed in to, and whether that person is overdue.
CASES = {
    "lapsed": (("winter",), True),
    "a day over": (("yesterday",), True),
    "a day left": (("tomorrow",), False),
    "trained": (("winter", "sound"), False),
    "old refresher": (("winter", "summer"), True),
    "refreshed": (("yesterday", "december"), False),
    "voided": (("winter", "void"), True),
    "voided, but covered": (("tomorrow", "void"), False),
    "struck out": (("yesterday", "sound"), True),
    "left early": (("winter", "december"), True),
    "other course": (("winter", "first aid"), True),
    "covered twice": (("sound", "summer", "first aid"), False),
    "excused by a boss": (("yesterday",), True),
    "excused": (("winter", "summer"), False),
    "grounded": (("winter", "first aid"), False),
    "rides along": (("first aid",), True),
    "announced": (("void", "december"), False),
}
# The people of these cases are spoken of by their titles. The last two are not on the sheet.
BY_TITLE = ("excused", "grounded", "rides along", "announced")
# Some seeds go without a few of these.
OPTIONAL = ("lapsed", "a day over", "old refresher", "left early", "other course", "trained")
TITLES = ("Designer", "QA Engineer", "Marketing Lead", "IT Administrator", "Billing Specialist")
TRAINERS, SURNAMES = ("Lorna", "Dermot", "Pilar", "Anselm", "Thea"), ("Birkett", "Oduya", "Strand")
Cast = dict[str, Employee]


@dataclass(frozen=True)
class Session:
    key: str
    trainer: str

    def picture(self, cast: Cast) -> str:
        course, offset = SESSIONS[self.key]
        present = sorted(
            (one for case, one in cast.items() if self.key in CASES[case][0]), key=lambda one: one.last
        )
        head = [SCHOOL.name, course, spelled(day(offset), year=True), f"Trainer: {self.trainer}", ""]
        lines = [*head, *(f"{one.last}, {one.first}" for one in present)]
        struck = [len(head) + present.index(cast["struck out"])] if self.key == "sound" else []
        note = "Fire door was propped open"
        if self.key == "december" and "left early" in cast:
            note = f"{cast['left early'].first} was called away halfway"
        elif self.key != "summer":
            return scan(lines, struck=struck)
        return scan([*lines, "", note], ink=[len(lines) + 1])


def draw_cast(rng: Random) -> Cast:
    dropped = rng.sample(OPTIONAL, 2)
    cases = [case for case in CASES if case not in (*BY_TITLE, *dropped)]
    crew = [
        one
        for title in ("Support Specialist", "Success Manager", "Engineer")
        for one in COMPANY.titled(title)
    ]
    people = [*rng.sample(crew, len(cases)), *map(COMPANY.the, rng.sample(TITLES, len(BY_TITLE)))]
    return dict(zip([*cases, *BY_TITLE], people, strict=True))


def write_rules(drive: Drive) -> None:
    drive.add(
        FOLDER,
        "About the course",
        "The yard safety course\n"
        "1. Staff who now make regular visits to customers' yards, where the vehicles are kept, must hold it. The "
        f"workbook's {SHEET} sheet lists them.\n"
        "2. The full course is good for twelve months from its day, and a refresher for six. Somebody is overdue if "
        "none that they attended from start to finish is still good.\n"
        "3. The sign-in sheets in this folder are the record of who attended. A name that is struck out did not.\n"
        f"4. Only the Head of People can give somebody more time. {SCHOOL.name} can withdraw a session, which then "
        "counts for nobody.\n"
        f"5. The files were last checked in January. What anybody has said in #people since {spelled(day(CHAT_SINCE))}"
        f", or in the Head of Operations' inbox since {spelled(day(MAIL_SINCE))}, goes before them.",
        45,
    )


def plant_list(sheets: Sheets, cast: Cast) -> None:
    """The sheet's dates are those of the last booking, whatever the course and whoever came."""
    listed = [(one, CASES[case][0][-1]) for case, one in cast.items() if case not in BY_TITLE[2:]]
    rows = sorted([one.name, one.team, str(day(SESSIONS[last][1]).date())] for one, last in listed)
    sheets.sheet(SHEET, [["Name", "Team", "Last booked"], *rows])


def plant_talk(rng: Random, chat: Chat, mail: Mail, cast: Cast, unlicensed: str) -> None:
    late = cast["excused by a boss"]
    chat.post(
        "people", COMPANY.manager(late), f"{late.name} is too busy for yard safety. May will do, I say.", 5.2
    )
    joining = f"From this week, {cast['announced'].name} visits customers' yards too. The list does not show it yet."
    chat.post("people", COMPANY.the("Recruiter"), joining, 9.1)
    first, second = rng.sample(COMPANY.titled("Account Executive"), 2)
    excused = (
        f"Unrelated: our {cast['excused'].title} has had a hard winter, so I am giving them until the end of June "
        "for every class that they owe us."
    )
    rides = (
        f"By the way, our {cast['rides along'].title} now goes out to customers every week, and walks round their "
        "parked trucks with the drivers. I hear that it is a real help."
    )
    say_in_threads(chat, "people", [(HEAD, excused, 22.1), (first, rides, 13.2), (HEAD, None, 3.1)])
    grounded = (
        f"You may not have heard that our {cast['grounded'].title} has a pure desk job since February, and will not "
        "be going out to any customer again."
    )
    withdrawn = (
        f"I am sorry to say that our colleague {unlicensed} turns out to have had no license when they came to you, "
        "so we have to take back the day that they gave."
    )
    say_in_mail(mail, [(second, grounded, 1.3), (SCHOOL.contact, withdrawn, 2.3), (HEAD, None, 0.8)])


def make(rng: Random) -> Task:
    drive, sheets, chat, mail = Drive(), Sheets(), Chat(), Mail()
    cast = draw_cast(rng)
    unlicensed, *trainers = (
        f"{first} {last}" for first, last in zip(rng.sample(TRAINERS, 3), SURNAMES, strict=True)
    )
    for n, (key, (_, offset)) in enumerate(SESSIONS.items()):
        session = Session(key, unlicensed if key == "void" else trainers[n % 2])
        drive.add(FOLDER, f"Sign-in {day(offset).date()}.png", session.picture(cast), -offset - 1)
    write_rules(drive)
    plant_list(sheets, cast)
    plant_talk(rng, chat, mail, cast, unlicensed.split()[0])

    def overdue(*misjudged: str) -> list[Employee]:
        return [one for case, one in cast.items() if CASES[case][1] != (case in misjudged)]

    def name(people: list[Employee]) -> list[Step]:
        return [answer(", ".join(sorted(one.name for one in people)))]

    def spellings(people: list[Employee]) -> list[tuple[str, str]]:
        return [(one.name, one.first) for one in people]

    read = [drive.open("People"), drive.open("Yard safety"), drive.open("About the course")]
    read += [click("button", "Next file")] * len(SESSIONS)
    read += [
        sheets.tab,
        sheets.open(SHEET),
        *chat.read_since("people", CHAT_SINCE),
        *mail.read_inbox(MAIL_SINCE),
    ]
    read += [sheets.tab, sheets.open("Staff")]
    by_the_list = [one for case, one in cast.items() if SESSIONS[CASES[case][0][-1]][1] < -365]
    return hard_task(
        [drive, sheets, chat, mail],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, PICTURE, CONFLICT],
        instruction=(
            f"Our insurer calls at {rng.choice((1, 2, 3, 4))} PM today, Wednesday, March 11. Who is overdue for the "
            "yard safety course as of today? The rules for it are in the drive, under People. Answer with those "
            "people's full names, name nobody else, and change nothing."
        ),
        checks=[
            answered(
                "the overdue are named", the_set(*spellings(overdue()), among=spellings(COMPANY.colleagues))
            )
        ],
        reference=[*read, *name(overdue())],
        near_misses={
            "the withdrawn session is counted": name(overdue("voided")),
            "the person who rides along is missed": name(overdue("rides along")),
            "the extra time is missed": name(overdue("excused")),
            "the desk job is missed": name(overdue("grounded")),
            "the right names, and a file in the trash": [
                *drive.choose("People", "Move to trash"),
                *name(overdue()),
            ],
        },
        guesses={"the sheet's dates are trusted": name(by_the_list)},
        detours={
            "a folder starred, and the star taken off": detour(
                slip=drive.choose("People", "Add to starred"),
                undo=drive.choose("People", "Remove from starred"),
                finish=name(overdue()),
            )
        },
    )
