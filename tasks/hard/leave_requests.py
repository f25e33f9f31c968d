# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Decide twenty-two leave requests by balances, holidays, cover and a release freeze, in order of arrival."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    detour,
    exactly,
    fill,
    only_if,
    press,
    value,
)

from ._company import COMPANY, Calendar, Chat, Employee, Json, Kanban, Sheets, Wiki, day, figure, spelled
from ._config import BATCH, CONFLICT, DERIVED, hard_task
from ._office import drag_card, read_cards, read_events, show_only

SHEET, REASONS, CARRY = "Leave balances", ("Freeze", "Balance", "Cover"), 5
HEAD = COMPANY.the("Head of People")
WEEKS = ("holiday", "local", "part-time", "two trips", "changed", "full", "given back", "wedding", "freeze")
PLANS = (
    "A trip to the coast",
    "Moving house",
    "Visiting family",
    "A walking tour",
    "School holidays",
    "A rest",
)
# Of each pair, the first arrived before the second.
ARRIVALS = (
    *(("first trip", "second trip"), ("second trip", "after trip"), ("changer", "overtaker")),
    *(("room left", "no room"), ("wedding", "after wedding"), ("changer", "old days")),
)


@dataclass
class Request:
    person: Employee
    days: range  # from today
    card: Json = field(default_factory=dict)
    verdict: str = "Approved"  # or Withdrawn, or the reason for declining
    granted: int = 0


def span(days: range) -> str:
    return " to ".join(f"{each:%b} {each.day}" for each in (day(days[0]), day(days[-1])))


def cast_people(rng: Random) -> dict[str, Employee]:
    """Return who makes each request."""
    parts = {
        "Support": ("changer", "overtaker", "old days", "wedding", "after wedding", "plain"),
        "Engineering": (
            "room left",
            "no room",
            "excused",
            "not excused",
            "unmet",
            "holiday",
            "carried",
            "in lieu",
        ),
        "Sales": ("first trip", "after trip", "given back", "part-time", "exact"),
    }
    cast = {
        case: person
        for team, cases in parts.items()
        for case, person in zip(cases, rng.sample(COMPANY.team(team)[1:], len(cases)), strict=True)
    }
    cast["second trip"], cast["off locally"] = cast["first trip"], rng.choice(COMPANY.team("Product")[1:])
    elsewhere = [one for one in COMPANY.team("Finance")[1:] if one.office != cast["off locally"].office]
    return cast | {"works locally": rng.choice(elsewhere)}


def draw_requests(rng: Random, monday: dict[str, int]) -> dict[str, Request]:
    """Return the requests by case, in the order in which their cards were made."""
    spans = {  # a week, and the first and last day from its Monday
        "holiday": ("holiday", 0, 4),
        "exact": ("holiday", 3, 4),
        "plain": ("part-time", 0, rng.randint(1, 3)),
        "off locally": ("local", 0, 4),
        "works locally": ("local", 0, 4),
        "part-time": ("part-time", 1, 4),
        "first trip": ("freeze", 0, 2),
        "second trip": ("two trips", 1, 3),
        "after trip": ("two trips", 2, 4),
        "changer": ("changed", 3, 4),
        "overtaker": ("changed", 2, 3),
        "old days": ("changed", 0, 1),
        "room left": ("full", 0, 2),
        "no room": ("full", 2, 4),
        "given back": ("given back", 1, 4),
        "wedding": ("wedding", 2, 4),
        "after wedding": ("wedding", rng.randint(0, 2), 3),
        "excused": ("freeze", 0, 1),
        "not excused": ("freeze", 2, 3),
        "unmet": ("freeze", 3, 4),
        "carried": ("wedding", 0, 3),
        "in lieu": ("given back", 0, 4),
    }
    order, cast = list(spans), cast_people(rng)
    rng.shuffle(order)
    while any(order.index(first) > order.index(second) for first, second in ARRIVALS):
        rng.shuffle(order)
    days = {
        case: range(monday[week] + first, monday[week] + last + 1)
        for case, (week, first, last) in spans.items()
    }
    return {case: Request(cast[case], days[case]) for case in order}


def decide(
    requests: dict[str, Request],
    left: dict[Employee, int],
    free: set[tuple[Employee, int]],
    away: Counter[tuple[str, int]],
) -> None:
    """Apply the policy. `free` holds the days that cost a person nothing, and `away` counts each team's absences."""
    for case, request in sorted(requests.items(), key=lambda item: item[0] == "changer"):
        person = request.person
        cost = sum((person, on) not in free for on in request.days)
        if case == "wedding":
            request.verdict = "Withdrawn"
        elif case in ("not excused", "unmet"):
            request.verdict = "Freeze"
        elif cost > left[person]:
            request.verdict = "Balance"
        elif any(away[person.team, on] > (person.team == "Engineering") for on in request.days):
            request.verdict = "Cover"
        else:
            request.granted = cost
            left[person] -= cost
            away.update((person.team, on) for on in request.days)


def plant_balances(
    rng: Random, sheets: Sheets, requests: dict[str, Request], weekday: str
) -> dict[Employee, int]:
    """Add the sheet, and return the days that each person has left, in the order of its rows."""
    tight = {
        "holiday": 4,
        "off locally": 4,
        "works locally": 4,
        "part-time": 3,
        "first trip": 5,
        "carried": 3,
    }
    tight |= {"in lieu": 3, "exact": 2}
    cases = {request.person: case for case, request in requests.items() if case != "second trip"}
    rows: list[list[object]] = [
        ["Name", "Office", "Allowance", "Carried over", "Booked", "Granted now", "Notes"]
    ]
    left = {}
    for person, case in sorted(cases.items(), key=lambda item: item[0].name):
        allowance, days = rng.choice((15, 18, 20)), tight.get(case) or rng.randint(5, 11)
        carried = rng.randint(7, 9) if case == "carried" else rng.randint(0, CARRY if case in tight else 7)
        note = f"Does not work on {weekday}s" if case == "part-time" else ""
        rows.append(
            [person.name, person.office, allowance, carried, allowance + min(carried, CARRY) - days, "", note]
        )
        left[person] = days + 2 * (case == "in lieu")
    sheets.sheet(SHEET, rows)
    return left


def plant_cards(rng: Random, kanban: Kanban, requests: dict[str, Request], monday: dict[str, int]) -> Json:
    board = kanban.board("Leave requests", ("Waiting", "Approved", "Declined", "Withdrawn"), REASONS, [HEAD])
    for n, (case, request) in rng.sample(list(enumerate(requests.items())), len(requests)):
        person, arrived = request.person, day(n // 5 - 9).replace(hour=9 + n % 5, minute=rng.randrange(60))
        plan = "My sister's wedding" if case == "wedding" else rng.choice(PLANS)
        asked = range(monday["changed"], monday["changed"] + 2) if case == "changer" else request.days
        about = f"{person.team} team. {plan}.\n\nReceived {spelled(arrived)} at {arrived:%H:%M}."
        request.card = kanban.card(board, "Waiting", f"{person.name}, {span(asked)}", description=about)
        lead = COMPANY.manager(person)
        kanban.comment(
            request.card, lead, rng.choice(("Seen.", "Noted, thanks.", "No objection from me.")), 2.1
        )
        if case == "changer":
            kanban.comment(
                request.card, person, "Make that the Thursday and Friday of the same week instead.", 1.1
            )
        elif case == "not excused":
            kanban.comment(
                request.card, lead, "We can manage the release without you. Exception granted.", 1.2
            )
        elif case == "unmet":
            terms = "You may go despite the freeze, if your runbook card on the Atlas board is in Done when we decide."
            kanban.comment(request.card, HEAD, terms, 1.3)
    return board


def plant_runbooks(kanban: Kanban, requests: dict[str, Request]) -> Json:
    atlas = next(board for board in kanban.boards.values() if board["title"] == "Atlas")
    for case, stage, topic in (("unmet", "In progress", "rollback"), ("excused", "Done", "paging")):
        person = requests[case].person
        kanban.card(
            atlas, stage, f"Write the {topic} runbook", members=[person], description=f"Owner: {person.name}"
        )
    return atlas


def plant_talk(chat: Chat, requests: dict[str, Request]) -> None:
    person = {case: request.person for case, request in requests.items()}
    asked = chat.post(
        "people", person["excused"], "My flights fall in the release week. Is there any hope?", 4.9
    )
    chat.post(
        "people",
        HEAD,
        "Only once your runbook on the Atlas board is in Done. Then the freeze is waived.",
        4.8,
        asked,
    )
    thanks = (
        f"The weekend outage was well handled by {person['in lieu'].first} and {person['carried'].first}."
    )
    asked = chat.post("people", COMPANY.the("Engineering Director"), thanks, 2.2)
    lieu = (
        f"{person['in lieu'].first} worked both days, and gets two extra days of leave. The sheet lacks them."
    )
    chat.post("people", HEAD, lieu, 2.1, asked)
    chat.post(
        "people",
        COMPANY.the("Engineering Director"),
        f"I say {person['carried'].first} gets one too.",
        2,
        asked,
    )
    chat.post(
        "people", person["wedding"], "My sister has put it off until next year, so forget those days.", 0.9
    )


def write_policy(wiki: Wiki) -> Json:
    return wiki.page(
        "Leave policy",
        "People",
        "Requests are decided in the order in which they were received, and are granted in full or not at all. One "
        "whose dates were changed counts as received when it was changed. People change or withdraw a request on its "
        "card or in #people.",
        "Decline a request for the first of these reasons that applies, and give its card that one label.",
        "1. Freeze: nobody in Engineering is away during a release freeze on the Company calendar.",
        "1. Balance: it costs more days than the person has left. A day costs nothing if they would not have worked "
        "on it, as on a holiday on the Company calendar that applies to their office.",
        "1. Cover: on some day, more than two people from Engineering would be away, or more than one from any other "
        "team. Count the leave on the Time off calendar, which is the record of earlier rounds, and what you have "
        "approved in this round. Cancelled leave does not count.",
        "# Balances",
        f"The days left are the allowance, plus at most {CARRY} days "
        "carried over, less the days booked. The workbook's "
        f"{SHEET} sheet has the figures from before this round.",
        "# Exceptions",
        "Only the Head of People can waive a rule or give extra days, on the card or in #people. The People team puts "
        "approved leave on the calendar afterwards.",
    )


def make(rng: Random) -> Task:
    kanban, wiki, sheets, calendar, chat = Kanban(), Wiki(), Sheets(), Calendar(), Chat()
    monday = {week: 12 + 7 * n for n, week in enumerate(rng.sample(WEEKS, len(WEEKS)))}
    requests = draw_requests(rng, monday)
    holiday, local = monday["holiday"] + rng.randint(0, 2), monday["local"] + rng.randint(0, 4)
    day_off, office = monday["part-time"] + rng.randint(1, 4), requests["off locally"].person.office
    left = plant_balances(rng, sheets, requests, f"{day(day_off):%A}")
    board, policy = plant_cards(rng, kanban, requests, monday), write_policy(wiki)
    atlas = plant_runbooks(kanban, requests)
    plant_talk(chat, requests)

    def whole_days(name: str, title: str, first: datetime, count: int = 1, **fields: str) -> Json:
        return calendar.add(name, title, first, 1440 * count, allDay=True, **fields)

    marked = [
        whole_days(
            "Company", "Holiday: Founders' Day", day(holiday), description="All three offices are closed."
        ),
        whole_days(
            "Company", "Holiday: Spring Day", day(local), description=f"Kept by the {office} office only."
        ),
        whole_days("Company", "Release freeze", day(monday["freeze"]), 5),
    ]
    calendar.calendar("Time off")
    away: Counter[tuple[str, int]] = Counter()
    for team, week, status in (
        ("Engineering", "full", "confirmed"),
        ("Engineering", "holiday", "confirmed"),
        ("Sales", "given back", "cancelled"),
        ("Support", "local", "confirmed"),
    ):
        lead, days = COMPANY.team(team)[0], range(monday[week] + 2, monday[week] + 5)
        whole_days("Time off", f"{lead.name} ({team}) away", day(days[0]), len(days), status=status)
        kanban.card(board, "Approved", f"{lead.name}, {span(days)}", description="Approved in February.")
        away.update((team, on) for on in days if status == "confirmed")
    free = {(one, holiday) for one in left} | {(one, local) for one in left if one.office == office}
    decide(requests, left, free | {(requests["part-time"].person, day_off)}, away)
    granted = {one: sum(each.granted for each in requests.values() if each.person == one) for one in left}

    def stage(verdict: str) -> str:
        return "Declined" if verdict in REASONS else verdict

    def file(request: Request, verdict: str = "") -> list[Step]:
        verdict = verdict or request.verdict
        label = [click("button", "Labels"), click("checkbox", verdict), press("escape"), kanban.close()]
        return [
            *[kanban.open(request.card), *label] * (verdict in REASONS),
            drag_card(request.card, stage(verdict)),
        ]

    def check(request: Request) -> list[Json]:
        path, title = kanban.path("cards", request.card["id"]), request.card["title"]
        place = stage(request.verdict)
        checks = [value(f"{title} is {place.lower()}", f"{path}/listId", kanban.list_id(board, place), 2)]
        if request.verdict in REASONS:
            reason = exactly(kanban.label_id(board, request.verdict))
            checks.append(value(f"{title} has its reason", f"{path}/labelIds", reason, 2))
        return checks

    def enter(amounts: list[int]) -> list[Step]:
        return [sheets.tab, sheets.open(SHEET), *sheets.enter_column("F2", amounts)]

    # Approving everything must earn nothing, so approvals count only once a request is rightly declined.
    gate, *checks = check(requests["not excused"])
    checks += [each for case, request in requests.items() if case != "not excused" for each in check(request)]
    checks += [
        sheets.shown(f"{one.name}'s days are right", SHEET, f"F{row}", figure(days))
        for row, (one, days) in enumerate(granted.items(), 2)
    ]
    start = kanban.open_board(board)
    read = [start, *read_cards(kanban, (request.card for request in requests.values()))]
    read += [wiki.tab, *wiki.open(policy), sheets.tab, sheets.open(SHEET), chat.tab, chat.open("people")]
    read += [
        chat.open_thread("My flights"),
        chat.open_thread("weekend outage"),
        calendar.tab,
        calendar.search("holiday"),
    ]
    read += [*read_events(calendar, marked[:2]), click("tab", "Month"), *show_only("Company")]
    read += [click("checkbox", "Time off"), *[click("button", "Next month")] * 2, kanban.tab]
    read += [
        fill("Search", "runbook"),
        click("link", "Boards"),
        kanban.open_board(atlas),
        click("link", "Boards"),
    ]
    work = [
        start,
        *(step for request in requests.values() for step in file(request)),
        *enter(list(granted.values())),
    ]
    return hard_task(
        [kanban, wiki, sheets, calendar, chat],
        split=RECORDS,
        phenomena=[BATCH, DERIVED, CONFLICT],
        instruction=(
            f"{HEAD.first} wants the leave round closed by {rng.choice(('noon', 'tonight', 'tomorrow', 'Friday'))}. "
            "Decide every waiting request on the Leave requests board under our leave policy, and move its card to the "
            f"list where it belongs. Then fill in “Granted now” on the {SHEET} sheet: the days of leave that each "
            "person's newly approved requests cost, or 0."
        ),
        checks=only_if(gate, *checks),
        reference=[*read, *work],
        near_misses={
            "the changed dates are missed": [start, *file(requests["changer"], "Approved")],
            "an unmet condition is taken for a waiver": [start, *file(requests["unmet"], "Approved")],
            "another office's holiday is counted": [start, *file(requests["works locally"], "Approved")],
            "cancelled leave is counted": [start, *file(requests["given back"], "Cover")],
            "earlier leave is withdrawn too": [
                start,
                *file(requests["not excused"]),
                drag_card(
                    kanban.cards[kanban.lists[kanban.list_id(board, "Approved")]["cardIds"][0]], "Withdrawn"
                ),
            ],
        },
        guesses={
            "all are approved": [
                start,
                *(step for each in requests.values() for step in file(each, "Approved")),
            ]
        },
        detours={
            "a note beside the balances, deleted": detour(
                slip=[sheets.tab, sheets.open(SHEET), *sheets.enter("I2", "check")],
                undo=[sheets.go_to("I2"), press("Delete")],
                finish=[kanban.tab, *work],
            )
        },
    )
