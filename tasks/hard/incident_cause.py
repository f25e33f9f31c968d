# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Add up the minutes of February's downtime that unreviewed changes caused, from logs, builds and later findings."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import SEARCH, Step, Task, answer, answered, back, click, detour, element, the_number

from ._company import COMPANY, Chat, Code, Drive, Employee, Json, Tracker, Wiki, day, scan, spelled
from ._config import CHAINED, CONFLICT, PICTURE, QUESTION, hard_task
from ._engineering import (
    CHANGES,
    DIRECTOR,
    ENGINEERS,
    Change,
    change_file,
    list_issues,
    list_state,
    merged,
    open_pull,
    pull_tab,
    read_issues,
    release,
    review,
    set_field,
    small_talk,
)

KEY, REPO, CHANNEL = "INC", "fleet-core", "incidents"
FEBRUARY, MARCH = day(-38), day(-10)
MINUTE, DENVER = timedelta(minutes=1), timedelta(hours=-7)
FILES = ("pool", "queue", "cache", "router", "store", "limits", "codec", "clock")
SERVICES = (
    *("Sign-in", "The live map", "Dispatch", "Messaging", "Billing"),
    *("Search", "The public API", "Reporting", "Navigation", "The help center"),
)
# By case: the review of the change to the failing file, that of the build's other change, and whether it counts.
CASES = {
    "eve": ("none", "proper", True),
    "pen": ("none", "proper", True),
    "relapse": ("late", "proper", True),
    "maintenance": ("remark", "proper", True),
    "wrong suspect": ("proper", "none", False),
    "provider": ("none", "proper", True),
    "other change": ("proper", "own", True),
    "hearsay": ("none", "proper", True),
    "all-hands": ("second round", "none", True),
    "last night": ("own", "proper", True),
}


@dataclass
class Incident:
    case: str
    service: str
    lead: Employee
    on: int  # days from today
    build: int
    files: list[str]  # the failing one first
    spells: list[tuple[datetime, datetime]]
    pulls: list[Json] = field(default_factory=list)  # in the order of `files`
    issue: Json = field(default_factory=dict)

    @property
    def window(self) -> tuple[datetime, datetime]:
        """Return the hour of maintenance that is announced for some, which ends soon after the outage starts."""
        end = self.spells[0][0].replace(minute=30)
        return end - 60 * MINUTE, end

    @property
    def minutes(self) -> int:
        since = self.window[1] if self.case in ("maintenance", "hearsay") else FEBRUARY
        return sum((min(end, MARCH) - max(start, since)) // MINUTE for start, end in self.spells)

    def log(self) -> str:
        shift, zone = (DENVER, "Denver time, UTC-7") if self.case == "eve" else (timedelta(), "UTC")
        (start, end), *later = [(start + shift, end + shift) for start, end in self.spells]
        entries = [
            (start, "Customers cut off"),
            (start + 6 * MINUTE, "Pager went off"),
            (start + 13 * MINUTE, f"Errors from {self.files[0]}"),
            (start + 21 * MINUTE, f"Rolled back build {self.build}"),
            *([(end - 14 * MINUTE, "Service back")] if self.case == "pen" else []),
            (end, "Service back"),
        ]
        for again, over in later:
            entries += [(again, "Cut off again, same errors"), (over, "Old workers stopped, service back")]
        entries.append((entries[-1][0] + 17 * MINUTE, "Incident closed"))
        head = [f"On-call log, {spelled(day(self.on))}", f"{self.service} ({zone})", ""]
        pen = {"struck": [7], "ink": [8]} if self.case == "pen" else {}
        return scan([*head, *(f"{moment:%H:%M}  {what}" for moment, what in entries)], **pen)


def draw_incidents(rng: Random) -> dict[str, Incident]:
    first, *middle, last = CASES
    cases = [first, *rng.sample(middle, len(middle)), last]
    days = [-39, *sorted(rng.sample([n for n in range(-36, -12) if day(n).weekday() < 5], len(middle))), -11]
    incidents, build = {}, rng.randint(310, 640)
    for n, (case, on, service) in enumerate(zip(cases, days, rng.sample(SERVICES, len(cases)), strict=True)):
        if case in (first, last):
            start, length = day(on + 1) - rng.randint(22, 33) * MINUTE, rng.randint(50, 79)
        else:
            start = day(on) + timedelta(hours=rng.randint(14, 20), minutes=rng.randint(2, 19))
            length = rng.randint(41, 88)
        spells = [(start, start + length * MINUTE)]
        if case == "relapse":
            again = spells[0][1] + rng.randint(19, 35) * MINUTE
            spells.append((again, again + rng.randint(11, 28) * MINUTE))
        files = [f"core/{name}.py" for name in rng.sample(FILES, 2)]
        incidents[case] = Incident(case, service, rng.choice(ENGINEERS), on, build + n, files, spells)
    return incidents


def add_pull(rng: Random, code: Code, change: Change, path: str, how: str, days: int) -> Json:
    """Add a change that was merged `days` ago, and reviewed as `how` says."""
    repo, (author, reviewer) = code.repos[REPO], rng.sample(ENGINEERS, 2)
    pull = code.pull(
        repo, change.title, author, days + 5, description=f"This {change.does}.", **merged(code, author, days)
    )
    change_file(code, repo, pull, path, change)
    if how == "second round":
        review(code, pull, reviewer, "changes_requested", "This needs a test.", days + 4)
    if how in ("proper", "second round", "late"):
        review(code, pull, reviewer, "approved", "Looks good.", days - 3 if how == "late" else days + 2)
    elif how == "own":
        review(code, pull, author, "approved", "Looks good.", days + 2)
    elif how == "remark":
        review(
            code, pull, reviewer, "commented", "A good idea. I will read the code when I have time.", days + 2
        )
    else:
        pull["reviewers"] = [{"userId": code.user_id(reviewer), "status": "pending"}]
    return pull


def plant(rng: Random, incidents: dict[str, Incident], tracker: Tracker, code: Code, drive: Drive) -> None:
    repo, changes = code.repo(REPO, "The services behind every product"), rng.sample(CHANGES, 20)
    tracker.project(KEY, "Incidents", DIRECTOR)
    for case, each in incidents.items():
        pulls = {
            n: add_pull(rng, code, changes.pop(), each.files[n], CASES[case][n], 1 - each.on)
            for n in rng.sample((0, 1), 2)
        }
        each.pulls = [pulls[0], pulls[1]]
        notes = "\n".join(f"- {pull['title']} (#{pull['number']})" for pull in pulls.values())
        release(code, repo, f"build-{each.build}", notes, -each.on)
        drive.add("Engineering/On-call logs", f"IMG_{each.build + 4000}.png", each.log(), -each.on - 1)
        suspect = each.pulls[case in ("wrong suspect", "hearsay")]
        each.issue = tracker.issue(
            KEY,
            f"{each.service} was down",
            9 if case == "last night" else -each.on,
            type="Bug",
            status="Done",
            assigneeId=tracker.user_id(each.lead),
            description=(
                f"It began on {spelled(day(each.on))}, and lasted about {rng.choice((30, 45, 60))} minutes.\n"
                f"First suspect: #{suspect['number']} in {REPO}."
            ),
        )


def discuss(chat: Chat, tracker: Tracker, incidents: dict[str, Incident]) -> None:
    chat.channel(CHANNEL, "Outages, maintenance and what we found out")
    for case in ("maintenance", "pen"):
        each, (start, end) = incidents[case], incidents[case].window
        early = 60 * MINUTE * (case == "maintenance")
        words = f"Maintenance on {spelled(start)}, {start - early:%H:%M} to {end - early:%H:%M} UTC, for all services."
        notice = chat.post(CHANNEL, DIRECTOR, words, 4 - each.on)
        change = (
            "The whole slot moves one hour later." if early else "We no longer need this slot. It is off."
        )
        chat.post(CHANNEL, DIRECTOR, f"{change} Customers have been told.", 2 - each.on, notice)
    provider, other, hearsay = (incidents[case] for case in ("provider", "other change", "hearsay"))
    report = chat.post(
        CHANNEL, COMPANY.the("IT Administrator"), "Kestrel Hosting sent its monthly report.", 7
    )
    finding = (
        f"It shows a dead switch on {spelled(day(provider.on))}. That was the real cause, and not our code."
    )
    chat.post(CHANNEL, provider.lead, finding, 6.9, report)
    guess = f"Then I bet that {spelled(day(hearsay.on))} was their fault too. Let us count it that way."
    chat.post(CHANNEL, COMPANY.the("Head of Support"), guess, 6.8, report)
    replay = chat.post(CHANNEL, other.lead, "The traffic replay tool works at last.", 5)
    finding = (
        f"I replayed the day when {other.service[0].lower()}{other.service[1:]} went down. The file in the log was "
        "only the victim. The other change in that build did it."
    )
    chat.post(CHANNEL, other.lead, finding, 2, replay)
    start, end = hearsay.window
    slot = (
        f"Good to know. Oh, and customers have been told that we switch everything off on {spelled(start)} from "
        f"{start:%H:%M} to {end:%H:%M} UTC, for planned work on the database."
    )
    retraction = (
        "Nice. By the way, the hosting people have corrected their report: that broken box served another of their "
        "clients. So I take back what I made of it, and the log stands."
    )
    small_talk(chat, CHANNEL, (DIRECTOR, slot, 44), (provider.lead, retraction, 1.2), (DIRECTOR, None, 26))
    small_talk(
        chat, CHANNEL, (other.lead, None, 15), (hearsay.lead, None, 9), (incidents["pen"].lead, None, 0.7)
    )
    relapse = incidents["relapse"]
    tracker.comment(
        relapse.issue, relapse.lead, "The cause was an expired certificate, and no change of ours.", 9
    )
    tracker.comment(relapse.issue, relapse.lead, "That certificate was on staging. The log had it right.", 6)


def take_notes(wiki: Wiki, incidents: dict[str, Incident]) -> list[Json]:
    """Add to the notes of the all-hands meetings since February began, and return them."""
    found, pages = (
        incidents["all-hands"],
        [wiki.titled(f"All-hands, {spelled(day(-2 - 7 * n))}") for n in range(6)],
    )
    culprit = next(change for change in CHANGES if change.title == found.pulls[1]["title"])
    talks = (
        f"{incidents['eve'].lead.name} gave a tour of the new dashboards.",
        f"{found.lead.name} spoke about life with the pager, and has got to the bottom of {spelled(day(found.on))}: "
        f"the trouble came from the work to {culprit.aim}.",
        f"{incidents['wrong suspect'].lead.name} explained how a build gets to production.",
        f"{DIRECTOR.name} thanked all who have carried the pager this winter.",
        f"{incidents['pen'].lead.name} asked for volunteers for the reading group.",
        f"{DIRECTOR.name} went through Engineering's plans for the spring.",
    )
    for page, talk in zip(pages, talks, strict=True):
        wiki.write(page, f"- {talk}", "- Questions from the floor took up the rest of the time.")
    return pages


def write_rules(wiki: Wiki) -> Json:
    return wiki.page(
        "Counting downtime",
        "Engineering",
        "Every outage has an issue in the tracker's Incidents project. Its description is a first impression. The "
        "record is the on-call log, which is photographed into the drive's Engineering folder.",
        "- Downtime is every minute in which customers were cut off. A minute belongs to its month by UTC.",
        f"- Minutes inside a maintenance slot are not downtime. The Engineering Director gives the slots in "
        f"#{CHANNEL}.",
        f"- The cause is the pull request, in the build that was rolled back, which changed the failing file. Builds "
        f"are the releases of {REPO}.",
        f"- Only the incident's assignee can establish another cause: on the issue, in #{CHANNEL} or at an all-hands. "
        "Their last word counts.",
        "- A change is unreviewed unless somebody other than its author approved it before it was merged.",
    )


def investigate(incidents: dict[str, Incident], code: Code) -> list[Step]:
    steps = [
        code.tab,
        *code.open_repo(code.repos[REPO])[1:],
        click("link", "Releases"),
        click("button", "Next"),
    ]
    steps += [code.open_tab("Pull requests"), list_state("Merged")]
    for case, each in incidents.items():
        steps += [open_pull(each.pulls[0]), pull_tab("Files changed"), back(), back()]
        if case in ("wrong suspect", "hearsay", "all-hands", "other change"):
            steps += [open_pull(each.pulls[1]), back()]
    return steps


def make(rng: Random) -> Task:
    tracker, wiki, drive, code, chat = Tracker(), Wiki(), Drive(), Code(), Chat()
    incidents = draw_incidents(rng)
    plant(rng, incidents, tracker, code, drive)
    discuss(chat, tracker, incidents)
    rules, issues = write_rules(wiki), [each.issue for each in incidents.values()]
    minutes = {case: each.minutes for case, each in incidents.items()}
    total = sum(minutes[case] for case in CASES if CASES[case][2])
    listing = list_issues(tracker, KEY)
    steps = [
        wiki.tab,
        *wiki.open(rules),
        click("link", "Meeting notes", within=element("navigation", "Sidebar")),
    ]
    for page in take_notes(wiki, incidents):
        steps += [click("link", page["title"], within=element("region", "Subpages")), back()]
    steps += [tracker.tab, *listing, *read_issues(tracker, issues), drive.tab]
    steps += map(drive.open, ("Engineering", "On-call logs", f"IMG_{incidents['eve'].build + 4000}"))
    steps += [*(click("button", "Next file") for _ in issues[1:]), chat.tab, chat.open(CHANNEL)]
    steps += chat.read_threads(CHANNEL, 60)
    errors = {
        "January's last evening is left out": -minutes["eve"],
        "the late approval is accepted": -minutes["relapse"],
        "the provider's fault is believed": -minutes["provider"],
        "the finding at the all-hands is missed": -minutes["all-hands"],
        "the slot from January is missed": 30 - incidents["hearsay"].spells[0][0].minute,
        "the replay is missed": -minutes["other change"],
        "the first suspect is believed": minutes["wrong suspect"],
    }
    return hard_task(
        [tracker, wiki, drive, code, chat],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, PICTURE, CONFLICT],
        instruction=(
            f"{rng.choice((DIRECTOR, COMPANY.the('Chief Executive'), COMPANY.the('Product Director'))).first} wants to "
            f"make code review compulsory, and needs a figure by {rng.choice(('noon', 'tonight', 'Friday'))}. By "
            "Engineering's rules for counting downtime, how many minutes of downtime in February were caused by "
            "unreviewed changes? Change nothing, and reply with the number of minutes alone."
        ),
        checks=[answered("the minutes are right", the_number(total))],
        reference=[*steps, *investigate(incidents, code), answer(str(total))],
        near_misses={name: [answer(str(total + error))] for name, error in errors.items()},
        guesses={"every outage is counted": [answer(str(sum(minutes.values())))]},
        detours={
            "an incident is reopened, and closed again": detour(
                slip=[*listing, *set_field("status", "To Do", issues[:1])],
                undo=set_field("status", "Done", issues[:1]),
                finish=[answer(f"{total} minutes")],
            )
        },
    )
