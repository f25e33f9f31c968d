"""Creating and arranging chats, teams and channels."""

from typing import Any

from cuakit.apps.base import Ctx, Invalid, Record, url
from cuakit.apps.team_chat.directory import others, picked
from cuakit.apps.team_chat.rooms import channels_of, find_room
from cuakit.apps.team_chat.state import PERMISSIONS, TEAM_COLOR, site


def _start_room(ctx: Ctx, room_id: str, first_tab: str) -> dict[str, Any]:
    """Store a room's empty history, and return the fields that new chats and channels share."""
    ctx.state.messages[room_id] = []
    first = {"tabId": f"tab_{first_tab}_{room_id}", "displayName": first_tab.title(), "type": first_tab}
    files = {"tabId": f"tab_files_{room_id}", "displayName": "Files", "type": "files"}
    return {
        "isPinned": False,
        "isMuted": False,
        "unreadCount": 0,
        "lastMessagePreview": "",
        "lastMessageTimestamp": ctx.now,
        "createdDateTime": ctx.now,
        "pinnedMessages": [],
        "tabs": [first | {"isDefault": True}, files | {"isDefault": False}],
    }


def _add_channel(ctx: Ctx, team: Record, channel_id: str, name: str, **fields: Any) -> None:
    channel = {
        "channelId": channel_id,
        "teamId": team.teamId,
        "displayName": name,
        "description": "",
        "membershipType": "standard",
        "isFavoriteByDefault": False,
        "members": [],
    }
    ctx.state.channels.append(channel | _start_room(ctx, channel_id, "posts") | fields)
    team.channels.append(channel_id)
    ctx.view.dialog = None
    ctx.go(url("/teams", team.teamId, "channels", channel_id))


@site.action
def create_channel(ctx: Ctx, team_id: str) -> None:
    team, name = ctx.state.teams.find(team_id), ctx.form.text("name", required="Enter a channel name.")
    if any(room.name.casefold() == name.casefold() for room in channels_of(ctx.state, team)):
        raise Invalid("This team already has a channel with that name.", "name")
    kind = ctx.form.choice("privacy", ("standard", "private"))
    members = [ctx.state.currentUser.userId, *picked(ctx)] if kind == "private" else []
    about = ctx.form.text("description")
    _add_channel(ctx, team, f"ch_{ctx.ms}", name, description=about, membershipType=kind, members=members)


@site.action
def create_team(ctx: Ctx) -> None:
    me, name = ctx.state.currentUser.userId, ctx.form.text("name", required="Enter a team name.")
    team = ctx.state.teams.append(
        {
            "teamId": f"team_{ctx.ms}",
            "displayName": name,
            "description": ctx.form.text("description"),
            "avatar": "",
            "avatarColor": TEAM_COLOR,
            "avatarInitials": "".join(word[0] for word in name.split()).upper()[:2],
            "visibility": ctx.form.choice("privacy", ("private", "public")),
            "isArchived": False,
            "isFavorite": False,
            "createdDateTime": ctx.now,
            "members": [me, *picked(ctx)],
            "owners": [me],
            "channels": [],
            "settings": dict.fromkeys(PERMISSIONS, True),
        }
    )
    _add_channel(ctx, team, f"ch_gen_{ctx.ms}", "General", isFavoriteByDefault=True)


def _open_chat(ctx: Ctx, people: list[str], topic: str = "") -> None:
    ctx.view.dialog = None
    for chat in ctx.state.chats:
        if chat.chatType == "oneOnOne" and len(people) == 1 and others(ctx.state, chat) == people:
            ctx.go(url("/chat", chat.chatId))
            return
    chat_id, group = f"chat_{ctx.ms}", len(people) > 1
    fields = {
        "chatId": chat_id,
        "chatType": "group" if group else "oneOnOne",
        "topic": topic if group else "",
        "participants": [ctx.state.currentUser.userId, *people],
        "isHidden": False,
        "lastMessageSenderId": "",
    }
    ctx.state.chats.insert(0, fields | _start_room(ctx, chat_id, "chat"))
    ctx.go(url("/chat", chat_id))


@site.action
def create_chat(ctx: Ctx) -> None:
    people = picked(ctx)
    if not people:
        raise Invalid("Choose at least one person.", "people")
    _open_chat(ctx, people, ctx.form.text("topic"))


@site.action
def chat_with(ctx: Ctx, user_id: str) -> None:
    _open_chat(ctx, [user_id])


@site.action
def toggle_room(ctx: Ctx, room_id: str, flag: str) -> None:
    record = find_room(ctx.state, room_id).record
    record[flag] = not record[flag]


@site.action
def favorite_team(ctx: Ctx, team_id: str) -> None:
    team = ctx.state.teams.find(team_id)
    team.isFavorite = not team.isFavorite
