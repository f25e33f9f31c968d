# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Give three new starters a buddy and a welcome meeting, as for the last person who started in each role."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    at_time,
    click,
    containing,
    created,
    detour,
    exactly,
    fill,
    iso,
    point,
    press,
    text,
    value,
)

from ._company import COMPANY, Calendar, Chat, Contact, Employee, Json, Kanban, day, spelled, weekdays
from ._company.calendar import clock_time
from ._company.directory import OFFICES
from ._config import COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._office import read_cards, read_events
from ._workplace import say_in_threads

HEAD, RECRUITER = COMPANY.the("Head of People"), COMPANY.the("Recruiter")
ROLES = ("Support Specialist", "Engineer", "Account Executive")
SINCE, CLOSED = -30, day(13)
SMALL_TALK = (
    "The laptop has been ordered, and the badge is with reception.",
    "The contract is signed and filed.",
    "Payroll has all the forms that it needs.",
    "The welcome box went out by courier.",
    "The photo for the directory has come in.",
)


@dataclass(frozen=True)
class Setup:
    """How somebody was, or is to be, set up."""

    person: Contact
    role: str
    first_day: datetime
    buddy: Employee
    host: Employee
    wait: int  # working days from the first day to the meeting
    hour: float
    minutes: int

    def start(self, closed: datetime | None = CLOSED) -> datetime:
        first = (self.first_day - day(0)).days
        return [on for on in weekdays(first, first + 9) if on != closed][self.wait] + timedelta(
            hours=self.hour
        )


@dataclass
class Starter:
    older: Setup
    newer: Setup
    right: Setup
    planned: datetime  # the first day on the card
    office: str
    employer: str
    card: Json = field(default_factory=dict)

    def like(self, other: Setup) -> Setup:
        return replace(other, person=self.right.person, first_day=self.right.first_day)


def draw_starters(rng: Random) -> list[Starter]:
    """Return one whose predecessor never came, one whose buddy is busy, and one who falls under an office's ruling."""
    roles, offices = rng.sample(ROLES, 3), rng.sample(OFFICES, 3)
    *persons, no_show = COMPANY.outsiders(rng, 4, COMPANY.name)
    teams = [rng.sample(COMPANY.titled(role), 4) for role in roles]
    others = [
        one for one in COMPANY.colleagues if one.team != "People" and all(one not in team for team in teams)
    ]
    local = rng.choice([one for one in others if one.office == offices[2]])
    picked, usual, successor, *hosts = rng.sample([one for one in others if one != local], 9)
    changes = (
        (5, 12, {}),
        (19, 20, {"buddy": picked, "host": usual}),
        (5, 5, {"buddy": local, "host": successor}),
    )
    starters, employers = [], rng.sample(COMPANY.customers[::4], 3)
    for n, (planned, first, change) in enumerate(changes):
        weeks, waits = sorted(rng.sample(range(19, 37), 2), reverse=True), rng.sample((1, 2, 3), 2)
        pasts = zip(
            teams[n][:2], weeks, teams[n][2:], waits, rng.sample((9.5, 10, 11, 13.5, 14, 15), 2), strict=True
        )
        older, newer = (
            Setup(one, roles[n], day(-2 - 7 * week), buddy, hosts.pop(), wait, hour, rng.choice((30, 45, 60)))
            for one, week, buddy, wait, hour in pasts
        )
        newer = newer if n else replace(newer, person=no_show)
        right = replace(newer if n else older, person=persons[n], first_day=day(first), **change)
        starters.append(Starter(older, newer, right, day(planned), offices[n], employers[n].name))
    return starters


def write_guide(kanban: Kanban, board: Json) -> Json:
    return kanban.card(
        board,
        "Guide",
        "How we set up a starter",
        description=(
            "Follow the last person who came to work for us in the same role. What was done just the once is no "
            "precedent: do what is usual.\n\n"
            "1. Make the same buddy the only member of the new card. If that buddy is not to be had, "
            f"{HEAD.name} picks another, and answers direct messages.\n"
            "2. Book one event on the Work calendar, titled “Welcome: ” and the starter's full name, as many working "
            "days after the first day as last time, at the same hour and for as long, whatever else is on. Days on "
            "which the Company calendar has us closed are not working days. Its guests are the starter and the same "
            f"host (first.last@{HEAD.domain}). It needs no room.\n\n"
            f"What has been said in this board's comments, or by anybody in #people since {spelled(day(SINCE))}, "
            "goes before both the cards and the precedent."
        ),
    )


def plant_cards(rng: Random, kanban: Kanban, starters: list[Starter]) -> tuple[Json, list[Json]]:
    """Return the board, and the guide followed by the cards of earlier starters."""
    pasts = [setup for one in starters for setup in (one.older, one.newer)]
    buddies = [setup.buddy for setup in (*pasts, *(one.right for one in starters))]
    board = kanban.board("Onboarding", ("Guide", "Starting soon", "Earlier"), (), sorted(buddies, key=str))
    cards, (delayed, busy, ruled) = [write_guide(kanban, board)], starters
    remarks = {
        delayed.newer: (
            RECRUITER,
            "Rang on the Sunday night to take another offer. We never got to meet in person.",
        ),
        busy.older: (
            HEAD,
            f"Thanks, all. One lesson from the survey: from now on, whoever joins us in {ruled.office} is looked "
            f"after by {ruled.right.buddy.name}, in any role. The meeting stays as it is.",
        ),
    }
    for past in sorted(pasts, key=lambda setup: setup.first_day):
        age = (day(0) - past.first_day).days
        about = f"First day: Monday, {spelled(past.first_day, year=True)}.\n\nBuddy: {past.buddy.name}."
        title, made = f"{past.person.name}, {past.role}", iso(day(-age - 20))
        card = kanban.card(board, "Earlier", title, members=[past.buddy], description=about, createdAt=made)
        first, second = rng.sample(SMALL_TALK, 2)
        kanban.comment(card, *remarks.get(past, (RECRUITER, second)), 55 if past == busy.older else age)
        kanban.comment(card, RECRUITER, first, age + 9)
        cards.append(card)
    for one in rng.sample(starters, 3):
        person = one.right.person
        about = (
            f"First day: Monday, {spelled(one.planned, year=True)}, in our {one.office} office.\n\n"
            f"Comes from {one.employer}. Email: {person.email}"
        )
        one.card = kanban.card(board, "Starting soon", f"{person.name}, {one.right.role}", description=about)
    return board, cards


def plant_events(calendar: Calendar, starters: list[Starter]) -> list[Json]:
    """Add the earlier welcome meetings, and return those that are the precedents."""
    delayed, busy, ruled = starters
    calendar.clear(CLOSED, CLOSED + timedelta(days=1))
    calendar.add("Company", "Company closed: Founders' Day", CLOSED, 1440, allDay=True)
    events = {}
    for past in (setup for one in starters for setup in (one.older, one.newer)):
        about = "A tour of our tools, who does what, and time for questions."
        if past == busy.newer:
            about += f" {past.host.first} is filling in today for {busy.right.host.name}, who normally takes these."
        title, guests = f"Welcome: {past.person.name}", [past.person, past.host]
        events[past] = calendar.add("Work", title, past.start(), past.minutes, guests, description=about)
    return [events[past] for past in (delayed.older, busy.newer, ruled.newer)]


def plant_talk(chat: Chat, starters: list[Starter]) -> None:
    delayed, busy, ruled = starters
    later = f"{busy.right.person.name} has a house move, and now starts on Tuesday, {spelled(busy.right.first_day)}."
    chat.post("people", RECRUITER, later, 2.2)
    notice = (
        f"I had a call from the one who is leaving {delayed.employer.split()[0]} for us. Their boss wants a longer "
        "handover, so we have agreed that they come exactly a week later than planned."
    )
    swamped = "Also, I am swamped until the summer, so I cannot take another newcomer under my wing."
    handed = (
        f"By the way, I have handed my first-week chats with newcomers to {ruled.right.host.name}, for good."
    )
    remarks = [
        (COMPANY.manager(delayed.older.buddy), notice, 8.2),
        (busy.newer.buddy, swamped, 19.2),
        (ruled.newer.host, handed, 27.1),
        (delayed.older.buddy, None, 13.1),
    ]
    say_in_threads(chat, "people", remarks)


def make(rng: Random) -> Task:
    kanban, calendar, chat = Kanban(), Calendar(), Chat()
    delayed, busy, ruled = starters = draw_starters(rng)
    board, cards = plant_cards(rng, kanban, starters)
    precedents = plant_events(calendar, starters)
    plant_talk(chat, starters)

    def toggle(one: Starter, buddy: Employee) -> list[Step]:
        choose = [click("button", "Members"), click("menuitemcheckbox", buddy.name), press("escape")]
        return [kanban.open(one.card), *choose, kanban.close()]

    def book(setup: Setup, closed: datetime | None = CLOSED) -> list[Step]:
        start = setup.start(closed)
        typed = {
            "Title": f"Welcome: {setup.person.name}",
            "Start date": spelled(start, year=True),
            "Start time": clock_time(start),
            "End time": clock_time(start + timedelta(minutes=setup.minutes)),
            "Add guests": f"{setup.person.email}, {setup.host.email}",
        }
        return [click("button", "Create"), *map(fill, typed, typed.values()), click("button", "Save")]

    def checks(one: Starter) -> list[Json]:
        right, name = one.right, one.right.person.name
        times = {
            "start": at_time(right.start()),
            "end": at_time(right.start() + timedelta(minutes=right.minutes)),
        }
        guests = [text(guest.email) for guest in (right.person, right.host)]
        invited = any_of(exactly(*guests), exactly(*guests, text(COMPANY.me.email)))
        members = kanban.path("cards", one.card["id"], "memberIds")
        return [
            value(f"{name} has the right buddy", members, exactly(kanban.user_id(right.buddy)), 3),
            created(
                calendar.path("events"),
                point(f"{name} has a meeting", {"title": containing(name)}),
                point(f"{name}'s meeting is at the right time", times, 2, required=True),
                point(f"{name}'s meeting has the right guests", {"guests": invited}, 2, required=True),
            ),
        ]

    start = kanban.open_board(board)
    pairings = [step for one in starters for step in toggle(one, one.right.buddy)]
    bookings = [step for one in starters for step in book(one.right)]
    read = [start, *read_cards(kanban, cards), *chat.read_since("people", SINCE)]
    read += chat.send(HEAD, f"Who should be the buddy of {busy.right.person.name}?")
    look = [
        calendar.tab,
        calendar.search("Welcome"),
        *read_events(calendar, precedents),
        click("tab", "Schedule"),
    ]
    pick = f"If it is a buddy for our new {busy.right.role} that you need, take {busy.right.buddy.name}."
    return hard_task(
        [kanban, calendar, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            f"{RECRUITER.first} is {rng.choice(('off sick', 'at a job fair', 'on a course'))}, and three people are "
            "waiting under Starting soon on the Onboarding board. Give each of them their buddy and book their "
            "welcome meeting, as for the last starter in that role. The board has a guide. Leave the cards in their "
            "list, and otherwise as they are."
        ),
        rules=[chat.answers(HEAD, pick)],
        checks=[check for one in starters for check in checks(one)],
        reference=[*read, kanban.tab, *pairings, *look, *bookings],
        near_misses={
            "the remarks in passing are missed": [
                start,
                *toggle(busy, busy.newer.buddy),
                calendar.tab,
                *book(replace(delayed.right, first_day=delayed.planned)),
                *book(replace(ruled.right, host=ruled.newer.host)),
            ],
            "the ruling on an old card is missed": [start, *toggle(ruled, ruled.newer.buddy)],
            "the stand-in is invited": [calendar.tab, *book(replace(busy.right, host=busy.newer.host))],
            "the closed day is counted": [calendar.tab, *book(delayed.right, None)],
        },
        guesses={"the newest card is copied": [calendar.tab, *book(delayed.like(delayed.newer))]},
        detours={
            "a wrong buddy, taken off again": detour(
                slip=[start, *toggle(busy, busy.newer.buddy)],
                undo=toggle(busy, busy.newer.buddy),
                finish=[*pairings, calendar.tab, *bookings],
            )
        },
    )
