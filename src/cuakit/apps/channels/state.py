"""The shape of Hallway's state, and its rules for damage."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cuakit.apps.web import (
    Alias,
    Anything,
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
    new_records,
)

PRESENCE = {"online": "Online", "away": "Away", "busy": "Busy", "dnd": "Do not disturb", "offline": "Offline"}
CHOICES = {
    "theme": {"light": "Light", "dark": "Dark"},
    "notifications": {"all": "All new messages", "mentions": "Mentions only", "none": "Nothing"},
    "displayDensity": {"comfortable": "Comfortable", "compact": "Compact"},
}
_USER = {
    "userId": Alias(Id(), "id"),
    "fullName": Alias("", "name"),
    "displayName": "",
    "email": "",
    "avatar": "",
    "title": "",
    "status": OneOf(*PRESENCE),
    "statusMessage": "",
    "statusEmoji": "",
    "timeZone": "America/New_York",
}
_MESSAGE = {
    "messageId": Alias(Id(), "id"),
    "senderId": Alias("", "userId"),
    "content": Alias("", "text"),
    "timestamp": Instant(),
    "threadId": Maybe(""),
    "reactions": Anything(),
    "isEdited": False,
    "mentions": Extra([""]),
    "attachments": [{"type": "file", "name": "", "url": "", "size": "", "mimeType": ""}],
}


class _CurrentUser(Maybe):
    """A user who is John Smith only if the whole record is missing, so that a sparse one borrows no name."""

    def default(self) -> Any:
        names = {"userId": "user_1", "fullName": "John Smith", "displayName": "John"}
        return self._inner.default() | names | {"email": "john.smith@example.com"}


class _IdOr(Maybe):
    """An entry that is either a record's id or the whole record."""

    def parse(self, raw: Any, attach: Callable[[], None]) -> Any:
        return str(raw) if type(raw) in (str, int) else super().parse(raw, attach)


site = Site(
    Path(__file__).parent,
    title="Hallway",
    shape={
        "currentUser": _CurrentUser(_USER),
        "workspace": {"workspaceId": "ws_1", "workspaceName": "Acme Corp", "icon": ""},
        "users": [_USER],
        "channels": [
            {
                "channelId": Alias(Id(), "id"),
                "name": "",
                "description": "",
                "topic": "",
                "isPrivate": False,
                "isStarred": False,
                "members": Maybe([""]),
                "createdBy": "",
                "createdAt": Maybe(Instant()),
                "pinnedMessages": [""],
                "unreadCount": 0,
            }
        ],
        "dms": [
            {
                "dmId": Alias(Id(), "id"),
                "participants": [""],
                "lastMessage": "",
                "lastTime": Instant(),
                "unreadCount": 0,
                "isMuted": False,
                "isArchived": False,
                "archivedAt": Maybe(Instant()),
                "notificationPreference": OneOf("all", "mentions"),
            }
        ],
        "messages": MapOf([_MESSAGE]),
        "threads": MapOf(
            {
                "threadId": Id(),
                "parentMessageId": "",
                "channelId": Maybe(""),
                "dmId": Maybe(""),
                "replies": [_IdOr(_MESSAGE)],
                "followers": [""],
            }
        ),
        "bookmarkedMessages": [""],
        "callHistory": [
            {
                "callId": Id(),
                "type": OneOf("voice", "video"),
                "participants": [""],
                "dmId": "",
                "startTime": Instant(),
                "duration": 0,
                "status": "completed",
                "endTime": Maybe(Instant()),
            }
        ],
        "invitations": [
            {"invitationId": Id(), "email": "", "sentBy": "", "sentAt": Instant(), "status": "pending"}
        ],
        "notifications": [
            {
                "notificationId": Id(),
                "type": "mention",
                "messageId": "",
                "channelId": Maybe(""),
                "dmId": Maybe(""),
                "userId": "",
                "timestamp": Instant(),
                "read": False,
            }
        ],
        "settings": {
            "theme": "light",
            "notifications": "all",
            "displayDensity": "comfortable",
            "showAvatars": True,
            "use24Hour": False,
        },
    },
    needs=(("channels", "dms"),),
    damage=DamageRules(
        bookkeeping=[
            "dms/*/lastMessage",
            "dms/*/lastTime",
            "messages/*/*/isEdited",
            "messages/*/*/mentions",
            new_records("notifications"),
        ],
        # Nobody else sees a direct message until something is sent in it.
        unfinished=[new_records("dms", {"lastMessage": ""})],
    ),
)


def new_id(ctx: Ctx, kind: str) -> str:
    return f"{kind}_{ctx.ms}_{ctx.token(9)}"


def unstored(**state: Any) -> Record:
    """Return a view of values that are shown like those of the state, but are no part of it."""
    view: Record = site.shape.parse(state, lambda: None)
    return view


site.helpers.update(PRESENCE=PRESENCE, CHOICES=CHOICES)
