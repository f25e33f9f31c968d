"""Chats and channels as one kind of thing, and the threads in them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from cuakit.apps.team_chat.directory import name_of, others
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Invalid, Record, url


@dataclass(frozen=True)
class Room:
    id: str
    kind: str
    name: str
    route: str
    record: Record
    team: Record | None = None

    @property
    def place(self) -> str:
        return f"{self.team.displayName} > {self.name}" if self.team else self.name

    @property
    def members(self) -> list[str]:
        if self.team is None:
            return list(self.record.participants)
        return list(self.record.members if self.record.membershipType == "private" else self.team.members)


@dataclass(frozen=True)
class PostThread:
    first: Record
    replies: list[Record]

    @property
    def messages(self) -> list[Record]:
        return [self.first, *self.replies]

    def holds(self, message_id: str | None) -> bool:
        return any(message.messageId == message_id for message in self.messages)


def chat_room(state: Record, chat: Record) -> Room:
    name = chat.topic or ", ".join(name_of(state, user) for user in others(state, chat)) or "Just you"
    return Room(chat.chatId, "chat", name, url("/chat", chat.chatId), chat)


def channels_of(state: Record, team: Record) -> list[Room]:
    listed = [
        channel
        for channel in state.channels
        if channel.teamId == team.teamId or (not channel.teamId and channel.channelId in team.channels)
    ]
    base = url("/teams", team.teamId, "channels")
    return [
        Room(channel.channelId, "channel", channel.displayName, url(base, channel.channelId), channel, team)
        for channel in (*team.nestedChannels, *listed)
    ]


def all_rooms(state: Record) -> dict[str, Room]:
    chats = [chat_room(state, chat) for chat in state.chats]
    channels = [room for team in state.teams for room in channels_of(state, team)]
    return {room.id: room for room in (*chats, *channels)}


def find_room(state: Record, room_id: str) -> Room:
    room = all_rooms(state).get(room_id)
    if room is None:
        raise Invalid("That conversation no longer exists.")
    return room


def recent_chats(state: Record) -> list[Room]:
    def last_used(chat: Record) -> float:
        moment: datetime | None = chat.lastMessageTimestamp or chat.createdDateTime
        return moment.timestamp() if moment else 0

    return [chat_room(state, chat) for chat in sorted(state.chats, key=last_used, reverse=True)]


def threads(state: Record, room: Room) -> list[PostThread]:
    """Oldest first. A reply whose parent is missing starts a thread of its own."""
    stored = (*room.record.posts, *state.messages[room.id])
    found: list[PostThread] = []
    by_message: dict[str, PostThread] = {}
    for message in sorted(stored, key=lambda message: (bool(message.replyToId), message.createdDateTime)):
        thread = by_message.get(message.replyToId)
        if thread:
            thread.replies.append(message)
        else:
            thread = PostThread(message, list(message.replies))
            found.append(thread)
        by_message[message.messageId] = thread
    return sorted(found, key=lambda thread: thread.first.createdDateTime)


def live_messages(state: Record, room: Room) -> list[Record]:
    every = (message for thread in threads(state, room) for message in thread.messages)
    return [message for message in every if not message.deletedDateTime]


site.helpers.update(channels_of=channels_of, recent_chats=recent_chats, all_rooms=all_rooms)
site.helpers.update(live_messages=live_messages)
