# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""File the actions on three photographed retrospective boards the way last month's were filed, without duplicates."""

from dataclasses import dataclass, replace
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    containing,
    created,
    detour,
    exactly,
    fill,
    point,
    select,
    text,
    value,
)

from ._company import COMPANY, Chat, Drive, Employee, Json, Tracker, Wiki, scan
from ._config import BATCH, CONFLICT, DERIVED, PICTURE, hard_task
from ._engineering import DIRECTOR, ENGINEERS, read_issues, small_talk

KEY, CHANNEL, FOLDER, LABEL = "TEAM", "retro", "Engineering/Retros", "retro-mar"
# Each action, and the same in other words.
WORDINGS = (
    ("Alert on full disks", "Warn when storage runs low"),
    ("Fix the flaky tests", "Stop random test failures"),
    ("Write a rollback guide", "Document undoing a release"),
    ("Shorten the standup", "Trim the morning meeting"),
    ("Automate the changelog", "Auto-write release notes"),
    ("Rehearse a restore", "Practice recovering backups"),
    ("Delete stale branches", "Prune dead branches in git"),
    ("Cache the build", "Make compiling faster"),
    ("Buy more test tablets", "Get extra QA devices"),
    ("Refresh staging data", "Reload the staging database"),
    ("Add a bug template", "Make a form for defects"),
    ("Pair with new hires", "Give starters a buddy"),
    ("Remove old feature flags", "Clear out dead toggles"),
    ("Record the demos", "Film the show and tell"),
    ("Upgrade the linter", "Update the style checker"),
    ("Share the pager fairly", "Even out on-call duty"),
    ("Draw the architecture", "Make a system diagram"),
    ("Track cloud costs", "Watch the hosting bill"),
    ("Visit a customer depot", "Go and see a client's yard"),
    ("List the licenses", "Catalog our license terms"),
)
LARGE = 13  # points, from this month on
BOARDS = ("Console table", "App table", "API table")
FILED = ("just enough", "taken late", "new owner", "twice", "done before", "handed over", "added", "resized")
NOT_FILED = (
    "struck",
    "too few",
    "dropped",
    "dropped later",
    "covered",
    "covered in a list",
    "covered in a comment",
)


@dataclass(frozen=True)
class Action:
    words: str
    other_words: str
    owner: Employee
    size: str
    votes: int
    urgent: bool

    @property
    def line(self) -> str:
        initials = self.owner.first[0] + self.owner.last[0]
        return f"{'!' * self.urgent:<2}{self.words:<28}{initials:<5}{self.size:<6}{self.votes}"


@dataclass(frozen=True)
class Convention:
    least_votes: int
    points: dict[str, int]
    usual: str
    urgent: str

    def fields(self, action: Action) -> Json:
        priority = self.urgent if action.urgent else self.usual
        return {"type": "Task", "priority": priority, "storyPoints": self.points[action.size]}


def board(title: str, rows: list[tuple[Action, str]]) -> str:
    """Draw a board. Each row is `plain`, `struck` or in `ink`."""
    marks = {how: [n for n, (_, mark) in enumerate(rows, 3) if mark == how] for how in ("struck", "ink")}
    return scan(
        [title, "", f"  {'Action':<28}Who  Size  Votes", *(action.line for action, _ in rows)], **marks
    )


def draw_actions(rng: Random, least: int) -> tuple[dict[str, Action], list[Action]]:
    """Return this month's actions as they finally stand, and last month's."""
    wordings, cases = rng.sample(WORDINGS, len(WORDINGS)), (*FILED, *NOT_FILED)
    votes, urgent = {"just enough": least, "twice": least - 1, "too few": least - 1}, rng.sample(FILED, 3)
    actions = {
        case: Action(
            *wordings.pop(),
            rng.choice(ENGINEERS),
            {"just enough": "M", "done before": "L"}.get(case, rng.choice("SML")),
            votes.get(case, least + rng.randint(1, 4)),
            case in (*urgent, "too few"),
        )
        for case in cases
    }
    earlier = [
        Action(*wordings.pop(), rng.choice(ENGINEERS), size, least + rng.randint(0, 4), n in (1, 4))
        for n, size in enumerate("MSLML")
    ]
    return actions, earlier


def somebody_else(rng: Random, action: Action) -> Employee:
    return rng.choice([one for one in ENGINEERS if one != action.owner])


def photograph(rng: Random, drive: Drive, actions: dict[str, Action], givers: dict[str, Employee]) -> None:
    twice, moved, resized = actions["twice"], actions["new owner"], actions["resized"]
    before = replace(resized, size=rng.choice([size for size in "SML" if size != resized.size]))
    entries = {
        case: [(action, "plain")]
        for case, action in actions.items()
        if case not in ("added", "twice", "resized")
    }
    entries["struck"] = [(actions["struck"], "struck")]
    entries["new owner"] = [(replace(moved, owner=somebody_else(rng, moved)), "struck"), (moved, "ink")]
    entries |= {case: [(replace(actions[case], owner=giver), "plain")] for case, giver in givers.items()}
    shuffled = rng.sample(list(entries.values()), len(entries))
    own = (
        [(twice, "plain")],
        [(replace(twice, words=twice.other_words, votes=2), "plain")],
        [(before, "plain")],
    )
    for n, title in enumerate(BOARDS):
        groups = [*shuffled[n::3], own[n]]
        rows = [row for group in rng.sample(groups, len(groups)) for row in group]
        drive.add(f"{FOLDER}/March", f"IMG_{7301 + n}.png", board(f"March retro, {title}", rows), 2)
    rows = [(action, "struck" if action == before else mark) for action, mark in rows]
    rows += [(resized, "ink"), (actions["added"], "ink")]
    drive.add("Engineering/Uploads", "IMG_7318.png", board(f"March retro, {BOARDS[-1]}", rows), 1.8)


def file_earlier(
    tracker: Tracker, convention: Convention, earlier: list[Action], extra: Action
) -> list[Json]:
    """Add last month's issues. The first has been estimated anew since, and the third has come to cover `extra`."""
    issues = [
        tracker.issue(
            KEY,
            action.words,
            29 - n / 4,
            labels=["retro-feb"],
            assigneeId=tracker.user_id(action.owner),
            status=("In Progress", "Done", "To Do")[n % 3],
            **convention.fields(action),
        )
        for n, action in enumerate(earlier)
    ]
    issues[0]["storyPoints"] += 1
    tracker.comment(
        issues[0], earlier[0].owner, "This is more work than we filed it as. I have added a point.", 20
    )
    words = f"I have not got to this yet. When I do, I will also {extra.other_words.lower()}, as part of this issue."
    tracker.comment(issues[2], earlier[2].owner, words, 8)
    tracker.comment(
        issues[3], earlier[3].owner, "About half of this is done. The rest follows after the release.", 7
    )
    return issues


def file_older(rng: Random, tracker: Tracker, actions: dict[str, Action]) -> dict[str, Json]:
    """Add the issues that resemble this month's actions."""
    subtasks = (("Send the apology", True), (actions["covered in a list"].other_words, False))
    older: dict[str, tuple[str, Json]] = {
        "covered": (actions["covered"].other_words, {"status": "In Progress"}),
        "done before": (actions["done before"].words, {"status": "Done"}),
        "covered in a list": (
            "Loose ends from the winter",
            {
                "subtasks": [
                    {"id": f"st{n}", "title": t, "completed": done} for n, (t, done) in enumerate(subtasks)
                ]
            },
        ),
        "unrelated": (
            "Small things for a quiet day",
            {"description": "Tidy the team's shelf, and label the cables."},
        ),
    }
    return {
        case: tracker.issue(
            KEY,
            summary,
            58 - n,
            labels=["retro-jan"],
            assigneeId=tracker.user_id(rng.choice(ENGINEERS)),
            **fields,
        )
        for n, (case, (summary, fields)) in enumerate(older.items())
    }


def discuss(rng: Random, chat: Chat, actions: dict[str, Action], givers: dict[str, Employee]) -> None:
    handed, late, dropped = (actions[case] for case in ("handed over", "taken late", "dropped"))
    giver, passer = givers["handed over"], givers["taken late"]
    chat.channel(CHANNEL, "What follows from Engineering's retrospectives")
    thanks = chat.post(CHANNEL, DIRECTOR, "Thanks for a good retro! The photos are in the drive.", 1.95)
    again = (
        "Our table went on after you left. I took another picture, which is in Engineering's Uploads folder."
    )
    chat.post(CHANNEL, rng.choice(ENGINEERS), again, 1.8, thanks)
    asked = chat.post(CHANNEL, giver, f"Who could take my action to {handed.other_words.lower()}?", 1.3)
    chat.post(CHANNEL, handed.owner, "Give it to me.", 1.2, asked)
    words = f"I am passing mine to {late.owner.first}: the one to {late.other_words.lower()}."
    asked = chat.post(CHANNEL, passer, words, 1.1)
    chat.post(CHANNEL, late.owner, "Sorry, my month is full.", 1, asked)
    asked = chat.post(CHANNEL, COMPANY.the("Product Director"), "That is a long list for one month.", 0.9)
    cut = f"I would not {actions['just enough'].other_words.lower()}, nor {dropped.other_words.lower()}."
    chat.post(CHANNEL, COMPANY.the("Product Director"), cut, 0.85, asked)
    chat.post(
        CHANNEL,
        DIRECTOR,
        "The first of those stays. You are right about the second, so forget it.",
        0.8,
        asked,
    )
    ruling = (
        f"Good to know. Also, we always underrate an L on the board, so from March on it counts as {LARGE}."
    )
    relents = f"Nice! Oh, and {passer.first}, my trip is off, so I will take that job from you after all."
    cut = f"Same here. By the way, we will not {actions['dropped later'].other_words.lower()} after all. Leave it out."
    small_talk(chat, CHANNEL, (DIRECTOR, ruling, 23), (late.owner, relents, 0.3), (DIRECTOR, cut, 0.7))
    small_talk(chat, CHANNEL, (DIRECTOR, None, 14), (giver, None, 7), (passer, None, 0.15))


def write_guide(wiki: Wiki, least: int) -> Json:
    return wiki.page(
        "After a retrospective",
        "Engineering",
        f"The boards are photographed into the drive, under {FOLDER}. Blue pen corrects or adds to a board, and the "
        "last photo of a board counts. Initials are those of our engineers.",
        f"- An action is adopted with {least} votes or more, unless it is crossed out. One that came up at several "
        "tables is one action, and its votes add up.",
        f"- Afterwards, in #{CHANNEL}, the Engineering Director may drop an action, and an owner may pass one to "
        "somebody who agrees to take it.",
        "- Each adopted action becomes one issue in the backlog of Team improvements, with the board's words as its "
        "summary, assigned to its owner.",
        "- Type, priority, story points and label follow from the board in the same way as they did last month, but "
        f"for what the Engineering Director has changed in #{CHANNEL} since.",
        "- If an unfinished issue of that project already covers the action, even among other things or by a "
        "comment, file nothing. Only add this retro's label to that issue.",
    )


def file_issue(action: Action, fields: Json) -> list[Step]:
    return [
        click("button", "Create"),
        select("Type", fields["type"]),
        fill("Summary", action.words),
        select("Assignee", action.owner.name),
        *[select("Priority", fields["priority"])] * (fields["priority"] != "Medium"),
        fill("Story points", str(fields["storyPoints"])),
        fill("Labels", LABEL),
        click("button", "Create issue"),
    ]


def make(rng: Random) -> Task:
    tracker, drive, wiki, chat = Tracker(), Drive(), Wiki(), Chat()
    points = dict(zip("SML", rng.choice(((1, 3, 8), (2, 5, 8), (1, 2, 5), (2, 3, 8))), strict=True))
    former = Convention(
        rng.choice((3, 4)), points, rng.choice(("Low", "Medium")), rng.choice(("High", "Highest"))
    )
    convention = replace(former, points=points | {"L": LARGE})
    actions, earlier = draw_actions(rng, convention.least_votes)
    passed = {case: actions[case].owner for case in ("handed over", "taken late")}
    givers = dict(
        zip(passed, rng.sample([one for one in ENGINEERS if one not in passed.values()], 2), strict=True)
    )
    project = tracker.project(KEY, "Team improvements", DIRECTOR)
    drive.add(
        f"{FOLDER}/February", "IMG_6950.png", board("February retro", [(a, "plain") for a in earlier]), 30
    )
    photograph(rng, drive, actions, givers)
    precedents = file_earlier(tracker, former, earlier, actions["covered in a comment"])
    older = file_older(rng, tracker, actions)
    discuss(rng, chat, actions, givers)
    guide, backlog = write_guide(wiki, convention.least_votes), tracker.open_page(KEY, "Backlog")
    label, covering = (
        any_of(text(LABEL), text("retro-march")),
        [older["covered"], older["covered in a list"], precedents[2]],
    )

    def check(action: Action) -> Json:
        words = any_of(containing(action.words), containing(action.other_words))
        place = {"projectId": project["id"], "sprintId": None, "status": "To Do", "summary": words}
        form = convention.fields(action) | {"labels": exactly(label)}
        return created(
            tracker.path("issues"),
            point(f"“{action.words}” is filed", place),
            point(f"“{action.words}” has its owner", {"assigneeId": tracker.user_id(action.owner)}),
            point(f"“{action.words}” follows the convention", form, required=True),
        )

    def file(*chosen: Action) -> list[Step]:
        return [step for action in chosen for step in file_issue(action, convention.fields(action))]

    settle = [
        step
        for each in covering
        for step in (tracker.open(each), fill("New label", f"{LABEL}\n"), tracker.close())
    ]
    settle += file(*(actions[case] for case in FILED))
    steps = [wiki.tab, *wiki.open(guide), chat.tab, chat.open(CHANNEL)]
    steps += chat.read_threads(CHANNEL, 30)
    steps += [drive.tab, *map(drive.open, ("Engineering", "Retros", "March", "IMG_7301"))]
    steps += [click("button", "Next file"), click("button", "Next file")]
    for name in ("IMG_7318", "IMG_6950"):
        steps += [drive.close(), drive.search("IMG"), drive.open(name)]
    steps += [
        tracker.tab,
        *backlog,
        *read_issues(tracker, [*precedents[:2], precedents[3], older["unrelated"]]),
    ]
    defaults = {"type": "Story", "priority": "Medium", "storyPoints": 0}
    return hard_task(
        [tracker, drive, wiki, chat],
        split=RECORDS,
        phenomena=[PICTURE, CONFLICT, DERIVED, BATCH],
        instruction=(
            f"Engineering held its March retrospective on Monday, and {rng.choice(ENGINEERS).first}, who usually types "
            "up the whiteboards, has no time for it. Please get the actions into the tracker the way the team does "
            "after a retrospective, and change nothing else."
        ),
        checks=[
            *(check(actions[case]) for case in FILED),
            *(
                value(
                    f"{each['key']} is labeled",
                    tracker.path("issues", each["id"], "labels"),
                    exactly(*each["labels"], label),
                )
                for each in covering
            ),
        ],
        reference=[*steps, *settle],
        near_misses={
            "an action in an open issue's list is filed": [*backlog, *file(actions["covered in a list"])],
            "the action that was dropped later is filed": [*backlog, *file(actions["dropped later"])],
            "the changed estimate is copied": [
                *backlog,
                *file_issue(
                    actions["just enough"],
                    convention.fields(actions["just enough"]) | {"storyPoints": points["M"] + 1},
                ),
            ],
            "an action with too few votes is filed": [*backlog, *file(actions["too few"])],
        },
        guesses={"the form's defaults are kept": [*backlog, *file_issue(actions["taken late"], defaults)]},
        detours={
            "a finished issue is labeled, and the label removed": detour(
                slip=[*backlog, tracker.open(older["done before"]), fill("New label", f"{LABEL}\n")],
                undo=[click("button", f"Remove label {LABEL}"), tracker.close()],
                finish=settle,
            )
        },
    )
