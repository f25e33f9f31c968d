# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Fill three weeks of the night rota by who has waited longest, around leave, private plans and a swap."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, detour, press, text

from ._company import Chat, Employee, Json, Mail, Sheets, Wiki, day, spelled
from ._config import COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._engineering import DIRECTOR, ENGINEERS
from ._product import casually

ROTA, LEAVE, CHANNEL = "Night rota", "Engineering leave", "engineering"
PAST, NIGHTS, COVERED = range(-13, 5), range(5, 26), -1  # in days from today
SPECIAL_NIGHTS = (5, 7, 9, 12, 14, 16, 19, 21, 23)
# What may keep an engineer from a night, and for how many nights it really does.
CASES = {
    "leave": 3,
    "undated leave": 2,
    "announced": 1,
    "recital": 1,
    "flight": 1,
    "cabin": 1,
    "called off": 0,
    "leave refused": 0,
    "hearsay": 0,
}
Rota = dict[int, Employee]


@dataclass(frozen=True)
class Absence:
    person: Employee
    night: int
    length: int

    def covers(self, person: Employee, night: int) -> bool:
        return person == self.person and self.night <= night < self.night + self.length

    @property
    def said(self) -> str:
        return casually(day(self.night))


def rotate(served: Rota, absences: list[Absence]) -> Rota:
    """Give each new night to the free engineer whose last night is longest ago."""
    last, rota = {person: night for night, person in sorted(served.items())}, {}
    for night in NIGHTS:
        free = [one for one in ENGINEERS if not any(each.covers(one, night) for each in absences)]
        rota[night] = min(free, key=last.__getitem__)
        last[rota[night]] = night
    return rota


def draw_absences(rng: Random, served: Rota) -> dict[str, Absence]:
    """Each falls on a night that would otherwise be its engineer's."""
    absences: dict[str, Absence] = {}
    for case, night in zip(rng.sample(list(CASES), len(CASES)), SPECIAL_NIGHTS, strict=True):
        absences[case] = Absence(rotate(served, list(absences.values()))[night], night, CASES[case])
    return absences


def first_night(rota: Rota, person: Employee) -> int:
    return min(night for night in rota if rota[night] == person)


def swapped(rota: Rota, one: Employee, other: Employee) -> Rota:
    return rota | {first_night(rota, one): other, first_night(rota, other): one}


def draw_swaps(rng: Random, rota: Rota, absences: dict[str, Absence]) -> list[tuple[Employee, Employee]]:
    """Return two swaps among four engineers, neither of which would put anybody on a doubtful night."""
    doubtful = [Absence(each.person, each.night, each.length or 3) for each in absences.values()]
    pairs: list[tuple[Employee, Employee]] = []
    for pair in rng.sample(list(combinations(ENGINEERS, 2)), 36):
        moved = [(one, night) for night, one in swapped(rota, *pair).items() if one != rota[night]]
        is_clear = not any(each.covers(*move) for each in doubtful for move in moved)
        if is_clear and not any(set(pair) & set(other) for other in pairs):
            pairs.append(pair)
    return pairs[:2]


def fill_sheets(
    rng: Random, sheets: Sheets, planned: Rota, stand_in: Employee, absences: dict[str, Absence]
) -> None:
    def dated(offset: int) -> str:
        return f"{day(offset):%a}, {spelled(day(offset))}"

    leave, refused = absences["leave"], absences["leave refused"]
    rows = [
        [leave.person.name, dated(leave.night + 1), dated(leave.night + 2), "Approved"],
        [refused.person.name, dated(refused.night), dated(refused.night + 1), "Refused"],
        [absences["undated leave"].person.name, "One day, to be fixed", "", "Approved"],
    ]
    for person, start in zip(rng.sample(ENGINEERS, 4), (-30, -23, 33, 40), strict=True):
        rows.append([person.name, dated(start), dated(start + 2), "Approved"])
    sheets.sheet(LEAVE, [["Engineer", "First day", "Last day", "Status"], *rng.sample(rows, len(rows))])
    nights = [
        [dated(night), person.name, f"Ill. {stand_in.first} stood in." * (night == COVERED)]
        for night, person in planned.items()
    ]
    sheets.sheet(ROTA, [["Night of", "Engineer", "Note"], *nights, *([dated(night)] for night in NIGHTS)])


def discuss(
    rng: Random, chat: Chat, mail: Mail, absences: dict[str, Absence], swaps: list[tuple[Employee, Employee]]
) -> None:
    announced, off, hearsay = (absences[case] for case in ("announced", "called off", "hearsay"))
    chat.post(CHANNEL, DIRECTOR, "The next night rota is drawn up on Wednesday. Speak up before then.", 2.08)
    chat.post(CHANNEL, announced.person, f"I cannot be on call on {spelled(day(announced.night))}.", 2.05)
    chat.post(CHANNEL, off.person, f"No on-call for me on {spelled(day(off.night))}: concert tickets!", 2)
    teller = rng.choice([one for one in ENGINEERS if one != hearsay.person])
    chat.post(CHANNEL, teller, f"I think {hearsay.person.first} cannot do {hearsay.said}.", 1.2)
    replies = ("Yes, let us do that.", "Sorry, I would rather keep whichever I get.")
    for (one, other), reply, days in zip(swaps, replies, (1.8, 0.9), strict=True):
        asked = chat.post(
            CHANNEL, one, f"{other.first}, shall we swap our first nights of the new rota?", days
        )
        chat.post(CHANNEL, other, reply, days - 0.05, asked)
    recital, flight, cabin = (absences[case] for case in ("recital", "flight", "cabin"))
    words = f"Same. My daughter has her recital on {recital.said}, so my phone is off from six until morning."
    chat.in_passing(CHANNEL, recital.person, words, 1.6)
    words = "Thanks. Sad news from me: the band has canceled, so I am free that evening after all."
    chat.in_passing(CHANNEL, off.person, words, 0.7)
    words = f"Also, I will be on a plane from dinner time on {flight.said} until breakfast, and out of reach."
    mail.in_passing(flight.person, words, 1.7)
    words = f"We sleep at my uncle's cabin on {cabin.said}. It has no signal, so do not count on me then."
    mail.in_passing(cabin.person, words, 0.95)
    for person, days in zip(rng.sample(ENGINEERS, 2), (1.9, 1.1), strict=True):
        chat.in_passing(CHANNEL, person, None, days)
        mail.in_passing(person, None, days + 0.1)


def write_rules(wiki: Wiki) -> Json:
    return wiki.page(
        "Drawing up the night rota",
        "Engineering",
        f"The rota is in the workbook's {ROTA} sheet. A night runs from 6 PM on its date to 8 AM on the next day.",
        "1. Take the nights in order. Each goes to the free engineer whose last night is longest ago. A night that "
        "somebody stood in for counts for the stand-in only.",
        f"1. Nobody is free for a night that touches a day of their approved leave, which is in the {LEAVE} sheet. "
        "If leave has no date there yet, ask the engineer, who will answer a direct message.",
        "1. Nor is anybody free who has said that they cannot be reached that night, and has not taken it back. What "
        f"engineers have written about themselves since Monday of the week in which the rota is drawn up counts, in "
        f"#{CHANNEL} or by mail to the Head of Operations.",
        f"1. When all nights are given out, make the swaps that both engineers have agreed to in #{CHANNEL}. A swap "
        "changes no other night.",
    )


def make(rng: Random) -> Task:
    sheets, wiki, chat, mail = Sheets(), Wiki(), Chat(), Mail()
    order = rng.sample(ENGINEERS, len(ENGINEERS))
    planned = {night: order[n % len(order)] for n, night in enumerate((*PAST, *NIGHTS))}
    past, stand_in = {night: planned[night] for night in PAST}, planned[COVERED + 4]
    served = past | {COVERED: stand_in}
    absences = draw_absences(rng, served)
    swaps = draw_swaps(rng, rotate(served, list(absences.values())), absences)
    fill_sheets(rng, sheets, past, stand_in, absences)
    discuss(rng, chat, mail, absences, swaps)
    rules, undated = write_rules(wiki), absences["undated leave"]
    cells = {night: f"B{2 + len(PAST) + n}" for n, night in enumerate(NIGHTS)}

    def solve(*missed: str, history: Rota = served) -> Rota:
        known = [each for case, each in absences.items() if case not in missed]
        return swapped(rotate(history, known), *swaps[0])

    def enter(rota: Rota) -> list[Step]:
        names = (rota[night].name for night in NIGHTS)
        return [sheets.tab, sheets.open(ROTA), *sheets.enter_column(cells[NIGHTS[0]], names)]

    right = solve()
    read = [sheets.open(ROTA), wiki.tab, *wiki.open(rules), sheets.tab, sheets.open(LEAVE)]
    read += [*mail.read_inbox(-2), *chat.read_since(CHANNEL, -2)]
    reply = f"My day off is fixed now. It is {casually(day(undated.night + 1))}, the whole day."
    return hard_task(
        [sheets, wiki, chat, mail],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            f"It is Wednesday, March 11, and {rng.choice(ENGINEERS).first} is asking when the next on-call nights "
            "will be out. Please fill in the night rota from March 16 to April 5 by Engineering's rules for drawing "
            "it up. Put one engineer's name against each night, and change nothing else."
        ),
        rules=[chat.answers(undated.person, reply)],
        checks=[
            # Carrying the old order on is right for some nights, and must earn next to nothing.
            sheets.shown(
                f"{spelled(day(night))} is right",
                ROTA,
                cells[night],
                any_of(text(person.name), text(person.first)),
                1 if person == planned[night] else 20,
            )
            for night, person in right.items()
        ],
        reference=[*read, *chat.send(undated.person, "Which day is your leave?"), *enter(right)],
        near_misses={
            "the remarks in passing are missed": enter(solve("recital", "flight", "cabin")),
            "nobody is asked about the undated leave": enter(solve("undated leave")),
            "the stand-in is missed": enter(solve(history=past)),
        },
        guesses={"the old order goes on": enter(planned)},
        detours={
            "a note in the wrong column, deleted": detour(
                slip=[sheets.open(ROTA), *sheets.enter("E2", "check")],
                undo=[sheets.go_to("E2"), press("Delete")],
                finish=enter(right),
            )
        },
    )
