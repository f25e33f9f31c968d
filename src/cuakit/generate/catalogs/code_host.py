"""The catalog of `code_host`: the issues, pull requests and milestones of one repository."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import Step, click, created, element, exactly, fill, on_day, point, text, value
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, PROJECTS, REMARKS, ago, at, combined

OWNER, REPO, REPO_ID = "fernworks", "trail-maps", "repo-1"
PARTS = (
    "tile cache",
    "route editor",
    "elevation chart",
    "offline mode",
    "place search",
    "track import",
    "legend",
)
LABELS = {
    "crash": "#d73a4a",
    "usability": "#0075ca",
    "tech debt": "#8b949e",
    "security": "#e8710a",
    "mobile": "#0e8a16",
}
COLUMNS = {"In progress": "inprogress", "Done": "done"}
METHODS = {
    "merge commit": ("Create a merge commit", "merge"),
    "squash": ("Squash and merge", "squash"),
    "rebase": ("Rebase and merge", "rebase"),
}
PRAISE = ("Clean and well tested", "Works on my machine", "Nice simplification", "Ready to ship")
MAIN_HEAD = "4f1c9ab"


def _tab(name: str) -> Place:
    """The starts and the operations all stay in the repository, where every page has these tabs."""
    return Place([click("link", name, within=element("navigation", "Repository"))])


CODE, ISSUES, PULLS = map(_tab, ("Code", "Issues", "Pull requests"))
MILESTONES = Place([click("link", "Milestones")], ISSUES)


def opened(item: Record) -> Place:
    return Place([click("link", item.name)], item.kind.listed(item))


DUE = Day(
    "due",
    range(10, 120),
    noun="due date",
    most="with the latest due date",
    least="with the earliest due date",
    ask=("When is {it} due?", "What is the due date of {it}?"),
    of="the due date of {it}",
)
MILESTONE = Kind(
    "milestone",
    nouns=("milestone", "milestones"),
    names=combined(("{} release",)),
    name_is="title",
    called=("the milestone “{name}”", "the “{name}” milestone"),
    listed=lambda milestone: MILESTONES,
    fields=[DUE],
    count=(3, 4),
)

AUTHOR = Someone(
    "author",
    noun="author",
    that=("opened by {value}", "authored by {value}"),
    ask=("Who opened {it}?", "Who is the author of {it}?"),
    of=("the author of {it}", "the person who opened {it}"),
)
# The app gives an exact date only after thirty days.
OPENED = Day(
    "opened",
    range(-68, -31),
    above="created after {value}",
    below="created before {value}",
    most=("newest {noun}", "most recently opened {noun}"),
    least="oldest {noun}",
    ask="On what date was {it} opened?",
)
DESCRIPTION = Note("description", BACKGROUNDS, shown=opened)
ASSIGNEE = Someone(
    "assignee",
    noun="assignee",
    shown=opened,
    that="assigned to {value}",
    ask=("Who is assigned to {it}?", "Who is the assignee of {it}?"),
    of=("the assignee of {it}", "the person assigned to {it}"),
)
LABEL = Choice(
    "label",
    list(LABELS),
    noun="label",
    that=("labeled “{value}”", "with the “{value}” label"),
    ask=("Which label is on {it}?", "What label does {it} have?"),
    of="the label that is on {it}",
)
PLANNED = Link(
    "milestone",
    MILESTONE,
    noun="milestone",
    that=("in the “{value}” milestone", "planned for “{value}”"),
    through="in {it}",
    ask=("Which milestone is set on {it}?", "What is the milestone of {it}?"),
    of="the milestone of {it}",
)
DISCUSSED = Flag("discussed", yes="that {has} a comment", no="without any comments")
ISSUE = Kind(
    "issue",
    nouns=("issue", "issues"),
    names=combined(
        ("The {} freezes", "The {} shows stale data", "The {} needs a redesign", "The {} drains the battery"),
        PARTS,
    ),
    name_is="title",
    called=("the issue “{name}”", "the issue titled “{name}”"),
    listed=lambda issue: ISSUES,
    fields=[AUTHOR, OPENED, ASSIGNEE, LABEL, PLANNED, DISCUSSED, DESCRIPTION],
    count=(8, 12),
)
ISSUE_TITLE = ISSUE.new_name("issue title")

DRAFT = Flag("draft", shown=opened, yes="draft {noun}", no="that {is} not in draft")
PULL = Kind(
    "pull",
    nouns=("pull request", "pull requests"),
    names=combined(("Refactor the {}", "Translate the {}", "Trim the {} bundle"), PARTS),
    name_is="title",
    called=("the pull request “{name}”", "the “{name}” pull request"),
    listed=lambda pull: PULLS,
    fields=[AUTHOR, OPENED, DRAFT, DESCRIPTION],
    count=(5, 8),
)
ACCOUNT = Account()


def _choose(field: str, option: str) -> list[Step]:
    return [click("button", f"Edit {field}"), click("menuitemcheckbox", option)]


def _confirm(button: str) -> Step:
    return click("button", button, within=element("dialog"))


def _edit(issue: Record, steps: list[Step], key: str, expected: Any) -> Change:
    check = value(f"“{issue.name}” has the right {key}", f"issues/{issue.id}/{key}", expected)
    return Change(opened(issue), steps, [check])


@ISSUE.operation(
    "make {assignee} the only assignee of {it}",
    "replace the assignee of {it} with {assignee}",
    sets=ASSIGNEE,
    indirect="replace the assignee of {it} with {assignee}",
)
def reassign(issue: Record, assignee: User) -> Change:
    steps = [*_choose("assignees", issue.assignee.name), *_choose("assignees", assignee.name)]
    return _edit(issue, steps, "assignees", [assignee.id])


@ISSUE.operation(
    "add the label “{label}” to {it}",
    "give {it} the “{label}” label as well",
    takes=[LABEL],
    unlike=[LABEL],
    indirect="tag {it} with {label}",
)
def add_label(issue: Record, label: str) -> Change:
    return _edit(issue, _choose("labels", label), "labels", exactly(issue.label, label))


@ISSUE.operation(
    "move {it} to the milestone “{milestone}”",
    "change the milestone of {it} to “{milestone}”",
    sets=PLANNED,
    indirect="move {it} to {milestone}",
)
def set_milestone(issue: Record, milestone: Record) -> Change:
    return _edit(issue, _choose("milestone", milestone.name), "milestone", milestone.name)


@ISSUE.operation(
    "move {it} to “{column}” on the project board",
    "put {it} in the “{column}” column of the project board",
    takes=[Choice("column", list(COLUMNS), noun="board column")],
    indirect="move {it} to {column}",
)
def move_card(issue: Record, column: str) -> Change:
    return _edit(issue, _choose("board column", column), "column", COLUMNS[column])


@ISSUE.operation(
    "comment “{words}” on {it}",
    "leave the comment “{words}” on {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="comment on {it} with {words}",
    touches=[DISCUSSED],
)
def comment(issue: Record, words: str) -> Change:
    check = created(
        f"issues/{issue.id}/comments", point(f"“{issue.name}” has the comment", {"content": text(words)})
    )
    return Change(opened(issue), [fill("Add a comment", words), click("button", "Comment")], [check])


@ISSUE.operation(
    "react to {it} with the {reaction} emoji",
    "add the {reaction} reaction to {it}",
    takes=[Choice("reaction", ("heart", "rocket", "eyes"))],
)
def react(issue: Record, reaction: str) -> Change:
    steps = [click("button", "React to the issue"), click("menuitem", reaction)]
    return _edit(issue, steps, f"reactions/{reaction}", 1)


# A repository can have only three pinned issues.
@ISSUE.operation("pin {it}", "pin {it} to the top of the issue list", single=True)
def pin(issue: Record) -> Change:
    return _edit(issue, [click("button", "Pin issue")], "isPinned", True)


@ISSUE.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”",
    sets=ISSUE_TITLE,
    indirect="rename {it} to {name}",
)
def rename(issue: Record, name: str) -> Change:
    return _edit(issue, [click("button", "Edit"), fill("Title", name), _confirm("Save")], "title", text(name))


@ISSUE.operation("close {it}", "mark {it} as closed", final=True)
def close_issue(issue: Record) -> Change:
    return _edit(issue, [click("button", "Close issue")], "status", "closed")


@PULL.operation(
    "request a review of {it} from {reviewer}",
    "add {reviewer} as a reviewer on {it}",
    takes=[Someone("reviewer", noun="reviewer")],
    unlike=[AUTHOR],
    indirect="request a review of {it} from {reviewer}",
)
def request_review(pull: Record, reviewer: User) -> Change:
    asked = point(f"a review of “{pull.name}” is requested", {"userId": reviewer.id, "status": "pending"})
    check = created(f"pullRequests/{pull.id}/reviewers", asked)
    return Change(opened(pull), _choose("reviewers", reviewer.name), [check])


@PULL.operation(
    "approve {it} with the review summary “{summary}”",
    "give {it} an approving review with the summary “{summary}”",
    takes=[Text("summary", PRAISE, noun="review summary")],
    indirect="approve {it} with {summary}",
)
def approve(pull: Record, summary: str) -> Change:
    steps = [
        click("button", "Review changes"),
        fill("Review summary", summary),
        click("radio", "Approve"),
        _confirm("Submit review"),
    ]
    approval = {"userId": pull.world.me.id, "status": "approved"}
    review = {"reviewType": "approve", "content": text(summary)}
    checks = [
        created(f"pullRequests/{pull.id}/reviewers", point(f"“{pull.name}” is approved", approval)),
        created(f"pullRequests/{pull.id}/comments", point(f"“{pull.name}” has the summary", review)),
    ]
    return Change(opened(pull), steps, checks)


@PULL.operation("mark {it} as ready for review", "take {it} out of draft", needs={DRAFT: True})
def mark_ready(pull: Record) -> Change:
    check = value(f"“{pull.name}” is ready", f"pullRequests/{pull.id}/isDraft", False)
    return Change(opened(pull), [click("button", "Ready for review")], [check])


@PULL.operation(
    "merge {it} using the {method} method",
    "merge {it} with the {method} option",
    takes=[Choice("method", list(METHODS), noun="merge method")],
    indirect="merge {it} using {method}",
    needs={DRAFT: False},
    final=True,
)
def merge(pull: Record, method: str) -> Change:
    (label, strategy), path = METHODS[method], f"pullRequests/{pull.id}"
    checks = [
        value(f"“{pull.name}” is merged", f"{path}/status", "merged"),
        value(f"“{pull.name}” is merged by {method}", f"{path}/mergeStrategy", strategy),
    ]
    steps = [click("button", "Merge pull request"), click("radio", label), _confirm("Confirm merge")]
    return Change(opened(pull), steps, checks)


@MILESTONE.operation(
    "move the due date of {it} to {due}",
    "make {it} due on {due}",
    sets=DUE,
    indirect="move the due date of {it} to {due}",
)
def set_due_date(milestone: Record, due: date) -> Change:
    steps = [click("button", f"Edit {milestone.name}"), fill("Due date", f"{due:%b %d, %Y}\n")]
    check = value(f"“{milestone.name}” has the due date", f"milestones/{milestone.id}/dueDate", on_day(due))
    return Change(MILESTONES, steps, [check])


@MILESTONE.operation("close {it}", "mark {it} as closed", final=True)
def close_milestone(milestone: Record) -> Change:
    check = value(f"“{milestone.name}” is closed", f"milestones/{milestone.id}/state", "closed")
    return Change(MILESTONES, [click("button", f"Close {milestone.name}")], [check])


@ACCOUNT.operation(
    "open an issue titled “{name}” with the “{label}” label, and assign it to {assignee}",
    "file a new issue, “{name}”, that is labeled “{label}” and assigned to {assignee}",
    takes=[ASSIGNEE, ISSUE_TITLE, LABEL],
    indirect="open an issue titled “{name}” with the “{label}” label, and assign it to {assignee}",
    adds=[ISSUE],
)
def open_issue(account: Record, assignee: User, name: str, label: str) -> Change:
    steps = [
        click("link", "New issue"),
        fill("Title", name),
        *_choose("assignees", assignee.name),
        *_choose("labels", label),
        click("button", "Create issue"),
    ]
    check = created(
        "issues",
        point(f"“{name}” exists", {"title": text(name)}),
        point("it has the assignee", {"assignees": [assignee.id]}),
        point("it has the label", {"labels": [label]}),
    )
    return Change(ISSUES, steps, [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "publish a release with the tag “{tag}” and the title “{title}”",
    "publish a new release titled “{title}”, tagged “{tag}”",
    takes=[
        Text("tag", ("v1.4.0", "v1.4.1", "v1.5.0", "v1.6.2", "v2.0.0"), noun="release tag"),
        Text("title", ("Smoother zooming", "Spring trail data", "Smaller downloads", "New contour lines")),
    ],
    indirect="publish a release titled “{title}”, using {tag}",
)
def publish_release(account: Record, tag: str, title: str) -> Change:
    steps = [
        click("button", "New release"),
        fill("Tag", tag),
        fill("Release title", title),
        _confirm("Save release"),
    ]
    check = created(
        "releases",
        point(f"{tag} is published", {"tag": text(tag), "isDraft": False}),
        point("it has the title", {"title": text(title)}),
    )
    return Change(Place([click("link", "Releases")], CODE), steps, [check])


@ACCOUNT.operation(
    "create a branch called “{branch}” from main",
    "start a new branch, “{branch}”, off main",
    takes=[Text("branch", [f"feature/{each.lower()}" for each in PROJECTS], noun="branch name")],
    indirect="create a branch from main, using {branch}",
)
def create_branch(account: Record, branch: str) -> Change:
    steps = [click("button", "New branch"), fill("New branch name", branch), _confirm("Create branch")]
    check = created(
        "branches", point(f"{branch} starts from main", {"name": text(branch), "lastCommitId": MAIN_HEAD})
    )
    return Change(Place([click("link", " branches")], CODE), steps, [check])


def _item(item: Record, number: int) -> dict[str, Any]:
    return {
        "id": item.id,
        "number": number,
        "title": item.name,
        "description": item.description,
        "status": "open",
        "authorId": item.author.id,
        "assignees": [],
        "labels": [],
        "milestone": None,
        "createdAt": at(item.opened, 9 + item.number % 8),
        "closedAt": None,
        "comments": [],
    }


def _issue(issue: Record) -> dict[str, Any]:
    author = issue.world.strangers[issue.number % 2]
    said = {
        "id": f"on-{issue.id}",
        "authorId": author.id,
        "content": "I ran into this as well.",
        "date": ago(9),
    }
    return {
        "assignees": [issue.assignee.id],
        "labels": [issue.label],
        "milestone": issue.milestone.name,
        "comments": [said] * issue.discussed,
        "column": "todo",
        "isPinned": False,
        "reactions": {},
    }


def _branch_of(pull: Record) -> str:
    return "-".join(pull.name.lower().replace(" the ", " ").split())


def _pull(pull: Record) -> dict[str, Any]:
    return {
        "baseBranch": "main",
        "compareBranch": _branch_of(pull),
        "isDraft": pull.draft,
        "reviewers": [],
        "checks": [{"name": "build", "status": "success", "detail": "Finished in 48s"}],
    }


def _code(world: World) -> dict[str, list[dict[str, Any]]]:
    heads = [
        (MAIN_HEAD, "main", "Describe the project", world.me, ago(80)),
        *(
            (pull.id[-6:], _branch_of(pull), pull.name, pull.author, at(pull.opened, 8))
            for pull in world[PULL]
        ),
    ]
    readme = f"# {REPO}\n\nMaps for hikers, online and off.\n"
    return {
        "commits": [
            {
                "id": key,
                "branch": branch,
                "message": message,
                "authorId": author.id,
                "date": moment,
                "additions": 3,
            }
            for key, branch, message, author, moment in heads
        ],
        "branches": [
            {"id": f"branch-{key}", "name": branch, "lastCommitId": key} for key, branch, *_ in heads
        ],
        "files": [{"id": "file-1", "branch": "main", "path": "README.md", "content": readme}],
    }


def state(world: World) -> dict[str, Any]:
    users = [
        {"id": user.id, "username": user.id, "name": user.name, "email": user.email}
        for user in (world.me, *world.people, *world.strangers[:2])
    ]
    by_age = sorted([*world[ISSUE], *world[PULL]], key=lambda item: item.opened)
    items = {item: _item(item, number) for number, item in enumerate(by_age, 101)}
    tables = _code(world) | {
        "issues": [items[issue] | _issue(issue) for issue in world[ISSUE]],
        "pullRequests": [items[pull] | _pull(pull) for pull in world[PULL]],
        "labels": [
            {"id": f"label-{number}", "name": name, "color": LABELS[name]}
            for number, name in enumerate(LABELS)
        ],
        "milestones": [
            {"id": each.id, "title": each.name, "dueDate": each.due.isoformat(), "state": "open"}
            for each in world[MILESTONE]
        ],
        "releases": [],
    }
    repo = {
        "id": REPO_ID,
        "ownerId": OWNER,
        "name": REPO,
        "description": "Maps for hikers",
        "defaultBranch": "main",
    }
    return {
        "currentUser": dict(users[0]),
        "users": users,
        "repos": [repo | {"stars": world.rng.randint(5, 90), "forks": 3, "watchers": 7, "updatedAt": ago(2)}],
        **{name: [record | {"repoId": REPO_ID} for record in records] for name, records in tables.items()},
    }


CATALOG = Catalog(
    kinds=[MILESTONE, ISSUE, PULL, ACCOUNT],
    state=state,
    starts=[
        Start(f"/{OWNER}/{REPO}/issues", ISSUES, lambda world: world[ISSUE][0].name),
        Start(f"/{OWNER}/{REPO}", CODE, lambda world: REPO),
    ],
    where="in my code repository",
    harmless=["pullRequests/*/mergedAt", "pullRequests/*/mergedBy"],
)
