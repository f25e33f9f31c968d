# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Fill a squad's next sprint by rank, within what leave, on-call days and leftover work leave each person."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, value

from ._company import COMPANY, Calendar, Chat, Employee, Json, Sheets, Tracker, Wiki, day, spelled
from ._config import BATCH, COLLEAGUE, CONFLICT, DERIVED, hard_task
from ._engineering import CHANGES, DIRECTOR, ENGINEERS, Change, read_issues, set_field, small_talk

KEY, SHEET, CHANNEL = "HUB", "Portal ranking", "portal-squad"
# All days are counted from today.
DAYS = (5, 6, 7, 8, 9, 12, 13, 14, 15, 16)
CLOSED, TUESDAYS, CONFERENCE, LAST_WEEK, HANDED_OVER = 9, (6, 13), (7, 8), DAYS[5:], (15, 16)
MOVING_DAY = 16
CASES = (
    "grown",
    "shrunk",
    "talked down",
    "blocked",
    "unblocked",
    "remarked on",
    "waits",
    "promoted",
    "pushed",
)
MISTAKES = (
    "the house move is missed",
    "the longer week is missed",
    "the remark on another issue is missed",
    "the whole week of jury duty is taken off",
    "the pager's handover is missed",
    "the closed office is missed",
    "the new estimates are missed",
    "the promotion is missed",
    "the canceled trip is taken off",
    "the leftovers are forgotten",
    "jury duty is ignored",
    "the blocker is missed",
)


@dataclass
class Squad:
    """The first two people work in the office that closes for a day."""

    people: list[Employee]
    vacation: range
    long_weekend: range
    court: Sequence[int]
    leftover: int
    promised: int

    def room(self, mistake: str = "") -> dict[Employee, int]:
        closed = [] if "office" in mistake else [CLOSED]
        court = LAST_WEEK if "whole week" in mistake else () if "ignored" in mistake else self.court
        trip, handed = CONFERENCE * ("trip" in mistake), HANDED_OVER * ("pager" not in mistake)
        moving, tuesdays = [MOVING_DAY] * ("house" not in mistake), TUESDAYS * ("longer" in mistake)
        off = ([*self.vacation, *closed, *moving], [*tuesdays, *closed], court, [*self.long_weekend, *trip])
        on_call = ((), [each for each in LAST_WEEK if each not in handed], (), handed)
        used = (0, 0, self.leftover * ("leftovers" not in mistake), self.promised)
        return {
            one: sum(1 if each in on_call[n] else 2 for each in DAYS if each not in off[n]) - used[n]
            for n, one in enumerate(self.people)
        }


@dataclass(eq=False)
class Card:
    case: str
    change: Change
    owner: Employee
    listed: int
    issue: Json = field(default_factory=dict)

    @property
    def points(self) -> int:
        return self.listed + {"grown": 3, "shrunk": -3, "remarked on": 3}.get(self.case, 0)


def plan(squad: Squad, cards: list[Card], mistake: str = "") -> list[Card]:
    """Return what goes into the sprint, in the sheet's order. The card that waits does so for the sheet's ninth."""
    room, taken = squad.room(mistake), []
    for card in sorted(cards, key=lambda card: card.case != "promoted" or "promotion" in mistake):
        is_missed = ("remark" if card.case == "remarked on" else "estimates") in mistake
        points = card.listed if is_missed else card.points
        stuck = (card.case == "blocked" and "blocker" not in mistake) or (
            card.case == "waits" and cards[8] not in taken
        )
        if points <= room[card.owner] and not stuck:
            room[card.owner] -= points
            taken.append(card)
    return [card for card in cards if card in taken]


def draw_squad(rng: Random) -> Squad:
    offices = rng.sample(("Denver", "Raleigh"), 2)
    people = [
        one for office in offices for one in rng.sample([e for e in ENGINEERS if e.office == office], 2)
    ]
    vacation, long_weekend = range(rng.choice((7, 8)), rng.choice((13, 14))), range(2, rng.choice((6, 7)))
    court = sorted(rng.sample(LAST_WEEK, rng.choice((2, 3))))
    return Squad(people, vacation, long_weekend, court, rng.choice((2, 3)), rng.choice((2, 3)))


def draw_cards(rng: Random, squad: Squad) -> list[Card]:
    """Draw rankings until each of MISTAKES would change the sprint."""
    changes = rng.sample(CHANGES, 20)
    while True:
        places = [*rng.sample([*range(8), 9, 10, 11], 6), *rng.sample(range(12, 20), 3)]
        cases = dict(zip(places, CASES, strict=True))
        cards = [
            Card(cases.get(n, "plain"), changes[n], owner, rng.choice((2, 3, 3, 5, 5, 8)))
            for n, owner in enumerate(rng.sample(squad.people * 5, 20))
        ]
        taken = plan(squad, cards)
        is_rich = len(taken) >= 11 and all(card.points > 1 for card in cards)
        if is_rich and all(plan(squad, cards, mistake) != taken for mistake in MISTAKES):
            return cards


def fill_tracker(rng: Random, tracker: Tracker, squad: Squad, cards: list[Card]) -> list[Json]:
    """Add the issues, and return those that are in a sprint already."""
    tracker.project(KEY, "Depot portal", DIRECTOR)
    for n, card in enumerate(rng.sample(cards, len(cards))):
        fields = {"storyPoints": card.listed, "assigneeId": tracker.user_id(card.owner), "type": "Story"}
        card.issue = tracker.issue(
            KEY, card.change.title, 40 - n, description=f"It {card.change.does}.", **fields
        )
    under_way = (
        ("Rework the sign-in page", 0, 5, 24, "In Review"),
        ("Fix the print layout", 1, 3, 24, "Done"),
        ("Update the map tiles", 2, squad.leftover, 24, "To Do"),
        ("Speed up the test suite", 3, 3, 24, "In Progress"),
        ("Renew the certificates", 3, squad.promised, 25, "To Do"),
    )
    begun = []
    for summary, who, points, sprint, status in under_way:
        fields = {
            "assigneeId": tracker.user_id(squad.people[who]),
            "sprintId": tracker.sprint(KEY, sprint)["id"],
        }
        begun.append(tracker.issue(KEY, summary, 45, storyPoints=points, status=status, **fields))
    one, manager = {card.case: card for card in cards}, COMPANY.titled("Product Manager")[0]
    awaited = {
        "blocked": tracker.issue("API", "Open the depot endpoint", 20, status="In Review"),
        "unblocked": tracker.issue("API", "Open the vehicle endpoint", 21, status="Done"),
        "waits": cards[8].issue,
    }
    for case, issue in awaited.items():
        one[case].issue["linkedIssueIds"] = [issue["id"]]
        tracker.comment(one[case].issue, one[case].owner, f"I cannot start this without {issue['key']}.", 12)
    grown, shrunk, talked = one["grown"], one["shrunk"], one["talked down"]
    tracker.comment(grown.issue, grown.owner, "We forgot the old records. That is three points on top.", 6)
    tracker.comment(shrunk.issue, shrunk.owner, f"A library does most of this. Call it a {shrunk.points}.", 6)
    tracker.comment(talked.issue, manager, "This is surely no more than 1 point. Let us plan it as that.", 6)
    for card in cards:
        tracker.comment(
            card.issue, manager, rng.choice(("The sketches are final.", "Support has read this.")), 2
        )
    remarked = one["remarked on"]
    tracker.comment(begun[0], manager, "It looks good on staging.", 5)
    tracker.comment(begun[1], squad.people[1], "The margins were the trouble. It prints well now.", 6)
    words = (
        f"I read this while reviewing, and the old code is worse than I knew. Mine that {remarked.change.does} has to "
        f"go through it too, so make that one {remarked.points}."
    )
    tracker.comment(begun[remarked.owner == squad.people[0]], remarked.owner, words, 5.8)
    tracker.comment(begun[3], squad.people[3], "The slowest tests are those of the map.", 2)
    return begun


def fill_calendar(calendar: Calendar, squad: Squad) -> list[Json]:
    """Add the events, and return those that concern the squad."""
    calendar.calendar("Engineering")
    first, second, third, fourth = squad.people
    others = [one for one in ENGINEERS if one not in squad.people]

    def add(
        title: str, days: Sequence[int], about: str = "", name: str = "Engineering", **fields: str
    ) -> Json:
        dates = " through ".join(dict.fromkeys(spelled(day(each)) for each in (days[0], days[-1])))
        about = f"{dates}. {about}".strip()
        return calendar.add(
            name, title, day(days[0]), 1440 * len(days), allDay=True, description=about, **fields
        )

    add(f"On call: {others[0].first}", DAYS[:5])
    add(f"{others[1].first} on vacation", range(13, 16))
    unsettled = "The court only needs me on some of these days. I hear which by March 10, so send me a direct message."
    return [
        add(f"{fourth.first} on vacation", squad.long_weekend),
        add(f"{first.first} on vacation", squad.vacation),
        add(f"{fourth.first} at FleetConf", CONFERENCE, location="Lisbon"),
        add("Building works", [CLOSED], f"All who are based in {first.office} have the day off.", "Company"),
        add(f"On call: {second.first}", LAST_WEEK),
        add(f"{third.first} on jury duty", LAST_WEEK, unsettled),
    ]


def discuss(chat: Chat, squad: Squad, cards: list[Card]) -> None:
    first, second, third, fourth = squad.people
    one, (manager, _) = {card.case: card for card in cards}, COMPANY.titled("Product Manager")
    chat.channel(CHANNEL, "The squad that builds the Depot portal")
    asked = chat.post(CHANNEL, second, "Could somebody take the last two days of my week with the pager?", 7)
    chat.post(CHANNEL, first, "I would, but I will be catching up after my break.", 6.9, asked)
    chat.post(CHANNEL, fourth, "I will take them.", 6.8, asked)
    asked = chat.post(CHANNEL, manager, "Notes from the customer council are in the wiki.", 6)
    wanted = (
        f"They all want the one that {one['promoted'].change.does}. That now comes before everything else."
    )
    chat.post(CHANNEL, COMPANY.the("Product Director"), wanted, 5.8, asked)
    asked = chat.post(CHANNEL, DIRECTOR, "The travel budget is spent for this quarter, sorry.", 2)
    chat.post(CHANNEL, fourth, "No Portugal for me, then. I will be at my desk as usual.", 1.9, asked)
    chat.post(
        CHANNEL, manager, f"I would put {one['pushed'].issue['key']} at the very top for next sprint.", 1
    )
    longer = (
        "Good to know. By the way, my course ends in February, so from March on I work all five days again."
    )
    moving = f"Nice! While you are here: we move house on {spelled(day(MOVING_DAY))}, so I will not be working then."
    small_talk(
        chat, CHANNEL, (second, longer, 47), (first, moving, 13), (third, None, 34), (fourth, None, 21)
    )
    small_talk(chat, CHANNEL, (second, None, 9), (first, None, 5), (third, None, 1.2))


def write_guide(wiki: Wiki, squad: Squad) -> Json:
    weeks = dict.fromkeys(squad.people, "Monday to Friday") | {squad.people[1]: "Monday, Wednesday to Friday"}
    return wiki.page(
        "Planning a portal sprint",
        "Engineering",
        [
            ["Squad member", "Based in", "Works"],
            *sorted([one.name, one.office, week] for one, week in weeks.items()),
        ],
        "# Capacity",
        "- Each day that a person works in the sprint gives them 2 points, or 1 if they are on call that day. Days "
        "away give none. The Engineering and Company calendars show them. What people say of their own days in "
        f"#{CHANNEL} goes before the calendars and the table above.",
        "- Take off the points of their issues that are in the sprint already, and of those in the running sprint "
        "that they have not started. The latter roll over by themselves.",
        "# Filling the sprint",
        f"- Go down the workbook's {SHEET} sheet. Only the Product Director can change the order, in #{CHANNEL}.",
        "- Take an issue if it fits in what its assignee has left. If not, skip it, and go on to the list's end.",
        "- Skip an issue that needs another, unless that one is Done or you have already taken it.",
        "- An estimate that the assignee gives in the project's comments, on whichever issue, beats the field. Nobody "
        "else's does.",
    )


def make(rng: Random) -> Task:
    tracker, wiki, sheets, calendar, chat = Tracker(), Wiki(), Sheets(), Calendar(), Chat()
    squad = draw_squad(rng)
    cards = draw_cards(rng, squad)
    begun = fill_tracker(rng, tracker, squad, cards)
    events, guide = fill_calendar(calendar, squad), write_guide(wiki, squad)
    discuss(chat, squad, cards)
    ranking = [[n, card.issue["key"], card.change.title] for n, card in enumerate(cards, 1)]
    sheets.sheet(SHEET, [["Rank", "Issue", "Summary"], *ranking])
    juror, sprint, taken = squad.people[2], tracker.sprint(KEY, 25), plan(squad, cards)
    dates = " and ".join(f"{day(each):%A}, {spelled(day(each))}" for each in squad.court)
    reply = chat.answers(
        juror, f"In case it is for the sprint: I am in court on {dates}. I work all other days."
    )
    backlog = tracker.open_page(KEY, "Backlog")

    def take(chosen: Sequence[Card]) -> list[Step]:
        return set_field("sprint", sprint["name"], [card.issue for card in chosen])

    steps = [wiki.tab, *wiki.open(guide), sheets.tab, sheets.open(SHEET), calendar.tab]
    for week in (events[:4], events[4:]):
        steps.append(click("button", "Next week"))
        steps += [
            step for each in week for step in (click("button", each["title"]), click("button", "Close"))
        ]
    steps += [chat.tab, chat.open(CHANNEL), *chat.read_threads(CHANNEL, 60)]
    steps += chat.send(juror, "On which days are you on jury duty?")
    steps += [tracker.tab, *backlog, *read_issues(tracker, [*begun, *(card.issue for card in cards)])]
    spare = next(card for card in cards if card not in taken)
    return hard_task(
        [tracker, wiki, sheets, calendar, chat],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, COLLEAGUE, BATCH],
        instruction=(
            f"{rng.choice(COMPANY.titled('Product Manager')).first} has asked us to plan {sprint['name']} for the "
            "Depot portal squad. Move into it the backlog issues that belong there under the squad's planning guide. "
            "Change nothing else about any issue, and do not start the sprint."
        ),
        rules=[reply],
        checks=[
            value(
                f"{card.issue['key']} is planned",
                tracker.path("issues", card.issue["id"], "sprintId"),
                sprint["id"],
            )
            for card in taken
        ],
        reference=[*steps, *take(taken)],
        near_misses={mistake: [*backlog, *take(plan(squad, cards, mistake))] for mistake in MISTAKES[:4]},
        guesses={"the whole ranking": [*backlog, *take(cards)]},
        detours={
            "one too many, taken out again": detour(
                slip=[*backlog, *take([spare])],
                undo=set_field("sprint", "Backlog", [spare.issue]),
                finish=take(taken),
            )
        },
    )
