"""The mail state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Color,
    DamageRules,
    Extra,
    Id,
    Instant,
    ListOf,
    MapOf,
    Maybe,
    OneOf,
    Site,
    new_records,
)

CATEGORIES = {"primary": "inbox", "social": "users", "promotions": "tag", "updates": "info"}
CATEGORIES |= {"forums": "messages-square"}
# Route, name and icon. The system label's id is `sys_` plus the route without its hyphen.
BOXES = {
    "inbox": ("Inbox", "inbox"),
    "starred": ("Starred", "star"),
    "snoozed": ("Snoozed", "clock"),
    "important": ("Important", "chevrons-right"),
    "sent": ("Sent", "send-horizontal"),
    "drafts": ("Drafts", "file"),
    "all-mail": ("All Mail", "mails"),
    "spam": ("Spam", "octagon-alert"),
    "trash": ("Trash", "trash-2"),
}
PALETTE = {
    "#ef4444": "Red",
    "#f97316": "Orange",
    "#eab308": "Yellow",
    "#22c55e": "Green",
    "#3b82f6": "Blue",
    "#8b5cf6": "Purple",
    "#ec4899": "Pink",
    "#6b7280": "Gray",
}
DENSITIES = {"default": "Default", "comfortable": "Comfortable", "compact": "Compact"}
UNDO_SECONDS = {seconds: f"{seconds} seconds" for seconds in (5, 10, 20, 30)}
REPLY_BEHAVIORS = ("Reply", "Reply all")
LANGUAGES = ("English (US)", "English (UK)", "Spanish", "French", "German")

_LABELS = [
    {"id": "l1", "name": "Work", "color": "#ef4444"},
    {"id": "l2", "name": "Personal", "color": "#3b82f6"},
    {"id": "l3", "name": "Travel", "color": "#22c55e"},
    {"id": "l4", "name": "Finance", "color": "#eab308"},
]
_ADDRESS = {"name": "", "email": ""}
_EMAIL = {
    "id": Id(),
    "threadId": "",
    "from": _ADDRESS | {"avatar": Extra("")},
    "to": [_ADDRESS],
    "cc": [_ADDRESS],
    "bcc": [_ADDRESS],
    "subject": "",
    "body": "",
    "snippet": "",
    "timestamp": Alias(Instant(), "date"),
    "read": False,
    "starred": False,
    "important": False,
    "labels": [""],
    "category": OneOf(*CATEGORIES),
    "folder": OneOf("inbox", "sent", "drafts", "spam", "trash", "archive", "all-mail", "snoozed"),
    "attachments": [{"id": Id(), "name": "", "size": "", "type": "", "url": ""}],
    "snoozedUntil": Maybe(Instant()),
    "scheduledFor": Maybe(Instant()),
}

site = Site(
    Path(__file__).parent,
    title="Larkmail",
    shape={
        "user": {"userId": "u1", "username": "Demo User", "email": "demo@example.com", "avatar": ""},
        "emails": [_EMAIL],
        "labels": ListOf({"id": Id(), "name": "", "color": Color("#6b7280")}, _LABELS),
        "drafts": [_EMAIL],
        "settings": {
            "density": OneOf(*DENSITIES),
            "undoSend": 10,
            "signature": "--\nDemo User\ndemo@example.com",
            "categoryTabs": {name: name not in ("updates", "forums") for name in CATEGORIES},
            "replyBehavior": OneOf(*REPLY_BEHAVIORS),
            "language": OneOf(*LANGUAGES),
            "sysLabelShown": MapOf(True),
            "userLabelShown": MapOf(True),
        },
    },
    needs=("emails",),
    lasting=("compose", "narrow", "back"),
    fragments=True,
    damage=DamageRules(
        bookkeeping=[f"{key}/*/{name}" for key in ("emails", "drafts") for name in ("snippet", "timestamp")],
        deleted=[new_records("emails", {"folder": "trash"})],
        unfinished=[new_records("emails", {"folder": "drafts"}), new_records("drafts")],
    ),
)


def system_label(box: str) -> str:
    return f"sys_{box.replace('-', '')}"


site.helpers.update(BOXES=BOXES, CATEGORIES=CATEGORIES, PALETTE=PALETTE, system_label=system_label)
site.helpers.update(DENSITIES=DENSITIES, UNDO_SECONDS=UNDO_SECONDS, LANGUAGES=LANGUAGES)
site.helpers.update(REPLY_BEHAVIORS=REPLY_BEHAVIORS)
