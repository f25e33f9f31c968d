"""The catalog of `pinboard`: Pins, and the boards that they are saved to."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    click,
    containing,
    created,
    element,
    exactly,
    fill,
    hover,
    including,
    new_id,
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
from cuakit.generate.catalogs.shared import combined

ME = "u1"
TOPICS = {
    "lamp": "interior",
    "chair": "interior",
    "tart": "food",
    "soup": "food",
    "jacket": "fashion",
    "cabin": "travel",
}
SECTIONS = ("Shortlist", "Maybe later", "Tried it")
CREATED = int(NOW.timestamp() * 1000) - 40 * 86_400_000

HOME = Place([click("link", "Home")])
PROFILE = Place([click("link", "Your profile")])
MESSAGES = Place([click("link", "Messages")])
DIALOG = element("dialog")
THIS_PIN = element("region", "This Pin")


def _tile(pin: Record) -> dict[str, Any]:
    return element("article", pin.name)


def close_up(pin: Record) -> Place:
    # Pointing at a tile brings up buttons, which can cover the middle of one that is partly scrolled away.
    return Place([hover("article", pin.name), click("link", "Open", within=_tile(pin))], HOME)


def opened(board: Record) -> Place:
    return Place([click("link", board.name)], PROFILE)


SECRET = Flag("secret", yes="secret {noun}", no="public {noun}")
ABOUT = Note(
    "description",
    ("Things that caught my eye.", "A work in progress.", "Gathered over the winter."),
    shown=opened,
    of="the {noun} given in the description of {it}",
)
BOARD = Kind(
    "board",
    nouns=("board", "boards"),
    names=combined(("{} Ideas", "{} Finds", "{} Wishlist"), ("Spring", "Holiday", "Weekend", "Family")),
    name_is="name",
    called=("my “{name}” board", "the board “{name}”"),
    listed=lambda board: PROFILE,
    fields=[SECRET, ABOUT],
    count=(4, 5),
)
BOARD_NAME = BOARD.new_name("board name")

CREATOR = Someone(
    "creator",
    noun="creator",
    that=("by {value}", "created by {value}"),
    ask=("Who created {it}?", "Who is the creator of {it}?"),
    of=("the creator of {it}", "the person who created {it}"),
)
# The counts lie ten apart, so that saving a Pin changes no comparison.
SAVES = Number(
    "saves",
    range(20, 500, 10),
    above="with more than {value} saves",
    below="with fewer than {value} saves",
    most=("most-saved {noun}", "with the most saves"),
    least="with the fewest saves",
)
LIKES = Number(
    "likes",
    range(4, 120, 2),
    shown=close_up,
    most="with the most likes",
    least="with the fewest likes",
    ask="How many likes are there on {it}?",
    total="How many likes are there altogether on {it}?",
)
LIKED = Flag("liked", shown=close_up, yes="that I have liked", no="that I have not liked")
PINNED = Link(
    "board",
    BOARD,
    noun="board",
    shown=lambda pin: opened(pin.board),
    that=("on my “{value}” board", "on the board “{value}”"),
    through="on {it}",
    ask="Which of my boards holds {it}?",
    of="the board that holds {it}",
)
PIN = Kind(
    "pin",
    nouns=("Pin", "Pins"),
    names=combined(("Rustic {}", "Nordic {}", "Classic {}", "Seaside {}"), list(TOPICS)),
    name_is="title",
    called=("the Pin “{name}”", "the “{name}” Pin", "the Pin titled “{name}”"),
    listed=lambda pin: HOME,
    fields=[
        CREATOR,
        SAVES,
        LIKES,
        LIKED,
        PINNED,
        Note(
            "description",
            ("Simpler than it looks.", "A reader favorite.", "Details are at the link."),
            shown=close_up,
            of="the {noun} given in the description of {it}",
        ),
    ],
)
FRIEND = Someone("person", noun="person")
ACCOUNT = Account()


@PIN.operation("like {it}", "give {it} a like", needs={LIKED: False}, touches=[LIKES])
def like(pin: Record) -> Change:
    check = value(f"“{pin.name}” is liked", f'pins/{pin.id}/likedBy/"{ME}"', ME)
    return Change(close_up(pin), [click("button", "Like", within=THIS_PIN)], [check])


@PIN.operation("unlike {it}", "remove my like from {it}", needs={LIKED: True}, touches=[LIKES])
def unlike(pin: Record) -> Change:
    check = removed(f"“{pin.name}” is not liked", f'pins/{pin.id}/likedBy/"{ME}"')
    return Change(close_up(pin), [click("button", "Like", within=THIS_PIN)], [check])


@PIN.operation(
    "comment “{words}” on {it}",
    "add the comment “{words}” to {it}",
    takes=[
        Text(
            "words",
            (
                "Trying this soon",
                "Just what I needed",
                "So clever",
                "Thanks for sharing",
                "Where is this from?",
            ),
            noun="wording",
        )
    ],
    indirect="comment on {it} with {words}",
)
def comment(pin: Record, words: str) -> Change:
    check = created(
        "comments", point(f"“{pin.name}” has the comment", {"pinId": pin.id, "text": text(words)})
    )
    return Change(close_up(pin), [fill("Add a comment", words), click("button", "Post")], [check])


def _is_on(pin: Record, board: Record) -> dict[str, Any]:
    return value(f"“{pin.name}” is on “{board.name}”", f'boards/{board.id}/pins/"{pin.id}"', pin.id)


def _is_taken_off(pin: Record) -> dict[str, Any]:
    return removed(f"“{pin.name}” is off “{pin.board.name}”", f'boards/{pin.board.id}/pins/"{pin.id}"')


def _organizing(pin: Record, choice: str) -> list[Step]:
    return [click("button", "Organize", within=_tile(pin)), click("menuitem", choice)]


@PIN.operation(
    "save {it} to my “{board}” board as well",
    "add {it} to the board “{board}”, without taking anything off another board",
    sets=PINNED,
    indirect="without taking anything off a board, save {it} to {board}",
)
def save(pin: Record, board: Record) -> Change:
    steps = [click("button", "Choose a board", within=THIS_PIN), click("menuitem", board.name)]
    return Change(close_up(pin), steps, [_is_on(pin, board)])


@PIN.operation(
    "move {it} over to my “{board}” board",
    "move {it} from the current board to “{board}”",
    sets=PINNED,
    indirect="move {it} from the current board to {board}",
)
def move(pin: Record, board: Record) -> Change:
    steps = [
        hover("article", pin.name),
        click("button", "Choose a board", within=_tile(pin)),
        click("menuitem", board.name),
        *_organizing(pin, "Remove from board"),
    ]
    return Change(opened(pin.board), steps, [_is_on(pin, board), _is_taken_off(pin)])


@PIN.operation("remove {it} from my boards", "unsave {it} from my boards", touches=[PINNED])
def unsave(pin: Record) -> Change:
    return Change(opened(pin.board), _organizing(pin, "Remove from board"), [_is_taken_off(pin)])


# After another operation, the Pin might be on two boards or on none.
@PIN.operation(
    "move {it} into the “{section}” section of the board that it is on",
    "file {it} under the section “{section}” on its board",
    takes=[Choice("section", SECTIONS, noun="section")],
    indirect="on its own board, file {it} under {section}",
    alone=True,
)
def file_in_section(pin: Record, section: str) -> Change:
    path = f'boards/{pin.board.id}/sections/{_section_id(pin.board, section)}/pins/"{pin.id}"'
    check = value(f"“{pin.name}” is in “{section}”", path, pin.id)
    return Change(opened(pin.board), _organizing(pin, f"Move to {section}"), [check])


def _option(choice: str) -> list[Step]:
    return [click("button", "Board options"), click("menuitem", choice)]


def _edit(board: Record, step: Step, key: str, expected: Any) -> Change:
    check = value(f"“{board.name}” has its new {key}", f"boards/{board.id}/{key}", expected)
    return Change(opened(board), [*_option("Edit board"), step, click("button", "Done")], [check])


@BOARD.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=BOARD_NAME,
    indirect="rename {it} to {name}",
)
def rename_board(board: Record, name: str) -> Change:
    return _edit(board, fill("Name", name), "name", text(name))


@BOARD.operation(
    "replace the description of {it} with “{words}”",
    "change the description of {it} to just “{words}”",
    takes=[
        Text(
            "words",
            ("Plans for next year", "Only the very best", "Nothing over budget", "For when we move"),
            noun="wording",
        )
    ],
    indirect="replace the description of {it} with {words}",
    touches=[ABOUT],
)
def describe(board: Record, words: str) -> Change:
    return _edit(board, fill("Description", words), "description", text(words))


@BOARD.operation("make {it} secret", "turn {it} into a secret board", needs={SECRET: False})
def make_secret(board: Record) -> Change:
    return _edit(board, click("checkbox", "secret"), "privacy", "secret")


@BOARD.operation("make {it} public", "stop keeping {it} secret", needs={SECRET: True})
def make_public(board: Record) -> Change:
    return _edit(board, click("checkbox", "secret"), "privacy", "public")


@BOARD.operation(
    "add a section called “{section}” to {it}",
    "give {it} a new section, “{section}”",
    takes=[Text("section", ("Gifts", "On a budget", "Outdoors", "For the kids"), noun="section name")],
    indirect="add a section to {it}, with {section}",
)
def add_section(board: Record, section: str) -> Change:
    steps = [click("button", "Add section"), fill("Name", section), click("button", "Add", within=DIALOG)]
    check = created(
        f"boards/{board.id}/sections", point(f"“{board.name}” has the section", {"name": text(section)})
    )
    return Change(opened(board), steps, [check])


@BOARD.operation("archive {it}", "put {it} in the archive", final=True)
def archive(board: Record) -> Change:
    check = value(f"“{board.name}” is archived", f"boards/{board.id}/archived", True)
    return Change(opened(board), _option("Archive"), [check])


@BOARD.operation("delete {it}", "permanently delete {it}", alone=True)
def delete_board(board: Record) -> Change:
    steps = [*_option("Delete board"), click("button", "Delete", within=DIALOG)]
    return Change(
        opened(board), steps, [removed(f"“{board.name}” is deleted", f"boards/{board.id}")], then=PROFILE
    )


@ACCOUNT.operation(
    "start a new board named “{name}” and keep it secret",
    "set up “{name}” as a new secret board",
    takes=[BOARD_NAME],
    indirect="set up a new secret board with {name}",
    adds=[BOARD],
)
def create_board(account: Record, name: str) -> Change:
    steps = [click("button", "Create board"), fill("Name", name), click("checkbox", "secret")]
    check = created(
        "boards",
        point(f"“{name}” exists", {"name": text(name)}),
        point("it is secret", {"privacy": "secret"}),
    )
    return Change(PROFILE, [*steps, click("button", "Create", within=DIALOG)], [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "publish my “{photo}” photo as a Pin titled “{title}” on the board “{board}”",
    "create a Pin called “{title}” from the photo “{photo}”, and put it on my “{board}” board",
    takes=[
        PINNED,
        Choice("photo", ("Coffee cup", "Sleeping cat", "Bicycle", "Garden flowers")),
        Text("title", ("Slow Sunday", "A good start", "Worth a second look", "Everyday beauty")),
    ],
    indirect="publish my “{photo}” photo as a Pin titled “{title}”, and put it on {board}",
    adds=[PIN],
)
def create_pin(account: Record, board: Record, photo: str, title: str) -> Change:
    steps = [
        click("radio", photo),
        fill("Title", title),
        select("Board", board.name),
        click("button", "Publish"),
    ]
    checks = [
        created(
            "pins",
            point(f"“{title}” exists", {"title": text(title)}),
            point("it has the photo", {"image": containing(photo.replace(" ", "-"))}),
        ),
        created(f"boards/{board.id}/pins", point(f"it is on “{board.name}”", new_id("pins"))),
    ]
    return Change(Place([click("link", "Create")]), steps, checks, then=ELSEWHERE)


@ACCOUNT.operation(
    "send {person} the message “{words}”",
    "message “{words}” to {person}",
    takes=[
        FRIEND,
        Text(
            "words",
            ("Your boards are lovely", "Got any more like that?", "Let's swap ideas", "You inspired me"),
        ),
    ],
    indirect="send the message “{words}” to {person}",
)
def send_message(account: Record, person: User, words: str) -> Change:
    steps = [click("button", "New message"), click("menuitem", person.name), fill("Message", words)]
    chat = {"participants": including(person.id), "messages": exactly({"text": text(words)})}
    check = created("messages", point(f"{person.name} has the message", chat))
    return Change(MESSAGES, [*steps, click("button", "Send")], [check])


@ACCOUNT.operation("follow {person}", "start following {person}", takes=[FRIEND], indirect="follow {person}")
def follow(account: Record, person: User) -> Change:
    steps = [fill("Search", person.name), click("link", person.name), click("button", "Follow")]
    check = value(f"{person.name} is followed", f'currentUser/following/"{person.id}"', person.id)
    return Change(HOME, steps, [check], then=ELSEWHERE)


def _section_id(board: Record, section: str) -> str:
    return f"{board.id}-{SECTIONS.index(section)}"


def _user(user: User, key: str) -> dict[str, Any]:
    names = {"name": user.name, "username": f"{user.first}{user.last}".lower()}
    return {"id": key, **names, "bio": "Always collecting", "followers": [], "following": []}


def _pin(pin: Record) -> dict[str, Any]:
    return {
        "id": pin.id,
        "userId": pin.creator.id,
        "title": pin.name,
        "description": pin.description,
        "image": f"https://images.example.com/{pin.id}.jpg",
        "imageWidth": 400,
        "imageHeight": pin.world.rng.randrange(300, 480, 20),
        "url": f"https://journal.example.com/{pin.name.lower().replace(' ', '-')}",
        "boardId": pin.board.id,
        "tags": [TOPICS[pin.name.split()[1]]],
        "likes": pin.likes,
        "likedBy": [ME] * pin.liked,
        "saves": pin.saves,
        "createdAt": CREATED,
    }


def _board(board: Record) -> dict[str, Any]:
    return {
        "id": board.id,
        "userId": ME,
        "name": board.name,
        "description": board.description,
        "privacy": "secret" if board.secret else "public",
        "pins": [pin.id for pin in board.world[PIN] if pin.board is board],
        "sections": [{"id": _section_id(board, name), "name": name, "pins": []} for name in SECTIONS],
        "archived": False,
        "updatedAt": CREATED,
    }


def state(world: World) -> dict[str, Any]:
    return {
        "currentUser": _user(world.me, ME),
        "users": [_user(world.me, ME), *(_user(person, person.id) for person in world.people)],
        "pins": [*map(_pin, world[PIN])],
        "boards": [*map(_board, world[BOARD])],
        **{key: [] for key in ("comments", "notifications", "messages")},
        "searchQuery": "",
        "selectedCategory": None,
        "lastUsedBoardId": world[BOARD][0].id,
    }


CATALOG = Catalog(
    kinds=[BOARD, PIN, ACCOUNT],
    state=state,
    starts=[
        Start("/", HOME, lambda world: world[PIN][0].name),
        Start(f"/profile/{ME}", PROFILE, lambda world: world[BOARD][0].name),
    ],
    where="on Corkly",
    harmless=["searchQuery", "selectedCategory"],
)
