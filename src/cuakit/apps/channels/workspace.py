"""The state as pages and actions use it: conversations, and the messages in them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from cuakit.apps.channels.history import History
from cuakit.apps.channels.people import People
from cuakit.apps.channels.reactions import Reaction, read_reactions
from cuakit.apps.web import Invalid, Record, fmt, matches, url


class Conversation:
    """A channel or a direct message."""

    def __init__(self, workspace: Workspace, record: Record, *, is_dm: bool) -> None:
        self.workspace, self.record, self.is_dm = workspace, record, is_dm
        self.id: str = record.dmId if is_dm else record.channelId

    @property
    def route(self) -> str:
        return url("/dm" if self.is_dm else "/channel", self.id)

    @property
    def reference(self) -> dict[str, str | None]:
        """The fields by which a thread or a notification names this conversation."""
        return {"channelId": None if self.is_dm else self.id, "dmId": self.id if self.is_dm else None}

    @cached_property
    def members(self) -> list[str]:
        """The members' ids. A channel that does not list its members has everyone."""
        listed = self.record.participants if self.is_dm else self.record.members
        return list(dict.fromkeys(self.workspace.people.by_id if listed is None else listed))

    @property
    def others(self) -> list[str]:
        """The members but for the user, unless the user is alone."""
        me = self.workspace.people.my_id
        return [member for member in self.members if member != me] or [me]

    @cached_property
    def name(self) -> str:
        if self.is_dm:
            return self.workspace.people.names(self.others)
        return str(self.record.name.removeprefix("#") or self.id)

    @property
    def label(self) -> str:
        return self.name if self.is_dm else f"#{self.name}"

    @property
    def icon(self) -> str:
        return "message-circle" if self.is_dm else "lock" if self.record.isPrivate else "hash"

    @property
    def joined(self) -> bool:
        return self.is_dm or self.record.members is None or self.workspace.people.my_id in self.record.members

    @property
    def archived(self) -> bool:
        return self.is_dm and bool(self.record.isArchived or self.record.archivedAt)

    @property
    def unread(self) -> int:
        return max(0, int(self.record.unreadCount))

    @cached_property
    def pinned(self) -> set[str]:
        return set() if self.is_dm else set(self.record.pinnedMessages)

    @cached_property
    def history(self) -> History:
        listed = list(self.workspace.state.messages[self.id])
        threads = self.workspace.threads.get(self.id, [])
        if unplaced := self.workspace.threads.get(None):
            ids = {message.messageId for message in listed}
            threads = threads + [thread for thread in unplaced if thread.parentMessageId in ids]
        return History(listed, threads)

    def post(self, message_id: str | None) -> Post | None:
        message = self.history.by_id.get(message_id)
        return Post(self, message) if message else None

    def posts(self, messages: list[Record]) -> list[Post]:
        return [Post(self, message) for message in messages]


@dataclass(frozen=True)
class Post:
    """A message in its conversation."""

    conversation: Conversation
    message: Record

    @property
    def id(self) -> str:
        return str(self.message.messageId)

    @property
    def args(self) -> dict[str, str]:
        """The arguments by which an action finds this message."""
        return {"conversation_id": self.conversation.id, "message_id": self.id}

    @property
    def sender(self) -> str:
        return self.conversation.workspace.people.name(self.message.senderId)

    @property
    def is_mine(self) -> bool:
        return bool(self.message.senderId == self.conversation.workspace.people.my_id)

    @property
    def is_deleted(self) -> bool:
        return self.id in self.conversation.history.deleted

    @property
    def parent(self) -> Post | None:
        return self.conversation.post(self.conversation.history.parent_of.get(self.id))

    @property
    def replies(self) -> list[Record]:
        return self.conversation.history.replies.get(self.id, [])

    @property
    def repliers(self) -> list[str]:
        return list(dict.fromkeys(reply.senderId for reply in self.replies))

    @property
    def thread(self) -> Record | None:
        return self.conversation.history.threads.get(self.id)

    @property
    def is_followed(self) -> bool:
        return self.thread is not None and self.conversation.workspace.people.my_id in self.thread.followers

    @property
    def reactions(self) -> list[Reaction]:
        return read_reactions(self.message.reactions)

    @property
    def my_emoji(self) -> list[str]:
        return [
            each.emoji for each in self.reactions if self.conversation.workspace.people.my_id in each.users
        ]

    @property
    def route(self) -> str:
        """The address of this message in its context, with its thread open if it is a reply or has any."""
        if parent := self.parent:
            return url(self.conversation.route, at=parent.id, thread=parent.id, reply_at=self.id)
        return url(self.conversation.route, at=self.id, thread=self.id if self.replies else None)

    def excerpt(self, length: int = 60) -> str:
        text = self.conversation.workspace.people.readable(self.message.content[: length * 4])
        words = " ".join(text.replace("**", "").split()) or ", ".join(
            file.name for file in self.message.attachments
        )
        return words if len(words) <= length else f"{words[:length].rstrip()}…"


class Workspace:
    """Every conversation and person. Each part is worked out only when it is first used."""

    def __init__(self, state: Record) -> None:
        self.state, self.people = state, People(state)

    @cached_property
    def channels(self) -> list[Conversation]:
        return [Conversation(self, channel, is_dm=False) for channel in self.state.channels]

    @cached_property
    def dms(self) -> list[Conversation]:
        return [Conversation(self, dm, is_dm=True) for dm in self.state.dms]

    @cached_property
    def conversations(self) -> dict[str, Conversation]:
        return {conversation.id: conversation for conversation in self.channels + self.dms}

    @cached_property
    def threads(self) -> dict[str | None, list[Record]]:
        """The threads by their conversation's id. Those that name no known conversation are under None."""
        grouped: dict[str | None, list[Record]] = {}
        for thread in self.state.threads:
            place = thread.channelId or thread.dmId
            if thread.parentMessageId:
                grouped.setdefault(place if place in self.conversations else None, []).append(thread)
        return grouped

    @cached_property
    def saved(self) -> set[str]:
        return set(self.state.bookmarkedMessages)

    @cached_property
    def _posts_by_id(self) -> dict[str, Post]:
        return {post.id: post for post in self.posts()}

    @cached_property
    def notifications(self) -> list[Record]:
        """The user's own notifications. In some states `userId` is the sender, and not the recipient."""

        def is_mine(notification: Record) -> bool:
            if notification.userId in ("", self.people.my_id):
                return True
            post = self.subject_of(notification)
            is_mention = notification.type == "mention"
            return not (post and is_mention) or post.message.senderId == notification.userId

        return list(filter(is_mine, self.state.notifications))

    def subject_of(self, notification: Record) -> Post | None:
        conversation = self.conversations.get(notification.channelId or notification.dmId)
        if conversation:
            return conversation.post(notification.messageId)
        return self._posts_by_id.get(notification.messageId)

    def posts(self) -> Iterator[Post]:
        for conversation in self.conversations.values():
            yield from conversation.posts(conversation.history.messages)

    def find_channels(self, query: str) -> list[Conversation]:
        query = query.strip().removeprefix("#")
        return [c for c in self.channels if matches(query, c.name, c.record.description, c.record.topic)]

    def conversation(self, conversation_id: str) -> Conversation:
        """Return this conversation, or refuse the action if it is gone."""
        if conversation_id not in self.conversations:
            raise Invalid("That conversation no longer exists.")
        return self.conversations[conversation_id]

    def post(self, conversation_id: str, message_id: str) -> Post:
        """Return this message, or refuse the action if it is gone."""
        post = self.conversation(conversation_id).post(message_id)
        if post is None:
            raise Invalid("That message no longer exists.")
        return post

    def clock(self, moment: datetime) -> str:
        return fmt(moment, "%H:%M" if self.state.settings.use24Hour else "%-I:%M %p")

    def day_and_time(self, moment: datetime) -> str:
        return f"{fmt(moment, '%b %-d, %Y')} at {self.clock(moment)}"
