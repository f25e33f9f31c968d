"""A company's wiki: team pages, meeting notes, vendor pages and a database of projects."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, fill, people

Json = dict[str, Any]
HARMLESS = ("notifications/*/read",)
TEAMS = {
    "Engineering": "🔧",
    "Design": "🎨",
    "Marketing": "📣",
    "Finance": "💰",
    "Support": "💬",
    "Operations": "📦",
}
VENDORS = ("Brightwater Print", "Kestrel Hosting", "Oakline Couriers", "Pellam Catering", "Tidewell Audio")
STATUSES = ("Not started", "In Progress", "Blocked", "Done")
PRIORITIES = ("High", "Medium", "Low")
_SUBJECTS = ("Billing", "Search", "Checkout", "Help center", "Mobile app", "Partner portal", "Analytics")
_WORK = ("redesign", "audit", "migration", "cleanup", "pilot", "rollout")
_GUIDES = {
    "Onboarding checklist": (
        "todo",
        "Collect your laptop",
        "Meet your onboarding partner",
        "Read the handbook",
        "Book a first review",
    ),
    "Ways of working": (
        "bullet-list",
        "Write decisions down",
        "Keep Fridays free of meetings",
        "Answer reviews within a day",
    ),
    "Quarterly goals": (
        "numbered-list",
        "Halve the backlog",
        "Publish a monthly report",
        "Hire two people",
        "Retire one old tool",
    ),
}
_NOTES = (
    "Hiring is on track, with two offers out.",
    "The office move is pushed to the summer.",
    "Support volume fell for the third week running.",
    "Travel now needs approval a week ahead.",
    "The customer survey closes at the end of the month.",
    "Budget owners will review their forecasts.",
)
SIDEBAR = element("navigation", "Sidebar")


def ago(days: float) -> str:
    return (NOW - timedelta(days=days)).strftime("%Y-%m-%dT%H:%M:%S.000Z")


def open_top(page: Json) -> Step:
    return click("link", page["title"], within=element("region", "Pages"))


def open_below(page: Json) -> Step:
    return click("link", page["title"], within=element("region", "Subpages"))


def search_for(words: str) -> list[Step]:
    return [click("button", "Search", within=SIDEBAR), fill("Search pages", words)]


class Wiki:
    """The wiki's records, for a task to add to before it calls `state`."""

    def __init__(self, rng: Random, projects: int = 38) -> None:
        self.rng = rng
        self.name = rng.choice(("Larkspur Labs", "Northgate Studio", "Fernhill Systems"))
        self.people = {f"user-{n}": person for n, person in enumerate(people(rng, 7), 1)}
        self.colleagues = list(self.people)[1:]
        self.pages: Json = {}
        self.blocks: Json = {}
        self.comments: Json = {}
        self.home = self._add_home()
        self.teams = [self._add_team(name) for name in rng.sample(list(TEAMS), 4)]
        self.meetings = self.page("Meeting notes", icon="📝")
        self.syncs = [self._add_sync(weeks) for weeks in range(1, 7)]
        directory = self.page("Vendors", icon="💼")
        self.vendors = [self._add_vendor(name, directory) for name in rng.sample(VENDORS, len(VENDORS))]
        self.projects = self._add_projects(projects)

    @property
    def rows(self) -> list[Json]:
        return [self.pages[key] for key in self.projects["items"]]

    def _id(self, kind: str) -> str:
        return f"{kind}-{self.rng.getrandbits(40):010x}"

    def page(self, title: str, parent: Json | None = None, **fields: Any) -> Json:
        page = {
            "id": self._id("page"),
            "title": title,
            "icon": None,
            "cover": None,
            "parentId": parent["id"] if parent else None,
            "blockIds": [],
            "favorite": False,
            "createdDate": ago(120),
            "lastEditedDate": ago(self.rng.randint(2, 60)),
            "properties": {},
        } | fields
        self.pages[page["id"]] = page
        return page

    def write(self, page: Json, kind: str, *texts: str, **properties: Any) -> None:
        for text in texts:
            key, own = self._id("block"), {"checked": False} if kind == "todo" else {}
            self.blocks[key] = {
                "id": key,
                "type": kind,
                "content": text,
                "properties": own | properties,
                "createdDate": ago(90),
            }
            page["blockIds"].append(key)

    def comment(self, page: Json, author: str, text: str, days: float) -> None:
        key = self._id("comment")
        self.comments[key] = {
            "id": key,
            "pageId": page["id"],
            "blockId": None,
            "authorId": author,
            "content": text,
            "createdDate": ago(days),
            "resolved": False,
        }

    def child(self, parent: Json, title: str) -> Json:
        return next(p for p in self.pages.values() if (p["parentId"], p["title"]) == (parent["id"], title))

    def _add_home(self) -> Json:
        home = self.page("Company handbook", icon="📚", favorite=True, cover="https://example.com/hills.jpg")
        self.write(
            home, "callout", f"Welcome to {self.name}. If it is not written here, ask and add it.", icon="👋"
        )
        self.write(home, "heading-2", "Where things are")
        self.write(
            home,
            "bullet-list",
            "Each team keeps its guides under its own page.",
            "Decisions go in Meeting notes.",
        )
        self.write(home, "heading-2", "Office hours")
        self.write(
            home,
            "table",
            "",
            headers=["Office", "Opens", "Closes"],
            rows=[["Harbor Street", "8:00", "18:00"], ["Mill Lane", "9:00", "17:30"]],
        )
        self.comment(home, self.colleagues[0], "Can we add the holiday calendar here?", 4)
        return home

    def _add_team(self, name: str) -> Json:
        team = self.page(name, icon=TEAMS[name])
        self.write(team, "text", f"{self.people[self.rng.choice(self.colleagues)].name} leads {name}.")
        for title in self.rng.sample(list(_GUIDES), len(_GUIDES)):
            kind, *lines = _GUIDES[title]
            self.write(self.page(title, team), kind, *self.rng.sample(lines, 3))
        return team

    def _add_sync(self, weeks: int) -> Json:
        day = NOW - timedelta(weeks=weeks, days=-5)
        sync = self.page(f"Weekly sync, {day:%b} {day.day}", self.meetings, lastEditedDate=ago(7 * weeks - 5))
        self.write(sync, "heading-2", "Notes")
        self.write(sync, "bullet-list", *self.rng.sample(_NOTES, self.rng.randint(2, 4)))
        return sync

    def _add_vendor(self, name: str, directory: Json) -> Json:
        vendor = self.page(name, directory, lastEditedDate=ago(70))
        contact = self.people[self.rng.choice(self.colleagues)].name
        self.write(vendor, "text", f"Our contact for this account is {contact}. Invoices are due in 30 days.")
        return vendor

    def _add_projects(self, count: int) -> Json:
        rng = self.rng
        schema = [
            {"id": "status", "name": "Status", "type": "select", "options": list(STATUSES)},
            {"id": "owner", "name": "Owner", "type": "person"},
            {"id": "priority", "name": "Priority", "type": "select", "options": list(PRIORITIES)},
            {
                "id": "team",
                "name": "Team",
                "type": "select",
                "options": [team["title"] for team in self.teams],
            },
            {"id": "due", "name": "Due", "type": "date"},
        ]
        views = [
            {
                "id": f"view-{kind}",
                "name": name,
                "type": kind,
                "groupBy": "status" if kind == "board" else None,
                "visibleProperties": [prop["id"] for prop in schema],
                "sorts": [],
                "filters": [],
            }
            for kind, name in (("table", "All projects"), ("board", "By status"), ("calendar", "Deadlines"))
        ]
        database = self.page(
            "Projects", icon="🎯", type="database", viewType="table", items=[], properties=schema, views=views
        )
        titles = rng.sample([f"{subject} {work}" for subject in _SUBJECTS for work in _WORK], 42)
        for number in range(count):
            cells = {
                "status": rng.choice(STATUSES),
                "owner": [rng.choice(self.colleagues)],
                "priority": rng.choice(PRIORITIES),
                "team": rng.choice(self.teams)["title"],
                "due": ago(rng.randint(-50, 10))[:10],
            }
            title = titles[number % 42] + (f", phase {number // 42 + 1}" if number >= 42 else "")
            database["items"].append(self.page(title, database, properties=cells)["id"])
        return database

    def state(self) -> Json:
        me = self.people["user-1"]
        top = [key for key, page in self.pages.items() if not page["parentId"]]
        notification = {
            "id": "note-1",
            "type": "comment",
            "userId": self.colleagues[0],
            "pageTitle": self.home["title"],
            "pageId": self.home["id"],
            "message": "commented on this page",
            "timestamp": ago(4),
            "read": False,
        }
        return {
            "user": {"id": "user-1", "name": me.name, "email": me.email, "avatar": ""},
            "users": {key: {"id": key, "name": person.name} for key, person in self.people.items()},
            "workspace": {"id": "ws-1", "name": self.name, "icon": "", "members": list(self.people)},
            "pages": self.pages,
            "blocks": self.blocks,
            "pageOrder": [top[0], *self.rng.sample(top[1:], len(top) - 1)],
            "trash": [],
            "comments": self.comments,
            "notifications": [notification],
            "settings": {"appearance": "light", "startWeekMonday": False, "fontSize": "default"},
        }
