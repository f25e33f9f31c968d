"""The work boards state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Anything,
    Color,
    Ctx,
    DamageRules,
    Extra,
    Id,
    Instant,
    MapOf,
    Maybe,
    OneOf,
    Record,
    Site,
)

BLUE, GRAY = "#579BFC", "#C4C4C4"
NEW_GROUP = "New Group"
PALETTE = {
    BLUE: "Blue",
    "#00C875": "Green",
    "#FDAB3D": "Orange",
    "#E2445C": "Red",
    "#A25DDC": "Purple",
    "#FF5AC4": "Pink",
    "#FFCB00": "Yellow",
    GRAY: "Gray",
}
CONDITIONS = {
    "is": "is",
    "is_not": "is not",
    "contains": "contains",
    "is_empty": "is empty",
    "is_not_empty": "is not empty",
}
DIRECTIONS = {"asc": "Ascending", "desc": "Descending"}
VIEW_ICONS = {"table": "table-2", "kanban": "square-kanban"}

_TEAM = (
    ("Demo User", "Admin"),
    ("Ines Calder", "Member"),
    ("Theo Marlow", "Member"),
    ("Asha Brandt", "Member"),
    ("Jules Okoro", "Member"),
    ("Wren Sato", "Viewer"),
)
_USERS = {
    f"user-{number}": {
        "id": f"user-{number}",
        "name": name,
        "email": f"{name.split()[0].lower()}@example.com",
        "initials": "".join(word[0] for word in name.split()),
        "color": list(PALETTE)[number - 1],
        "role": role,
        "isCurrentUser": number == 1,
    }
    for number, (name, role) in enumerate(_TEAM, 1)
}
_USER = {"id": Id(), "name": "", "email": "", "initials": "", "color": Color(BLUE), "role": "Member"}
_BOARD = {
    "id": Id(),
    "name": "",
    "description": "",
    "workspaceId": "",
    "isFavorite": False,
    "groupIds": [""],
    "columnIds": [""],
    "views": [{"id": Id(), "type": OneOf(*VIEW_ICONS), "name": "", "isDefault": False, "statusColumnId": ""}],
    "createdAt": Maybe(Instant()),
    "updatedAt": Maybe(Instant()),
}
# `labels` and `options` each come in two shapes, so each is read under two names.
_SETTINGS = {
    "labels": MapOf({"text": "", "color": Color(GRAY)}),
    "labelList": Alias([{"id": Id(), "label": "", "color": Color(GRAY)}], "labels"),
    "options": [""],
    "tags": Alias([{"id": Id(), "name": "", "color": Color(BLUE)}], "options"),
    "unit": "",
    "direction": OneOf("right", "left"),
}
_GROUP = {"id": Id(), "boardId": "", "title": "", "color": Color(BLUE), "isCollapsed": False, "itemIds": [""]}
_ITEM = {
    "id": Id(),
    "boardId": "",
    "groupId": "",
    "name": "",
    "columnValues": MapOf(Anything()),
    "subitemIds": [""],
    "isSelected": False,
    "createdAt": Maybe(Instant()),
    "updatedAt": Maybe(Instant()),
    "creatorId": "",
    "archivedAt": Maybe(Instant()),
    "files": [{"id": Id(), "name": "", "type": "", "size": 0, "createdAt": Instant()}],
}
_UPDATE = {
    "id": Id(),
    "itemId": "",
    "authorId": Alias("", "userId"),
    "body": Alias("", "content"),
    "createdAt": Alias(Instant(), "created"),
    "likes": [""],
    "parentUpdateId": Maybe(""),
}
_EVENT = {"id": Id(), "boardId": "", "itemId": "", "userId": "", "createdAt": Instant()}

site = Site(
    Path(__file__).parent,
    title="Plotwise",
    shape={
        "currentUserId": "",
        "currentUser": {"id": "user-1"},
        "users": MapOf(_USER, _USERS),
        "workspaces": MapOf({"id": Id(), "name": "", "color": Color(BLUE), "boardIds": [""]}),
        "boards": MapOf(_BOARD),
        "columns": MapOf({"id": Id(), "title": "", "type": "text", "width": 130, "settings": _SETTINGS}),
        "groups": MapOf(_GROUP),
        "items": MapOf(_ITEM),
        "updates": MapOf(_UPDATE),
        "notifications": [_EVENT | {"type": "update", "message": "", "actorId": "", "isRead": False}],
        "activityLog": [_EVENT | {"columnId": "", "previousValue": Anything(), "newValue": Anything()}],
        "ui": {
            "sidebarCollapsed": False,
            "notificationsPanelOpen": False,
            "activeBoardId": "board-1",
            "activeViewId": "view-1",
            "selectedItemIds": [""],
            "searchQuery": "",
            "itemDetailOpenId": Maybe(""),
            "filterConditions": [{"columnId": "", "condition": OneOf(*CONDITIONS), "value": ""}],
            "sortConditions": [{"columnId": "", "direction": OneOf(*DIRECTIONS)}],
            "hiddenColumnsByBoard": Extra(MapOf([""])),
        },
    },
    # A patch over upstream's sample records may name some items or boards, but takes the rest for granted.
    needs=("boards", "columns", "groups", "items"),
    damage=DamageRules(
        bookkeeping=[
            "activityLog",
            "boards/*/updatedAt",
            "items/*/updatedAt",
            "groups/*/position",
            # These lists mirror what each board, group and item says about itself.
            "workspaces/*/boardIds",
            "boards/*/groupIds",
            "groups/*/itemIds",
        ],
        keys={f"ui/{rules}": ["columnId"] for rules in ("filterConditions", "sortConditions")},
        # An unset cell is blank, which the number 0 and the first status are not.
        defaults={"items/*/columnValues/*/value": ""},
    ),
)


def my_id(state: Record) -> str:
    return str(state.currentUserId or state.currentUser.id)


def new_id(ctx: Ctx, kind: str) -> str:
    return f"{kind}-{ctx.ms}-{ctx.token(5)}"


site.helpers.update(PALETTE=PALETTE, CONDITIONS=CONDITIONS, DIRECTIONS=DIRECTIONS, VIEW_ICONS=VIEW_ICONS)
site.helpers.update(NEW_GROUP=NEW_GROUP, my_id=my_id)
