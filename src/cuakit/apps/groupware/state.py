"""The groupware state's shape and fixed vocabulary."""

from pathlib import Path
from typing import Any

from cuakit.apps.web import (
    Alias,
    Anything,
    Color,
    DamageRules,
    Extra,
    Id,
    Instant,
    ListOf,
    Maybe,
    OneOf,
    Site,
    new_records,
)

BLUE = "#0078D4"
MODULES = {"mail": "mail", "calendar": "calendar-days", "people": "users", "tasks": "circle-check-big"}
VIEWS = {"day": "Day", "workweek": "Work week", "week": "Week", "month": "Month"}
LEVELS = {"low": "Low", "normal": "Normal", "high": "High"}
SHOW_AS = {"busy": "Busy", "free": "Free", "tentative": "Tentative", "oof": "Out of office"}
REMINDERS = {0: "None", **{n: f"{n} minutes before" for n in (5, 15, 30)}}
REMINDERS |= {60: "1 hour before", 1440: "1 day before"}
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
SECTIONS = {"accounts": "user", "general": "settings", "mail": "mail"}
SECTIONS |= {"calendar": "calendar-days", "people": "users"}
# By well-known name: the display name, the stored icon, and the icon that is drawn.
SYSTEM_FOLDERS = {
    "inbox": ("Inbox", "inbox", "inbox"),
    "drafts": ("Drafts", "drafts", "pencil-line"),
    "sentitems": ("Sent Items", "send", "send-horizontal"),
    "deleteditems": ("Deleted Items", "trash", "trash-2"),
    "junkemail": ("Junk Email", "warning", "shield-alert"),
    "archive": ("Archive", "archive", "archive"),
}
_COLORS = {"Blue": BLUE, "Green": "#107C10", "Orange": "#FF8C00"}
_COLORS |= {"Purple": "#8764B8", "Red": "#D13438", "Yellow": "#FFB900"}


def folder_record(key: str, name: str, parent: str | None = None, favorite: bool = False) -> dict[str, Any]:
    system = key in SYSTEM_FOLDERS
    return {
        "id": f"folder-{key}",
        "displayName": name,
        "parentFolderId": parent,
        "wellKnownName": key if system else None,
        "totalItemCount": 0,
        "unreadItemCount": 0,
        "isSystem": system,
        "isFavorite": favorite,
        "childFolders": [],
        "icon": SYSTEM_FOLDERS[key][1] if system else "folder",
    }


def _older(shape: Any, name: str) -> Extra:
    """Reads `name` where an older state holds a plain value in place of an object. Never written."""
    return Extra(Alias(shape, name))


_FOLDERS = [
    *(folder_record(key, names[0], favorite=key == "inbox") for key, names in SYSTEM_FOLDERS.items()),
    *(folder_record(key, key.title(), favorite=True) for key in ("expenses", "invoices")),
    folder_record("projects", "Projects"),
]
_CALENDARS = [
    {"id": f"cal-{key}", "name": name, "color": color, "isDefault": own, "isVisible": True, "canEdit": own}
    for key, name, color, own in (
        ("default", "Calendar", BLUE, True),
        ("holidays", "Holidays", _COLORS["Green"], False),
        ("birthdays", "Birthdays", _COLORS["Orange"], False),
    )
]
_CATEGORIES = [
    {"id": f"cat-{name.lower()}", "displayName": f"{name} category", "color": color, "presetIndex": index}
    for index, (name, color) in enumerate(_COLORS.items())
]

_WHO = {"name": "", "email": Alias("", "address")}
_FOLDER = {
    "id": Id(),
    "displayName": Alias("", "name"),
    "parentFolderId": Maybe(""),
    "totalItemCount": 0,
    "unreadItemCount": 0,
    "isSystem": False,
    "isFavorite": False,
    "childFolders": [""],
}
_MESSAGE = {
    "id": Id(),
    "conversationId": "",
    "parentFolderId": Alias("folder-inbox", "folderId"),
    "subject": "",
    "bodyPreview": Alias("", "preview"),
    "body": {"contentType": "html", "content": ""},
    "plainBody": _older("", "body"),
    "from": Alias(_WHO, "sender"),
    "toRecipients": Alias([_WHO], "to"),
    "ccRecipients": [_WHO],
    "bccRecipients": [_WHO],
    "receivedDateTime": Alias(Instant(), "timestamp", "sentDateTime"),
    "isRead": Alias(False, "read"),
    "isDraft": False,
    "isPinned": False,
    "hasAttachments": False,
    "importance": OneOf("normal", "low", "high"),
    "flag": {"flagStatus": Maybe("")},
    "flagged": Extra(False),
    "inferenceClassification": Maybe(OneOf("focused", "other")),
    "isFocused": Extra(True),
    "categories": [""],
    "attachments": [{"id": Id(), "name": "", "size": 0, "contentType": "", "content": ""}],
}
_MOMENT = {"dateTime": Instant(), "timeZone": ""}
_EVENT = {
    "id": Id(),
    "subject": Alias("", "title"),
    "calendarId": "cal-default",
    "color": Maybe(Color(BLUE)),
    "body": {"contentType": "text", "content": ""},
    "start": _MOMENT,
    "end": _MOMENT,
    "plainStart": _older(Maybe(Instant()), "start"),
    "plainEnd": _older(Maybe(Instant()), "end"),
    "location": {"displayName": ""},
    "plainLocation": _older("", "location"),
    "organizer": _WHO,
    "attendees": [_WHO | {"status": "none", "type": "required"}],
    "plainAttendees": _older([""], "attendees"),
    "isAllDay": False,
    "isCancelled": False,
    "isOnlineMeeting": False,
    "onlineMeetingUrl": Maybe(""),
    "importance": OneOf("normal", "high"),
    "showAs": OneOf(*SHOW_AS),
    "sensitivity": "normal",
    "categories": [""],
    "recurrence": Maybe({"pattern": ""}),
    "reminderMinutesBefore": 15,
    "responseStatus": "none",
}
_CONTACT = {
    "id": Id(),
    "displayName": Alias("", "name"),
    "givenName": "",
    "surname": "",
    "emailAddresses": [{"address": "", "name": ""}],
    "email": Extra(""),
    "phone": Extra(""),
    "businessPhones": [""],
    "homePhones": [""],
    "categories": [""],
    **dict.fromkeys(("mobilePhone", "jobTitle", "companyName", "department", "officeLocation"), Maybe("")),
    "birthday": Maybe(""),
    "businessAddress": Anything(),
    "homeAddress": Anything(),
    "personalNotes": "",
    "initials": "",
    "avatarColor": Maybe(Color(BLUE)),
    "isFavorite": False,
}
_SETTINGS = {
    "readingPanePosition": OneOf("right", "bottom", "off"),
    "density": OneOf("medium", "full", "compact"),
    "theme": OneOf("light", "dark", "system"),
    "conversationView": True,
    "focusedInbox": True,
    "previewText": True,
    "weekStart": OneOf("Sunday", "Monday", "Saturday"),
    "autoReply": {"enabled": False, "internalMessage": "", "externalMessage": ""},
    "signature": {"name": "Default Signature", "html": "", "useForNew": True, "useForReply": False},
    "workingHours": {"start": "08:00", "end": "17:00", "days": ListOf(0, [1, 2, 3, 4, 5])},
}
_RARE_SETTINGS = {
    "blockedSenders": [""],
    "safeSenders": [""],
    "rules": [{"id": Id(), "name": "", "condition": "", "action": "", "enabled": True}],
    "language": "en-US",
    "timeFormat": OneOf("12h", "24h"),
    "dateFormat": OneOf("MM/dd/yyyy", "dd/MM/yyyy", "yyyy-MM-dd"),
    "fontSize": OneOf("medium", "small", "large"),
    "highContrast": False,
    "screenReader": False,
    "composeFont": OneOf("Arial", "Georgia", "Courier New"),
    "composeFontSize": "11",
    "composeFormat": OneOf("html", "text"),
    "alwaysShowBcc": False,
    "includeOriginalInReply": True,
    "defaultReminder": "15",
    "defaultEventDuration": "30",
    "autoDeclineConflicts": False,
    "publishCalendar": False,
    "calendarSharingPermission": "availability",
    "autoAddContacts": False,
    "contactSortOrder": OneOf("firstName", "lastName"),
}

site = Site(
    Path(__file__).parent,
    title="Keelson",
    shape={
        "user": {
            "id": "user-1",
            "displayName": Alias("Katy Reid", "name"),
            "email": "katyreid@outlook.com",
            "initials": "KR",
            "avatarColor": Color(BLUE),
            "jobTitle": "Product Manager",
            "company": "Contoso Ltd",
            "timezone": "America/New_York",
            "signature": "",
        },
        "folders": ListOf(_FOLDER, _FOLDERS),
        "messages": Alias([_MESSAGE], "emails"),
        "calendars": ListOf(
            {"id": Id(), "name": "", "color": Color(BLUE), "isVisible": True, "canEdit": True}
            | {"isDefault": False},
            _CALENDARS,
        ),
        "events": [_EVENT],
        "contacts": [_CONTACT],
        "categories": ListOf(
            {"id": Id(), "displayName": Alias("", "name"), "color": Color(BLUE)}, _CATEGORIES
        ),
        "tasks": [
            {"id": Id(), "title": "", "dueDate": Maybe(Instant()), "completed": False}
            | {"importance": OneOf("normal", "low", "high"), "categories": [""]}
        ],
        "settings": _SETTINGS | {name: Extra(shape) for name, shape in _RARE_SETTINGS.items()},
        "selectedFolderId": "folder-inbox",
        "selectedMessageId": Maybe(""),
        "selectedModule": OneOf(*MODULES),
        "calendarView": OneOf("month", "day", "workweek", "week"),
        "calendarDate": Maybe(Instant()),
        "searchQuery": "",
        "settingsOpen": False,
        "settingsSection": OneOf(*SECTIONS),
        "folderPaneCollapsed": False,
        "composeState": Maybe(
            {"mode": OneOf("new", "reply", "replyAll", "forward"), "to": "", "subject": "", "body": ""}
            | {"replyTo": Maybe(_MESSAGE), "forwardFrom": Maybe(_MESSAGE)}
        ),
    },
    needs=("messages",),
    damage=DamageRules(
        bookkeeping=[
            *(f"folders/*/{name}" for name in ("totalItemCount", "unreadItemCount", "childFolders")),
            *(f"contacts/*/{name}" for name in ("initials", "avatarColor")),
            "messages/*/bodyPreview",
            "events/*/onlineMeetingUrl",
        ],
        deleted=[new_records("messages", {"parentFolderId": "folder-deleteditems"})],
        unfinished=["composeState", new_records("messages", {"isDraft": True})],
        keys={"events": ["subject"], "contacts": ["displayName"], "tasks": ["title"]},
    ),
)
site.helpers.update(MODULES=MODULES, VIEWS=VIEWS, LEVELS=LEVELS, SHOW_AS=SHOW_AS, REMINDERS=REMINDERS)
site.helpers.update(WEEKDAYS=WEEKDAYS, SECTIONS=SECTIONS)
