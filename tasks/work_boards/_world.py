"""A product company's account: eight boards in two workspaces, with about a hundred items."""

from datetime import date, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, iso, people

Json = dict[str, Any]

# Where a task asks for a screen, what hides some of that screen is not among these.
BROWSING = ("items/*/isSelected", "notifications/*/isRead", "ui/sortConditions")
HARMLESS = (*BROWSING, "ui", "groups/*/isCollapsed")
COLORS = {"Blue": "#579BFC", "Green": "#00C875", "Orange": "#FDAB3D", "Red": "#E2445C", "Purple": "#A25DDC"}
BLUE, GREEN, ORANGE, RED, PURPLE = COLORS.values()
GRAY = "#C4C4C4"
PRODUCTS = """Alder Bramble Cinder Dune Estuary Fennel Gannet Heron Isle Juniper Kestrel Lantern Meadow Nimbus
Osprey Pebble Quartz Rowan Sorrel Thistle Umber Vesper Willow Yarrow"""
STATUSES = {"Done": GREEN, "Working on it": ORANGE, "Stuck": RED, "Not Started": GRAY}
PRIORITIES = {"Critical": "#333333", "High": "#401694", "Medium": "#5559DF", "Low": BLUE}

_FEATURES = """saved searches, bulk export, team invites, usage reports, dark mode, audit log, offline sync,
billing page, file previews, welcome tour, access roles, calendar feed, shared drafts, email digests,
guest access, data import, price plans, quick replies, status page, photo uploads"""
FEATURES = [" ".join(feature.split()) for feature in _FEATURES.split(",")]
# Each kind of board: its workspace, description, groups, last two columns and patterns for item names.
KINDS = {
    "Roadmap": (
        "ws-1",
        "What we plan to ship this year, and who leads it.",
        ("This quarter", "Next quarter", "Under review", "Ideas"),
        ("timeline", "budget"),
        ("Launch {}", "Redesign {}", "Research {}", "Pilot {}"),
    ),
    "Sprint": (
        "ws-1",
        "Two weeks of engineering work at a time.",
        ("Current sprint", "Next sprint", "Carried over", "Backlog"),
        ("estimate", "area"),
        ("Build {}", "Test {}", "Document {}", "Speed up {}"),
    ),
    "Bugs": (
        "ws-1",
        "Defects from support and testing, triaged every morning.",
        ("Incoming", "Confirmed", "Awaiting release", "Watching"),
        ("area", "source"),
        ("Crash in {}", "Timeout in {}", "Wrong totals in {}", "Typo in {}"),
    ),
    "Campaigns": (
        "ws-2",
        "Articles, videos and mailings from first idea to publication.",
        ("Spring push", "Summer push", "Evergreen", "Partner content"),
        ("channels", "budget"),
        ("Article on {}", "Video tour of {}", "Newsletter on {}", "Webinar on {}"),
    ),
}
_REMARKS = (
    "The first pass is ready. Comments are welcome until Friday.",
    "I went through this with support and they are happy with the plan.",
    "This turned out bigger than we thought, so I split off the optional parts.",
    "Still waiting for sign-off. I will chase it tomorrow.",
    "Notes from today's call are in the team folder.",
)


def _labels(colors: dict[str, str]) -> Json:
    return {"labels": {str(n): {"text": text, "color": colors[text]} for n, text in enumerate(colors)}}


_AREAS = ["Frontend", "Backend", "API", "Mobile"]
_TAGS = [
    {"id": f"tag-{name}", "name": name, "color": color}
    for name, color in zip(("blog", "social", "email", "video"), COLORS.values(), strict=False)
]
COLUMNS: dict[str, tuple[str, str, int, Json]] = {
    "owner": ("Owner", "people", 84, {}),
    "status": ("Status", "status", 120, _labels(STATUSES)),
    "priority": ("Priority", "status", 110, _labels(PRIORITIES)),
    "due": ("Due date", "date", 100, {}),
    "timeline": ("Timeline", "timeline", 150, {}),
    "budget": ("Budget", "numbers", 88, {"unit": "$", "direction": "left"}),
    "estimate": ("Estimate", "numbers", 90, {"unit": "h", "direction": "right"}),
    "area": ("Area", "dropdown", 110, {"options": _AREAS}),
    "source": ("Reported by", "text", 120, {}),
    "channels": ("Channels", "tags", 140, {"options": _TAGS}),
}


def day(offset: int) -> date:
    return NOW.date() + timedelta(days=offset)


def _ago(days: float) -> str:
    return iso(NOW - timedelta(minutes=round(days * 1440)))


def column(board: Json, name: str) -> str:
    return f"col-{name}-{board['id'].removeprefix('board-')}"


def cell_path(board: Json, item: Json, name: str) -> str:
    return f"items/{item['id']}/columnValues/{column(board, name)}/value"


def open_board(board: Json) -> Step:
    return click("button", board["name"], within=element("navigation"))


def open_cell(item_name: str, title: str) -> Step:
    return click("button", f"{title}:", within=element("row", item_name))


class Account:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.names = {f"user-{n}": person for n, person in enumerate(people(rng, 8), 1)}
        self.colleagues = list(self.names)[1:-1]
        self.tables: dict[str, Json] = {
            key: {} for key in ("boards", "columns", "groups", "items", "updates")
        }
        self.kinds: dict[str, str] = {}
        products = rng.sample(PRODUCTS.split(), 2)
        for kind in KINDS:
            for product in rng.sample(products, 2):
                self._add_board(product, kind)
        self.tables["boards"]["board-1"]["isFavorite"] = True
        for item in rng.sample(list(self.tables["items"].values()), 30):
            self.post(item, rng.choice(self.colleagues), rng.choice(_REMARKS), rng.uniform(4, 12))

    def _put(self, table: str, **fields: Any) -> Json:
        key = f"{table[:-1]}-{len(self.tables[table]) + 1}"
        record = self.tables[table][key] = {"id": key, **fields}
        return record

    def _add_board(self, product: str, kind: str) -> None:
        workspace, description, titles, extras, patterns = KINDS[kind]
        board = self._put("boards", name=f"{product} {kind}", description=description, workspaceId=workspace)
        board |= {"type": "board", "isFavorite": False, "createdAt": _ago(90), "updatedAt": _ago(2)}
        self.kinds[board["id"]] = kind
        names = ("owner", "status", "priority", "due", *extras)
        board |= {"columnIds": [column(board, name) for name in names], "groupIds": [], "views": []}
        for name, key in zip(names, board["columnIds"], strict=True):
            fields = zip(("title", "type", "width", "settings"), COLUMNS[name], strict=True)
            self.tables["columns"][key] = {"id": key, **dict(fields)}
        for n, name in enumerate(("Main table", "By status", "By priority")):
            view = {"id": f"view-{3 * len(self.kinds) - 2 + n}", "name": name, "isDefault": n == 0}
            lanes = {"type": "kanban", "statusColumnId": column(board, name[3:])}
            board["views"].append(view | (lanes if n else {"type": "table"}))
        features = iter(self.rng.sample(FEATURES, 16))
        for n, (title, color) in enumerate(
            zip(titles, self.rng.sample(list(COLORS.values()), 4), strict=True)
        ):
            group = self._put("groups", boardId=board["id"], title=title, color=color, position=n)
            group |= {"isCollapsed": False, "itemIds": []}
            board["groupIds"].append(group["id"])
            for _ in range(self.rng.randint(3, 4)):
                self._add_item(board, group, self.rng.choice(patterns).format(next(features)), names)

    def _add_item(self, board: Json, group: Json, name: str, columns: tuple[str, ...]) -> None:
        rng, due = self.rng, self.rng.randint(-5, 40)
        values = {
            "owner": rng.sample(list(self.names)[:-1], rng.choice((1, 1, 1, 2))),
            "status": rng.randrange(4),
            "priority": rng.randrange(4),
            "due": str(day(due)),
            "timeline": {"start": str(day(due - rng.randint(5, 20))), "end": str(day(due))},
            "budget": rng.randrange(500, 9000, 250),
            "estimate": rng.randint(2, 24),
            "area": rng.choice(_AREAS),
            "source": rng.choice(("Support", "Beta testers", "Sales team", "Nightly tests")),
            "channels": [tag["id"] for tag in rng.sample(_TAGS, rng.randint(1, 2))],
        }
        item = self._put("items", boardId=board["id"], groupId=group["id"], name=name, subitemIds=[])
        item |= {"isSelected": False, "createdAt": _ago(rng.uniform(14, 60)), "updatedAt": _ago(3)}
        item |= {"creatorId": rng.choice(self.colleagues), "columnValues": {}}
        self.set(item, **{name: values[name] for name in columns})
        group["itemIds"].append(item["id"])

    def set(self, item: Json, **values: Any) -> None:
        board = self.tables["boards"][item["boardId"]]
        item["columnValues"] |= {column(board, name): {"value": value} for name, value in values.items()}

    def post(self, item: Json, author: str, body: str, days_ago: float) -> Json:
        likes = self.rng.sample(self.colleagues, self.rng.randint(0, 1))
        update = self._put("updates", itemId=item["id"], authorId=author, body=body, createdAt=_ago(days_ago))
        update |= {"likes": likes, "isReply": False, "parentUpdateId": None}
        return update

    def twins(self, *kinds: str) -> list[Json]:
        """The two boards of one of `kinds`, in either order. Neither is the start board."""
        kind = self.rng.choice(kinds or list(KINDS)[1:])
        return self.rng.sample(
            [self.tables["boards"][key] for key in self.kinds if self.kinds[key] == kind], 2
        )

    def items(self, board: Json) -> list[Json]:
        return [item for item in self.tables["items"].values() if item["boardId"] == board["id"]]

    def deal(self, board: Json, *, without: tuple[str, ...]) -> list[Json]:
        """A board's items, shuffled, with none left to the users in `without`."""
        items, others = self.items(board), [key for key in self.colleagues if key not in without]
        for item in items:
            self.set(item, owner=[self.rng.choice(others)])
        return self.rng.sample(items, len(items))

    @property
    def shows(self) -> list[str]:
        return [self.tables["items"]["item-1"]["name"]]

    def _users(self) -> Json:
        colors = ("#0b6fd6", "#a25ddc", "#d83a52", "#037f4c", "#d9730d", "#0e8c9b", "#7f5347", "#5559df")
        return {
            key: {
                "id": key,
                "name": person.name,
                "email": person.email,
                "initials": person.first[0] + person.last[0],
                "color": color,
                "role": {"user-1": "Admin", "user-8": "Viewer"}.get(key, "Member"),
                "isCurrentUser": key == "user-1",
            }
            for (key, person), color in zip(self.names.items(), colors, strict=True)
        }

    def _workspaces(self) -> Json:
        spaces = {}
        for key, name, color in (("ws-1", "Product", PURPLE), ("ws-2", "Marketing", ORANGE)):
            ids = [board["id"] for board in self.tables["boards"].values() if board["workspaceId"] == key]
            spaces[key] = {"id": key, "name": name, "icon": name[0], "color": color, "boardIds": ids}
        return spaces

    def _history(self) -> Json:
        notifications, log = [], []
        for n, item in enumerate(self.items(self.tables["boards"]["board-1"])[:4], 1):
            actor, status = self.colleagues[n], item["columnValues"]["col-status-1"]["value"]
            about = {"boardId": "board-1", "itemId": item["id"], "createdAt": _ago(3 + n / 7)}
            message = f"“{item['name']}” was set to {list(STATUSES)[status]}"
            note = {"id": f"notif-{n}", "type": "status_change", "message": message, "isRead": n > 2}
            notifications.append(note | about | {"userId": "user-1", "actorId": actor})
            entry = {
                "id": f"activity-{n}",
                "userId": actor,
                "columnId": "col-status-1",
                "action": "column_change",
            }
            log.append(
                entry | about | {"previousValue": {"value": (status + 1) % 4}, "newValue": {"value": status}}
            )
        return {"notifications": notifications, "activityLog": log}

    def state(self) -> Json:
        return {
            "currentUserId": "user-1",
            "users": self._users(),
            "workspaces": self._workspaces(),
            "activeWorkspaceId": "ws-1",
            "activeBoardId": "board-1",
            **self.tables,
            **self._history(),
            "ui": {
                "sidebarCollapsed": False,
                "notificationsPanelOpen": False,
                "activeBoardId": "board-1",
                "activeViewId": "view-1",
                "selectedItemIds": [],
                "searchQuery": "",
                "itemDetailOpenId": None,
                "filterConditions": [],
                "sortConditions": [],
                "hiddenColumnsByBoard": {},
            },
        }
