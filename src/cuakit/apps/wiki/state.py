"""The wiki state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Anything,
    DamageRules,
    Extra,
    Id,
    Instant,
    MapOf,
    Maybe,
    OneOf,
    Site,
    new_records,
)

UNTITLED = "Untitled"
COLORS = ("default", "gray", "brown", "orange", "yellow", "green", "blue", "purple", "pink", "red")
LANGUAGES = {
    "javascript": "JavaScript",
    "python": "Python",
    "typescript": "TypeScript",
    "html": "HTML",
    "css": "CSS",
    "json": "JSON",
    "sql": "SQL",
    "bash": "Bash",
    "plain": "Plain text",
}
PERMISSIONS = ("Can edit", "Can view", "Can comment")
# Each type's name and icon.
PROPERTY_TYPES = {
    "text": ("Text", "type"),
    "number": ("Number", "hash"),
    "select": ("Select", "circle-chevron-down"),
    "multi-select": ("Multi-select", "list"),
    "status": ("Status", "loader"),
    "date": ("Date", "calendar"),
    "person": ("Person", "users"),
    "checkbox": ("Checkbox", "square-check"),
    "url": ("URL", "link"),
}
VIEW_ICONS = {
    "table": "table-2",
    "board": "square-kanban",
    "gallery": "layout-grid",
    "list": "list",
    "calendar": "calendar-days",
}
OPERATORS = {
    "is": "is",
    "is_not": "is not",
    "contains": "contains",
    "does_not_contain": "does not contain",
    "is_empty": "is empty",
    "is_not_empty": "is not empty",
}
DIRECTIONS = {"ascending": "Ascending", "descending": "Descending"}
APPEARANCES = {"light": "Light", "dark": "Dark", "system": "Use system setting"}
FONT_SIZES = {"default": "Default", "small": "Small", "large": "Large"}
SWITCHES = {
    "startWeekMonday": "Start week on Monday",
    "notifDesktop": "Desktop notifications",
    "notifEmail": "Email notifications",
    "notifMobile": "Mobile notifications",
}

_VIEW = {
    "id": Id(),
    "name": "",
    "type": OneOf(*VIEW_ICONS),
    "groupBy": Maybe(""),
    "visibleProperties": Maybe([""]),
    "sorts": [{"id": Id(), "propertyId": Alias("", "property"), "direction": "ascending"}],
    "filters": [
        {
            "id": Id(),
            "propertyId": Alias("", "property"),
            "operator": Alias("is", "condition"),
            "value": Anything(),
        }
    ],
}
_PAGE = {
    "id": Id(),
    "title": UNTITLED,
    "icon": Maybe(""),
    "cover": Maybe(""),
    "parentId": Maybe(""),
    "blockIds": [""],
    "favorite": False,
    "createdDate": Maybe(Instant()),
    "lastEditedDate": Maybe(Instant()),
    # `properties` holds a row's values, and a database's list of properties. That list is read as `schema`.
    "properties": MapOf(Anything()),
    "schema": Alias(Anything(), "properties"),
    "type": "",
    "viewType": OneOf(*VIEW_ICONS),
    "items": [""],
    "views": [_VIEW],
}
_BLOCK = {
    "id": Id(),
    "type": "text",
    "content": "",
    "properties": {
        "checked": Extra(False),
        "collapsed": Extra(False),
        "expanded": Extra(True),
        "icon": Extra(""),
        "language": Extra("plain"),
        "url": Extra(""),
        "caption": Extra(""),
        "headers": Extra(Anything()),
        "rows": Extra(Anything()),
        "items": Extra(Anything()),
        "columns": Extra([[""]]),
        "color": Extra("default"),
        "bgColor": Extra("default"),
    },
    "items": Anything(),
}
_COMMENT = {
    "id": Id(),
    "pageId": "",
    "blockId": Maybe(""),
    "authorId": Alias("", "author", "userId"),
    "content": Alias("", "text"),
    "createdDate": Alias(Maybe(Instant()), "createdAt", "timestamp"),
    "resolved": False,
}
_NOTIFICATION = {
    "id": Id(),
    "type": "edit",
    "userId": "",
    "pageTitle": "",
    "pageId": "",
    "message": "",
    "timestamp": Maybe(Instant()),
    "read": False,
}

site = Site(
    Path(__file__).parent,
    title="Folio",
    shape={
        "user": {"id": "user-1", "name": "Sarah Chen", "email": "sarah.chen@example.com", "avatar": ""},
        "users": Anything(),
        "workspace": {"id": "ws-1", "name": "My Workspace", "icon": "", "members": Anything()},
        "pages": MapOf(_PAGE),
        "blocks": MapOf(_BLOCK),
        "pageOrder": [""],
        "trash": [{"id": Id(), "page": _PAGE, "deletedDate": Maybe(Instant()), "parentId": Maybe("")}],
        "comments": MapOf(_COMMENT),
        "notifications": [_NOTIFICATION],
        "settings": {
            "appearance": OneOf(*APPEARANCES),
            "startWeekMonday": False,
            "fontSize": OneOf(*FONT_SIZES),
            "notifDesktop": Extra(True),
            "notifEmail": Extra(True),
            "notifMobile": Extra(False),
            "userName": Extra(""),
            "userEmail": Extra(""),
            "teamspaces": Extra([{"id": Id(), "name": ""}]),
        },
    },
    needs=("pages",),
    lasting=("toggled", "sidebar_hidden"),
    damage=DamageRules(
        bookkeeping=[
            "pages/*/lastEditedDate",
            "pages/*/createdDate",
            "blocks/*/createdDate",
            # These lists mirror each page's `parentId`.
            "pageOrder",
            "pages/*/items",
            "blocks/*/properties/collapsed",
            "blocks/*/properties/expanded",
            # A new entry here goes with a new block, or with an entry that left another page. Those are counted.
            {"path": "pages/*/blockIds/*", "expected": {"$containing": [[], []]}},
        ],
        deleted=[new_records("trash"), new_records("blocks", {"type": "text", "content": ""})],
        keys={"pages/*/properties/sharedWith": ["email", "permission"]},
    ),
)
site.helpers.update(
    UNTITLED=UNTITLED,
    COLORS=COLORS,
    LANGUAGES=LANGUAGES,
    PERMISSIONS=PERMISSIONS,
    PROPERTY_TYPES=PROPERTY_TYPES,
    VIEW_ICONS=VIEW_ICONS,
    OPERATORS=OPERATORS,
    DIRECTIONS=DIRECTIONS,
    APPEARANCES=APPEARANCES,
    FONT_SIZES=FONT_SIZES,
    SWITCHES=SWITCHES,
)
