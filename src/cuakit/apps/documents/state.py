"""The documents state's shape and fixed vocabulary."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Color,
    Ctx,
    DamageRules,
    Extra,
    Id,
    Instant,
    ListOf,
    MapOf,
    Maybe,
    OneOf,
    Record,
    Site,
    new_records,
)

UNTITLED = "Untitled Document"
BACKUP = "Before restore"
ROLES = {"viewer": "Viewer", "commenter": "Commenter", "editor": "Editor"}
MODES = {"editing": "pencil", "suggesting": "message-square-diff", "viewing": "eye"}
ZOOMS = {zoom: f"{zoom}%" for zoom in (50, 75, 90, 100, 110, 125, 150, 200)}
FOLDERS = ("My Drive", "Shared with me", "Project files", "Archive")
# In pixels, at 96 to the inch.
PAPERS = {"Letter": (816, 1056), "A4": (794, 1123), "Legal": (816, 1344)}
MARGINS = {"normal": 96, "narrow": 48, "wide": 144}
ORIENTATIONS = ("portrait", "landscape")

_USERS = [
    {"id": f"user-{n}", "name": name, "email": f"{name.split()[0].lower()}@example.com", "avatar": ""}
    for n, name in enumerate(("Demo User", "Alice Chen", "Bob Smith"), 1)
]
_REMARK = {"id": Id(), "userId": "", "content": "", "created": Instant()}
_VERSION = {
    "id": Id(),
    "label": Alias(Maybe(""), "name"),
    "timestamp": Alias(Instant(), "created"),
    "author": "",
    "color": Color("#5f6b7a"),
    "content": "",
}
_DOCUMENT = {
    "id": Id(),
    "title": UNTITLED,
    "content": "",
    "ownerId": "",
    "starred": False,
    "created": Instant(),
    "updated": Instant(),
    "sharedWith": [{"userId": Id(), "permission": OneOf(*ROLES)}],
    "linkSharing": {"enabled": False, "permission": OneOf(*ROLES)},
    "versions": Extra([_VERSION]),
    "folder": Extra(FOLDERS[0]),
    "pageSetup": Extra(
        {"pageSize": OneOf(*PAPERS), "orientation": OneOf(*ORIENTATIONS), "margins": OneOf(*MARGINS)}
    ),
    "sections": Extra({"header": "", "footer": ""}),
}

site = Site(
    Path(__file__).parent,
    title="Quillpad",
    shape={
        "currentUser": _USERS[0],
        "users": ListOf({"id": Id(), "name": "", "email": "", "avatar": ""}, _USERS),
        "documents": MapOf(_DOCUMENT),
        "comments": [
            _REMARK
            | {"docId": "", "resolved": False, "quotedText": "", "quoteNumber": 0, "replies": [_REMARK]}
        ],
        "ui": {
            "currentDocId": Maybe(""),
            "sidebarOpen": False,
            "sidebarTab": "comments",
            "shareDialogOpen": False,
            "findReplaceOpen": False,
            "viewMode": OneOf(*MODES),
            "zoom": 100,
            "documentListView": OneOf("grid", "list"),
            "searchQuery": "",
            "printLayout": Extra(True),
            "rulerOpen": Extra(True),
            "outlineOpen": Extra(False),
            "equationToolbarOpen": Extra(False),
        },
    },
    needs=("documents",),
    lasting=("sort", "scope"),
    damage=DamageRules(
        bookkeeping=["documents/*/updated", new_records("documents/*/versions", {"label": BACKUP})]
    ),
)


def person(state: Record, user_id: str) -> Record | dict[str, str]:
    """Someone to show for an id, even a dangling one."""
    me: Record = state.currentUser
    known: Record | None = me if user_id == me.id else state.users.get(user_id)
    return known or {"id": user_id, "name": "Unknown user", "email": "", "avatar": ""}


@contextmanager
def revising(ctx: Ctx, doc_id: str) -> Iterator[Record]:
    """A document whose `updated` moves if the block changes it."""
    doc = ctx.state.documents.find(doc_id)
    before = doc.raw()
    yield doc
    if doc.raw() != before:
        doc.updated = ctx.now


site.helpers.update(ROLES=ROLES, MODES=MODES, ZOOMS=ZOOMS, FOLDERS=FOLDERS, UNTITLED=UNTITLED)
site.helpers.update(PAPERS=PAPERS, MARGINS=MARGINS, ORIENTATIONS=ORIENTATIONS, person=person)
