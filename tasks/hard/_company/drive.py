"""The company's drive: a folder for each team, customer and vendor."""

from collections.abc import Mapping
from typing import Any

from cuakit.authoring import Step, click, element, fill, iso

from .app import App, Json
from .dates import ago
from .directory import Employee

# By extension: the kind and the MIME type. A name without one is a document.
_FORMATS = {
    "pdf": ("pdf", "application/pdf"),
    "png": ("image", "image/png"),
    "jpg": ("image", "image/jpeg"),
    "txt": ("text", "text/plain"),
    "csv": ("spreadsheet", "text/csv"),
}
_TEAM_FILES = (
    "{project} one-pager",
    "Notes on {feature}",
    "Workshop agenda ({day})",
    "{product} fact sheet.pdf",
)
_SENTENCES = (
    "The dispatchers use {feature} every morning.",
    "{colleague} took these notes.",
    "The crews found the {product} easy to fit.",
    "We will talk again after the summer.",
)


class Drive(App):
    name, shows = "drive", ("Customers", "Vendors")
    browsing = ("selectedItems", "viewMode", "sortConfig", "items/*/accessedAt")

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.items: list[Json] = []
        self._folders: dict[str, Json] = {}
        names = [(f"Customers/{each.name}", f"{each.name} visit notes") for each in company.customers]
        names += [(f"Vendors/{each.name}", f"{each.name} brochure.pdf") for each in company.vendors]
        for team in ("Operations", "Finance", "Sales", "Support", "Engineering", "People"):
            names += dict.fromkeys((team, self._say(_TEAM_FILES)) for _ in range(7))
        for folder, name in names:
            words = " ".join(self._say([sentence]) for sentence in rng.sample(_SENTENCES, 2))
            self.add(folder, name, words, rng.uniform(3, 200))

    def user_id(self, employee: Employee) -> str:
        return f"user_{employee.number:03}"

    def folder(self, path: str) -> Json:
        """Return the folder at a path such as `Finance/Receipts`, which is made if it is not there yet."""
        if path not in self._folders:
            parent, _, name = path.rpartition("/")
            kind = {"type": "folder", "mimeType": "application/vnd.google-apps.folder", "size": 0}
            self._folders[path] = self.add(parent, name, None, 90, **kind)
        return self._folders[path]

    def add(
        self,
        folder: str,
        name: str,
        content: str | None,
        days: float,
        shared: Mapping[Employee, str] | None = None,
        **fields: Any,
    ) -> Json:
        """Add a file that was changed `days` ago. The content of a `.png` or `.jpg` is a picture from `scan`."""
        kind, mime = _FORMATS.get(name.rpartition(".")[2], ("doc", "application/vnd.google-apps.document"))
        changed = int(ago(days).timestamp() * 1000)
        item = {
            "id": self._id("item_"),
            "parentId": self.folder(folder)["id"] if folder else None,
            "name": name,
            "type": kind,
            "mimeType": mime,
            "size": self._rng.randint(9_000, 400_000),
            "ownerId": "user_001",
            "sharedWith": [
                {"userId": self.user_id(one), "role": role, "addedAt": iso(ago(days))}
                for one, role in (shared or {}).items()
            ],
            "starred": False,
            "trashed": False,
            "color": None,
            **dict.fromkeys(("createdAt", "modifiedAt", "accessedAt"), changed),
            "description": "",
            "thumbnailUrl": content if kind == "image" else None,
            "content": None if kind == "image" else content,
        } | fields
        self.items.append(item)
        return item

    def state(self) -> Json:
        users = [
            {"id": self.user_id(one), "name": one.name, "email": one.email, "avatar": ""}
            for one in self.company.staff
        ]
        return {
            "items": {item["id"]: item for item in self.items},
            "users": {user["id"]: user for user in users},
            "currentUser": dict(users[0]),
            "viewMode": "list",
            "sortConfig": {"key": "name", "direction": "asc"},
            "uploadQueue": [],
            "storageUsed": sum(item["size"] for item in self.items),
            "selectedItems": [],
        }

    def search(self, words: str) -> Step:
        return fill("Search files", f"{words}\n")

    def open(self, name: str) -> Step:
        """Open a listed folder or file."""
        return click("row", name, count=2)

    def close(self) -> Step:
        return click("button", "Close preview")

    def choose(self, name: str, choice: str) -> list[Step]:
        """Choose from a listed item's menu."""
        return [click("button", "More actions", within=element("row", name)), click("menuitem", choice)]
