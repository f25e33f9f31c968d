# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Correct the statuses of twenty issues by what was really merged, reverted, released and rolled back."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from cuakit.authoring import RECORDS, Step, Task, back, click, detour, value

from ._company import COMPANY, Chat, Code, Employee, Json, Tracker, Wiki
from ._config import BATCH, CHAINED, CONFLICT, hard_task
from ._engineering import (
    CHANGES,
    DIRECTOR,
    ENGINEERS,
    QA,
    Change,
    list_issues,
    list_state,
    merged,
    open_pull,
    read_issues,
    release,
    set_field,
    set_fields,
    small_talk,
)

KEY, REPO, CHANNEL = "GW", "device-gateway", "releases"
STATUSES = ("To Do", "In Progress", "In Review", "Done")
EARLY, LIVE_RELEASE, LATE = 11, 6, 4  # days ago
# By case: the right status, and when its first pull request was merged.
CASES = {
    "fails after all": ("In Progress", EARLY),
    "patched": ("In Review", LATE),
    "brought back": ("Done", EARLY),
    "revert not merged": ("Done", EARLY),
    "continued": ("Done", None),
    "right key": ("Done", EARLY),
    "false alarm": ("Done", EARLY),
    "rolled back": ("In Review", LATE),
    "in the notes too soon": ("In Review", LATE),
    "open": ("In Review", None),
    "other repository": ("In Review", EARLY),
    "draft": ("In Progress", None),
    "two parts": ("In Progress", EARLY),
    "side branch": ("In Progress", EARLY),
    "fails in production": ("In Progress", EARLY),
    "abandoned": ("To Do", None),
    "reverted": ("To Do", EARLY),
    "reverted by a commit": ("To Do", EARLY),
    "mentioned": ("To Do", EARLY),
    "wrong key": ("To Do", None),
}


@dataclass
class Work:
    change: Change
    author: Employee
    issue: Json
    pull: Json = field(default_factory=dict)

    @property
    def key(self) -> str:
        return str(self.issue["key"])


def file_issues(rng: Random, tracker: Tracker) -> dict[str, Work]:
    """Add the issues, of which four have the right status."""
    tracker.project(KEY, "Device gateway", DIRECTOR)
    right = rng.sample([case for case, (status, _) in CASES.items() if status != "Done"], 4)
    work = {}
    for n, (case, change) in enumerate(
        zip(rng.sample(list(CASES), 20), rng.sample(CHANGES, 20), strict=True)
    ):
        author, status = rng.choice(ENGINEERS), CASES[case][0]
        issue = tracker.issue(
            KEY,
            f"It {change.does}",
            40 - n,
            type="Story",
            status=status if case in right else rng.choice([each for each in STATUSES[1:] if each != status]),
            description="Agreed with Product at the sprint planning.",
            assigneeId=tracker.user_id(author),
            sprintId=tracker.sprint(KEY, 24)["id"],
            storyPoints=rng.choice((2, 3, 5)),
        )
        work[case] = Work(change, author, issue)
    return work


def add_pull(
    code: Code, title: str, author: Employee, days: float, merged_at: float | None, **fields: Any
) -> Json:
    repo = code.repos[REPO]
    pull = code.pull(
        repo, title, author, days, **(merged(code, author, merged_at) if merged_at else {}), **fields
    )
    if merged_at:
        code.commit(repo, f"{title} (#{pull['number']})", author, merged_at, pull["baseBranch"])
    return pull


def add_first_pulls(rng: Random, code: Code, work: dict[str, Work]) -> None:
    special: dict[str, Json] = {
        "continued": {"status": "closed"},
        "abandoned": {"status": "closed"},
        "draft": {"isDraft": True},
        "side branch": {"baseBranch": "main-next"},
        "right key": {"description": f"Fixes {work['wrong key'].key}."},
        "mentioned": {
            "description": f"Only an outline in the docs, for discussion. See {work['mentioned'].key}."
        },
    }
    for n, case in enumerate(rng.sample([case for case in CASES if case != "wrong key"], len(CASES) - 1)):
        each = work[case]
        fields = {"description": f"Fixes {each.key}."} | special.get(case, {})
        each.pull = add_pull(code, each.change.title, each.author, 18 - n / 4, CASES[case][1], **fields)
        code.comment(
            each.pull, rng.choice([one for one in ENGINEERS if one != each.author]), "I have read it.", 13
        )
    code.add("branches", code.repos[REPO], name="main-next", lastCommitId=None)


def add_sequels(code: Code, work: dict[str, Work]) -> Json:
    """Add what followed the first pull requests, and return the one in another repository."""

    def follow(
        case: str, title: str, words: str, days: float, merged_at: float | None, **fields: Any
    ) -> Json:
        description = words.format(number=work[case].pull["number"], key=work[case].key)
        return add_pull(code, title, work[case].author, days, merged_at, description=description, **fields)

    undone = follow("brought back", "Calm the nightly job", "This reverts #{number}.", 10.2, 10)
    follow(
        "reverted",
        "Bring memory use back down",
        "The growth began with #{number}, so this reverts it.",
        9.4,
        9,
    )
    again = follow(
        "continued", "Start again from a clean branch", "The same change, without the conflicts.", 9.2, 8
    )
    follow(
        "brought back",
        "Follow up on the nightly job",
        f"A false alarm. This reverts #{undone['number']}.",
        8.4,
        8,
    )
    follow("revert not merged", "Revert a slow query", "This reverts #{number}.", 5, None, status="closed")
    follow("two parts", "Handle the older devices too", "The second half of {key}.", 3, None, isDraft=True)
    old, slip, undone_directly = work["continued"], work["right key"], work["reverted by a commit"]
    code.comment(old.pull, old.author, f"Closing this. The fix carries on in #{again['number']}.", 9.1)
    code.comment(
        work["abandoned"].pull, work["abandoned"].author, "Closing this. It needs a new approach.", 9
    )
    code.comment(
        slip.pull, slip.author, f"I pasted the wrong ticket above. This fixes {slip.key} instead.", 12
    )
    message = f"Back out the change that {undone_directly.change.does}"
    code.commit(code.repos[REPO], message, undone_directly.author, 8.6)
    other = work["other repository"]
    about = f"The tablet's part of {other.key}."
    return code.pull(
        code.repos["driver-app"], "Read the new gateway field", other.author, 5, description=about
    )


def add_remarks(tracker: Tracker, work: dict[str, Work]) -> None:
    support = COMPANY.the("Head of Support")
    remarks = (
        ("fails in production", QA, "I tried this on a real account today, and it does nothing at all.", 2),
        (
            "fails in production",
            work["fails in production"].author,
            "It works on my machine, so I call it done.",
            1,
        ),
        ("false alarm", QA, "This fails in production.", 5),
        ("revert not merged", QA, "This fails in production.", 5),
        ("revert not merged", QA, "I had the wrong account open. It works.", 2),
        ("right key", support, "A customer says that this does not work. Please reopen it.", 1),
        ("other repository", work["other repository"].author, "The tablets need a small change as well.", 6),
        ("rolled back", work["rolled back"].author, "Shipped on Monday.", 2),
        ("side branch", work["side branch"].author, "Merged!", EARLY),
        ("reverted", work["reverted"].author, "Merged, and on its way to customers.", EARLY),
    )
    for case, author, words, days in remarks:
        tracker.comment(work[case].issue, author, words, days)


def add_chores(tracker: Tracker, work: dict[str, Work]) -> list[Json]:
    """Add the finished issues of the sprint before."""
    retest = (
        "The new one is in, and the old one had been losing packets. I went back to the work to "
        f"{work['false alarm'].change.aim} with it, and that is fine in production after all."
    )
    chores = {
        "Label the bench cables": "All labeled. Thanks for the tape.",
        "Replace the bench modem": retest,
    }
    issues = []
    for summary, words in chores.items():
        issues.append(tracker.issue(KEY, summary, 44, status="Done", sprintId=tracker.sprint(KEY, 23)["id"]))
        tracker.comment(issues[-1], QA, words, 2)
    return issues


def add_releases(code: Code, chat: Chat, work: dict[str, Work], minor: int) -> None:
    def notes(*cases: str) -> str:
        return "Highlights:\n\n" + "\n".join(f"- {work[case].change.title}" for case in cases)

    repo, live, failed = code.repos[REPO], f"v2.{minor}", f"v2.{minor + 1}.0"
    release(code, repo, f"v2.{minor - 1}.0", "Small fixes.", 25)
    release(
        code,
        repo,
        f"{live}.0",
        notes("fails after all", "in the notes too soon", "reverted", "two parts"),
        LIVE_RELEASE,
    )
    release(code, repo, failed, notes("rolled back", "patched"), 2)
    release(code, repo, f"{live}.1", f"Only the change that {work['patched'].change.does}.", 1)
    release(code, repo, f"v2.{minor + 2}.0", notes("open", "rolled back"), 0.1, draft=True)
    chat.channel(CHANNEL, "What runs in production")
    chat.post(CHANNEL, DIRECTOR, f"Gateway {live}.0 is in production.", LIVE_RELEASE - 0.1)
    shipped = chat.post(CHANNEL, DIRECTOR, f"Gateway {failed} is in production. Thanks, all!", 1.9)
    chat.post(CHANNEL, QA, "Connections are dropping since this went out.", 1.8, shipped)
    chat.post(
        CHANNEL, DIRECTOR, "I have put the previous one back. We will try again next week.", 1.7, shipped
    )
    chat.post(CHANNEL, DIRECTOR, "I have also deployed today's small patch on top.", 0.9, shipped)
    chat.post(
        CHANNEL, COMPANY.the("Marketing Lead"), f"The blog post on all that is new in {failed} is up!", 0.2
    )
    undone = "Good to know. By the way, I took yesterday's little fix off the servers again, as it made the logs noisy."
    failure = (
        f"Same here. Unrelated, I tried the work to {work['fails after all'].change.aim} on a customer's account, "
        "and it gives wrong results every time."
    )
    small_talk(chat, CHANNEL, (DIRECTOR, undone, 0.1), (QA, failure, 5), (DIRECTOR, None, 8), (QA, None, 1.2))
    small_talk(chat, CHANNEL, (QA, None, 13), (DIRECTOR, None, 0.3))


def write_rules(wiki: Wiki) -> Json:
    return wiki.page(
        "What the statuses mean",
        "Engineering",
        "An issue's status follows its pull requests, in any repository. A pull request belongs to an issue if its "
        "author says, there or in a comment, that it does the issue's work or a part of it. A mention is not enough.",
        "Leave out any that was closed without merging, and any that stands reverted on main, whether by another pull "
        "request or by a direct commit. Of the rest, the least advanced decides:",
        [
            ["Pull request", "Status"],
            ["There is none", "To Do"],
            ["A draft, or merged into another branch than main", "In Progress"],
            ["Open for review, or on main but not in production", "In Review"],
            ["In the release that runs in production now", "Done"],
        ],
        f"- While the last word of QA ({QA.name}) on an issue's work is that it fails, it is In Progress. QA "
        f"reports in #{CHANNEL} or in comments anywhere in the issue's project.",
        "- A release that ends in .0 holds whatever was on main when it was published. Its notes are written ahead, "
        "and prove nothing. A patch adds to its .0 release only what its notes name.",
        f"- The Engineering Director says in #{CHANNEL} what runs in production.",
    )


def make(rng: Random) -> Task:
    tracker, code, wiki, chat = Tracker(), Code(), Wiki(), Chat()
    repo, work = code.repo(REPO, "Where the trackers connect"), file_issues(rng, tracker)
    add_first_pulls(rng, code, work)
    elsewhere, rules = add_sequels(code, work), write_rules(wiki)
    add_remarks(tracker, work)
    chores = add_chores(tracker, work)
    add_releases(code, chat, work, rng.randint(4, 7))
    issues, listing = [each.issue for each in reversed(work.values())], list_issues(tracker, KEY)
    wrong = {case: each for case, each in work.items() if each.issue["status"] != CASES[case][0]}
    settle = set_fields("status", issues, {each.key: CASES[case][0] for case, each in wrong.items()})

    def slip(case: str, status: str) -> list[Step]:
        return [*listing, *set_field("status", status, [work[case].issue])]

    steps = [wiki.tab, *wiki.open(rules), chat.tab, chat.open(CHANNEL), *chat.read_threads(CHANNEL, 30)]
    steps += [
        tracker.tab,
        *listing,
        *read_issues(tracker, issues),
        click("button", "Next"),
        *read_issues(tracker, chores),
        click("button", "Previous"),
        code.tab,
        *code.open_repo(repo)[1:],
    ]
    steps += [click("link", "Releases"), back(), click("link", "commits"), code.open_tab("Pull requests")]
    pulls = [pull for pull in reversed(code.records["pullRequests"]) if pull["repoId"] == repo["id"]]
    for turn, page in ((list_state("All"), pulls[:20]), (click("button", "Next"), pulls[20:])):
        steps += [turn, *(step for pull in page for step in (open_pull(pull), back()))]
    steps += [*code.open_repo(code.repos["driver-app"]), code.open_tab("Pull requests"), open_pull(elsewhere)]
    return hard_task(
        [tracker, code, wiki, chat],
        split=RECORDS,
        phenomena=[BATCH, CONFLICT, CHAINED],
        instruction=(
            f"{rng.choice(COMPANY.team('Product')).first} reports on the Device gateway tomorrow, and nobody trusts "
            "its board any more. Give each issue of its running sprint the status that it should have by "
            "Engineering's definitions of the statuses. Change nothing else, and add no comments."
        ),
        checks=[
            value(
                f"{each.key} has its status",
                tracker.path("issues", each.issue["id"], "status"),
                CASES[case][0],
            )
            for case, each in wrong.items()
        ],
        reference=[*steps, tracker.tab, *settle],
        near_misses={
            "the rollback is missed": slip("rolled back", "Done"),
            "QA's remark in chat is missed": slip("fails after all", "Done"),
            "the direct commit is missed": slip("reverted by a commit", "Done"),
            "the base branch is not read": slip("side branch", "Done"),
            "the second revert is missed": slip("brought back", "To Do"),
            "the other repository is missed": slip("other repository", "Done"),
        },
        guesses={
            "everything is done": [
                *listing,
                click("checkbox", "Select all on this page"),
                *set_field("status", "Done", []),
            ]
        },
        detours={
            "a revert is believed, and then read": detour(
                slip=slip("revert not merged", "To Do"),
                undo=set_field("status", "In Progress", [work["revert not merged"].issue]),
                finish=settle,
            )
        },
    )
