# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Book six interviews in the earliest slots that candidates, panels and rooms allow, while one candidate changes."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    appears,
    at_time,
    click,
    containing,
    created,
    detour,
    exactly,
    fill,
    iso,
    only_if,
    point,
    text,
    value,
    when,
)

from ._company import COMPANY, Calendar, Chat, Contact, Employee, Json, Kanban, Mail, Wiki, day, spelled
from ._company.calendar import clock_time
from ._config import CONFLICT, DERIVED, NEWS, hard_task
from ._office import drag_card, edit_event, read_cards, read_events, read_mail

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
ROOMS, VIDEO = ("Birch", "Cedar"), "Video"
HEAD, RECRUITER = COMPANY.the("Head of People"), COMPANY.the("Recruiter")
CASES = ("referred", "remote", "hurried", "rewrote", "replies", "plain", "withdrew")
ERRANDS = ("One-to-one", "Planning", "Customer call", "Design review", "Training", "Budget talk", "Demo")
# Each of these misreadings must change the schedule.
SLIPS = ("cancelled", "tentative", "work", "limit", "painting", "hurried", "rewrote", "remote")
Slots = frozenset[int]  # half hours, counted from Monday's midnight


def hours(days: range | list[int], first: int = 9, last: int = 17) -> Slots:
    return frozenset(48 * on + half for on in days for half in range(2 * first, 2 * last))


def moment(slot: int) -> datetime:
    return day(5) + timedelta(minutes=30 * slot)


OPEN = hours(range(5)) - hours(range(5), 12, 13)


@dataclass
class Block:
    kind: str
    holders: list[str]  # names of people and rooms
    slots: range


@dataclass
class Candidate:
    case: str
    person: Contact
    role: str
    halves: int
    panel: list[Employee]
    employer: str = ""
    says: str = "Any day that week."
    free: Slots = OPEN
    misread: Slots = OPEN
    card: Json = field(default_factory=dict)


Plan = dict[str, tuple[int, str]]  # by case: the first slot and the room


def schedule(candidates: list[Candidate], blocks: list[Block], slip: str = "") -> Plan:
    """Book by the guide, or by one misreading of it. A candidate who does not fit into the week is left out."""
    busy = {
        (holder, slot)
        for block in blocks
        if (block.kind == slip) == (block.kind == "cancelled")
        for holder in block.holders
        for slot in block.slots
    }
    load = Counter((b.holders[0], b.slots[0] // 48) for b in blocks if b.kind == "interview")
    plan: Plan = {}
    for one in sorted(candidates, key=lambda one: one.case != "hurried" or slip == "hurried"):
        free, names = OPEN & (one.misread if one.case == slip else one.free), [p.name for p in one.panel]
        for start, room in (
            (s, r) for s in sorted(free) for r in ([VIDEO] if one.case == "remote" else ROOMS)
        ):
            holders, slots = names + [room] * (room != VIDEO), range(start, start + one.halves)
            needed = {(holder, slot) for holder in holders for slot in slots}
            rested = slip == "limit" or all(load[name, start // 48] < 2 for name in names)
            if rested and free.issuperset(slots) and busy.isdisjoint(needed):
                busy |= needed
                load.update((name, start // 48) for name in names)
                plan[one.case] = start, room
                break
    return plan


def draw_blocks(rng: Random, staff: list[str]) -> list[Block]:
    blocks = [Block("painting", [ROOMS[0]], range(48 * (on := rng.randint(0, 1)), 48 * on + 48))]
    for on in range(5):
        start = 48 * on + rng.choice((18, 20, 22, 26, 28, 30))
        blocks.append(Block("work", [rng.choice(ROOMS), *rng.sample(staff, 2)], range(start, start + 2)))
        for holder in (*staff, *ROOMS):
            kinds = ("plain",) * 4 + ("tentative", "cancelled") + ("interview",) * (holder in staff)
            for hour in rng.sample((9, 10.5, 13, 14.5, 16), rng.randint(1, 2)):
                start = 48 * on + int(2 * hour)
                blocks.append(Block(rng.choice(kinds), [holder], range(start, start + rng.randint(2, 3))))
    return blocks


def draw_candidates(
    rng: Random, persons: list[Contact], panels: dict[str, tuple[int, list[Employee]]]
) -> list[Candidate]:
    """Return them in the order in which they applied."""
    roles = rng.sample(list(panels) * 3, len(CASES))
    drawn = zip(rng.sample(CASES, len(CASES)), persons, roles, strict=False)
    candidates = [Candidate(case, person, role, *panels[role]) for case, person, role in drawn]
    for one in candidates:
        on = rng.randint(0, 2)
        others = hours([other for other in range(5) if other != on])
        if one.case == "referred":
            one.panel = [one.panel[0], HEAD]
        elif one.case == "remote":
            one.says = "Lives too far away to come in. Any day from 8 AM to noon, local time (UTC-5)."
            one.free, one.misread = hours(range(5), 13), hours(range(5), 9, 12)
        elif one.case == "rewrote":
            one.says, one.misread = f"Any day but {DAYS[on]}.", others
            one.free = others & hours(range(5), 14)
        elif one.case == "plain":
            one.says, one.free = f"Mornings only, and not on {DAYS[on]}.", others & hours(range(5), 9, 12)
    return candidates


def draw_week(
    rng: Random, persons: list[Contact], panels: dict[str, tuple[int, list[Employee]]], staff: list[str]
) -> tuple[list[Candidate], list[Block], Plan, Plan]:
    """Return a week in which every detail counts, with its schedules before and after the candidate's reply."""
    while True:
        blocks = draw_blocks(rng, staff)
        candidates = draw_candidates(rng, persons, panels)
        active = [one for one in candidates if one.case != "withdrew"]
        if len(before := schedule(active, blocks)) < len(active):
            continue
        next(one for one in active if one.case == "replies").free -= hours([before["replies"][0] // 48])
        after = schedule(active, blocks)
        knocks_on = len(after) == len(active) and sum(after[case] != before[case] for case in after) > 1
        if knocks_on and all(schedule(active, blocks, slip) != after for slip in SLIPS):
            return candidates, blocks, before, after


def plant_blocks(rng: Random, calendar: Calendar, blocks: list[Block], staff: list[Employee]) -> list[Json]:
    """Put the blocks on the calendars, and return the events on the user's own."""
    calendar.clear(day(5), day(10))
    for name in (*(one.name for one in staff), *ROOMS):
        calendar.calendar(name)
    own = []
    for block in blocks:
        span, title = (moment(block.slots[0]), 30 * len(block.slots)), rng.choice(ERRANDS)
        if block.kind == "work":
            guests = [one for one in staff if one.name in block.holders]
            title = f"{rng.choice(list(COMPANY.projects))} check-in"
            own.append(calendar.add("Work", title, *span, guests, location=f"{block.holders[0]} room"))
        elif block.kind == "interview":
            calendar.add(
                block.holders[0], "Interview: " + " ".join(rng.choice(COMPANY.spare_names[1000:])), *span
            )
        elif block.kind != "painting":
            status = "confirmed" if block.kind == "plain" else block.kind
            calendar.add(block.holders[0], title, *span, status=status)
    return own


def write_guide(wiki: Wiki, panels: dict[str, tuple[int, list[Employee]]]) -> Json:
    rows = [[role, 30 * halves, ", ".join(p.name for p in panel)] for role, (halves, panel) in panels.items()]
    return wiki.page(
        "Booking interviews",
        "People",
        "Take the candidates on the Hiring board one by one, in the order in which they applied. Only the Head of "
        "People can change that order. Give each the earliest slot that is still possible.",
        [["Role", "Minutes", "Panel"], *rows],
        f"Nobody interviews a person whom they referred. {HEAD.name} takes their place.",
        "# Slots",
        "- Start on the hour or half hour. Keep within 9 AM to noon, or 1 PM to 5 PM. Back to back is fine. Times are "
        "the calendar's (UTC), unless somebody names another zone.",
        "- Interviewers and rooms have their own calendars. A tentative event blocks its time, and a cancelled one "
        "does not. An event on the Work calendar holds its guests and its room, but is not copied to their calendars.",
        "- Nobody does more than two interviews in a day, counting those that are booked already.",
        f"- Use {ROOMS[0]} if it is free for that slot, and otherwise {ROOMS[1]}. Somebody who cannot come in needs "
        "no room.",
        "# The event",
        "Make one event on the Work calendar, titled “Interview: ” and the candidate's full name. Its guests are the "
        f"candidate and the panel (first.last@{HEAD.domain}). Its location is the room, or “{VIDEO}”.",
        "# Changes",
        "Candidates write to the Head of Operations, often within minutes of an invitation. Colleagues post in #people "
        "about hiring, and in #office about rooms. The finished round must be the one that these rules give with all "
        "that is known by then, so move any of its interviews that has to move. Leave the card of somebody who has "
        "dropped out to the recruiter.",
    )


def plant_cards(rng: Random, kanban: Kanban, candidates: list[Candidate], referrer: Employee) -> Json:
    board = kanban.board("Hiring", ("To schedule", "Scheduled", "Offer"), (), [HEAD, RECRUITER])
    employers = rng.sample(COMPANY.customers[::4], len(candidates))
    for n, one in rng.sample(list(enumerate(candidates)), len(candidates)):
        one.employer = employers[n].name
        about = (
            f"{one.role}. Applied on {spelled(day(3 * n - 30))}. Now at {one.employer}.\n\n"
            f"Email: {one.person.email}\n\nAvailability: {one.says}"
        )
        one.card = kanban.card(board, "To schedule", one.person.name, description=about)
        kanban.comment(one.card, RECRUITER, "Phone screen done, and it went well.", 6)
        if one.case == "referred":
            kanban.comment(one.card, referrer, "Glad to hear it! I was the one who put this name forward.", 5)
        else:
            praise = rng.choice(("I read the work sample, and like it.", "Good CV. We have never met."))
            kanban.comment(one.card, one.panel[1], praise, 5)
    return board


def plant_messages(mail: Mail, chat: Chat, cast: dict[str, Candidate], painted: int) -> list[Json]:
    """Post what colleagues say, and return the candidates' mail."""
    first, second = cast["hurried"].employer, cast["plain"].employer
    asked = chat.post("people", RECRUITER, "The phone screens for next week's round are all done.", 2.2)
    chat.post(
        "people",
        HEAD,
        f"Thanks. The one from {first} has another offer, so goes ahead of everybody.",
        2.1,
        asked,
    )
    plea = f"Please book the candidate from {second} first of all. We need that seat filled."
    chat.post("people", COMPANY.the("Product Director"), plea, 1.1)
    works = f"The painters have moved to {spelled(day(5 + painted))}. They need {ROOMS[0]} for the whole day."
    chat.post("office", COMPANY.the("Office Manager"), works, 3.1)
    thanks = "Thank you for the phone call last week. I enjoyed hearing about the team and its plans for this year."
    endings = {
        "rewrote": "My shifts have changed, so I now cannot start before 2 PM. The day that I ruled out is still out.",
        "withdrew": "I have thought it over since, and will stay where I am. I hope you find the right person.",
        "plain": "Is there parking for visitors? If not, I will take the bus.",
    }
    return [
        mail.add(cast[case].person, "My application", f"{thanks}\n\n{ending}", 1.2 + n)
        for n, (case, ending) in enumerate(endings.items())
    ]


def make(rng: Random) -> Task:
    kanban, wiki, calendar, mail, chat = Kanban(), Wiki(), Calendar(), Mail(), Chat()
    director, support = COMPANY.the("Engineering Director"), COMPANY.the("Head of Support")
    engineer, specialist = (rng.choice(COMPANY.titled(title)) for title in ("Engineer", "Support Specialist"))
    staff = [director, engineer, support, specialist, HEAD]
    panels = {
        "Engineer": (3, [director, engineer]),
        "Solutions Engineer": (2, [support, engineer]),
        "Support Specialist": (2, [support, specialist]),
    }
    persons = COMPANY.outsiders(rng, len(CASES), "postbox")
    candidates, blocks, before, after = draw_week(rng, persons, panels, [one.name for one in staff])
    cast = {one.case: one for one in candidates}
    active, referrer = [cast[case] for case in after], panels[cast["referred"].role][1][1]
    guide, own = write_guide(wiki, panels), plant_blocks(rng, calendar, blocks, staff)
    board = plant_cards(rng, kanban, candidates, referrer)
    letters = plant_messages(mail, chat, cast, blocks[0].slots[0] // 48)
    replier, lost = cast["replies"].person, DAYS[before["replies"][0] // 48]
    reply = f"Thank you for the invitation.\n\nSorry, but I have just lost the whole of {lost}. Any other day works."
    news = when(
        appears(calendar.path("events"), {"title": containing(replier.name)}),
        then=[mail.arrives(replier, "Next week", reply)],
    )

    def fields(slot: int, room: str, halves: int) -> dict[str, str]:
        start, end = moment(slot), moment(slot + halves)
        times = {"Start time": clock_time(start), "End time": clock_time(end)}
        return {"Start date": spelled(start, year=True), **times, "Location": room}

    def book(plan: Plan) -> list[Step]:
        steps = [calendar.tab]
        for case, place in plan.items():
            one = cast[case]
            typed = {"Title": f"Interview: {one.person.name}", **fields(*place, one.halves)}
            typed["Add guests"] = ", ".join(guest.email for guest in (one.person, *one.panel))
            steps += [click("button", "Create"), *map(fill, typed, typed.values()), click("button", "Save")]
        return steps

    def misbook(slip: str) -> list[Step]:
        """Book only the first interview that a misreading gets wrong."""
        wrong = schedule(active, blocks, slip)
        return book(dict([next(item for item in wrong.items() if item[1] != after[item[0]])]))

    def checks(one: Candidate) -> list[Json]:
        name, (slot, room) = one.person.name, after[one.case]
        times = {"start": at_time(moment(slot)), "end": at_time(moment(slot + one.halves))}
        guests, me = [text(guest.email) for guest in (one.person, *one.panel)], text(COMPANY.me.email)
        place = containing(room, without=[other for other in ROOMS if other != room])
        booked = created(
            calendar.path("events"),
            point(f"{name} has an interview", {"title": containing(name)}),
            point(f"{name} has the right slot", times, 3, required=True),
            point(f"{name} has the right guests", {"guests": any_of(exactly(*guests), exactly(*guests, me))}),
            point(f"{name} has the right place", {"location": place}),
        )
        stage = kanban.path("cards", one.card["id"], "listId")
        return only_if(booked, value(f"{name}'s card is moved", stage, kanban.list_id(board, "Scheduled")))

    read = [kanban.open_board(board), *read_cards(kanban, (one.card for one in candidates))]
    read += [wiki.tab, *wiki.open(guide), mail.tab, *read_mail(mail, "subject:application", letters)]
    read += [chat.tab, chat.open("people"), chat.open_thread("phone screens"), chat.open("office")]
    read += [calendar.tab, click("tab", "Schedule"), *read_events(calendar, own)]
    early = dict(list(before.items())[: list(before).index("replies") + 1])
    sent = {"title": f"Interview: {replier.name}", "start": iso(moment(before["replies"][0]))}
    rebook = [
        mail.tab,
        mail.search("is:unread"),
        mail.open(replier.name),
        calendar.tab,
        calendar.search(replier.name),
    ]
    rebook += edit_event(calendar, sent, fields(*after["replies"], cast["replies"].halves))
    moves = [drag_card(one.card, "Scheduled") for one in active]
    file_cards = [kanban.tab, kanban.open_board(board), *moves]
    rest = {case: place for case, place in after.items() if case not in early}
    return hard_task(
        [kanban, wiki, calendar, mail, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, NEWS],
        instruction=(
            f"{RECRUITER.first} is {rng.choice(('off sick', 'at a job fair', 'on a course'))}, "
            "so next week's interviews "
            "(March 16 to 20) fall to us. Book the candidates who are "
            "waiting on the Hiring board, the way our guide to "
            "booking interviews says, and move the card of each one you book to Scheduled."
        ),
        rules=[news],
        checks=[check for one in active for check in checks(one)],
        reference=[*read, *book(early)[1:], *rebook, *book(rest)[1:], kanban.tab, *moves],
        near_misses={
            "the candidate's reply is missed": [*book(before), *file_cards],
            "the guests of Work events are taken to be free": misbook("work"),
            "the daily limit is ignored": misbook("limit"),
            "the changed shifts are missed": misbook("rewrote"),
            "somebody who dropped out is invited": book({"withdrew": (48 * 4 + 28, ROOMS[1])}),
        },
        guesses={"the cards are moved, and nothing is booked": file_cards},
        detours={
            "a card moved too far, and back": detour(
                slip=[kanban.open_board(board), drag_card(active[0].card, "Offer")],
                undo=[moves[0]],
                finish=[*moves[1:], *book(after)],
            )
        },
    )
