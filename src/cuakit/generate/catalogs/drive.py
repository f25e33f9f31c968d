"""The catalog of `drive`: the user's folders, and the files that colleagues have put in them."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from cuakit.authoring import Step, click, created, element, fill, point, removed, select, text, value
from cuakit.generate import (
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, ago, at, combined

COLORS = {"red": "#EA4335", "yellow": "#FBBC04", "green": "#34A853", "blue": "#4285F4", "purple": "#A142F4"}
ROLES = ("viewer", "commenter", "editor")
MEGABYTE = 2**20
DIALOG = element("dialog")


def _sidebar(name: str) -> Place:
    return Place([click("link", name, within=element("navigation", "Places"))])


MY_DRIVE, RECENT, TRASH = map(_sidebar, ("My Drive", "Recent", "Trash"))


def _choose(name: str, choice: str, role: str = "menuitem") -> list[Step]:
    return [click("button", "More actions", within=element("row", name)), click(role, choice)]


def details(item: Record) -> Place:
    return Place(_choose(item.name, "Details"), item.kind.listed(item), [click("button", "Close details")])


def sharing(item: Record) -> Place:
    return Place(_choose(item.name, "Share"), item.kind.listed(item), [click("button", "Done")])


def preview(file: Record) -> Place:
    return Place(_choose(file.name, "Open"), RECENT, [click("button", "Close preview")])


def inside(folder: Record) -> Place:
    return Place([click("row", folder.name, count=2)], MY_DRIVE)


COLOR = Choice(
    "color",
    list(COLORS),
    noun="color",
    shown=details,
    that=("{value} {noun}", "colored {value}"),
    ask="What color is {it}?",
    of="the color of {it}",
)
COLLABORATOR = Someone(
    "collaborator",
    noun="collaborator",
    shown=details,
    that=("shared with {value}", "that I share with {value}"),
    ask=("Who is {it} shared with?", "Who besides me has access to {it}?"),
    of="the person I share {it} with",
)
ROLE = Choice("role", ROLES, noun="access level")
FOLDER = Kind(
    "folder",
    nouns=("folder", "folders"),
    names="Compliance Facilities Fundraising Marketing Onboarding Payroll Research Suppliers Training".split(),
    name_is="name",
    called=("the folder “{name}”", "my “{name}” folder"),
    listed=lambda folder: MY_DRIVE,
    fields=[COLOR, COLLABORATOR, ROLE],
    count=(4, 5),
)
FOLDER_NAME = FOLDER.new_name("folder name")

PARENT = Link(
    "folder",
    FOLDER,
    noun="folder",
    that=("in the “{value}” folder", "in my “{value}” folder"),
    through="in {it}",
    ask=("Which folder holds {it}?", "In which folder is {it}?"),
    of="the folder that holds {it}",
)
OWNER = Someone(
    "owner",
    noun="owner",
    that=("owned by {value}", "belonging to {value}"),
    ask=("Who owns {it}?", "Who is the owner of {it}?"),
    of=("the owner of {it}", "the person who owns {it}"),
)
TYPE = Choice(
    "type",
    ("PDF", "spreadsheet", "presentation", "image", "video"),
    noun="type",
    that="{value} {noun}",
    ask="What is the type of {it}?",
)
SIZE = Number(
    "size",
    range(3, 90, 2),
    above=("larger than {value} MB", "of more than {value} MB"),
    below=("smaller than {value} MB", "of less than {value} MB"),
    most=("largest {noun}", "biggest {noun}"),
    least="smallest {noun}",
    ask=("What is the size in MB of {it}?", "How many MB does {it} take up?"),
    total="What is the combined size in MB of {it}?",
)
CREATED = Day(
    "created",
    range(-65, -20),
    shown=details,
    above="created after {value}",
    below="created before {value}",
    most="most recently created {noun}",
    least="with the earliest creation date",
    ask="On what date was {it} created?",
)
STARRED = Flag("starred", yes=("starred {noun}", "with a star"), no=("unstarred {noun}", "without a star"))
DESCRIPTION = Note(
    "description", BACKGROUNDS, shown=preview, of="the {noun} given in the description of {it}"
)
FILE = Kind(
    "file",
    nouns=("file", "files"),
    names=combined(("{} site survey", "{} cost overview", "{} walkthrough", "{} floor layout")),
    name_is="name",
    called=("the file “{name}”", "the file named “{name}”"),
    listed=lambda file: RECENT,
    fields=[PARENT, OWNER, TYPE, SIZE, CREATED, STARRED, DESCRIPTION],
)
FILE_NAME = FILE.new_name("file name")
ACCOUNT = Account()


def _change(item: Record, steps: list[Step], name: str, field: str, expected: Any) -> Change:
    check = value(f"“{item.name}” {name}", f"items/{item.id}/{field}", expected)
    return Change(item.kind.listed(item), steps, [check])


def _renaming(old: str, new: str) -> list[Step]:
    return [*_choose(old, "Rename"), fill("New name", new), click("button", "Save", within=DIALOG)]


def _making_folder(name: str) -> list[Step]:
    asking = [click("button", "New"), click("menuitem", "New folder")]
    return [*asking, fill("Folder name", name), click("button", "Create")]


def _new(kind: str, name: str, parent: str | None) -> dict[str, Any]:
    return {"type": kind, "name": text(name), "parentId": parent, "trashed": False}


@FILE.operation("star {it}", "add {it} to my starred items", needs={STARRED: False})
def star(file: Record) -> Change:
    return _change(file, _choose(file.name, "Add to starred"), "is starred", "starred", True)


@FILE.operation("unstar {it}", "remove the star from {it}", needs={STARRED: True})
def unstar(file: Record) -> Change:
    return _change(file, _choose(file.name, "Remove from starred"), "is not starred", "starred", False)


@FILE.operation(
    "move {it} to the “{folder}” folder",
    "move {it} into “{folder}”",
    sets=PARENT,
    indirect="move {it} to {folder}",
)
def move(file: Record, folder: Record) -> Change:
    steps = [*_choose(file.name, "Move"), click("radio", folder.name), click("button", "Move", within=DIALOG)]
    return _change(file, steps, f"is in “{folder.name}”", "parentId", folder.id)


@FILE.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=FILE_NAME,
    indirect="rename {it} to {name}",
)
def rename_file(file: Record, name: str) -> Change:
    return _change(file, _renaming(file.name, name), "is renamed", "name", text(name))


@FILE.operation(
    "give {person} {role} access to {it}",
    "share {it} with {person}, who should have the {role} role",
    takes=[Someone("person", noun="person to add"), ROLE],
    indirect="give {role} access on {it} to {person}",
    unlike=[OWNER],
)
def share(file: Record, person: User, role: str) -> Change:
    steps = [
        fill("Add people", person.name),
        select("Role", role.title()),
        click("button", "Share", within=DIALOG),
    ]
    check = created(
        f"items/{file.id}/sharedWith",
        point(f"“{file.name}” is shared with {person.name}", {"userId": person.id}),
        point(f"the role on “{file.name}” is {role}", {"role": role}),
    )
    return Change(sharing(file), steps, [check])


@FILE.operation(
    "replace the description of {it} with “{words}”",
    "change the description of {it} to just “{words}”",
    takes=[
        Text(
            "words",
            ("Approved for printing", "Superseded by a newer version", "For internal use", "Awaiting review"),
            noun="description",
        )
    ],
    indirect="replace the description of {it} with {words}",
    touches=[DESCRIPTION],
)
def describe(file: Record, words: str) -> Change:
    check = value(f"“{file.name}” has the description", f"items/{file.id}/description", text(words))
    return Change(details(file), [fill("Description", words), click("button", "Save description")], [check])


@FILE.operation("make a copy of {it}", "duplicate {it}", adds=[FILE], alone=True)
def copy(file: Record) -> Change:
    identity = _new(file.type.lower(), f"Copy of {file.name}", file.folder.id)
    check = created("items", point(f"“{file.name}” has a copy", identity))
    return Change(RECENT, _choose(file.name, "Make a copy"), [check])


@FILE.operation("move {it} to the trash", "put {it} in the trash", alone=True)
def trash(file: Record) -> Change:
    return _change(file, _choose(file.name, "Move to trash"), "is in the trash", "trashed", True)


@FILE.operation("delete {it} permanently", "delete {it} for good, from the trash too", alone=True)
def delete_forever(file: Record) -> Change:
    steps = [
        *_choose(file.name, "Move to trash"),
        *TRASH.enter,
        *_choose(file.name, "Delete forever"),
        click("button", "Delete forever", within=DIALOG),
    ]
    return Change(RECENT, steps, [removed(f"“{file.name}” is gone", f"items/{file.id}")], then=TRASH)


@FOLDER.operation(
    "make {it} {color}", "change the color of {it} to {color}", sets=COLOR, indirect="give {it} {color}"
)
def recolor(folder: Record, color: str) -> Change:
    steps = _choose(folder.name, color.title(), "menuitemradio")
    return _change(folder, steps, f"is {color}", "color", COLORS[color])


@FOLDER.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=FOLDER_NAME,
    indirect="rename {it} to {name}",
)
def rename_folder(folder: Record, name: str) -> Change:
    return _change(folder, _renaming(folder.name, name), "is renamed", "name", text(name))


@FOLDER.operation(
    "change the role of my collaborator on {it} to {role}",
    "switch whoever else has access to {it} to the {role} role",
    sets=ROLE,
    indirect="give my collaborator on {it} {role}",
)
def change_role(folder: Record, role: str) -> Change:
    person = folder.collaborator
    check = value(
        f"the role on “{folder.name}” is {role}", f"items/{folder.id}/sharedWith/{person.id}/role", role
    )
    return Change(sharing(folder), [select(f"Role of {person.name}", role.title())], [check])


@FOLDER.operation("stop sharing {it}", "remove everyone else's access to {it}", touches=[COLLABORATOR, ROLE])
def stop_sharing(folder: Record) -> Change:
    check = value(f"“{folder.name}” is not shared", f"items/{folder.id}/sharedWith", [])
    return Change(sharing(folder), [click("button", f"Remove {folder.collaborator.name}")], [check])


@FOLDER.operation(
    "create a subfolder called “{title}” in {it}",
    "add a folder named “{title}” inside {it}",
    takes=[Text("title", ("Drafts", "Final versions", "Old material", "Scans"), noun="subfolder name")],
    indirect="create a subfolder in {it}, with {title}",
    adds=[FOLDER],
)
def create_subfolder(folder: Record, title: str) -> Change:
    check = created("items", point(f"“{title}” is in “{folder.name}”", _new("folder", title, folder.id)))
    return Change(inside(folder), _making_folder(title), [check])


@FOLDER.operation(
    "create a spreadsheet called “{name}” in {it}",
    "start a blank spreadsheet in {it} and name it “{name}”",
    takes=[FILE_NAME],
    indirect="create a spreadsheet in {it}, with {name}",
    adds=[FILE],
    single=True,
)
def create_spreadsheet(folder: Record, name: str) -> Change:
    steps = [click("button", "New"), click("menuitem", "Spreadsheet"), *_renaming("Untitled", name)]
    check = created("items", point(f"“{name}” is in “{folder.name}”", _new("spreadsheet", name, folder.id)))
    return Change(inside(folder), steps, [check])


@ACCOUNT.operation(
    "create a {color} folder called “{name}” at the top level of My Drive",
    "add a folder named “{name}” directly in My Drive and make it {color}",
    takes=[FOLDER_NAME, COLOR],
    indirect="create a {color} folder at the top level of My Drive, with {name}",
    adds=[FOLDER],
)
def create_folder(account: Record, name: str, color: str) -> Change:
    check = created(
        "items",
        point(f"“{name}” exists", _new("folder", name, None)),
        point(f"it is {color}", {"color": COLORS[color]}),
    )
    return Change(MY_DRIVE, [*_making_folder(name), *_choose(name, color.title(), "menuitemradio")], [check])


def _milliseconds(moment: str) -> int:
    return round(datetime.fromisoformat(moment).timestamp() * 1000)


def _item(item: Record, owner: User, guest: User, role: str, made: str) -> dict[str, Any]:
    rng = item.world.rng
    return {
        "id": item.id,
        "name": item.name,
        "ownerId": owner.id,
        "sharedWith": [{"userId": guest.id, "role": role, "addedAt": made}],
        "trashed": False,
        "createdAt": _milliseconds(made),
        "modifiedAt": _milliseconds(ago(rng.uniform(10, 19))),
        "accessedAt": _milliseconds(ago(rng.uniform(1, 9))),
    }


def _folder(folder: Record) -> dict[str, Any]:
    shared = _item(folder, folder.world.me, folder.collaborator, folder.role, ago(90 + folder.number))
    return shared | {"parentId": None, "type": "folder", "color": COLORS[folder.color]}


def _file(file: Record) -> dict[str, Any]:
    return _item(file, file.owner, file.world.me, "editor", at(file.created, 9 + file.number % 8)) | {
        "parentId": file.folder.id,
        "type": file.type.lower(),
        "size": file.size * MEGABYTE,
        "starred": file.starred,
        "description": file.description,
    }


def _user(person: User) -> dict[str, str]:
    return {"id": person.id, "name": person.name, "email": person.email, "avatar": ""}


def state(world: World) -> dict[str, Any]:
    items = [*map(_folder, world[FOLDER]), *map(_file, world[FILE])]
    return {
        "items": {item["id"]: item for item in items},
        "users": {person.id: _user(person) for person in (world.me, *world.people)},
        "currentUser": _user(world.me),
        "viewMode": "list",
        "storageUsed": world.rng.randint(900, 6000) * MEGABYTE,
    }


CATALOG = Catalog(
    kinds=[FOLDER, FILE, ACCOUNT],
    state=state,
    starts=[
        Start("/recent", RECENT, lambda world: world[FILE][0].name),
        Start("/", MY_DRIVE, lambda world: world[FOLDER][0].name),
    ],
    where="in Cairnbox",
    harmless=["selectedItems", "viewMode", "sortConfig", "items/*/accessedAt"],
)
