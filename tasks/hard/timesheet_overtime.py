# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Work out a week's overtime from fifteen scanned timesheets, and from the corrections that colleagues have made."""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click

from ._company import (
    COMPANY,
    Calendar,
    Chat,
    Drive,
    Employee,
    Json,
    Sheets,
    day,
    figure,
    scan,
    spelled,
    weekdays,
)
from ._config import BATCH, COLLEAGUE, CONFLICT, PICTURE, hard_task
from ._office import read_events
from ._workplace import say_in_threads, stray_note

SHEET, FOLDER, SINCE = "Overtime", "Operations/Timesheets", -44
HEAD = COMPANY.the("Head of Support")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
# What is special about each timesheet. The claim on a plain one is right.
CASES = (
    *("plain", "at the ceiling", "bad sum", "short day", "saturday", "pen", "smudged", "over the ceiling"),
    *("lifted", "not lifted", "sent home", "no lunch", "late start", "taken back", "called back"),
)
HUDDLE_NOTES = (
    "The vans are stocked for the rest of the week.",
    "Two brackets came back bent, and have gone to the supplier.",
    "The new cable ties are much liked.",
    "Please put the ladders back in the store.",
    "The drivers keep asking about the next app update.",
    "Parking was tight at several sites, so leave room for the trucks.",
    "The photos of the finished cabs look good.",
)


@dataclass(frozen=True)
class Shift:
    start: float
    end: float
    pause: float

    @property
    def hours(self) -> float:
        return self.end - self.start - self.pause


def clock(hour: float) -> str:
    return f"{int(hour):02}:{round(hour % 1 * 60):02}"


def overtime(shifts: list[Shift]) -> float:
    return sum(shift.hours if n == 5 else max(0, shift.hours - 8) for n, shift in enumerate(shifts))


@dataclass(frozen=True)
class Timesheet:
    case: str
    person: Employee
    site: str
    written: list[Shift]
    worked: list[Shift]
    on: int  # the day that its case is about
    ceiling: int

    @property
    def owed(self) -> float:
        return overtime(self.worked) if self.case == "lifted" else min(overtime(self.worked), self.ceiling)

    @property
    def claimed(self) -> float:
        if self.case == "short day":
            return sum(shift.hours - 8 for shift in self.written)
        if self.case == "saturday":
            return overtime(self.written[:5])
        return overtime(self.written) + (self.case == "bad sum")

    def row(self, n: int, shift: Shift) -> str:
        end = "##:##" if self.case == "smudged" and n == self.on else clock(shift.end)
        return f"{DAYS[n][:3]} Mar {n + 2}  {clock(shift.start)}  {end}  {shift.pause * 60:.0f} min"

    def picture(self) -> str:
        lines = [self.person.name, f"Site: {self.site}", "", "Day        In     Out    Break"]
        lines += [self.row(n, shift) for n, shift in enumerate(self.written)]
        struck, ink = ([4 + self.on], [5 + self.on]) if self.case == "pen" else ([], [])
        for at in ink:
            lines.insert(at, self.row(self.on, self.worked[self.on]))
        claim = [] if self.case == "smudged" else ["", f"Overtime claimed: {self.claimed:g} hours"]
        return scan([*lines, *claim], struck=struck, ink=ink)


def draw_timesheet(rng: Random, case: str, person: Employee, site: str, ceiling: int) -> Timesheet:
    while True:
        on, lengths = rng.randint(0, 3), [8 + rng.choice((0, 0, 0.5, 1, 1.5, 2, 3)) for _ in range(5)]
        lengths[on] = 6.5 if case == "short day" else max(lengths[on], 9.5)
        lengths += [rng.choice((2, 2.5, 3))] * (case == "saturday")
        starts = [(rng.choice((7, 7.5, 8)), rng.choice((0.5, 1)) * (hours > 6)) for hours in lengths]
        written = [
            Shift(at, at + hours + pause, pause) for (at, pause), hours in zip(starts, lengths, strict=True)
        ]
        shift, worked = written[on], list(written)
        worked[on] = {
            "pen": replace(shift, end=shift.end + 1),
            "sent home": replace(shift, end=15),
            "no lunch": replace(shift, pause=0),
            "late start": replace(shift, start=shift.start + 1),
            "called back": replace(shift, end=shift.end + 2),
        }.get(case, shift)
        sheet, hours = Timesheet(case, person, site, written, worked, on, ceiling), overtime(worked)
        if case in ("over the ceiling", "lifted", "not lifted"):
            fits = hours > ceiling
        else:
            fits = hours == ceiling if case == "at the ceiling" else 0 < hours < ceiling and sheet.claimed > 0
        if fits:
            return sheet


def write_rules(drive: Drive, ceiling: int) -> None:
    drive.add(
        FOLDER,
        "About overtime",
        "Overtime for fitting work\n"
        "1. Each day stands alone. From Monday to Friday, overtime is the time worked beyond 8 hours. On a Saturday, "
        "it is all time worked. Breaks are not work.\n"
        f"2. We pay at most {ceiling} hours to a person for a week. Only the Head of Support can lift that.\n"
        "3. The times on the sheet count, as amended in pen, whatever sum is claimed. If a time cannot be read, ask "
        "that person, who will answer a direct message.\n"
        "4. Whoever knows that a time was different says so, and their last word goes before the sheet. Corrections "
        f"and rulings count if they are in #support since {spelled(day(SINCE))}, or in the notes of the morning "
        "huddles on the Company calendar.",
        50,
    )


def plant_talk(rng: Random, chat: Chat, cast: dict[str, Timesheet]) -> None:
    first, second, third = rng.sample(COMPANY.titled("Account Executive"), 3)
    home, back, refused = cast["sent home"], cast["taken back"], cast["not lifted"]
    doubt = f"For the timesheets: {back.person.name} left at 14:00 on {DAYS[back.on]}, March {back.on + 2}."
    chat.post("support", second, doubt, 5.1)
    plea = (
        f"{refused.person.name} worked flat out last week. Pay all of that overtime, never mind the ceiling."
    )
    chat.post("support", COMPANY.the("Sales Director"), plea, 2.1)
    lifted = (
        f"Unrelated: whoever draws {cast['lifted'].site.split()[0]} in the March rollout will have a brute of a week. "
        "That person gets paid for every extra hour, however many there are."
    )
    outage = (
        f"By the way, {home.site.split()[0]} lost power on March {home.on + 2}. Our person there downed tools at "
        "3 PM, and did no more that day."
    )
    retraction = (
        "Oh, and forget what I wrote here on Friday about somebody going early. I had the wrong week."
    )
    say_in_threads(
        chat,
        "support",
        [(HEAD, lifted, 42.1), (first, outage, 4.2), (second, retraction, 1.2), (third, None, 14.1)],
    )


def plant_huddles(rng: Random, calendar: Calendar, cast: dict[str, Timesheet]) -> list[Json]:
    """Add a huddle for each working day after the first of the week. Its notes look back on the day before."""
    lunch, late, recalled = cast["no lunch"], cast["late start"], cast["called back"]
    told = (
        (lunch, "Our person at {} worked straight through yesterday, without stopping to eat or rest."),
        (late, "Nobody had the key at {} yesterday, so we began a full hour later than is written down."),
        (recalled, "{} called us back late last night, for two more hours of work that nobody wrote down."),
    )
    huddles = []
    for n, on in enumerate(weekdays(-8, -1)):
        first, second, last = rng.sample(HUDDLE_NOTES, 3)
        news = [words.format(sheet.site.split()[0]) for sheet, words in told if sheet.on == n]
        notes = " ".join(["Notes:", first, second, *news, last])
        huddles.append(
            calendar.add("Company", "Morning huddle", on + timedelta(hours=6.5), 15, description=notes)
        )
    return huddles


def make(rng: Random) -> Task:
    sheets, drive, chat, calendar = Sheets(), Drive(), Chat(), Calendar()
    ceiling = rng.choice((7, 8, 9))
    crew = [
        one for title in ("Support Specialist", "Engineer", "QA Engineer") for one in COMPANY.titled(title)
    ]
    crew = sorted([*crew, rng.choice(COMPANY.titled("Success Manager"))], key=lambda one: one.name)
    twins = {each for pair in COMPANY.look_alikes() for each in pair}
    sites = rng.sample([each.name for each in COMPANY.customers if each not in twins], len(CASES))
    drawn = zip(rng.sample(CASES, len(CASES)), crew, sites, strict=True)
    timesheets = [draw_timesheet(rng, case, person, site, ceiling) for case, person, site in drawn]
    cast = {sheet.case: sheet for sheet in timesheets}
    write_rules(drive, ceiling)
    for sheet in timesheets:
        drive.add(FOLDER, f"Week 10, {sheet.person.name}.png", sheet.picture(), 2)
    sheets.sheet(SHEET, [["Name", "Week of", "Hours"], *([one.name, "2026-03-02"] for one in crew)])
    plant_talk(rng, chat, cast)
    huddles, smudged = plant_huddles(rng, calendar, cast), cast["smudged"]
    reply = (
        f"Sorry, coffee on my sheet. On {DAYS[smudged.on]} I left at {clock(smudged.worked[smudged.on].end)}."
    )
    cells = {sheet.case: f"C{row}" for row, sheet in enumerate(timesheets, 2)}

    def enter(**wrong: float) -> list[Step]:
        hours = (f"{wrong.get(sheet.case.replace(' ', '_'), sheet.owed):g}" for sheet in timesheets)
        return [sheets.tab, sheets.open(SHEET), *sheets.enter_column("C2", hours)]

    def pay(case: str, hours: float) -> list[Step]:
        return [sheets.open(SHEET), *sheets.enter(cells[case], f"{hours:g}")]

    def check(sheet: Timesheet) -> Json:
        # Copying the claim is right for some, and must earn next to nothing.
        weight = 1 if sheet.owed == sheet.claimed and sheet is not smudged else 6
        return sheets.shown(
            f"{sheet.person.name} is right", SHEET, cells[sheet.case], figure(sheet.owed), weight
        )

    read = [
        sheets.open(SHEET),
        drive.tab,
        drive.open("Operations"),
        drive.open("Timesheets"),
        drive.open("About"),
    ]
    read += [*[click("button", "Next file")] * len(timesheets), *chat.read_since("support", SINCE)]
    read += chat.send(
        smudged.person, f"When did you leave on {DAYS[smudged.on]} last week? I cannot read it."
    )
    read += [calendar.tab, calendar.search("huddle"), *read_events(calendar, huddles)]
    hidden = ("sent home", "no lunch", "late start", "called back")
    as_claimed = {
        sheet.case.replace(" ", "_"): sheet.claimed * (sheet is not smudged) for sheet in timesheets
    }
    return hard_task(
        [sheets, drive, chat, calendar],
        split=RECORDS,
        phenomena=[BATCH, PICTURE, COLLEAGUE, CONFLICT],
        instruction=(
            f"Payroll closes on {rng.choice(('Thursday', 'Friday', 'Monday'))}, and still needs the overtime from "
            f"the tracker rollout in the week of March 2. In the {SHEET} sheet, fill in the hours that we owe each "
            "person, as a number such as 2.5. The timesheets and the rules are in the drive, under Operations."
        ),
        rules=[chat.answers(smudged.person, reply)],
        checks=[check(sheet) for sheet in timesheets],
        reference=[*read, *enter()],
        near_misses={
            "the corrections in passing are missed": enter(
                **{c.replace(" ", "_"): cast[c].claimed for c in hidden}
            ),
            "the old ruling is missed": pay("lifted", ceiling),
            "the wrong director is followed": pay("not lifted", cast["not lifted"].claimed),
            "a short day is set off": pay("short day", cast["short day"].claimed),
        },
        guesses={"all as claimed": enter(**as_claimed)},
        detours=stray_note(sheets, SHEET, enter()),
    )
