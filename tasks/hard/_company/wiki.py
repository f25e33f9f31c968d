"""The company's wiki: team pages, meeting notes, and databases of staff, customers, vendors and projects."""

from collections.abc import Mapping, Sequence
from typing import Any

from cuakit.authoring import Step, click, element, fill, iso

from .app import App, Json
from .dates import ago, day, spelled
from .directory import OFFICES, PLANS, REGIONS, Employee

_SIDEBAR = element("navigation", "Sidebar")
_PREFIXES = {"# ": "heading-2", "- ": "bullet-list", "1. ": "numbered-list", "! ": "callout", "[ ] ": "todo"}
_GUIDES = {
    "Ways of working": (
        "- Write decisions down.",
        "- Say what you need, and by when.",
        "- Share drafts early.",
    ),
    "Reading list": ("- Notes on {feature}, by {colleague}.", "- What we learned at {customer}."),
    "Team rituals": ("- A demo every other {day}.", "- Lunch together in the {room} room once a month."),
}
_NOTES = (
    "{colleague} showed the latest on {project}.",
    "We read feedback from {customer} on {feature}.",
    "The help center has {n} new articles.",
    "{colleague} thanked {vendor} for a smooth delivery.",
    "We talked about how to explain {feature} to new customers.",
    "The photos of the {product} turned out well.",
)


class Wiki(App):
    """`sections` holds the top pages by title: the handbook, the meeting notes, each team, and each database."""

    name, shows = "wiki", ("Fernway", "Handbook")
    browsing = ("notifications/*/read", "pages/*/views/*/sorts", "pages/*/views/*/filters")

    def _fill(self) -> None:
        company = self.company
        self.pages: Json = {}
        self.blocks: Json = {}
        self.comments: Json = {}
        self.sections: dict[str, Json] = {}
        welcome = "! Each team keeps its policies and guides under its own page. Search finds all of them."
        self.page("Handbook", None, welcome, icon="📚")
        for team in dict.fromkeys(one.team for one in company.staff if one.team != "Leadership"):
            top = self.page(team, None, f"{company.team(team)[0].name} leads {team}.")
            for title, lines in _GUIDES.items():
                self.page(f"{title} in {team}", top, *(self._say([line]) for line in lines))
        meetings = self.page("Meeting notes", None, icon="📝")
        for week in range(1, 15):
            notes = [f"- {self._say([note])}" for note in self._rng.sample(_NOTES, 3)]
            self.page(
                f"All-hands, {spelled(day(5 - 7 * week))}", meetings, "# Notes", *notes, days=7 * week - 5
            )
        self._add_directories()

    def _add_directories(self) -> None:
        company = self.company
        teams = list(dict.fromkeys(one.team for one in company.staff))
        columns = {"Title": "text", "Team": teams, "Office": OFFICES, "Manager": "text", "Email": "text"}
        staff = self.database("Staff directory", None, columns)
        for one in sorted(company.staff, key=lambda one: one.name):
            manager = company.manager(one)
            self.row(
                staff, one.name, one.title, one.team, one.office, manager.name * (manager != one), one.email
            )
        columns = {
            "Plan": list(PLANS),
            "Region": list(REGIONS),
            "Account executive": "text",
            "Contact": "text",
        }
        customers = self.database("Customer directory", None, columns)
        for each in company.customers:
            self.row(customers, each.name, each.plan, each.region, each.owner.name, each.contact.email)
        vendors = self.database(
            "Vendor directory", None, {"Supplies": "text", "Buyer": "text", "Contact": "text"}
        )
        for vendor in sorted(company.vendors, key=lambda vendor: vendor.name):
            self.row(vendors, vendor.name, vendor.supplies, vendor.buyer.name, vendor.contact.email)
        projects = self.database("Projects", None, {"Lead": "text"})
        for project, lead in company.projects.items():
            self.row(projects, project, lead.name)

    def user_id(self, employee: Employee) -> str:
        return f"user-{employee.number}"

    def titled(self, title: str) -> Json:
        return next(page for page in self.pages.values() if page["title"] == title)

    def page(
        self, title: str, parent: Json | str | None, *lines: Any, days: float = 60, **fields: Any
    ) -> Json:
        """Add a page that was last edited `days` ago, under a page or a section's title. `write` reads the lines."""
        above = self.sections[parent] if isinstance(parent, str) else parent
        page = {
            "id": self._id("page-"),
            "title": title,
            "icon": None,
            "cover": None,
            "parentId": above and above["id"],
            "blockIds": [],
            "favorite": False,
            "createdDate": iso(ago(days + 90)),
            "lastEditedDate": iso(ago(days)),
            "properties": {},
        } | fields
        self.pages[page["id"]] = page
        if not above:
            self.sections[title] = page
        self.write(page, *lines)
        return page

    def write(self, page: Json, *lines: str | Sequence[Sequence[object]]) -> None:
        """Add blocks. A text may start with `# `, `- `, `1. `, `! ` or `[ ] `, and a list of rows is a table."""
        for line in lines:
            if isinstance(line, str):
                prefix = next((prefix for prefix in _PREFIXES if line.startswith(prefix)), "")
                own = {"checked": False} if prefix == "[ ] " else {}
                self.block(page, _PREFIXES.get(prefix, "text"), line.removeprefix(prefix), **own)
            else:
                headers, *rows = ([str(cell) for cell in row] for row in line)
                self.block(page, "table", "", headers=headers, rows=rows)

    def block(self, page: Json, kind: str, content: str, **properties: Any) -> Json:
        key = self._id("block-")
        self.blocks[key] = {"id": key, "type": kind, "content": content, "properties": properties}
        page["blockIds"].append(key)
        return dict(self.blocks[key])

    def comment(self, page: Json, author: Employee, content: str, days: float) -> None:
        key = self._id("comment-")
        said = {"authorId": self.user_id(author), "content": content, "createdDate": iso(ago(days))}
        self.comments[key] = {"id": key, "pageId": page["id"], "blockId": None, **said, "resolved": False}

    def database(
        self, title: str, parent: Json | str | None, columns: Mapping[str, str | Sequence[str]]
    ) -> Json:
        """Add a database. A column has a type, such as `text`, `number` or `date`, or the options of a select."""
        schema = [
            {"id": name.lower().replace(" ", "_"), "name": name}
            | ({"type": kind} if isinstance(kind, str) else {"type": "select", "options": list(kind)})
            for name, kind in columns.items()
        ]
        view = {
            "id": "view-table",
            "name": "All",
            "type": "table",
            "groupBy": None,
            "sorts": [],
            "filters": [],
        }
        view["visibleProperties"] = [column["id"] for column in schema]
        return self.page(
            title, parent, type="database", viewType="table", items=[], properties=schema, views=[view]
        )

    def row(self, database: Json, title: str, *cells: Any) -> Json:
        values = {column["id"]: cell for column, cell in zip(database["properties"], cells, strict=True)}
        page = self.page(title, database, properties=values)
        database["items"].append(page["id"])
        return page

    def state(self) -> Json:
        me, users = self.company.me, {self.user_id(one): one.name for one in self.company.staff}
        return {
            "user": {"id": "user-1", "name": me.name, "email": me.email, "avatar": ""},
            "users": {key: {"id": key, "name": name} for key, name in users.items()},
            "workspace": {"id": "ws-1", "name": self.company.name, "icon": "", "members": list(users)},
            "pages": self.pages,
            "blocks": self.blocks,
            "pageOrder": [page["id"] for page in self.sections.values()],
            "trash": [],
            "comments": self.comments,
            "notifications": [],
        }

    def open(self, page: Json, words: str | None = None) -> list[Step]:
        """Search for `words`, or else for the page's title, and open the page."""
        return [
            click("button", "Search", within=_SIDEBAR),
            fill("Search pages", words or page["title"]),
            click("link", page["title"], within=element("dialog"), nth=0),
        ]
