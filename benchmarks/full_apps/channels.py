"""Hallway with all its messages in one channel. People, channels and direct messages grow with them."""

from datetime import timedelta
from typing import Any

from cuakit.authoring import NOW, click, element, fill, iso

ROUTES = [
    "/channel/general",
    "/channel/general?at=m20&thread=m0",
    "/channel/general?thread=m0",
    "/channel/general?tab=pins",
    "/channel/general?tab=members",
    "/search?q=release",
    "/threads",
    "/unreads",
    "/mentions",
    "/activity",
    "/saved",
    "/all-dms",
    "/browse",
    "/people",
]
_SENT = element("article", "Status update", nth=0)
STEPS = [
    fill("Message #general", "Status update\n"),
    click("button", "React 👍", within=_SENT),
    click("button", "Bookmark", within=_SENT),
    click("button", "More actions", within=_SENT),
    click("menuitem", "Delete message"),
    click("button", "Delete"),
    click("button", "Star channel"),
    click("button", "Unstar channel"),
    click("button", "Load earlier messages"),
    fill("Search", "release notes\n"),
    click("link", "View in #general", nth=0),
    click("link", "general", within=element("navigation", "Workspace")),
]


def _message(number: int, count: int, users: list[str]) -> dict[str, Any]:
    """Every fifth message is a reply: by turns to the first message, and to the one before it."""
    parent = None if number % 5 != 4 else 0 if number % 10 == 4 else number - 1
    mention = " @[user_1:Robin]" if number % 9 == 0 else ""
    return {
        "messageId": f"m{number}",
        "senderId": users[number % len(users)],
        "content": f"The **release** notes for build {number} are ready. Please read them by Friday.{mention}",
        "timestamp": iso(NOW - timedelta(hours=count - number)),
        "threadId": None if parent is None else f"t{parent}",
        "reactions": [{"emoji": "🎉", "users": users[1:3]}] if number % 4 == 0 else [],
        "isEdited": False,
        "attachments": [],
    }


def state(count: int) -> dict[str, Any]:
    users = [f"user_{n}" for n in range(1, 6 + count // 10)]
    messages = [_message(number, count, users) for number in range(count)]
    threads: dict[str, Any] = {}
    for message in messages:
        if thread_id := message["threadId"]:
            about = {"threadId": thread_id, "parentMessageId": f"m{thread_id[1:]}", "channelId": "general"}
            threads.setdefault(thread_id, about | {"replies": [], "followers": []})
            threads[thread_id]["replies"].append(message["messageId"])
    marked = [message["messageId"] for message in messages[::9]]
    others = range(1, 3 + count // 40)
    return {
        "currentUser": {"userId": "user_1", "fullName": "Robin Vale", "displayName": "Robin"},
        "users": [
            {"userId": user, "fullName": f"Colleague {user[5:]}", "title": "Engineer"} for user in users
        ],
        "channels": [
            {"channelId": "general", "name": "general", "members": users, "pinnedMessages": marked},
            *(
                {"channelId": f"c{n}", "name": f"team-{n}", "members": users[:9], "unreadCount": 1}
                for n in others
            ),
        ],
        "dms": [{"dmId": f"dm_{n}", "participants": ["user_1", users[n]]} for n in others],
        "messages": {"general": messages},
        "threads": threads,
        "bookmarkedMessages": marked,
        "notifications": [
            {"notificationId": f"n_{each}", "messageId": each, "channelId": "general", "userId": "user_1"}
            for each in marked
        ],
    }
