"""The messenger's shape and fixed vocabulary. Tasks compare these Chinese values, so they are stored as they are."""

from __future__ import annotations

from pathlib import Path

from cuakit.apps.web import (
    Alias,
    Ctx,
    DamageRules,
    Id,
    Instant,
    Invalid,
    MapOf,
    OneOf,
    Record,
    Site,
    new_records,
)

PREVIEWS = {
    "image": "[图片]",
    "file": "[文件]",
    "voice": "[语音]",
    "location": "[位置]",
    "transfer": "[转账]",
}
PREVIEWS |= {"hongbao": "[微信红包]"}
GREETING = "恭喜发财，大吉大利"
GENDERS = {"男": "Male", "女": "Female"}
TAGS = {"朋友": "Friends", "同事": "Colleagues", "家人": "Family"}
PLACES = {
    "北京市海淀区中关村": "Zhongguancun, Beijing",
    "北京市朝阳区国贸": "Guomao, Beijing",
    "上海市浦东新区陆家嘴": "Lujiazui, Shanghai",
    "杭州市西湖区": "West Lake, Hangzhou",
    "广州市天河区": "Tianhe, Guangzhou",
}
_UNKNOWN = "Unknown user"

_PERSON = {"avatar": "", "signature": "", "region": "", "phone": ""}
_MESSAGE = {
    "messageId": Alias(Id(), "id"),
    "senderId": Alias("", "from"),
    "content": Alias("", "text"),
    "timestamp": Instant(),
    "type": OneOf("text", *PREVIEWS, "system"),
    **dict.fromkeys(("isSelf", "recalled", "opened"), False),
    **dict.fromkeys(("greeting", "fileName", "fileSize", "locationName", "locationAddress"), ""),
    **dict.fromkeys(("amount", "duration"), 0),
}
_CONVERSATION = {
    "contactId": Alias(Id(), "userId", "id"),
    "lastMessage": "",
    "lastTime": Instant(),
    "unreadCount": Alias(0, "unread"),
    **dict.fromkeys(("isGroup", "isPinned", "isMuted"), False),
    "draft": "",
}
_MOMENT = {
    "postId": Id(),
    **dict.fromkeys(("userId", "content", "location"), ""),
    "images": [""],
    "timestamp": Instant(),
    "likes": [""],
    "comments": [{"commentId": Id(), "userId": "", "content": "", "replyTo": ""}],
}

site = Site(
    Path(__file__).parent,
    title="Chirrup",
    shape={
        "user": {"userId": "user_1", "nickname": "张三", "wechatId": "zhangsan_2024", **_PERSON}
        | {"gender": OneOf(*GENDERS), "coverImage": ""},
        "contacts": [
            {"userId": Alias(Id(), "id"), "nickname": Alias(_UNKNOWN, "name", "displayName"), **_PERSON}
            | {"wechatId": "", "gender": "", "tag": "", "isStar": False}
        ],
        "conversations": [_CONVERSATION],
        "messages": MapOf([_MESSAGE]),
        "moments": [_MOMENT],
        "groups": [
            {"groupId": Id(), "members": [""], "createdAt": Instant()}
            | dict.fromkeys(("name", "avatar", "createdBy", "description", "announcement"), "")
        ],
        "favorites": [
            {"favoriteId": Id(), "timestamp": Instant()}
            | dict.fromkeys(("type", "content", "source", "title", "preview", "fileName", "fileSize"), "")
        ],
    },
    needs=("contacts",),
    lasting=("query", "searched"),
    damage=DamageRules(
        bookkeeping=[
            *(f"conversations/*/{field}" for field in ("lastMessage", "lastTime", "unreadCount")),
            "favorites/*/timestamp",
            "moments/*/comments/*/timestamp",
            # A chat's place in the list, and the answers that the other side sends by itself.
            new_records("conversations", {"isPinned": False, "isMuted": False}),
            new_records("messages/*", {"isSelf": False}),
        ],
        deleted=[new_records("messages/*", {"recalled": True})],
        unfinished=["conversations/*/draft"],
    ),
)


def party(ctx: Ctx, party_id: str) -> Record | None:
    """The user, contact or group with this id."""
    state = ctx.state
    found: Record | None = state.contacts.get(party_id) or state.groups.get(party_id)
    return state.user if party_id == state.user.userId else found


def name_of(ctx: Ctx, party_id: str) -> str:
    found = party(ctx, party_id)
    if found is None:
        return _UNKNOWN
    return str(found.name if found is ctx.state.groups.get(party_id) else found.nickname)


def is_mine(ctx: Ctx, message: Record) -> bool:
    return bool(message.isSelf or message.senderId == ctx.state.user.userId)


def has_left(ctx: Ctx, chat_id: str) -> bool:
    """Leaving also removes the conversation. Some states leave the user out of a group that they are in."""
    group, me = ctx.state.groups.get(chat_id), ctx.state.user.userId
    return bool(group and me not in group.members and not ctx.state.conversations.get(chat_id))


def require_membership(ctx: Ctx, chat_id: str) -> None:
    if has_left(ctx, chat_id):
        raise Invalid("You are no longer in this group.")


site.helpers.update(party=party, name_of=name_of, is_mine=is_mine, has_left=has_left)
site.helpers.update(GREETING=GREETING, GENDERS=GENDERS, TAGS=TAGS, PLACES=PLACES)
