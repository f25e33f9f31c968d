"""The drive state's shape and fixed vocabulary."""

from pathlib import Path
from typing import NamedTuple

from cuakit.apps.web import Color, DamageRules, Id, Instant, MapOf, Maybe, OneOf, Site, new_records


class FileKind(NamedTuple):
    label: str
    icon: str
    color: str


KINDS = {
    "unknown": FileKind("File", "file", "#6b7684"),
    "folder": FileKind("Folder", "folder", "#6b7684"),
    "doc": FileKind("Document", "file-text", "#2f6fde"),
    "spreadsheet": FileKind("Spreadsheet", "sheet", "#188a4c"),
    "presentation": FileKind("Presentation", "presentation", "#d98a06"),
    "form": FileKind("Form", "list-checks", "#7545c2"),
    "pdf": FileKind("PDF", "file-type", "#d6382c"),
    "image": FileKind("Image", "image", "#d9486f"),
    "video": FileKind("Video", "clapperboard", "#c2410c"),
    "audio": FileKind("Audio", "headphones", "#a21caf"),
    "text": FileKind("Text", "notepad-text", "#52708f"),
    "code": FileKind("Code", "file-code", "#0e7490"),
    "archive": FileKind("Archive", "file-archive", "#8a6a45"),
}
# The kinds made in the app itself, and the word for each in its name and MIME type.
NATIVE = {"doc": "document", "spreadsheet": "spreadsheet", "presentation": "presentation", "form": "form"}
ROLES = {"viewer": "Viewer", "commenter": "Commenter", "editor": "Editor"}
SORTS = {"name": "Name", "modifiedAt": "Last modified", "size": "File size", "type": "Type"}
PALETTE = {
    "#EA4335": "Red",
    "#FF6D01": "Orange",
    "#FBBC04": "Yellow",
    "#34A853": "Green",
    "#46BDC6": "Teal",
    "#4285F4": "Blue",
    "#A142F4": "Purple",
    "#F06292": "Pink",
    "#8D6E63": "Brown",
    "#9AA0A6": "Gray",
}
ROOT = "My Drive"

_ITEM = {
    "id": Id(),
    "parentId": Maybe(""),
    "name": "Untitled",
    "type": OneOf(*KINDS),
    "mimeType": "",
    "size": 0,
    "ownerId": "",
    "sharedWith": [{"userId": Id(), "role": OneOf(*ROLES), "addedAt": Maybe(Instant())}],
    "starred": False,
    "trashed": False,
    "inTrashedFolder": False,
    "color": Maybe(Color("")),
    "createdAt": Instant(ms=True),
    "modifiedAt": Instant(ms=True),
    "accessedAt": Instant(ms=True),
    "description": "",
    "thumbnailUrl": Maybe(""),
    "content": Maybe(""),
}

site = Site(
    Path(__file__).parent,
    title="Cairnbox",
    shape={
        "items": MapOf(_ITEM),
        "users": MapOf({"id": Id(), "name": "", "email": "", "avatar": ""}),
        "currentUser": {"id": "user_001", "name": "Demo User", "email": "demo@example.com", "avatar": ""},
        "viewMode": OneOf("list", "grid"),
        "sortConfig": {"key": OneOf(*SORTS), "direction": OneOf("asc", "desc")},
        "uploadQueue": [
            {"id": Id(), "name": "", "progress": 0, "status": OneOf("completed", "uploading", "error")}
        ],
        "storageUsed": 9876543210,
        "storageTotal": 16106127360,
        "selectedItems": [""],
    },
    needs=("items",),
    lasting=("unfolded", "details", "uploads_seen"),
    damage=DamageRules(
        bookkeeping=["uploadQueue", "items/*/modifiedAt", "items/*/sharedWith/*/addedAt"],
        deleted=[new_records("items", {"trashed": True}), new_records("items", {"inTrashedFolder": True})],
    ),
)
site.helpers.update(KINDS=KINDS, NATIVE=NATIVE, ROLES=ROLES, SORTS=SORTS, PALETTE=PALETTE, ROOT=ROOT)
