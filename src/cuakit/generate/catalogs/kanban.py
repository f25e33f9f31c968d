"""The catalog of `kanban`: the cards, lists and labels of one board."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import (
    Step,
    click,
    created,
    element,
    exactly,
    fill,
    on_day,
    point,
    press,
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
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, PROJECTS, REMARKS, ago, at, combined

TITLE, BOARD_ID = "Team planner", "planner"
LABEL_COLORS = {
    "red": "#eb5a46",
    "blue": "#0079bf",
    "green": "#61bd4f",
    "purple": "#c377e0",
    "yellow": "#f2d600",
}
COVERS = {"yellow": "#F5DD29", "orange": "#FFAF3F", "red": "#EF7564", "purple": "#CD8DE5", "navy": "#172B4D"}
BACKDROPS = {"orange": "#D29034", "red": "#B04632", "purple": "#89609E", "pink": "#CD5A91"}
CARD_TITLES = combined(
    ("Write the {} brief", "Order {} samples", "Check the {} quote", "Plan the {} demo", "Price the {} offer")
)

BOARD = Place([click("link", "Boards"), click("link", TITLE, within=element("region", "Your boards"))])
LABELS = Place(
    [click("button", "Board menu"), click("button", "Labels")], BOARD, [click("button", "Close panel")]
)


def opened(card: Record) -> Place:
    return Place([click("link", card.name)], BOARD, [click("button", "Close card")])


def _picker(card: Record, name: str) -> Place:
    return Place([click("button", name)], opened(card), [press("Escape")])


# Elsewhere, members show only as initials.
def members(card: Record) -> Place:
    return _picker(card, "Members")


LIST = Kind(
    "list",
    nouns=("list", "lists"),
    names="Marketing Finance Hiring Product Support Facilities Events Training Research Sales".split(),
    called=("the list “{name}”", "the “{name}” list"),
    listed=lambda column: BOARD,
    count=(3, 4),
)

COLOR = Choice("color", list(LABEL_COLORS), noun="color", that="{value} {noun}")
LABEL = Kind(
    "label",
    nouns=("label", "labels"),
    names="Blocked Optional Approved External Recurring Costly Tentative Seasonal Risky Paperwork".split(),
    name_is="name",
    called=("the label “{name}”", "the “{name}” label"),
    listed=lambda label: LABELS,
    fields=[COLOR],
    count=(4, 5),
)

IN_LIST = Link(
    "list",
    LIST,
    noun="list",
    that=("in the “{value}” list", "under “{value}”"),
    ask=("Which list holds {it}?", "In which list is {it}?"),
    of="the list that holds {it}",
)
LABELED = Link(
    "label",
    LABEL,
    noun="label",
    that=("labeled “{value}”", "with the “{value}” label"),
    through="with {it}",
    ask=("Which label is on {it}?", "What is the name of the label on {it}?"),
    of="the label that is on {it}",
)
MEMBER = Someone(
    "member",
    noun="member",
    shown=members,
    that=("assigned to {value}", "that {has} {value} as a member"),
    ask=("Who is the member on {it}?", "Who is assigned to {it}?"),
    of=("the member on {it}", "the person assigned to {it}"),
)
DUE = Day(
    "due",
    range(2, 45),
    noun="due date",
    above=("due after {value}", "that {is} due later than {value}"),
    below=("due before {value}", "that {is} due earlier than {value}"),
    most="with the latest due date",
    least="with the earliest due date",
    ask=("When is {it} due?", "What is the due date of {it}?"),
    of="the due date of {it}",
)
COMPLETE = Flag(
    "complete", yes=("completed {noun}", "that {is} marked complete"), no="that {is} not complete yet"
)
WATCHED = Flag("watched", yes="that I am watching", no="that I am not watching")
CARD = Kind(
    "card",
    nouns=("card", "cards"),
    names=CARD_TITLES,
    name_is="title",
    called=("the card “{name}”", "the “{name}” card", "the card titled “{name}”"),
    listed=lambda card: BOARD,
    fields=[IN_LIST, LABELED, MEMBER, DUE, COMPLETE, WATCHED, Note("description", BACKGROUNDS, shown=opened)],
)
CARD_TITLE = CARD.new_name("card title")
ACCOUNT = Account()


def _confirm(dialog: str, button: str) -> Step:
    return click("button", button, within=element("dialog", dialog))


def _edit(place: Place, steps: list[Step], card: Record, key: str, expected: Any) -> Change:
    return Change(
        place, steps, [value(f"“{card.name}” has the right {key}", f"cards/{card.id}/{key}", expected)]
    )


@CARD.operation(
    "move {it} to the “{list}” list",
    "put {it} in the list “{list}”",
    sets=IN_LIST,
    indirect="move {it} to {list}",
)
def move(card: Record, list: Record) -> Change:
    steps = [click("button", "Move"), select("List", list.name), _confirm("Move card", "Move")]
    return _edit(opened(card), steps, card, "listId", list.id)


@CARD.operation(
    "add the label “{label}” to {it}",
    "give {it} the “{label}” label as well",
    takes=[LABELED],
    unlike=[LABELED],
    indirect="tag {it} with {label}",
)
def add_label(card: Record, label: Record) -> Change:
    both = exactly(card.label.id, label.id)
    return _edit(_picker(card, "Labels"), [click("checkbox", label.name)], card, "labelIds", both)


@CARD.operation("take the label off {it}", "remove the label from {it}", touches=[LABELED])
def remove_label(card: Record) -> Change:
    return _edit(_picker(card, "Labels"), [click("checkbox", card.label.name)], card, "labelIds", [])


@CARD.operation(
    "make {member} the only member on {it}",
    "replace the member on {it} with {member}",
    sets=MEMBER,
    indirect="replace the member on {it} with {member}",
)
def reassign(card: Record, member: User) -> Change:
    steps = [click("menuitemcheckbox", person.name) for person in (card.member, member)]
    return _edit(members(card), steps, card, "memberIds", [member.id])


@CARD.operation(
    "change the due date of {it} to {due}",
    "make {it} due on {due}",
    sets=DUE,
    indirect="change the due date of {it} to {due}",
)
def set_due_date(card: Record, due: date) -> Change:
    steps = [click("button", "Dates"), fill("Due date", f"{due:%b %d, %Y}\n")]
    return _edit(opened(card), steps, card, "dueDate", on_day(due))


@CARD.operation("mark {it} as complete", "check {it} off as complete", needs={COMPLETE: False})
def complete(card: Record) -> Change:
    return _edit(opened(card), [click("checkbox", "Complete")], card, "completed", True)


@CARD.operation("start watching {it}", "add {it} to the cards that I watch", needs={WATCHED: False})
def watch(card: Record) -> Change:
    return _edit(opened(card), [click("button", "Watch")], card, "watching", True)


@CARD.operation(
    "give {it} a cover in {cover}",
    "set the cover color of {it} to {cover}",
    takes=[Choice("cover", list(COVERS), noun="cover color")],
    indirect="give {it} a cover in {cover}",
)
def set_cover(card: Record, cover: str) -> Change:
    steps = [click("button", "Cover"), click("button", cover.title())]
    return _edit(opened(card), steps, card, "cover", {"type": "color", "value": COVERS[cover]})


@CARD.operation(
    "comment “{words}” on {it}",
    "leave the comment “{words}” on {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="comment on {it} with {words}",
)
def comment(card: Record, words: str) -> Change:
    posted = point(f"“{card.name}” has the comment", {"type": "comment", "text": text(words)})
    steps = [fill("Write a comment", words), click("button", "Comment")]
    return Change(opened(card), steps, [created(f"cards/{card.id}/comments", posted)])


@CARD.operation(
    "add a checklist called “{checklist}” to {it}, with the single item “{item}”",
    "give {it} a checklist named “{checklist}” whose only item is “{item}”",
    takes=[
        Text("checklist", ("Next steps", "Before Friday", "Sign-off", "Loose ends"), noun="checklist name"),
        Text("item", ("Confirm the budget", "Call the supplier", "Share the draft", "Book a room")),
    ],
    indirect="give {it} a checklist with the single item “{item}”, and give the checklist {checklist}",
)
def add_checklist(card: Record, checklist: str, item: str) -> Change:
    steps = [
        click("button", "Checklist"),
        fill("Title", checklist),
        _confirm("Add checklist", "Add"),
        fill("Item text", item),
        click("button", "Add item"),
    ]
    check = created(
        f"cards/{card.id}/checklists",
        point(f"“{card.name}” has the checklist", {"title": text(checklist)}),
        point(f"“{card.name}” has the item", {"items": [{"text": text(item), "completed": False}]}),
    )
    return Change(opened(card), steps, [check])


@CARD.operation(
    "attach the link “{address}” to {it}",
    "give {it} an attachment that links to “{address}”",
    takes=[Text("address", [f"https://example.com/{each.lower()}" for each in PROJECTS], noun="link")],
    indirect="attach {address} to {it}",
)
def attach_link(card: Record, address: str) -> Change:
    steps = [click("button", "Attachment"), fill("Or paste a link", address), click("button", "Attach link")]
    check = created(
        f"cards/{card.id}/attachments", point(f"“{card.name}” has the link", {"url": text(address)})
    )
    return Change(opened(card), steps, [check])


@CARD.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”",
    sets=CARD_TITLE,
    indirect="rename {it} to {name}",
)
def rename_card(card: Record, name: str) -> Change:
    return _edit(opened(card), [fill("Card name", f"{name}\n")], card, "title", text(name))


@CARD.operation("archive {it}", "send {it} to the archive", final=True)
def archive(card: Record) -> Change:
    return _edit(opened(card), [click("button", "Archive")], card, "archived", True)


@LIST.operation(
    "add a card titled “{name}” to {it}",
    "put a new card, “{name}”, in {it}",
    takes=[CARD_TITLE],
    indirect="add a new card to {it}, using {name}",
    adds=[CARD],
    single=True,
)
def add_card(column: Record, name: str) -> Change:
    opener = click("button", "Add a card", within=element("region", column.name))
    check = created("cards", point(f"“{name}” is in the list", {"listId": column.id, "title": text(name)}))
    steps = [fill("Card title", name), click("button", "Add card")]
    return Change(Place([opener], BOARD, [click("button", "Cancel")]), steps, [check])


@LIST.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=LIST.new_name("list name"),
    indirect="rename {it} to {name}",
)
def rename_list(column: Record, name: str) -> Change:
    check = value(f"the list is called “{name}”", f"lists/{column.id}/title", text(name))
    return Change(BOARD, [click("button", column.name), fill("List name", f"{name}\n")], [check])


@LABEL.operation(
    "make {it} {color}", "change the color of {it} to {color}", sets=COLOR, indirect="give {it} {color}"
)
def recolor_label(label: Record, color: str) -> Change:
    steps = [
        click("button", f"Edit label {label.name}"),
        click("radio", color.title()),
        click("button", "Save"),
    ]
    path = f"boards/{BOARD_ID}/labels/{label.id}/color"
    return Change(LABELS, steps, [value(f"“{label.name}” is {color}", path, LABEL_COLORS[color])])


@ACCOUNT.operation(
    "create a {color} label called “{name}” on the board",
    "add a new label, “{name}”, to the board and make it {color}",
    takes=[LABEL.new_name("label name"), COLOR],
    indirect="create a {color} label on the board, using {name}",
    adds=[LABEL],
)
def create_label(account: Record, name: str, color: str) -> Change:
    steps = [
        click("button", "Create a new label"),
        fill("Label name", name),
        click("radio", color.title()),
        _confirm("Create label", "Create"),
    ]
    check = created(
        f"boards/{BOARD_ID}/labels",
        point(f"“{name}” exists", {"name": text(name)}),
        point(f"it is {color}", {"color": LABEL_COLORS[color]}),
    )
    return Change(LABELS, steps, [check])


@ACCOUNT.operation(
    "create a {visibility} board called “{title}” with its background in {backdrop}",
    "start a new board, “{title}”, that is {visibility} and has the {backdrop} background",
    takes=[
        Text("title", combined(("{} roadmap", "{} ideas")), noun="board title"),
        Choice("visibility", ("private", "public")),
        Choice("backdrop", list(BACKDROPS)),
    ],
    indirect="create a {visibility} board with the {backdrop} background, and give it {title}",
)
def create_board(account: Record, title: str, visibility: str, backdrop: str) -> Change:
    steps = [
        click("button", "Create"),
        fill("Board title", title),
        click("radio", backdrop.title()),
        select("Visibility", visibility.title()),
        _confirm("Create board", "Create"),
    ]
    check = created(
        "boards",
        point(f"“{title}” exists", {"title": text(title)}),
        point(f"it is {visibility}", {"visibility": visibility}),
        point(f"it is {backdrop}", {"background": BACKDROPS[backdrop]}),
    )
    return Change(BOARD, steps, [check], then=ELSEWHERE)


def _card(card: Record) -> dict[str, Any]:
    return {
        "id": card.id,
        "title": card.name,
        "description": card.description,
        "listId": card.list.id,
        "boardId": BOARD_ID,
        "labelIds": [card.label.id],
        "memberIds": [card.member.id],
        "dueDate": at(card.due, 0),
        "startDate": None,
        "completed": card.complete,
        "cover": None,
        "checklists": [],
        "comments": [],
        "attachments": [],
        "archived": False,
        "watching": card.watched,
        "createdAt": ago(40 - card.number),
    }


def state(world: World) -> dict[str, Any]:
    users = [world.me, *world.people]
    board = {
        "id": BOARD_ID,
        "title": TITLE,
        "description": "",
        "background": world.rng.choice(("#0079BF", "#519839", *BACKDROPS.values())),
        "listIds": [column.id for column in world[LIST]],
        "starred": False,
        "visibility": "workspace",
        "archivedListIds": [],
        "archivedCardIds": [],
        "labels": [
            {"id": each.id, "name": each.name, "color": LABEL_COLORS[each.color]} for each in world[LABEL]
        ],
        "memberIds": [user.id for user in users],
    }
    return {
        "currentUser": world.me.id,
        "users": {
            user.id: {"id": user.id, "name": user.name, "username": user.first.lower(), "email": user.email}
            for user in users
        },
        "boards": {BOARD_ID: board},
        "boardOrder": [BOARD_ID],
        "lists": {
            column.id: {
                "id": column.id,
                "title": column.name,
                "boardId": BOARD_ID,
                "cardIds": [card.id for card in world[CARD] if card.list is column],
                "archived": False,
            }
            for column in world[LIST]
        },
        "cards": {card.id: _card(card) for card in world[CARD]},
    }


CATALOG = Catalog(
    kinds=[LIST, LABEL, CARD, ACCOUNT],
    state=state,
    starts=[
        Start(f"/board/{BOARD_ID}", BOARD, lambda world: world[CARD][0].name),
        Start("/", ELSEWHERE, lambda world: TITLE),
    ],
    where="on my kanban board",
)
