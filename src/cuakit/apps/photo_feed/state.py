"""The photo feed's shape, and who is signed in."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cuakit.apps.web import (
    Alias,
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
    UnsentText,
    new_records,
)

ME = "user_admin"
_DEFAULT_ME: dict[str, Any] = {
    "id": ME,
    "username": "alex_morgan",
    "name": "Alex Morgan",
    "avatar": "",
    "bio": "",
    "website": "",
    "followers": [],
    "following": [],
    "isVerified": False,
    "isPrivate": False,
}
_CREATED = Alias(Instant(), "createdAt", "timestamp")
_AUTHOR = Alias(ME, "user", "authorId")
_USER = {
    "id": Id(),
    "username": Alias("", "handle", "name"),
    "name": Alias("", "displayName", "username"),
    "avatar": Alias("", "profilePic", "image"),
    "bio": Alias("", "about", "description"),
    "website": "",
    "followers": [""],
    "following": [""],
    "isVerified": False,
    "isPrivate": False,
    "isOnline": Extra(False),
}
_COMMENT = {
    "id": Id(),
    "userId": _AUTHOR,
    "text": Alias("", "content", "body"),
    "created": _CREATED,
    "likes": [""],
    "isReply": False,
}
_POST = {
    "id": Id(),
    "userId": _AUTHOR,
    "images": [""],
    "image": "",
    "caption": Alias("", "content", "text"),
    "location": "",
    "likes": [""],
    "saved": [""],
    "comments": [_COMMENT],
    "created": _CREATED,
    "taggedUsers": [""],
    "altText": "",
    "hideLikes": False,
}
_STORY = {
    "id": Id(),
    "userId": _AUTHOR,
    "image": Alias("", "img", "media"),
    "created": _CREATED,
    "viewed": False,
}
_NOTIFICATION = {
    "id": Id(),
    "type": OneOf("like", "comment", "follow", "mention", "like_comment"),
    "fromUserId": Alias("", "from"),
    "postId": Maybe(""),
    "text": "",
    "read": False,
    "created": _CREATED,
}
_CONVERSATION = {
    "id": Id(),
    "participants": [""],
    "lastMessage": "",
    "lastMessageTime": Instant(),
    "unreadCount": 0,
}
_MESSAGE = {
    "id": Id(),
    "conversationId": "",
    "senderId": Alias(ME, "from"),
    "text": "",
    "type": OneOf("text", "image", "post_share"),
    "imageUrl": Maybe(""),
    "sharedPostId": Maybe(""),
    "created": _CREATED,
}

site = Site(
    Path(__file__).parent,
    title="Glint",
    shape={
        "users": MapOf(_USER, {ME: _DEFAULT_ME}),
        "posts": [_POST],
        "stories": [_STORY],
        "notifications": [_NOTIFICATION],
        "conversations": [_CONVERSATION],
        "messages": [_MESSAGE],
        "savedPostIds": [""],
        "currentUserId": ME,
    },
    needs=("posts",),
    damage=DamageRules(
        bookkeeping=[
            "users/*/followers",
            "savedPostIds",  # each post's `saved` says the same, for every account
            "conversations/*/lastMessage",
            "conversations/*/lastMessageTime",
        ],
        deleted=[new_records("conversations", {"lastMessage": ""})],
    ),
)


def my_id(ctx: Ctx) -> str:
    return str(ctx.state.currentUserId or ME)


def is_first_account(ctx: Ctx) -> bool:
    """Saved posts, notifications and unread counts name no owner. They are those of whoever was signed in first."""
    return my_id(ctx) == str((ctx.session.initial or {}).get("currentUserId") or ME)


def is_saved(ctx: Ctx, post: Record) -> bool:
    return post.id in ctx.state.savedPostIds if is_first_account(ctx) else my_id(ctx) in post.saved


def my_notifications(ctx: Ctx) -> list[Record]:
    return list(ctx.state.notifications) if is_first_account(ctx) else []


def my_chats(ctx: Ctx) -> list[Record]:
    """Tasks write every chat as the usual account's, and some name only the other side."""
    first = is_first_account(ctx)
    return [
        chat
        for chat in ctx.state.conversations
        if my_id(ctx) in chat.participants
        or (first and (ME in chat.participants or len(chat.participants) < 2))
    ]


def unread(ctx: Ctx, chat: Record) -> int:
    return int(max(chat.unreadCount, 0)) if is_first_account(ctx) else 0


def _stand_in(user_id: str) -> dict[str, Any]:
    return _DEFAULT_ME if user_id == ME else _DEFAULT_ME | {"id": user_id, "username": user_id, "name": ""}


def user(ctx: Ctx, user_id: str) -> Record:
    """For display. Someone whom the state does not list is shown under their id."""
    users = ctx.state.users
    if user_id not in users:
        users = site.shape.parse({"users": {user_id: _stand_in(user_id)}}, lambda: None).users
    found: Record = users[user_id]
    return found


def stored_me(ctx: Ctx) -> Record:
    """For writing. The signed-in user is added to `users` if a task left them out."""
    if my_id(ctx) not in ctx.state.users:
        ctx.state.users[my_id(ctx)] = _stand_in(my_id(ctx))
    me: Record = ctx.state.users[my_id(ctx)]
    return me


unsent = UnsentText(site, owner=my_id)
site.helpers.update(
    user=user, is_saved=is_saved, my_notifications=my_notifications, my_chats=my_chats, unread=unread
)
