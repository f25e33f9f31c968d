"""Creating, changing and removing chats, teams and channels."""

from typing import Any

from cuakit.apps.team_chat.directory import colleagues, others, picked, repick
from cuakit.apps.team_chat.rooms import Room, channels_of, find_room
from cuakit.apps.team_chat.state import PERMISSIONS, TEAM_COLOR, site
from cuakit.apps.web import Ctx, Invalid, Record, url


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


def _channel_name(ctx: Ctx, team: Record, channel_id: str | None = None) -> str:
    name = ctx.form.text("name", required="Enter a channel name.")
    for room in channels_of(ctx.state, team):
        if room.id != channel_id and room.name.casefold() == name.casefold():
            raise Invalid("This team already has a channel with that name.", "name")
    return name


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split()).upper()[:2]


@site.action
def create_channel(ctx: Ctx, team_id: str) -> None:
    team = ctx.state.teams.find(team_id)
    name = _channel_name(ctx, team)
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
            "avatarInitials": _initials(name),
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


@site.action
def edit_channel(ctx: Ctx, team_id: str, room_id: str) -> None:
    channel, form = find_room(ctx.state, room_id).record, ctx.form
    channel.displayName = _channel_name(ctx, ctx.state.teams.find(team_id), room_id)
    channel.description = form.text("description")
    kind = form.choice("privacy", ("standard", "private"))
    if kind != channel.membershipType:
        channel.update(membershipType=kind, members=[ctx.state.currentUser.userId] * (kind == "private"))
    if kind == "private":
        repick(ctx, channel.members)
    ctx.view.dialog = None


@site.action
def edit_chat(ctx: Ctx, room_id: str) -> None:
    chat = ctx.state.chats.find(room_id)
    if not picked(ctx):
        raise Invalid("Choose at least one person.", "people")
    chat.topic = ctx.form.text("topic")
    repick(ctx, chat.participants)
    ctx.view.dialog = None


@site.action
def edit_team(ctx: Ctx, team_id: str) -> None:
    team, name = ctx.state.teams.find(team_id), ctx.form.text("name", required="Enter a team name.")
    if name != team.displayName:
        team.update(displayName=name, avatarInitials=_initials(name))
    team.description = ctx.form.text("description")
    team.visibility = ctx.form.choice("privacy", ("private", "public"))
    if any(
        user.userId in team.owners and user.userId in team.members and user.userId not in picked(ctx)
        for user in colleagues(ctx.state)
    ):
        raise Invalid("An owner cannot be removed from the team.", "people")
    repick(ctx, team.members)
    ctx.view.dialog = None


def _remove(ctx: Ctx, room: Room) -> None:
    """A room takes with it its messages, its files and the notifications that lead to it."""
    state = ctx.state
    for holder in (state.chats, state.channels, *([room.team.nestedChannels] if room.team else [])):
        holder.remove(room.record)
    if room.team:
        room.team.channels.remove(room.id)
    state.messages.remove(room.id)
    for dependents in (state.files, state.notifications):
        dependents.remove_where(lambda record: record.containerId == room.id)


@site.action
def delete_room(ctx: Ctx, room_id: str) -> None:
    room = find_room(ctx.state, room_id)
    _remove(ctx, room)
    ctx.toast(f"{room.kind.title()} deleted.")
    ctx.go(url("/teams", room.team.teamId) if room.team else "/chat")


@site.action
def delete_team(ctx: Ctx, team_id: str) -> None:
    team = ctx.state.teams.find(team_id)
    for room in channels_of(ctx.state, team):
        _remove(ctx, room)
    ctx.state.teams.remove(team)
    ctx.toast("Team deleted.")
    ctx.go("/teams")
