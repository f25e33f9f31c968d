"""The sales state's shape, and its users."""

from __future__ import annotations

from pathlib import Path

from cuakit.apps.sales.kinds import KINDS
from cuakit.apps.web import Ctx, DamageRules, Extra, Id, Instant, ListOf, Maybe, Record, Site

SETTINGS = {"language": "English", "timezone": "", "emailNotifications": True, "taskReminders": True}
_TIME = Maybe(Instant())
_TEXTS = dict.fromkeys(("firstName", "lastName", "email", "phone", "title", "department", "role"), "")
_ME = _TEXTS | {
    "userId": "user-1",
    "firstName": "John",
    "lastName": "Smith",
    "timezone": "America/New_York",
    "locale": "en-US",
    "theme": "lightning",
    "settings": Extra(SETTINGS),
}
_STOCK_USERS = [
    {"userId": "user-2", "firstName": "Emma", "lastName": "Wilson"},
    {"userId": "user-3", "firstName": "Michael", "lastName": "Chen"},
    {"userId": "user-4", "firstName": "Sarah", "lastName": "Davis"},
    {"userId": "user-5", "firstName": "David", "lastName": "Brown"},
]
_RELATED = {"relatedToType": "", "relatedToId": ""}
_ACTIVITY = {
    "activityId": Id(),
    "type": "task",
    "subject": "",
    "priority": "Normal",
    "status": "Not Started",
    "dueDate": _TIME,
    "startDateTime": _TIME,
    "endDateTime": _TIME,
    "createdDate": _TIME,
    "assignedToId": "",
    "description": "",
    **_RELATED,
}
_SAID = {"userId": "", "content": "", "createdDate": Instant(), "likeCount": 0, "likes": [""]}
_POST = {"postId": Id(), **_SAID, **_RELATED, "commentCount": 0, "comments": [{"commentId": Id(), **_SAID}]}
_FILE = {"fileId": Id(), "name": "", "type": "", "size": 0, "url": "", "ownerId": "", "uploadDate": Instant()}

site = Site(
    Path(__file__).parent,
    title="Dealspring",
    shape={
        "user": _ME,
        "users": ListOf({"userId": Id(), **_TEXTS}, _STOCK_USERS),
        **{key: [kind.shape()] for key, kind in KINDS.items()},
        "activities": [_ACTIVITY],
        "chatterPosts": [_POST],
        "files": [_FILE],
        "following": [""],
        "recentlyViewed": [{"id": Id(), "type": ""}],
        "dismissedNotifications": [""],
        "dashboards": Extra([{"dashboardId": Id(), "name": "", "description": "", "chartType": "bar"}]),
    },
    needs=((*KINDS, "activities", "chatterPosts"),),
    damage=DamageRules(
        bookkeeping=[
            "recentlyViewed",
            *(f"{key}/*/modifiedDate" for key in KINDS),
            *("cases/*/closedDate", "chatterPosts/*/likeCount", "chatterPosts/*/commentCount"),
            "chatterPosts/*/comments/*/likeCount",
        ],
        defaults={"user/settings/timezone": _ME["timezone"]},
    ),
)


def user_of(state: Record, user_id: str) -> Record | None:
    """Return a user. The current one's profile is under `user`, and need not be in `users`."""
    found: Record | None = state.user if user_id == state.user.userId else state.users.get(user_id)
    return found


def user_name(state: Record, user_id: str) -> str:
    user = user_of(state, user_id)
    return (user and f"{user.firstName} {user.lastName}".strip()) or user_id


def user_choices(state: Record) -> dict[str, str]:
    ids = [state.user.userId, *(user.userId for user in state.users)]
    return {user_id: user_name(state, user_id) for user_id in ids}


def close_dialog(ctx: Ctx, message: str = "") -> None:
    ctx.view.dialog = ctx.view.lookups = None
    if message:
        ctx.toast(message)


site.helpers.update(KINDS=KINDS, user_name=user_name, user_choices=user_choices)
