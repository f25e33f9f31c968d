"""The catalog of `issue_tracker`: the issues and sprints of one project."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    click,
    created,
    fill,
    on_day,
    point,
    removed,
    select,
    text,
    value,
)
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
    Number,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, REMARKS, ago, at, combined

PROJECT, PROJECT_ID, KEY = "Booking portal", "portal", "BP"
SUMMARIES = combined(
    ("Fix the {} layout", "Speed up the {}", "Simplify the {}", "Rework the {} errors", "Tidy up the {}"),
    (
        "seat map",
        "invoice view",
        "guest list",
        "date picker",
        "refund flow",
        "room filter",
        "waitlist",
        "receipt",
    ),
)
GOALS = (
    "Halve the loading time",
    "Clear the support backlog",
    "Make refunds self-service",
    "Get ready for the summer season",
    "Pay down technical debt",
)
# The workflow allows these moves, and any to or from "In Progress".
SHORTCUTS = (("In Review", "Done"), ("Done", "To Do"))

ISSUES = Place([click("link", "All issues")])
BACKLOG = Place([click("link", "Backlog")])
SETTINGS = Place([click("link", "Settings")])


def opened(issue: Record) -> Place:
    return Place([click("link", issue.name)], ISSUES, [click("button", "Close")])


ACTIVE = Flag("active", yes="active {noun}", no="that {has} not started yet", share=0.4)
END = Day(
    "end",
    range(9, 50),
    noun="end date",
    most="with the latest end date",
    least="with the earliest end date",
    ask=("When does {it} end?", "What is the end date of {it}?"),
    of="the end date of {it}",
)
SPRINT = Kind(
    "sprint",
    nouns=("sprint", "sprints"),
    names="Aurora Basalt Cobalt Drizzle Ember Flint Granite Juniper Onyx Pumice Saffron".split(),
    name_is="name",
    called=("the sprint “{name}”", "the “{name}” sprint"),
    listed=lambda sprint: BACKLOG,
    fields=[ACTIVE, END],
    count=(3, 4),
)

STATUS = Choice(
    "status",
    ("To Do", "In Progress", "In Review", "Done"),
    noun="status",
    that=("with the status “{value}”", "whose status is “{value}”"),
    ask=("What is the status of {it}?", "Which status does {it} have?"),
    of="the status of {it}",
)
PRIORITY = Choice(
    "priority",
    ("Highest", "High", "Medium", "Low", "Lowest"),
    noun="priority",
    that="with the priority “{value}”",
    ask=("What is the priority of {it}?", "Which priority does {it} have?"),
    of="the priority of {it}",
)
ASSIGNEE = Someone(
    "assignee",
    noun="assignee",
    that="assigned to {value}",
    ask=("Who is assigned to {it}?", "Who is the assignee of {it}?"),
    of=("the assignee of {it}", "the person assigned to {it}"),
)
PLANNED = Link(
    "sprint",
    SPRINT,
    noun="sprint",
    that=("in the “{value}” sprint", "planned for the sprint “{value}”"),
    through="in {it}",
    ask=("Which sprint holds {it}?", "In which sprint is {it}?"),
    of="the sprint that holds {it}",
)
POINTS = Number(
    "points",
    range(1, 31),
    noun="number of story points",
    above=("with more than {value} story points", "estimated at over {value} points"),
    below=("with fewer than {value} story points", "estimated at under {value} points"),
    most="with the most story points",
    least="with the fewest story points",
    ask="How many story points does {it} have?",
    total=("What is the total of the story points on {it}?", "Add up the story points of {it} for me."),
    of="the number of story points on {it}",
)
BUG = Flag("bug", yes="of the type Bug", no="whose type is not Bug")
ISSUE = Kind(
    "issue",
    nouns=("issue", "issues"),
    names=SUMMARIES,
    name_is="title",
    called=("the issue “{name}”", "the “{name}” issue", "the issue titled “{name}”"),
    listed=lambda issue: ISSUES,
    fields=[STATUS, PRIORITY, ASSIGNEE, PLANNED, POINTS, BUG, Note("description", BACKGROUNDS, shown=opened)],
)
SUMMARY = ISSUE.new_name("summary")

LEAD = Someone("lead", noun="new lead")
ACCOUNT = Account(LEAD)


def _edit(issue: Record, steps: list[Step], key: str, expected: Any) -> Change:
    check = value(f"“{issue.name}” has the right {key}", f"issues/{issue.id}/{key}", expected)
    return Change(opened(issue), steps, [check])


def _choose(field: str, option: str, role: str = "menuitemcheckbox") -> list[Step]:
    return [click("button", f"{field}:"), click(role, option)]


@ISSUE.operation(
    "move {it} to “{status}”",
    "change the status of {it} to “{status}”",
    sets=STATUS,
    indirect="give {it} {status}",
)
def set_status(issue: Record, status: str) -> Change:
    move = (issue.status, status)
    way = [status] if "In Progress" in move or move in SHORTCUTS else ["In Progress", status]
    return _edit(
        issue, [step for each in way for step in _choose("Status", each, "menuitem")], "status", status
    )


@ISSUE.operation(
    "assign {it} to {assignee}",
    "reassign {it} to {assignee}",
    sets=ASSIGNEE,
    indirect="assign {it} to {assignee}",
)
def assign(issue: Record, assignee: User) -> Change:
    return _edit(issue, _choose("Assignee", assignee.name), "assigneeId", assignee.id)


@ISSUE.operation("unassign {it}", "take the assignee off {it}", touches=[ASSIGNEE])
def unassign(issue: Record) -> Change:
    return _edit(issue, _choose("Assignee", "Unassigned"), "assigneeId", None)


@ISSUE.operation(
    "set the priority of {it} to {priority}",
    "give {it} the priority “{priority}”",
    sets=PRIORITY,
    indirect="give {it} {priority}",
)
def set_priority(issue: Record, priority: str) -> Change:
    return _edit(issue, _choose("Priority", priority), "priority", priority)


@ISSUE.operation(
    "move {it} to the “{sprint}” sprint",
    "plan {it} for the sprint “{sprint}”",
    sets=PLANNED,
    indirect="move {it} to {sprint}",
)
def move_to_sprint(issue: Record, sprint: Record) -> Change:
    return _edit(issue, _choose("Sprint", sprint.name), "sprintId", sprint.id)


@ISSUE.operation("send {it} back to the backlog", "move {it} to the backlog", touches=[PLANNED])
def move_to_backlog(issue: Record) -> Change:
    return _edit(issue, _choose("Sprint", "Backlog"), "sprintId", None)


@ISSUE.operation(
    "set the story points of {it} to {points}",
    "change the story point estimate on {it} to {points}",
    sets=POINTS,
    indirect="give {it} {points}",
)
def estimate(issue: Record, points: int) -> Change:
    return _edit(issue, [fill("Story points", str(points))], "storyPoints", points)


@ISSUE.operation("change the type of {it} to Bug", "reclassify {it} as a bug", needs={BUG: False})
def make_bug(issue: Record) -> Change:
    return _edit(issue, _choose("Type", "Bug"), "type", "Bug")


@ISSUE.operation(
    "add the label “{label}” to {it}",
    "label {it} “{label}”",
    takes=[Text("label", ("security", "usability", "payments", "follow-up", "tablet"), noun="label")],
    indirect="tag {it} with {label}",
)
def add_label(issue: Record, label: str) -> Change:
    return _edit(issue, [fill("New label", label), click("button", "Add label")], "labels", [text(label)])


@ISSUE.operation(
    "add the subtask “{subtask}” to {it}",
    "give {it} a subtask called “{subtask}”",
    takes=[
        Text(
            "subtask",
            ("Update the changelog", "Ask design for a review", "Try it on a phone", "Measure the impact"),
            noun="subtask title",
        )
    ],
    indirect="add a subtask to {it}, using {subtask}",
)
def add_subtask(issue: Record, subtask: str) -> Change:
    added = point(f"“{issue.name}” has the subtask", {"title": text(subtask), "completed": False})
    steps = [fill("New subtask", subtask), click("button", "Add subtask")]
    return Change(opened(issue), steps, [created(f"issues/{issue.id}/subtasks", added)])


@ISSUE.operation(
    "comment “{words}” on {it}",
    "post the comment “{words}” on {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="comment on {it} with {words}",
)
def comment(issue: Record, words: str) -> Change:
    posted = point(f"“{issue.name}” has the comment", {"issueId": issue.id, "content": text(words)})
    steps = [fill("Add a comment", words), click("button", "Comment")]
    return Change(opened(issue), steps, [created("comments", posted)])


@ISSUE.operation(
    "rename {it} to “{name}”",
    "change the summary of {it} to “{name}”",
    sets=SUMMARY,
    indirect="rename {it} to {name}",
)
def rename(issue: Record, name: str) -> Change:
    return _edit(issue, [fill("Summary", name)], "summary", text(name))


@ISSUE.operation("delete {it}", "remove {it} from the tracker for good", alone=True)
def delete(issue: Record) -> Change:
    steps = [click("button", "Delete issue"), click("button", "Delete")]
    return Change(
        opened(issue), steps, [removed(f"“{issue.name}” is gone", f"issues/{issue.id}")], then=ISSUES
    )


@SPRINT.operation("start {it}, with today as the start date", "start {it} as of today", needs={ACTIVE: False})
def start_sprint(sprint: Record) -> Change:
    checks = [
        value(f"“{sprint.name}” is active", f"sprints/{sprint.id}/state", "active"),
        value(f"“{sprint.name}” starts today", f"sprints/{sprint.id}/startDate", on_day(NOW)),
    ]
    return Change(BACKLOG, [click("button", f"Start {sprint.name}"), click("button", "Start")], checks)


def _edit_sprint(sprint: Record, steps: list[Step], key: str, expected: Any) -> Change:
    check = value(f"“{sprint.name}” has the right {key}", f"sprints/{sprint.id}/{key}", expected)
    return Change(BACKLOG, [click("button", f"Edit {sprint.name}"), *steps], [check])


@SPRINT.operation(
    "move the end date of {it} to {end}",
    "have {it} end on {end}",
    sets=END,
    indirect="move the end date of {it} to {end}",
)
def set_end_date(sprint: Record, end: date) -> Change:
    return _edit_sprint(sprint, [fill("End date", f"{end:%b %d, %Y}\n")], "endDate", on_day(end))


@SPRINT.operation(
    "set the goal of {it} to “{goal}”",
    "give {it} the goal “{goal}”",
    takes=[Text("goal", GOALS, noun="sprint goal")],
    indirect="give {it} {goal}",
)
def set_goal(sprint: Record, goal: str) -> Change:
    return _edit_sprint(sprint, [fill("Sprint goal", goal), click("button", "Save")], "goal", text(goal))


@ACCOUNT.operation(
    "create a {kind} called “{name}” with the priority “{priority}”, assigned to {assignee}",
    "file a new {kind}, “{name}”, for {assignee} to work on, and set its priority to {priority}",
    takes=[ASSIGNEE, SUMMARY, Choice("kind", ("bug", "task", "story")), PRIORITY],
    indirect="create a {kind} called “{name}” with the priority “{priority}”, and assign it to {assignee}",
    adds=[ISSUE],
)
def create_issue(account: Record, assignee: User, name: str, kind: str, priority: str) -> Change:
    steps = [
        click("button", "Create"),
        select("Type", kind.title()),
        fill("Summary", name),
        select("Assignee", assignee.name),
        select("Priority", priority),
        click("button", "Create issue"),
    ]
    check = created(
        "issues",
        point(f"“{name}” exists", {"summary": text(name)}),
        point(f"it is a {kind}", {"type": kind.title()}),
        point("it has the assignee", {"assigneeId": assignee.id}),
        point("it has the priority", {"priority": priority}),
    )
    return Change(ISSUES, steps, [check])


@ACCOUNT.operation(
    "make {lead} the lead of the project",
    "change the project lead to {lead}",
    sets=LEAD,
    indirect="change the project lead to {lead}",
)
def set_lead(account: Record, lead: User) -> Change:
    check = value(f"{lead.name} leads the project", f"projects/{PROJECT_ID}/leadId", lead.id)
    return Change(SETTINGS, [select("Project lead", lead.name), click("button", "Save")], [check])


def _issue(issue: Record) -> dict[str, Any]:
    return {
        "id": issue.id,
        "key": f"{KEY}-{200 + issue.number}",
        "projectId": PROJECT_ID,
        "summary": issue.name,
        "description": issue.description,
        "type": "Bug" if issue.bug else ("Story", "Task")[issue.number % 2],
        "status": issue.status,
        "priority": issue.priority,
        "storyPoints": issue.points,
        "reporterId": issue.world.me.id,
        "assigneeId": issue.assignee.id,
        "sprintId": issue.sprint.id,
        "epicId": None,
        "labels": [],
        "subtasks": [],
        "linkedIssueIds": [],
        "createdAt": ago(45 - 2 * issue.number),
        "updatedAt": ago(2),
    }


def _sprint(sprint: Record) -> dict[str, Any]:
    return {
        "id": sprint.id,
        "projectId": PROJECT_ID,
        "name": sprint.name,
        "goal": "",
        "state": "active" if sprint.active else "future",
        "startDate": ago(9 if sprint.active else -5),
        "endDate": at(sprint.end, 17),
    }


def state(world: World) -> dict[str, Any]:
    (account,) = world[ACCOUNT]
    users = [{"id": user.id, "name": user.name, "email": user.email} for user in (world.me, *world.people)]
    project = {"id": PROJECT_ID, "key": KEY, "name": PROJECT, "category": "Software", "description": ""}
    return {
        "currentUser": dict(users[0]),
        "users": users,
        "projects": [project | {"leadId": account.lead.id}],
        "issues": list(map(_issue, world[ISSUE])),
        "sprints": list(map(_sprint, world[SPRINT])),
        "comments": [],
        "notifications": [],
    }


CATALOG = Catalog(
    kinds=[SPRINT, ISSUE, ACCOUNT],
    state=state,
    starts=[
        Start("/search", ISSUES, lambda world: world[ISSUE][0].name),
        Start("/", ELSEWHERE, lambda world: PROJECT),
    ],
    where="in my issue tracker",
)
