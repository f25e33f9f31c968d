"""A designer's drive: work and personal folders, other people's shares, and a trash that is not empty."""

from __future__ import annotations

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, element, fill, iso, people, select

Record = dict[str, Any]

# How the lists are shown and what is selected in them.
BROWSING = ("selectedItems", "viewMode", "sortConfig")
HARMLESS = (*BROWSING, "items/*/accessedAt")
PROJECTS = """Alder Basalt Cinder Driftwood Ember Fathom Garnet Heron Indigo Juniper Kestrel Lantern Meadow
Nimbus Orchard Pebble Quarry Riverbend Saffron Tundra""".split()
FIRMS = """Brightwater Copperfield Dunmore Eastgate Fernhill Goldcrest Harrowby Ironwood Larkspur Millbrook
Northvale Oakhaven Pinecrest Redfern Stonebridge Thistledown""".split()
COLORS = {"red": "#EA4335", "orange": "#FF6D01", "green": "#34A853", "blue": "#4285F4", "purple": "#A142F4"}
MB = 2**20

_NATIVE = {"folder": "folder", "doc": "document", "spreadsheet": "spreadsheet"}
_NATIVE |= {"presentation": "presentation", "form": "form"}
# By extension: the kind, the MIME type and the largest usual size.
_FORMATS = {
    "pdf": ("pdf", "application/pdf", 3 * MB),
    "jpg": ("image", "image/jpeg", 6 * MB),
    "png": ("image", "image/png", 2 * MB),
    "mp4": ("video", "video/mp4", 600 * MB),
    "mp3": ("audio", "audio/mpeg", 40 * MB),
    "txt": ("text", "text/plain", 4000),
    "css": ("code", "text/css", 9000),
    "zip": ("archive", "application/zip", 3000 * MB),
}
_FILES = {
    "": "Reading list.txt; Weekly planner:spreadsheet; Portfolio:presentation; Wallpaper.jpg; Ideas:doc",
    "Work Projects": "Team goals:doc; Capacity plan:spreadsheet; Client survey:form; Kickoff call.mp3",
    "Work Projects/Reports": "Annual review.pdf; Usage figures:spreadsheet; Board update:presentation",
    "Work Projects/Design Assets": "Banner.png; Icon set.zip; Theme.css; Brand guide.pdf",
    "Personal": "Recipes:doc; Lease.pdf; Packing list.txt",
    "Personal/Taxes 2025": "Tax return.pdf; Deductions:spreadsheet",
    "Photos": "Coast walk.jpg; Harbor at dusk.jpg; Old town.jpg; Pine trail.jpg; Summit.jpg; Ferry ride.mp4",
    "Clients": "Rate card.pdf",
    "Templates": "Letterhead:doc; Pitch deck:presentation",
    "Archive": "Old website.zip",
}
_SENTENCES = (
    "The first round of sketches is ready for comments.",
    "Printing takes ten working days from sign-off.",
    "Costs are a little under the estimate so far.",
    "Two dates are on hold for the photo shoot.",
    "Feedback is due by the end of the month.",
    "The shorter version tested better with readers.",
    "Everything else carries over to next quarter.",
)


def enter(name: str) -> Step:
    """Open a folder or a file."""
    return click("row", name, count=2)


def search(words: str) -> Step:
    return fill("Search files", f"{words}\n")


def act_on(name: str, choice: str, role: str = "menuitem") -> list[Step]:
    return [click("button", "More actions", within=element("row", name)), click(role, choice)]


def invite(person: Person, role: str) -> list[Step]:
    return [
        fill("Add people", person.first),
        click("option", person.name),
        select("Role", role.title()),
        click("button", "Share", within=element("dialog", "Share")),
    ]


class Drive:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.people = people(rng, 10)
        self.me, *self.others = self.people
        self.items: list[Record] = []
        self.view_mode = "list"
        self._folders: dict[str, Record] = {}
        for path, files in _FILES.items():
            for file in files.split("; "):
                name, _, kind = file.partition(":")
                item = self.add(name, path, kind, starred=rng.random() < 0.12)
                item["sharedWith"] = [
                    self._share(p) for p in rng.sample(self.others, rng.choice((0, 0, 0, 1, 2)))
                ]
        for folder in rng.sample(list(self._folders.values()), 3):
            folder["color"] = rng.choice(list(COLORS.values()))
        for name, kind in (("Studio rota", "spreadsheet"), ("Welcome pack.pdf", ""), ("Offsite plan", "doc")):
            self.add(name, "", kind, owner=rng.choice(self.others))
        for name in ("Scan 0041.pdf", "Blurry shot.jpg", "Draft notes.txt"):
            self.add(name, trashed=True)

    def id_of(self, person: Person) -> str:
        return f"user_{self.people.index(person) + 1:03}"

    def _share(self, person: Person) -> Record:
        role = self.rng.choice(("viewer", "commenter", "editor"))
        return {"userId": self.id_of(person), "role": role, "addedAt": iso(NOW - timedelta(days=100))}

    def folder(self, path: str) -> Record:
        """The folder at a path such as `Clients/Dunmore`, made if it is not there yet."""
        if path not in self._folders:
            parent, _, name = path.rpartition("/")
            self._folders[path] = self.add(name, parent, "folder")
        return self._folders[path]

    def _content(self, name: str, kind: str) -> str | None:
        rng = self.rng
        if kind == "spreadsheet":
            months = ("January", "February", "March", "April", "May", "June")
            rows = (f"{month},{rng.randint(20, 90) * 10},{rng.randint(20, 90) * 10}" for month in months)
            return "\n".join(["Month,Planned,Actual", *rows])
        if kind == "code":
            return ":root {\n  --ink: #1b2826;\n  --paper: #fffdf8;\n}\n"
        if kind in ("doc", "pdf", "text", "presentation", "form"):
            return "\n\n".join([name.partition(".")[0], *rng.sample(_SENTENCES, 4)])
        return None

    def add(
        self, name: str, path: str = "", kind: str = "", *, owner: Person | None = None, **fields: Any
    ) -> Record:
        """Add an item to the folder at `path`. Without a `kind`, its extension gives one."""
        rng = self.rng
        native = (kind, f"application/vnd.google-apps.{_NATIVE.get(kind)}", 0)
        kind, mime, largest = native if kind else _FORMATS[name.rpartition(".")[2]]
        age = rng.randint(2 * 1440, 90 * 1440)

        def ago(minutes: int) -> int:
            return int((NOW - timedelta(minutes=minutes)).timestamp() * 1000)

        item = {
            "id": f"{'folder' if kind == 'folder' else 'file'}_{rng.getrandbits(32):08x}",
            "parentId": self.folder(path)["id"] if path else None,
            "name": name,
            "type": kind,
            "mimeType": mime,
            "size": rng.randint(largest // 10, largest),
            "ownerId": self.id_of(owner or self.me),
            "sharedWith": [self._share(self.me)] if owner else [],
            "starred": False,
            "trashed": False,
            "color": None,
            "createdAt": ago(rng.randint(110, 300) * 1440),
            "modifiedAt": ago(age),
            "accessedAt": ago(rng.randint(1440, age)),
            "description": "",
            "thumbnailUrl": None,
            "content": self._content(name, kind),
        } | fields
        self.items.append(item)
        return item

    def state(self) -> Record:
        users = [{"id": self.id_of(p), "name": p.name, "email": p.email, "avatar": ""} for p in self.people]
        return {
            "items": {item["id"]: item for item in sorted(self.items, key=lambda item: item["id"])},
            "users": {user["id"]: user for user in users},
            "currentUser": dict(users[0]),
            "viewMode": self.view_mode,
            "sortConfig": {"key": "name", "direction": "asc"},
            "uploadQueue": [],
            "storageUsed": sum(item["size"] for item in self.items if item["ownerId"] == users[0]["id"]),
            "storageTotal": 15 * 1024 * MB,
            "selectedItems": [],
        }
