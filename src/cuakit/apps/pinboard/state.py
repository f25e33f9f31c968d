"""The pinboard's shape, and who owns what."""

from __future__ import annotations

from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Color,
    Ctx,
    DamageRules,
    Id,
    Instant,
    ListOf,
    Maybe,
    OneOf,
    Record,
    Site,
    UnsentText,
    new_records,
)

_CREATED = Alias(Instant(ms=True), "created")
_CATEGORIES = [
    {"id": f"cat_{tag}", "name": name, "tag": tag, "icon": "", "color": color}
    for tag, name, color in (
        ("interior", "Home decor", "#8a6a4f"),
        ("food", "Food and drink", "#b4532a"),
        ("travel", "Travel", "#2f6f8f"),
        ("fashion", "Fashion", "#8c3d68"),
        ("diy", "DIY and crafts", "#5b7a35"),
        ("art", "Art", "#5a4b9c"),
    )
]


def _user(user_id: object, username: str, name: str) -> dict[str, object]:
    return {
        "id": user_id,
        "username": Alias(username, "handle", "name"),
        "name": Alias(name, "username"),
        "avatar": Alias("", "image", "photo", "profileImage"),
        "bio": "",
        "website": "",
        "followers": [""],
        "following": [""],
        "monthlyViews": 0,
    }


_PIN = {
    "id": Id(),
    "userId": Alias("u1", "user", "authorId", "author"),
    "title": Alias("", "name"),
    "description": Alias("", "desc", "text", "body"),
    "image": Alias("", "img", "src", "imageUrl"),
    "imageWidth": 400,
    "imageHeight": 500,
    "url": Alias("", "link", "sourceUrl"),
    "boardId": Maybe(""),
    "sectionId": Maybe(""),
    "altText": "",
    "tags": [""],
    **dict.fromkeys(("likes", "commentCount", "saves"), 0),
    "likedBy": [""],
    "createdAt": _CREATED,
}
_BOARD = {
    "id": Id(),
    "userId": Alias("u1", "user"),
    "name": Alias("", "title"),
    "description": "",
    "privacy": OneOf("public", "secret"),
    "coverPinId": Maybe(""),
    "pins": [""],
    "sections": [{"id": Id(), "name": Alias("", "title"), "pins": [""]}],
    "collaborators": [""],
    "updatedAt": Instant(ms=True),
    "archived": False,
    "mergedIntoBoardId": Maybe(""),
}
_COMMENT = {
    "id": Id(),
    "pinId": "",
    "userId": Alias("u1", "user"),
    "text": Alias("", "body", "content", "message"),
    "likes": 0,
    "likedBy": [""],
    "createdAt": _CREATED,
}
_CHAT = {
    "id": Id(),
    "participants": [""],
    "messages": [{"id": Id(), "senderId": "", "text": "", "createdAt": _CREATED}],
    "updatedAt": Instant(ms=True),
}

site = Site(
    Path(__file__).parent,
    title="Corkly",
    shape={
        "currentUser": _user("u1", "sarah_designs", "Sarah"),
        "users": [_user(Id(), "", "")],
        "pins": [_PIN],
        "boards": [_BOARD],
        "comments": [_COMMENT],
        "notifications": [
            {
                "id": Id(),
                "fromUserId": "",
                "targetId": "",
                "message": "",
                "read": False,
                "createdAt": _CREATED,
            }
        ],
        "searchQuery": "",
        "selectedCategory": Maybe(""),
        "lastUsedBoardId": "b1",
        "messages": [_CHAT],
        "exploreCategories": ListOf({"id": Id(), "name": "", "tag": "", "color": Color("#555")}, _CATEGORIES),
    },
    needs=("pins",),
    damage=DamageRules(
        bookkeeping=[
            "users",  # only ever changed to mirror `currentUser`
            "lastUsedBoardId",
            *(f"pins/*/{name}" for name in ("saves", "likes", "commentCount", "boardId", "sectionId")),
            *(f"boards/*/{name}" for name in ("createdAt", "updatedAt", "coverPinId", "mergedIntoBoardId")),
            "comments/*/likes",
            "messages/*/updatedAt",
        ],
        deleted=[new_records("messages", {"messages": []})],
    ),
)


def user(ctx: Ctx, user_id: str) -> Record | None:
    found: Record | None = ctx.state.users.get(user_id)
    return ctx.state.currentUser if user_id == ctx.state.currentUser.id else found


def my_boards(ctx: Ctx) -> list[Record]:
    """The boards that the user can save to."""
    me = ctx.state.currentUser.id
    return [
        board
        for board in ctx.state.boards
        if me in (board.userId, *board.collaborators) and not board.archived
    ]


def quick_board(ctx: Ctx) -> Record | None:
    boards = my_boards(ctx)
    return next(
        (board for board in boards if board.id == ctx.state.lastUsedBoardId), next(iter(boards), None)
    )


unsent = UnsentText(site)
site.helpers.update(user=user, my_boards=my_boards, quick_board=quick_board)
