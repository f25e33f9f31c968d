"""The catalog of `wiki`: a database of workshops, another of their venues, and pages of guides."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import (
    Step,
    arriving,
    click,
    created,
    element,
    fill,
    including,
    new_id,
    on_day,
    only_if,
    point,
    press,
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, CITIES, REMARKS, ago, combined

STATUSES = ("Proposed", "Scheduled", "Sold out", "Postponed")
SHELVES = ("Drafts", "Reference", "Outdated")
CHORES = ("Add screenshots", "Check the phone numbers", "Shorten the introduction", "Link the request form")


def _top(title: str) -> Place:
    return Place([click("link", title, within=element("region", "Pages"))])


WORKSHOPS, VENUES, GUIDES = map(_top, ("Workshops", "Venues", "Guides"))


def opened(page: Record) -> Place:
    holder = element("region", "Subpages") if page.kind is GUIDE else element("row", page.name)
    return Place([click("link", page.name, within=holder)], page.kind.listed(page))


def comments(page: Record) -> Place:
    return Place([click("button", "Comments (")], opened(page), [click("button", "Close comments")])


CITY = Choice(
    "city",
    CITIES[:5],
    noun="city",
    that=("in {value}", "located in {value}"),
    ask=("In which city is {it}?", "Which city is listed for {it}?"),
)
RENT = Number(
    "rent",
    range(150, 1000, 25),
    is_money=True,
    noun="rent",
    most="with the highest rent",
    least="with the lowest rent",
    ask="What is the rent of {it}?",
)
VENUE = Kind(
    "venue",
    nouns=("venue", "venues"),
    names=combined(("{} Hall", "{} Loft"), ("Maple", "Quarry", "Canal", "Orchard", "Foundry", "Beacon")),
    name_is="name",
    called=("the venue “{name}”", "the “{name}” venue"),
    listed=lambda venue: VENUES,
    fields=[CITY, RENT],
    count=(3, 5),
)

STATUS = Choice(
    "status",
    STATUSES,
    noun="status",
    that=("with the status “{value}”", "marked “{value}”"),
    ask=("What is the status of {it}?", "Which status does {it} have?"),
    of="the status of {it}",
)
HOST = Someone(
    "host",
    noun="host",
    that=("hosted by {value}", "that {has} {value} as the host"),
    ask=("Who hosts {it}?", "Who is the host of {it}?"),
    of=("the host of {it}", "the person who hosts {it}"),
)
HELD_AT = Link(
    "venue",
    VENUE,
    noun="venue",
    that=("at {value}", "held at {value}"),
    through="at {it}",
    ask=("What is the venue of {it}?", "Which venue is booked for {it}?"),
    of="the venue of {it}",
)
DAY = Day(
    "day",
    range(3, 70),
    noun="date",
    above=("dated after {value}", "taking place after {value}"),
    below=("dated before {value}", "taking place before {value}"),
    most="with the latest date",
    least="with the earliest date",
    ask=("What is the date of {it}?", "On what date is {it}?"),
    of="the date of {it}",
)
SEATS = Number(
    "seats",
    range(8, 80),
    noun="number of seats",
    above="with more than {value} seats",
    below="with fewer than {value} seats",
    most="with the most seats",
    least="with the fewest seats",
    ask="How many seats does {it} have?",
    total=("What is the total number of seats across {it}?", "Add up the seats of {it} for me."),
    of="the number of seats in {it}",
)
CATERED = Flag("catered", yes=("catered {noun}", "with catering"), no="without catering")
BODY = Note("body", BACKGROUNDS, shown=opened)
WORKSHOP = Kind(
    "workshop",
    nouns=("workshop", "workshops"),
    names=combined(
        ("{} basics", "{} clinic", "{} for teams"),
        ("Writing", "Budgeting", "Sketching", "Hiring", "Pitching", "Coaching", "Filming", "Listening"),
    ),
    name_is="name",
    called=("the workshop “{name}”", "the “{name}” workshop"),
    listed=lambda workshop: WORKSHOPS,
    fields=[STATUS, HOST, HELD_AT, DAY, SEATS, CATERED, BODY],
)

FAVORITE = Flag("favorite", yes="in my favorites", no="that {is} not in my favorites")
COMMENTER = Someone(
    "commenter",
    shown=comments,
    that="with a comment from {value}",
    ask="Who commented on {it}?",
    of="the person who commented on {it}",
)
GUIDE = Kind(
    "guide",
    nouns=("guide", "guides"),
    names=combined(
        ("Booking {}", "Paying for {}", "Canceling {}"),
        ("speakers", "flights", "equipment", "hotels", "interpreters"),
    ),
    name_is="title",
    called=("the guide “{name}”", "the “{name}” guide"),
    listed=lambda guide: GUIDES,
    fields=[FAVORITE, COMMENTER, BODY],
    count=(5, 7),
)
GUIDE_TITLE = GUIDE.new_name("page title")
ACCOUNT = Account()


def _cell(row: Record, name: str) -> Step:
    return click("button", f"{name}:", within=element("row", row.name))


def _set(place: Place, steps: list[Step], row: Record, key: str, expected: Any) -> Change:
    check = value(f"“{row.name}” has the right {key}", f"pages/{row.id}/properties/{key}", expected)
    return Change(place, steps, [check])


@WORKSHOP.operation(
    "set the status of {it} to “{status}”",
    "mark {it} as “{status}”",
    sets=STATUS,
    indirect="give {it} {status}",
)
def set_status(workshop: Record, status: str) -> Change:
    steps = [_cell(workshop, "Status"), click("menuitemcheckbox", status)]
    return _set(WORKSHOPS, steps, workshop, "status", status)


@WORKSHOP.operation(
    "make {host} the only host of {it}",
    "replace the host of {it} with {host}",
    sets=HOST,
    indirect="replace the host of {it} with {host}",
)
def replace_host(workshop: Record, host: User) -> Change:
    menu = Place([_cell(workshop, "Host")], WORKSHOPS, [press("Escape")])
    steps = [click("menuitemcheckbox", person.name) for person in (host, workshop.host)]
    return _set(menu, steps, workshop, "host", [host.id])


@WORKSHOP.operation(
    "move {it} to {venue}",
    "change the venue of {it} to {venue}",
    sets=HELD_AT,
    indirect="move {it} to {venue}",
)
def set_venue(workshop: Record, venue: Record) -> Change:
    steps = [_cell(workshop, "Venue"), click("menuitemcheckbox", venue.name)]
    return _set(WORKSHOPS, steps, workshop, "venue", venue.name)


@WORKSHOP.operation(
    "change the date of {it} to {day}",
    "put {it} down for {day} instead",
    sets=DAY,
    indirect="change the date of {it} to {day}",
)
def reschedule(workshop: Record, day: date) -> Change:
    steps = [_cell(workshop, "Date"), fill("Date", f"{day:%b %d, %Y}\n")]
    return _set(WORKSHOPS, steps, workshop, "date", on_day(day))


@WORKSHOP.operation(
    "set the seats of {it} to {seats}",
    "change the seat count of {it} to {seats}",
    sets=SEATS,
    indirect="give {it} {seats}",
)
def set_seats(workshop: Record, seats: int) -> Change:
    return _set(WORKSHOPS, [_cell(workshop, "Seats"), fill("Seats", f"{seats}\n")], workshop, "seats", seats)


@WORKSHOP.operation("mark {it} as catered", "check the Catered box for {it}", needs={CATERED: False})
def cater(workshop: Record) -> Change:
    tick = click("checkbox", "Catered", within=element("row", workshop.name))
    return _set(WORKSHOPS, [tick], workshop, "catered", True)


@WORKSHOP.operation(
    "comment “{words}” on {it}",
    "leave the comment “{words}” on {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="comment on {it} with {words}",
)
def comment(workshop: Record, words: str) -> Change:
    posted = point(f"“{workshop.name}” has the comment", {"pageId": workshop.id, "content": text(words)})
    steps = [fill("Add a comment", words), click("button", "Post comment")]
    return Change(comments(workshop), steps, [created("comments", posted)])


@WORKSHOP.operation("move {it} to the trash", "put {it} in the trash", alone=True)
def trash(workshop: Record) -> Change:
    steps = [
        click("button", "Actions for", within=element("row", workshop.name)),
        click("menuitem", "Move to Trash"),
    ]
    return Change(WORKSHOPS, steps, [removed(f"“{workshop.name}” is in the trash", f"pages/{workshop.id}")])


@VENUE.operation(
    "set the rent of {it} to {rent}",
    "record a new rent of {rent} for {it}",
    sets=RENT,
    indirect="change the rent of {it} to {rent}",
)
def set_rent(venue: Record, rent: int) -> Change:
    return _set(VENUES, [_cell(venue, "Rent ($)"), fill("Rent ($)", f"{rent}\n")], venue, "rent", rent)


@GUIDE.operation("add {it} to my favorites", "make {it} a favorite", needs={FAVORITE: False})
def favorite(guide: Record) -> Change:
    check = value(f"“{guide.name}” is a favorite", f"pages/{guide.id}/favorite", True)
    return Change(opened(guide), [click("button", "Add to Favorites")], [check])


@GUIDE.operation(
    "share {it} with {guest} so that they can {access} it",
    "give {guest} {access} access to {it}",
    takes=[Someone("guest", noun="guest", by_address=True), Choice("access", ("view", "edit"))],
)
def share(guide: Record, guest: User, access: str) -> Change:
    dialog = Place([click("button", "Share")], opened(guide), [click("button", "Close")])
    steps = [fill("Email", guest.email), select("Permission", f"Can {access}"), click("button", "Invite")]
    return _set(
        dialog, steps, guide, "sharedWith", [{"email": text(guest.email), "permission": f"Can {access}"}]
    )


@GUIDE.operation(
    "add the to-do “{chore}” to {it}",
    "put an unchecked to-do that says “{chore}” in {it}",
    takes=[Text("chore", CHORES, noun="to-do text")],
    indirect="add a to-do to {it}, using {chore}",
)
def add_todo(guide: Record, chore: str) -> Change:
    blocks = including(f"text-{guide.id}", new_id("blocks"))
    todo = {"type": "todo", "content": text(chore), "properties/checked": False}
    checks = only_if(
        value(f"“{guide.name}” has a new block", f"pages/{guide.id}/blockIds", blocks),
        created("blocks", point(f"“{guide.name}” has the to-do", todo, 3)),
    )
    return Change(opened(guide), [fill("Add a block", f"[] {chore}")], checks)


@GUIDE.operation("resolve the comment on {it}", "mark the comment on {it} as resolved")
def resolve(guide: Record) -> Change:
    check = value(f"the comment on “{guide.name}” is resolved", f"comments/on-{guide.id}/resolved", True)
    return Change(comments(guide), [click("button", "Resolve")], [check])


@GUIDE.operation(
    "move {it} under the “{shelf}” page",
    "make {it} a subpage of “{shelf}”",
    takes=[Choice("shelf", SHELVES, noun="parent page")],
    indirect="move {it} under {shelf}",
    final=True,
)
def move(guide: Record, shelf: str) -> Change:
    steps = [
        click("button", "Page actions"),
        click("menuitem", "Move to"),
        fill("Find a page", shelf),
        click("menuitem", shelf),
    ]
    check = value(f"“{guide.name}” is under {shelf}", f"pages/{guide.id}/parentId", shelf.lower())
    return Change(opened(guide), steps, [check], then=ELSEWHERE)


@GUIDE.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”",
    sets=GUIDE_TITLE,
    indirect="rename {it} to {name}",
)
def rename(guide: Record, name: str) -> Change:
    check = value(f"the guide is called “{name}”", f"pages/{guide.id}/title", text(name))
    return Change(opened(guide), [fill("Page title", name)], [check])


@ACCOUNT.operation(
    "add a workshop called “{name}” with {seats} seats and the status “{status}”",
    "enter a new workshop, “{name}”, that has {seats} seats and is marked “{status}”",
    takes=[STATUS, WORKSHOP.new_name("workshop name"), SEATS],
    indirect="add a workshop called “{name}” with {seats} seats, and give it {status}",
    adds=[WORKSHOP],
)
def add_workshop(account: Record, status: str, name: str, seats: int) -> Change:
    steps = [
        click("button", "New row"),
        fill("Page title", name),
        click("button", "Status:"),
        click("menuitemcheckbox", status),
        click("button", "Seats:"),
        fill("Seats", f"{seats}\n"),
    ]
    check = created(
        "pages",
        point(f"“{name}” is a workshop", {"parentId": "workshops", "title": text(name)}),
        point("it has the status", {"properties/status": status}),
        point("it has the seats", {"properties/seats": seats}),
    )
    return Change(WORKSHOPS, steps, [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "create an empty page titled “{name}” under “Guides”",
    "add a blank subpage called “{name}” to the “Guides” page",
    takes=[GUIDE_TITLE],
    indirect="create an empty page under “Guides”, using {name}",
    adds=[GUIDE],
)
def add_guide(account: Record, name: str) -> Change:
    check = created("pages", point(f"“{name}” is under Guides", {"parentId": "guides", "title": text(name)}))
    return Change(GUIDES, [click("button", "Add subpage"), fill("Page title", name)], [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "create a teamspace called “{team}”",
    "set up a new teamspace named “{team}”",
    takes=[
        Text("team", ("Trainers", "Logistics", "Outreach", "Volunteers", "Front desk"), noun="teamspace name")
    ],
    indirect="create a teamspace, using {team}",
)
def add_teamspace(account: Record, team: str) -> Change:
    dialog = Place([click("button", "Settings")], leave=[click("button", "Close")])
    check = created("settings/teamspaces", point(f"“{team}” exists", {"name": text(team)}))
    return Change(dialog, [fill("Teamspace name", team), click("button", "Create teamspace")], [check])


def _page(key: str, title: str, parent: str | None = None, **fields: Any) -> dict[str, Any]:
    return {
        "id": key,
        "title": title,
        "icon": None,
        "cover": None,
        "parentId": parent,
        "blockIds": [],
        "favorite": False,
        "createdDate": ago(60),
        "lastEditedDate": ago(6),
        "properties": {},
    } | fields


def _database(title: str, rows: list[Record], *schema: dict[str, Any]) -> dict[str, Any]:
    view = {"id": "table", "name": "Table", "type": "table", "sorts": [], "filters": []}
    return _page(
        title.lower(),
        title,
        type="database",
        viewType="table",
        items=[row.id for row in rows],
        properties=list(schema),
        views=[view | {"visibleProperties": [each["id"] for each in schema]}],
    )


def _property(name: str, kind: str, *options: str) -> dict[str, Any]:
    return {"id": name.split()[0].lower(), "name": name, "type": kind, "options": list(options)}


def _workshop(workshop: Record) -> dict[str, Any]:
    cells = {
        "status": workshop.status,
        "host": [workshop.host.id],
        "venue": workshop.venue.name,
        "date": workshop.day.isoformat(),
        "seats": workshop.seats,
        "catered": workshop.catered,
    }
    return _page(workshop.id, workshop.name, "workshops", blockIds=[f"text-{workshop.id}"], properties=cells)


def _pages(world: World) -> list[dict[str, Any]]:
    venues = world[VENUE]
    return [
        _database(
            "Workshops",
            world[WORKSHOP],
            _property("Status", "select", *STATUSES),
            _property("Host", "person"),
            _property("Venue", "select", *(venue.name for venue in venues)),
            _property("Date", "date"),
            _property("Seats", "number"),
            _property("Catered", "checkbox"),
        ),
        _database(
            "Venues", venues, _property("City", "select", *CITY.values), _property("Rent ($)", "number")
        ),
        *(_page(title.lower(), title) for title in ("Guides", *SHELVES)),
        *map(_workshop, world[WORKSHOP]),
        *(
            _page(each.id, each.name, "venues", properties={"city": each.city, "rent": each.rent})
            for each in venues
        ),
        *(
            _page(guide.id, guide.name, "guides", blockIds=[f"text-{guide.id}"], favorite=guide.favorite)
            for guide in world[GUIDE]
        ),
    ]


def _comment(guide: Record) -> dict[str, Any]:
    return {
        "id": f"on-{guide.id}",
        "pageId": guide.id,
        "blockId": None,
        "authorId": guide.commenter.id,
        "content": ("Is this still current?", "Could we add an example?", "Who approves this?")[
            guide.number % 3
        ],
        "createdDate": ago(guide.number),
        "resolved": False,
    }


def state(world: World) -> dict[str, Any]:
    me, pages = world.me, _pages(world)
    users = {user.id: {"id": user.id, "name": user.name} for user in (me, *world.people)}
    blocks = [
        {"id": f"text-{page.id}", "type": "text", "content": page.body, "properties": {}}
        for page in (*world[WORKSHOP], *world[GUIDE])
    ]
    tables = {"pages": pages, "blocks": blocks, "comments": list(map(_comment, world[GUIDE]))}
    return {
        "user": {"id": me.id, "name": me.name, "email": me.email, "avatar": ""},
        "users": users,
        "workspace": {"id": "ws-1", "name": "Lantern Academy", "icon": "", "members": list(users)},
        **{name: {record["id"]: record for record in records} for name, records in tables.items()},
        "pageOrder": [page["id"] for page in pages if not page["parentId"]],
        "trash": [],
        "notifications": [],
        "settings": {"appearance": "light", "startWeekMonday": False, "fontSize": "default"},
    }


CATALOG = Catalog(
    kinds=[VENUE, WORKSHOP, GUIDE, ACCOUNT],
    state=state,
    starts=[
        Start("/page/workshops", WORKSHOPS, lambda world: world[WORKSHOP][0].name),
        Start("/page/guides", GUIDES, lambda world: world[GUIDE][0].name),
    ],
    where="in my wiki",
    harmless=[
        "pages/*/views/*/filters",
        "pages/*/views/*/sorts",
        # Enter at the end of a to-do starts another.
        arriving("blocks/*", {"type": "todo", "content": ""}),
    ],
)
