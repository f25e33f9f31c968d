# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Merge those of twenty pull requests that meet the train's rules, in order, while staging reports back."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    arrival_time,
    arrives,
    becomes,
    click,
    condition,
    created,
    detour,
    holds,
    lacking,
    only_if,
    point,
    the_set,
    value,
    when,
)

from ._company import COMPANY, Chat, Code, Employee, Json, Tracker, Wiki
from ._config import BATCH, CONFLICT, NEWS, ORDERED, hard_task
from ._engineering import (
    CHANGES,
    DIRECTOR,
    ENGINEERS,
    MERGE,
    QA,
    Change,
    change_file,
    list_issues,
    open_pull,
    pull_tab,
    read_issues,
    review,
    small_talk,
)

REPO, CHANNEL, KEY = "platform-api", "releases", "OPS"
# Those that go, in an order that works.
GOING = (
    *("helper", "uses helper", "third in line", "optional check", "condition met", "second thoughts"),
    *("moved in", "new maintainer", "migration", "turns green"),
)
# Those that stay, with the tabs that must be opened to see why.
STAYING = {
    "outside approval": (),
    "withdrawn": (),
    "withdrawn in chat": (),
    "condition unmet": (),
    "held": (),
    "late commit": ("Commits",),
    "unseen migration": ("Commits", "Files changed"),
    "needs a stayer": (),
    "too slow": ("Commits", "Files changed"),
    "not moved in": (),
}
NEEDS = {
    "uses helper": "helper",
    "third in line": "uses helper",
    "turns green": "migration",
    "too slow": "migration",
    "needs a stayer": "unseen migration",
}
PRAISE = ("Looks good.", "Clear and well tested.", "Fine by me.", "Nice and small.", "I ran it locally.")
CHORES = {
    "Renew the certificates": "Done. The new ones last until next March.",
    "Patch the kernels": "All hosts are patched and restarted.",
    "Move the backups to cold storage": "Moved, and a trial restore went well.",
    "Upgrade the monitoring agent": "It is on the new version everywhere.",
    "Clear out old log files": "That freed about a third of each disk.",
}


@dataclass
class Pull:
    change: Change
    author: Employee
    reviewers: list[Employee]
    record: Json

    @property
    def number(self) -> str:
        return str(self.record["number"])


def open_pulls(
    rng: Random, code: Code, maintainers: list[Employee], milestones: list[str]
) -> dict[str, Pull]:
    """Add the pull requests, each with two approvals. The first maintainer looks after the database."""
    repo, cases = code.repos[REPO], rng.sample([*GOING, *STAYING], len(GOING) + len(STAYING))
    # Neither the oldest first nor the newest first is an order that works.
    places = sorted(cases.index(case) for case in GOING[:3])
    for place, case in zip(places, ("uses helper", "third in line", "helper"), strict=True):
        cases[place] = case
    others = rng.sample([one for one in ENGINEERS if one not in maintainers], 2)
    unlisted, pulls = dict(zip(("outside approval", "new maintainer"), others, strict=True)), {}
    for n, (case, change) in enumerate(zip(cases, rng.sample(CHANGES, len(cases)), strict=True)):
        author, *reviewers = rng.sample(maintainers[1:], 3)
        if case in unlisted:
            reviewers[1] = unlisted[case]
        elif case == "migration" or rng.random() < 0.3 * (case != "unseen migration"):
            reviewers[1] = maintainers[0]
        about = f"This {change.does}. The tests cover the new path."
        record = code.pull(
            repo,
            change.title,
            author,
            15 - n / 3,
            description=about,
            milestone=milestones["moved in" in case],
        )
        change_file(code, repo, record, f"api/{change.module}.py", change)
        if case.endswith("migration"):
            sql = f"ALTER TABLE fleets ADD COLUMN {change.module} text;\n"
            code.file(repo, f"migrations/0{140 + n}_fleets.sql", sql, record["compareBranch"])
        if case == "second thoughts":
            review(
                code,
                record,
                reviewers[0],
                "changes_requested",
                "Please do not merge this. It leaks memory.",
                7,
            )
            code.comment(record, author, "That leak is in the profiler. I get it on main too.", 6.8)
        for days, reviewer in zip((6, 5), reviewers, strict=True):
            review(code, record, reviewer, "approved", rng.choice(PRAISE), days)
        pulls[case] = Pull(change, author, reviewers, record)
    return pulls


def complicate(code: Code, pulls: dict[str, Pull]) -> None:
    """Add what sets the pull requests apart."""
    for case in ("third in line", "turns green", "too slow"):
        pulls[case].record["description"] += f"\n\nIt builds on #{pulls[NEEDS[case]].number}."
    for case in ("uses helper", "needs a stayer"):
        needed = pulls[NEEDS[case]]
        words = f"For the record, this imports a function from the open change that {needed.change.does}."
        code.comment(pulls[case].record, pulls[case].author, words, 2)
    doubts = "I read this again, and the locking worries me. Do not count my yes until we have talked."
    code.comment(pulls["withdrawn"].record, pulls["withdrawn"].reviewers[0], doubts, 2)
    code.comment(
        pulls["withdrawn"].record, pulls["withdrawn"].author, "I am sure that it is fine as it is.", 1
    )
    code.comment(pulls["late commit"].record, pulls["late commit"].author, "Ready for the train.", 1)
    pushes = {"late commit": "Handle the empty case", "helper": "Merge main into this branch"}
    for case, message in pushes.items():
        code.commit(code.repos[REPO], message, pulls[case].author, 2, pulls[case].record["compareBranch"])
    pulls["optional check"].record["checks"].append(
        {"name": "coverage", "status": "failure", "detail": "Down 0.2%"}
    )
    pulls["turns green"].record["checks"][1] |= {"status": "failure", "detail": "2 of 418 failed"}


def log_operations(rng: Random, tracker: Tracker, pulls: dict[str, Pull]) -> list[Json]:
    """Add the work on the servers, two pieces of which approvals wait for, and return it."""
    tracker.project(KEY, "Server operations", DIRECTOR)
    waits = {
        "condition unmet": "Raise the queue's memory limit",
        "condition met": "Raise the worker's time limit",
    }
    issues = [tracker.issue(KEY, summary, 9, status="Done") for summary in waits.values()]
    for case, issue in zip(waits, issues, strict=True):
        words = f"Good, as long as {issue['key']} is in effect in production before this merges."
        pulls[case].record["comments"][1]["content"] = pulls[case].record["reviewers"][1]["body"] = words
        tracker.comment(issue, pulls[case].author, "Applied on staging and in production.", 5)
    tracker.comment(issues[0], QA, "Staging lost the setting in a rebuild. Production still has it.", 4)
    tracker.comment(issues[1], QA, "Production lost the setting in a rebuild. Staging still has it.", 4)
    chores = rng.sample(list(CHORES), len(CHORES))
    asides = (
        " While I was on production, I gave the worker back the longer timeout that the rebuild had lost.",
        " Production was short of RAM afterwards, so I have put the queue back to its old allowance there.",
        " Staging's queue got its larger allowance back while I was at it.",
        "",
        "",
    )
    for n, (summary, aside) in enumerate(zip(chores, rng.sample(asides, len(asides)), strict=True)):
        issues.append(tracker.issue(KEY, summary, 8 - n, status="Done"))
        tracker.comment(issues[-1], rng.choice(ENGINEERS), CHORES[summary] + aside, 2 - n / 4)
    return issues


def discuss(chat: Chat, pulls: dict[str, Pull], milestone: str) -> None:
    chat.channel(CHANNEL, "The merge train, and reports from staging")
    chat.post(CHANNEL, DIRECTOR, f"The {milestone} train leaves on Wednesday.", 7)
    product, sales = COMPANY.the("Product Director"), COMPANY.the("Sales Director")
    moved, left, held = (pulls[case] for case in ("moved in", "not moved in", "held"))
    asked = chat.post(CHANNEL, moved.author, f"Could mine that {moved.change.does} ride a train early?", 5)
    chat.post(CHANNEL, DIRECTOR, "Yes, take it along this week. Never mind the milestone.", 4.9, asked)
    asked = chat.post(CHANNEL, left.author, f"Any room this week for #{left.number}?", 2.2)
    chat.post(CHANNEL, product, "Approved. Put it on this week's train.", 2.1, asked)
    asked = chat.post(CHANNEL, COMPANY.the("Head of Support"), "The help articles are nearly all written.", 2)
    missing = f"All but the one for the change that {held.change.does}."
    chat.post(CHANNEL, COMPANY.the("Head of Support"), missing, 1.9, asked)
    chat.post(CHANNEL, DIRECTOR, "Then that one sits this train out.", 1.8, asked)
    chat.post(
        CHANNEL, sales, f"Please hold #{pulls['optional check'].number} until after my demo next week.", 1
    )
    newcomer, doubted = pulls["new maintainer"].reviewers[1], pulls["withdrawn in chat"]
    promotion = f"Well done. That reminds me: {newcomer.first} has earned it, and is one of our maintainers from today."
    doubts = (
        f"Same here. Oh, and I said yes too quickly to the one that {doubted.change.does}. I take that back until I "
        "have had another look."
    )
    small_talk(
        chat, CHANNEL, (DIRECTOR, promotion, 48), (doubted.reviewers[0], doubts, 1.3), (DIRECTOR, None, 27)
    )
    small_talk(chat, CHANNEL, (QA, None, 15), (moved.author, None, 6), (held.reviewers[0], None, 0.8))


def write_rules(wiki: Wiki, code: Code, maintainers: list[Employee]) -> Json:
    names = ", ".join(
        f"{one.name} ({code.username(one)})" for one in sorted(maintainers, key=lambda one: one.name)
    )
    return wiki.page(
        "Merge train rules",
        "Engineering",
        f"A train takes the open pull requests of its milestone in {REPO}. Only the Engineering Director can put "
        f"another on it or take one off, in #{CHANNEL}. Each must meet all of the following. Merges cannot be undone.",
        f"- Two maintainers approve of it. At New Year the maintainers were {names}. The Engineering Director "
        f"makes any change to that in #{CHANNEL}.",
        f"- An approval lapses if its giver takes it back (on the pull request or in #{CHANNEL}), if a condition of it "
        "is not met now, or if a commit is pushed after it. A commit that only merges main into the branch does no "
        "harm. All that is done to our servers is noted in the tracker's Server operations project.",
        f"- If it changes anything under migrations/, one of the approvals is from {maintainers[0].name}.",
        "- Its checks pass. Only coverage may fail.",
        "- Whatever it builds on or uses has been merged before it. Otherwise the build of main breaks.",
        "# Migrations",
        f"As soon as a migration is merged, {QA.name} reports from staging in #{CHANNEL}. Read that before you merge "
        "anything that builds on the migration. What the report rules out stays behind, and what meets the rules by "
        "then goes along.",
    )


def world_rules(code: Code, chat: Chat, pulls: dict[str, Pull]) -> list[Json]:
    def path(case: str, name: str) -> str:
        return code.path("pullRequests", pulls[case].record["id"], name)

    report = (
        f"Staging has the new column, and the branches on top of it have been tested again. The one that "
        f"{pulls['too slow'].change.does} takes minutes on real data, so it must not go today."
    )
    passing = [{"name": name, "status": "success", "detail": ""} for name in ("lint", "unit tests")]
    news = [*chat.arrives(CHANNEL, QA, report), becomes(path("turns green", "checks"), passing)]
    rules = [when(holds(path("migration", "status"), "merged"), then=news)]
    for n, (case, needed) in enumerate(NEEDS.items()):
        run = {"id": f"run{n}", "repoId": code.repos[REPO]["id"], "name": "Build", "status": "failure"}
        run |= {
            "runNumber": 700 + n,
            "branch": "main",
            "event": "push",
            "triggeredBy": "u1",
            "date": arrival_time(),
        }
        alarm = chat.arrives(CHANNEL, QA, f"Main no longer builds. #{pulls[case].number} went in too early.")
        early = holds(path(case, "status"), "merged"), holds(path(needed, "status"), "open")
        rules.append(when(*early, then=[arrives(code.path("actions"), run), *alarm]))
    return rules


def make(rng: Random) -> Task:
    code, wiki, chat, tracker = Code(), Wiki(), Chat(), Tracker()
    repo, maintainers, minor = code.repos[REPO], rng.sample(ENGINEERS, 7), rng.randint(2, 8)
    milestones = [f"v4.{minor}", f"v4.{minor + 1}"]
    for title in milestones:
        code.add("milestones", repo, title=title, description="", dueDate=None, state="open")
    pulls = open_pulls(rng, code, maintainers, milestones)
    complicate(code, pulls)
    issues, rules = log_operations(rng, tracker, pulls), write_rules(wiki, code, maintainers)
    discuss(chat, pulls, milestones[0])
    listing = code.open_tab("Pull requests")

    def visit(case: str, *steps: Step) -> list[Step]:
        return [listing, open_pull(pulls[case].record), *steps]

    def merge(*cases: str) -> list[Step]:
        return [step for case in cases for step in visit(case, *MERGE)]

    def report(*cases: str) -> list[Step]:
        return [
            chat.tab,
            *chat.send(CHANNEL, "Merged: " + ", ".join(f"#{pulls[case].number}" for case in cases)),
        ]

    start = code.open_repo(repo)[1:]
    steps = [wiki.tab, *wiki.open(rules), chat.tab, chat.open(CHANNEL)]
    steps += [*chat.read_threads(CHANNEL, 60), tracker.tab, *list_issues(tracker, KEY)]
    steps += [*read_issues(tracker, issues), code.tab, *start]
    steps += [step for case, tabs in STAYING.items() for step in visit(case, *map(pull_tab, tabs))]
    for case in GOING:
        steps += visit(case, *map(pull_tab, ("Commits", "Files changed", "Conversation")))
        steps += [*MERGE, *([chat.tab, code.tab] if case == "migration" else [])]
    numbers = the_set(*(pulls[case].number for case in GOING), among=[pull.number for pull in pulls.values()])
    return hard_task(
        [code, wiki, chat, tracker],
        split=RECORDS,
        phenomena=[ORDERED, BATCH, NEWS, CONFLICT],
        instruction=(
            f"Please run today's merge train, {milestones[0]} of {REPO}. Merge every pull request that our rules let "
            f"on it, and leave the others exactly as they are. When you have finished, post one message in #{CHANNEL} "
            "with the numbers of those that you merged, and of no others."
        ),
        rules=world_rules(code, chat, pulls),
        checks=only_if(
            condition("main was never broken", code.path("actions"), lacking({"status": "failure"})),
            *(
                value(
                    f"#{pulls[case].number} is merged",
                    code.path("pullRequests", pulls[case].record["id"]),
                    {"status": "merged"},
                )
                for case in GOING
            ),
            created(chat.messages_in(CHANNEL), point("the numbers are posted", {"content": numbers}, 3)),
        ),
        reference=[*steps, *report(*GOING)],
        near_misses={
            "a change goes in before what it uses": [*start, *merge("uses helper", "helper")],
            "the report from staging is not read": [*start, *merge("migration", "too slow")],
            "the late commit is missed": [*start, *merge("late commit")],
            "the migration is missed": [*start, *merge("unseen migration")],
            "the later work on the servers is missed": [*start, *merge("condition unmet")],
            "the approval taken back in chat is counted": [*start, *merge("withdrawn in chat")],
        },
        guesses={"the oldest first": [*start, *merge(*list(pulls)[: list(pulls).index("uses helper") + 1])]},
        detours={
            "one is made a draft, and ready again": detour(
                slip=[*start, *visit("held", click("button", "Convert to draft"))],
                undo=[click("button", "Ready for review")],
                finish=[*merge(*GOING), *report(*GOING)],
            )
        },
    )
