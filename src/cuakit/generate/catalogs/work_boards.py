"""The catalog of `work_boards`: the items and groups of one board."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    click,
    created,
    element,
    exactly,
    fill,
    on_day,
    point,
    press,
    removed,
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, REMARKS, ago, combined

TITLE, BOARD_ID = "Client work", "board-1"
COLORS = {"blue": "#579BFC", "green": "#00C875", "orange": "#FDAB3D", "red": "#E2445C", "purple": "#A25DDC"}
STATUSES = {"Planned": "#579BFC", "Underway": "#FDAB3D", "On hold": "#E2445C", "Delivered": "#00C875"}
TAGS = {"urgent": "#E2445C", "legal": "#A25DDC", "remote": "#579BFC", "print": "#00C875", "retail": "#FDAB3D"}
PURPOSES = (
    "Everything that we owe our clients",
    "Reviewed every Monday morning",
    "Jobs for the second quarter",
    "Ask before adding new groups",
)

BOARD = Place([click("button", TITLE, within=element("navigation", "Sidebar"))])


def _in_row(item: Record, button: str) -> Step:
    return click("button", button, within=element("row", item.name))


def opened(item: Record) -> Place:
    return Place([_in_row(item, item.name)], BOARD, [click("button", "Close")])


def _picker(item: Record, column: str) -> Place:
    return Place([_in_row(item, f"{column}:")], BOARD, [press("Escape")])


# The cell itself shows only initials.
def owners(item: Record) -> Place:
    return _picker(item, "Owner")


def options(group: Record) -> Place:
    return Place(
        [click("button", "Group options", within=element("group", group.name))], BOARD, [press("Escape")]
    )


COLOR = Choice("color", list(COLORS), noun="color", shown=options, that="{value} {noun}")
GROUP = Kind(
    "group",
    nouns=("group", "groups"),
    names="Northside Downtown Overseas Referrals Retainers Nonprofits Startups Schools Hotels Museums".split(),
    name_is="name",
    called=("the group “{name}”", "the “{name}” group"),
    listed=lambda group: BOARD,
    fields=[COLOR],
    count=(3, 4),
)

GROUPED = Link(
    "group",
    GROUP,
    noun="group",
    that=("in the “{value}” group", "under “{value}”"),
    through="in {it}",
    ask=("Which group holds {it}?", "What is the name of the group that holds {it}?"),
    of="the group that holds {it}",
)
OWNER = Someone(
    "owner",
    noun="owner",
    shown=owners,
    that=("owned by {value}", "that {has} {value} as the owner"),
    ask=("Who owns {it}?", "Who is the owner of {it}?"),
    of=("the owner of {it}", "the person who owns {it}"),
)
STATUS = Choice(
    "status",
    list(STATUSES),
    noun="status",
    that=("with the status “{value}”", "marked “{value}”"),
    ask=("What is the status of {it}?", "Which status does {it} have?"),
    of="the status of {it}",
)
DUE = Day(
    "due",
    range(1, 50),
    noun="due date",
    above=("due after {value}", "that {is} due later than {value}"),
    below=("due before {value}", "that {is} due earlier than {value}"),
    most="with the latest due date",
    least="with the earliest due date",
    ask=("When is {it} due?", "What is the due date of {it}?"),
    of="the due date of {it}",
)
BUDGET = Number(
    "budget",
    range(400, 9000, 50),
    is_money=True,
    noun="budget",
    above=("with a budget over {value}", "budgeted at more than {value}"),
    below=("with a budget under {value}", "budgeted at less than {value}"),
    most="with the largest budget",
    least="with the smallest budget",
    ask="What is the budget of {it}?",
    total=("What is the total budget of {it}?", "Add up the budgets of {it} for me."),
    of="the budget of {it}",
)
URGENT = Flag("urgent", yes=("tagged “urgent”", "with the “urgent” tag"), no="without the “urgent” tag")
UPDATE = Note(
    "update",
    BACKGROUNDS,
    shown=opened,
    of=("the {noun} requested in the update on {it}", "the {noun} given in the update on {it}"),
)
ITEM = Kind(
    "item",
    nouns=("item", "items"),
    names=combined(("{} brochure", "{} signage", "{} photo shoot", "{} packaging", "{} survey")),
    name_is="name",
    called=("the item “{name}”", "the “{name}” item"),
    listed=lambda item: BOARD,
    fields=[GROUPED, OWNER, STATUS, DUE, BUDGET, URGENT, UPDATE],
)
ITEM_NAME = ITEM.new_name("item name")
WORDS = Text("words", REMARKS, noun="wording")
ACCOUNT = Account()


def _set_cell(place: Place, steps: list[Step], item: Record, column: str, expected: Any) -> Change:
    path = f"items/{item.id}/columnValues/{column}/value"
    return Change(place, steps, [value(f"“{item.name}” has the right {column}", path, expected)])


def _option(item: Record, name: str) -> list[Step]:
    return [_in_row(item, "Item options"), click("menuitem", name)]


def _typed(day: date) -> str:
    return f"{day:%b %d, %Y}"


@ITEM.operation(
    "set the status of {it} to “{status}”",
    "mark {it} as “{status}”",
    sets=STATUS,
    indirect="give {it} {status}",
)
def set_status(item: Record, status: str) -> Change:
    steps = [_in_row(item, "Status:"), click("menuitem", status)]
    return _set_cell(BOARD, steps, item, "status", list(STATUSES).index(status))


@ITEM.operation(
    "make {owner} the sole owner of {it}",
    "replace the owner of {it} with {owner}",
    sets=OWNER,
    indirect="replace the owner of {it} with {owner}",
)
def reassign(item: Record, owner: User) -> Change:
    steps = [click("menuitemcheckbox", person.name) for person in (item.owner, owner)]
    return _set_cell(owners(item), steps, item, "owner", [owner.id])


@ITEM.operation(
    "move the due date of {it} to {due}",
    "make {it} due on {due}",
    sets=DUE,
    indirect="move the due date of {it} to {due}",
)
def set_due_date(item: Record, due: date) -> Change:
    steps = [_in_row(item, "Due date:"), fill("Date", f"{_typed(due)}\n")]
    return _set_cell(BOARD, steps, item, "due", on_day(due))


@ITEM.operation(
    "set the budget of {it} to {budget}",
    "give {it} a budget of {budget}",
    sets=BUDGET,
    indirect="change the budget of {it} to {budget}",
)
def set_budget(item: Record, budget: int) -> Change:
    return _set_cell(BOARD, [_in_row(item, "Budget:"), fill("Budget", f"{budget}\n")], item, "budget", budget)


@ITEM.operation(
    "set the timeline of {it} to run from {start} to {end}",
    "give {it} a timeline from {start} to {end}",
    takes=[Day("start", range(1, 15), noun="start date"), Day("end", range(16, 40))],
    indirect="give {it} a timeline that ends on {end} and begins on {start}",
)
def set_timeline(item: Record, start: date, end: date) -> Change:
    steps = [
        _in_row(item, "Timeline:"),
        fill("Start date", _typed(start)),
        fill("End date", f"{_typed(end)}\n"),
    ]
    return _set_cell(BOARD, steps, item, "timeline", {"start": on_day(start), "end": on_day(end)})


@ITEM.operation(
    "add the tag “{tag}” to {it}",
    "tag {it} with “{tag}”",
    takes=[Choice("tag", [tag for tag in TAGS if tag != "urgent"], noun="tag")],
    indirect="tag {it} with {tag}",
    touches=[URGENT],
)
def add_tag(item: Record, tag: str) -> Change:
    tags = exactly(tag, *["urgent"] * item.urgent)
    return _set_cell(_picker(item, "Tags"), [click("menuitemcheckbox", tag)], item, "tags", tags)


@ITEM.operation("take the “urgent” tag off {it}", "remove the “urgent” tag from {it}", needs={URGENT: True})
def remove_tag(item: Record) -> Change:
    return _set_cell(_picker(item, "Tags"), [click("menuitemcheckbox", "urgent")], item, "tags", [])


@ITEM.operation(
    "move {it} to the “{group}” group",
    "put {it} in the group “{group}”",
    sets=GROUPED,
    indirect="move {it} to {group}",
)
def move(item: Record, group: Record) -> Change:
    check = value(f"“{item.name}” is in “{group.name}”", f"items/{item.id}/groupId", group.id)
    return Change(BOARD, _option(item, f"Move to {group.name}"), [check])


def _post(item: Record, steps: list[Step], words: str, parent: str | None) -> Change:
    identity = {"itemId": item.id, "parentUpdateId": parent, "body": text(words)}
    return Change(
        opened(item), steps, [created("updates", point(f"“{item.name}” has the message", identity))]
    )


@ITEM.operation(
    "post the update “{words}” on {it}",
    "write a new update on {it} that says “{words}”",
    takes=[WORDS],
    indirect="post a new update on {it} with {words}",
    touches=[UPDATE],
)
def post_update(item: Record, words: str) -> Change:
    return _post(item, [fill("Write an update", words), click("button", "Post update")], words, None)


@ITEM.operation(
    "reply “{words}” to the update on {it}",
    "answer the update on {it} with the reply “{words}”",
    takes=[WORDS],
    indirect="reply to the update on {it} with {words}",
    touches=[UPDATE],
)
def reply(item: Record, words: str) -> Change:
    steps = [click("button", "Reply"), fill("Write a reply", words), click("button", "Post reply")]
    return _post(item, steps, words, f"update-{item.id}")


@ITEM.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=ITEM_NAME,
    indirect="rename {it} to {name}",
)
def rename(item: Record, name: str) -> Change:
    check = value(f"the item is called “{name}”", f"items/{item.id}/name", text(name))
    return Change(BOARD, [*_option(item, "Rename"), fill("Item name", f"{name}\n")], [check])


@ITEM.operation("duplicate {it}", "make a duplicate of {it}", adds=[ITEM], final=True)
def duplicate(item: Record) -> Change:
    copy = point(f"“{item.name}” has a copy", {"name": f"{item.name} (copy)", "groupId": item.group.id})
    return Change(BOARD, _option(item, "Duplicate"), [created("items", copy)])


@ITEM.operation("archive {it}", "move {it} to the archive", final=True)
def archive(item: Record) -> Change:
    check = value(f"“{item.name}” is archived", f"items/{item.id}/archivedAt", on_day(NOW))
    return Change(BOARD, _option(item, "Archive"), [check])


@ITEM.operation("delete {it}", "delete {it} for good", alone=True)
def delete(item: Record) -> Change:
    steps = [*_option(item, "Delete"), click("button", "Delete")]
    return Change(BOARD, steps, [removed(f"“{item.name}” is gone", f"items/{item.id}")])


@GROUP.operation(
    "add an item called “{name}” to {it}",
    "put a new item, “{name}”, in {it}",
    takes=[ITEM_NAME],
    indirect="add a new item to {it}, using {name}",
    adds=[ITEM],
    single=True,
)
def add_item(group: Record, name: str) -> Change:
    check = created("items", point(f"“{name}” is in the group", {"groupId": group.id, "name": text(name)}))
    return Change(BOARD, [fill(f"Add item to {group.name}", f"{name}\n")], [check])


@GROUP.operation(
    "make {it} {color}", "change the color of {it} to {color}", sets=COLOR, indirect="give {it} {color}"
)
def recolor_group(group: Record, color: str) -> Change:
    check = value(f"“{group.name}” is {color}", f"groups/{group.id}/color", COLORS[color])
    return Change(options(group), [click("menuitemradio", color.title())], [check], then=BOARD)


@ACCOUNT.operation(
    "create a group called “{name}” on the board, in {color}",
    "add a new group, “{name}”, to the board and make it {color}",
    takes=[GROUP.new_name("group name"), COLOR],
    indirect="add a new {color} group to the board, using {name}",
    adds=[GROUP],
)
def create_group(account: Record, name: str, color: str) -> Change:
    steps = [
        click("button", "New group"),
        fill("Group name", name),
        click("radio", color.title()),
        click("button", "Create group"),
    ]
    check = created(
        "groups",
        point(f"“{name}” exists", {"boardId": BOARD_ID, "title": text(name)}),
        point(f"it is {color}", {"color": COLORS[color]}),
    )
    return Change(BOARD, steps, [check])


@ACCOUNT.operation(
    "set the board's description to “{purpose}”",
    "give the board the description “{purpose}”",
    takes=[Text("purpose", PURPOSES, noun="board description")],
    indirect="give the board {purpose}",
)
def describe_board(account: Record, purpose: str) -> Change:
    steps = [click("button", "Board description"), fill("Board description", f"{purpose}\n")]
    check = value("the board has the description", f"boards/{BOARD_ID}/description", text(purpose))
    return Change(BOARD, steps, [check])


def _columns() -> list[dict[str, Any]]:
    labels = {str(number): {"text": name, "color": STATUSES[name]} for number, name in enumerate(STATUSES)}
    tags = [{"id": name, "name": name, "color": color} for name, color in TAGS.items()]
    columns: list[tuple[str, str, str, dict[str, Any]]] = [
        ("owner", "Owner", "people", {}),
        ("status", "Status", "status", {"labels": labels}),
        ("due", "Due date", "date", {}),
        ("budget", "Budget", "numbers", {"unit": "$", "direction": "left"}),
        ("tags", "Tags", "tags", {"options": tags}),
        ("timeline", "Timeline", "timeline", {}),
    ]
    return [
        {"id": key, "title": title, "type": kind, "width": 84, "settings": settings}
        for key, title, kind, settings in columns
    ]


def _item(item: Record) -> dict[str, Any]:
    cells = {
        "owner": [item.owner.id],
        "status": list(STATUSES).index(item.status),
        "due": item.due.isoformat(),
        "budget": item.budget,
        "tags": ["urgent"] * item.urgent,
        "timeline": None,
    }
    return {
        "id": item.id,
        "boardId": BOARD_ID,
        "groupId": item.group.id,
        "name": item.name,
        "columnValues": {column: {"value": held} for column, held in cells.items()},
        "subitemIds": [],
        "isSelected": False,
        "creatorId": item.world.me.id,
        "createdAt": ago(40 - item.number),
        "updatedAt": ago(3),
    }


def _update(item: Record) -> dict[str, Any]:
    return {
        "id": f"update-{item.id}",
        "itemId": item.id,
        "authorId": item.world.strangers[item.number % 2].id,
        "body": item.update,
        "createdAt": ago(3 + item.number / 3),
        "likes": [],
        "parentUpdateId": None,
    }


def _group(group: Record) -> dict[str, Any]:
    return {
        "id": group.id,
        "boardId": BOARD_ID,
        "title": group.name,
        "color": COLORS[group.color],
        "isCollapsed": False,
        "itemIds": [item.id for item in group.world[ITEM] if item.group is group],
    }


def _user(number: int, user: User) -> dict[str, Any]:
    color = list(COLORS.values())[number % len(COLORS)]
    return {"id": user.id, "name": user.name, "email": user.email, "color": color, "role": "Member"}


def state(world: World) -> dict[str, Any]:
    columns = _columns()
    board = {
        "id": BOARD_ID,
        "name": TITLE,
        "description": "",
        "workspaceId": "ws-1",
        "isFavorite": False,
        "groupIds": [group.id for group in world[GROUP]],
        "columnIds": [column["id"] for column in columns],
        "views": [
            {"id": "view-1", "type": "table", "name": "Table", "isDefault": True},
            {
                "id": "view-2",
                "type": "kanban",
                "name": "Kanban",
                "isDefault": False,
                "statusColumnId": "status",
            },
        ],
    }
    tables: dict[str, list[dict[str, Any]]] = {
        "users": [_user(*each) for each in enumerate((world.me, *world.people, *world.strangers[:2]))],
        "workspaces": [{"id": "ws-1", "name": "Agency", "color": COLORS["purple"], "boardIds": [BOARD_ID]}],
        "boards": [board],
        "columns": columns,
        "groups": list(map(_group, world[GROUP])),
        "items": list(map(_item, world[ITEM])),
        "updates": list(map(_update, world[ITEM])),
    }
    return {
        "currentUserId": world.me.id,
        **{name: {record["id"]: record for record in records} for name, records in tables.items()},
        "notifications": [],
        "activityLog": [],
        "ui": {"activeBoardId": BOARD_ID, "activeViewId": "view-1"},
    }


CATALOG = Catalog(
    kinds=[GROUP, ITEM, ACCOUNT],
    state=state,
    starts=[
        Start(f"/board/{BOARD_ID}", BOARD, lambda world: world[ITEM][0].name),
        Start("/my-work", ELSEWHERE, lambda world: TITLE),
    ],
    where="on my work board",
    harmless=["ui", "items/*/isSelected", "groups/*/isCollapsed"],
)
