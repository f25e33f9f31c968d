"""The shape of Stackboard's state, and its rules for damage."""

from pathlib import Path

from cuakit.apps.kanban import colors
from cuakit.apps.web import (
    Color,
    DamageRules,
    Extra,
    Id,
    Instant,
    MapOf,
    Maybe,
    OneOf,
    Site,
    UnsentText,
    new_records,
)

VISIBILITIES = {"workspace": "Workspace", "private": "Private", "public": "Public"}
ROLES = {"member": "Member", "observer": "Observer", "admin": "Admin"}

_USERS = {
    f"u{number}": {
        "id": f"u{number}",
        "name": f"{first} {last}",
        "username": first.lower(),
        "initials": first[0] + last[0],
        "email": f"{first.lower()}@example.com",
        "avatarUrl": "",
    }
    for number, (first, last) in enumerate(
        (("Alice", "Johnson"), ("Bob", "Smith"), ("Charlie", "Brown"), ("Diana", "Ross")), 1
    )
}
_BOARD = {
    "id": Id(),
    "title": "Untitled board",
    "description": "",
    "background": colors.DEFAULT_BACKGROUND,
    "listIds": [""],
    "starred": False,
    "visibility": OneOf(*VISIBILITIES),
    "archivedListIds": [""],
    "archivedCardIds": [""],
    "labels": [{"id": Id(), "name": "", "color": Color("#b3bac5")}],
    "memberIds": [""],
    "closed": False,
    "shareSettings": Extra({"permissions": MapOf("")}),
}
_ITEM = {"id": Id(), "text": "", "completed": False, "assigneeId": Maybe(""), "dueDate": Maybe(Instant())}
_ENTRY = {
    "id": Id(),
    "type": OneOf("comment", "activity"),
    "userId": "",
    "text": "",
    "createdAt": Instant(),
    "editedAt": Maybe(Instant()),
}
_CARD = {
    "id": Id(),
    "title": "Untitled card",
    "description": "",
    "listId": "",
    "boardId": "",
    "labelIds": [""],
    "memberIds": [""],
    "dueDate": Maybe(Instant()),
    "startDate": Maybe(Instant()),
    "completed": False,
    "cover": Maybe({"type": OneOf("color", "image"), "value": ""}),
    "checklists": [{"id": Id(), "title": "Checklist", "items": [_ITEM]}],
    "comments": [_ENTRY],
    "attachments": [{"id": Id(), "name": "", "url": "", "uploadedAt": Maybe(Instant()), "size": Maybe(0)}],
    "archived": False,
    "watching": False,
    "createdAt": Instant(),
}

site = Site(
    Path(__file__).parent,
    title="Stackboard",
    shape={
        "currentUser": "u1",
        "users": MapOf({"id": Id(), "name": "", "username": "", "email": "", "avatarUrl": ""}, _USERS),
        "boards": MapOf(_BOARD),
        "lists": MapOf(
            {"id": Id(), "title": "Untitled list", "boardId": "", "cardIds": [""], "archived": False}
        ),
        "cards": MapOf(_CARD),
        "boardOrder": [""],
        "lastReadNotificationAt": Maybe(Instant()),
    },
    needs=("boards",),
    damage=DamageRules(
        bookkeeping=[
            # These lists of ids repeat what the records' own `listId`, `boardId` and `archived` say.
            *("boardOrder", "boards/*/listIds", "lists/*/cardIds"),
            *("boards/*/archivedListIds", "boards/*/archivedCardIds"),
            *("lastReadNotificationAt", "cards/*/position", "cards/*/createdAt"),
            *("cards/*/comments/*/createdAt", "cards/*/comments/*/editedAt"),
            new_records("cards/*/comments", {"type": "activity"}),
        ],
        deleted=[
            new_records("cards", {"archived": True}),
            new_records("lists", {"archived": True}),
            new_records("boards", {"closed": True}),
        ],
        defaults={"boards/*/shareSettings/permissions/*": "member"},
    ),
)
unsent = UnsentText(site)

site.helpers.update(VISIBILITIES=VISIBILITIES, ROLES=ROLES, colors=colors)
