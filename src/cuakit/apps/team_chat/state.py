"""The team chat state's shape and fixed vocabulary."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cuakit.apps.web import (
    Alias,
    Color,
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
from cuakit.apps.web.records import read_only

PRESENCES = {"available": "Available", "busy": "Busy", "dnd": "Do not disturb", "brb": "Be right back"}
PRESENCES |= {"away": "Away", "inAMeeting": "In a meeting", "offline": "Offline"}
# Each emoji's name and icon: a browser may have no font for the emoji itself.
REACTIONS = {
    "👍": ("Like", "thumbs-up"),
    "❤️": ("Heart", "heart"),
    "😂": ("Laugh", "laugh"),
    "😮": ("Surprised", "circle-alert"),
    "😢": ("Sad", "frown"),
    "😡": ("Angry", "angry"),
}
STATUS_EMOJI = {
    "📅": ("Calendar", "calendar"),
    "🏠": ("House", "house"),
    "🎯": ("Target", "target"),
    "☕": ("Coffee", "coffee"),
    "🌴": ("Palm tree", "tree-palm"),
    "🚀": ("Rocket", "rocket"),
}
LANGUAGES = {"en-US": "English (United States)", "en-GB": "English (United Kingdom)", "fr-FR": "French"}
LANGUAGES |= {"de-DE": "German", "ja-JP": "Japanese", "zh-CN": "Chinese (Simplified)"}
PERMISSIONS = {
    "allowMemberCreateChannels": "Members can create channels",
    "allowMemberDeleteMessages": "Members can delete messages",
    "allowGiphy": "GIFs",
    "allowStickers": "Stickers",
    "allowMemes": "Memes",
}
RSVPS = {"pending": "No response", "accepted": "Accepted", "tentative": "Tentative", "declined": "Declined"}
TEAM_COLOR = "#6264A7"
_ANY_TIME = {"$containing": [[":"], []]}  # matches a time of day, and not null


class _Key(Id):
    """An id, which older states keep under `id`."""

    aliases = ("id",)


class _Nested(Alias):
    """Records that older states keep inside their parent. They are changed there, and never copied out."""

    in_default = False

    def parse(self, raw: Any, attach: Callable[[], None]) -> Any:
        return super().parse(raw, lambda: None)


class _Parent(Alias):
    """A record that may hold nested ones. Their writes are not reported, so reading it counts as a write."""

    def parse(self, raw: Any, attach: Callable[[], None]) -> Any:
        if attach is not read_only and isinstance(raw, dict):
            attach()
        return super().parse(raw, attach)


_USER = {
    "userId": _Key(),
    "displayName": Alias("", "name"),
    **dict.fromkeys(("firstName", "lastName", "email", "avatar", "jobTitle", "department"), ""),
    **dict.fromkeys(("location", "phone", "timezone", "statusMessage", "statusEmoji"), ""),
    "outOfOffice": False,
    "presence": Alias(OneOf(*PRESENCES), "status"),
}
_REPLY = {
    "messageId": _Key(),
    "senderId": Alias("", "userId", "authorId"),
    "content": Alias("", "text"),
    "contentType": "text",
    "messageType": OneOf("message", "systemEvent"),
    "createdDateTime": Alias(Instant(), "timestamp"),
    "lastEditedDateTime": Maybe(Instant()),
    "deletedDateTime": Maybe(Instant()),
    "importance": "normal",
    "subject": "",
    "replyToId": Maybe(""),
    "isBookmarked": False,
    "reactions": [{"emoji": "", "users": [""]}],
    "mentions": [{"userId": "", "displayName": "", "mentionText": ""}],
    "attachments": [{"attachmentId": Id(), "name": "", "contentType": "", "contentUrl": "", "size": 0}],
}
_MESSAGE = _REPLY | {"replies": Extra([_REPLY])}
_BOX = {
    "isPinned": False,
    "isMuted": False,
    "unreadCount": 0,
    "lastMessagePreview": "",
    "lastMessageTimestamp": Maybe(Instant()),
    "createdDateTime": Maybe(Instant()),
    "pinnedMessages": [""],
    "tabs": [{"displayName": "", "type": ""}],
    "posts": _Nested([_MESSAGE], "messages"),
}
_CHANNEL = {
    "channelId": _Key(),
    "teamId": "",
    "displayName": Alias("", "name"),
    "description": "",
    "membershipType": OneOf("standard", "private"),
    "isFavoriteByDefault": False,
    "members": [""],
    **_BOX,
}
_TEAM = {
    "teamId": _Key(),
    "displayName": Alias("", "name"),
    "description": "",
    "avatarColor": Color(TEAM_COLOR),
    "avatarInitials": "",
    "visibility": OneOf("private", "public"),
    "isArchived": False,
    "isFavorite": False,
    "createdDateTime": Maybe(Instant()),
    "members": [""],
    "owners": [""],
    "channels": [""],
    "nestedChannels": _Nested([_CHANNEL], "channels"),
    "settings": dict.fromkeys(PERMISSIONS, True),
}
_CHAT = {
    "chatId": _Key(),
    "chatType": OneOf("oneOnOne", "group", "meeting"),
    "topic": Alias("", "name"),
    "participants": [""],
    "isHidden": False,
    "lastMessageSenderId": "",
    **_BOX,
}
_MEETING = {
    "meetingId": _Key(),
    "subject": Alias("", "title"),
    "startDateTime": Alias(Instant(), "start"),
    "endDateTime": Alias(Instant(), "end"),
    "participants": [{"userId": Id(), "role": "attendee", "rsvp": OneOf(*RSVPS)}],
    "attendees": Extra([""]),
    "isAllDay": False,
    "isRecurring": False,
    **dict.fromkeys(("location", "organizer", "recurrencePattern", "chatId", "channelId"), ""),
    **dict.fromkeys(("bodyPreview", "joinUrl", "status"), ""),
}
_CALL = {
    "callId": _Key(),
    "direction": OneOf("incoming", "outgoing"),
    "participants": [""],
    "startDateTime": Instant(),
    "duration": 0,
    "status": OneOf("completed", "missed"),
    "isVideoCall": False,
}
_FILE = {
    "fileId": _Key(),
    **dict.fromkeys(("name", "contentType", "containerId", "sharedBy", "lastModifiedBy", "downloadUrl"), ""),
    "size": 0,
    "sharedDateTime": Instant(),
    "lastModifiedDateTime": Alias(Instant(), "sharedDateTime"),
}
_NOTIFICATION = {
    "notificationId": _Key(),
    "type": OneOf("system", "mention", "reply", "reaction", "meeting", "assignment"),
    "actorId": Alias("", "userId"),
    **dict.fromkeys(("targetMessageId", "containerId", "containerName", "teamName"), ""),
    "previewText": Alias("", "text", "content"),
    "timestamp": Instant(),
    "isRead": Alias(False, "read"),
}


class _MyKey(_Key):
    def default(self) -> Any:
        return "user_1"


site = Site(
    Path(__file__).parent,
    title="Crewline",
    shape={
        "currentUser": _USER | {"userId": _MyKey(), "displayName": Alias("Adele Vance", "name")},
        "users": [_USER],
        "teams": [_Parent(_TEAM)],
        "channels": [_Parent(_CHANNEL)],
        "chats": [_Parent(_CHAT)],
        "messages": MapOf([_MESSAGE]),
        "meetings": Alias([_MEETING], "calendar"),
        "calls": [_CALL],
        "files": [_FILE],
        "notifications": Alias([_NOTIFICATION], "activity"),
        "settings": {
            "theme": OneOf("light", "dark"),
            "language": OneOf(*LANGUAGES),
            "notifications": {
                "showMessagePreviews": True,
                "playSound": True,
                "showBadgeCount": True,
                "muteAll": False,
                "quietHoursEnabled": False,
                "quietHoursStart": "22:00",
                "quietHoursEnd": "07:00",
            },
            "privacy": {"readReceipts": True, "showPresence": True},
            "display": {"density": OneOf("comfortable", "compact"), "showChannelPreview": True},
        },
    },
    needs=("users", "teams"),
    lasting=("folded", "chat_filter"),
    damage=DamageRules(
        bookkeeping=[
            *(
                f"{rooms}/*/lastMessage{part}"
                for rooms in ("chats", "channels")
                for part in ("Preview", "Timestamp", "SenderId")
            ),
            "messages/*/*/lastEditedDateTime",
            "teams/*/channels",
            "teams/*/avatarInitials",
        ],
        deleted=[new_records("messages/*", {"deletedDateTime": _ANY_TIME})],
        # Nobody else sees a chat before its first message, which is counted by itself.
        unfinished=[new_records("chats", {"isPinned": False, "isMuted": False})],
    ),
)
site.helpers.update(PRESENCES=PRESENCES, REACTIONS=REACTIONS, STATUS_EMOJI=STATUS_EMOJI)
site.helpers.update(LANGUAGES=LANGUAGES, PERMISSIONS=PERMISSIONS, RSVPS=RSVPS)
