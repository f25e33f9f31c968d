"""One conversation's messages, sorted into its main list and its threads."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.channels.state import unstored
from cuakit.apps.web import Record


class History:
    """The messages of a channel or a direct message.

    A reply is known by its `threadId` or by its thread's `replies`, since a state may have only one of them.
    """

    def __init__(self, listed: Iterable[Record], threads: Iterable[Record]) -> None:
        self.messages = list(listed)
        self.by_id = {message.messageId: message for message in self.messages}
        self.threads: dict[str, Record] = {}  # by the parent's id, as is `replies`
        self.replies: dict[str, list[Record]] = {}
        self.parent_of: dict[str, str] = {}
        self.main: list[Record] = []
        self.deleted: set[str] = set()  # parents that are gone, while their replies remain
        self._parents: dict[str, str] = {}  # by the thread's id
        self._listed_under: dict[str, str] = {}
        for thread in threads:
            self._add_thread(thread)
        for message in self.messages:
            self._place(message)

    def _add_thread(self, thread: Record) -> None:
        self.threads.setdefault(thread.parentMessageId, thread)
        self._parents[thread.threadId] = thread.parentMessageId
        for reply in thread.replies:
            reply_id = reply if isinstance(reply, str) else reply.messageId
            self._listed_under[reply_id] = thread.parentMessageId
            if not isinstance(reply, str) and reply_id not in self.by_id:
                self.by_id[reply_id] = reply
                self.messages.append(reply)

    def _parent(self, message: Record) -> str | None:
        own_id, thread_id = message.messageId, message.threadId
        if thread_id and thread_id not in self._parents:
            # With no record of the thread, its id is the parent's own, or the first message with it is the parent.
            names_parent = thread_id in self.by_id and thread_id not in self.parent_of
            self._parents[thread_id] = self._listed_under.get(own_id, thread_id if names_parent else own_id)
        if own_id in self.threads or own_id in self.replies:
            return None
        parent = self._parents[thread_id] if thread_id else self._listed_under.get(own_id)
        return None if parent == own_id else parent

    def _place(self, message: Record) -> None:
        parent = self._parent(message)
        if parent is None:
            self.main.append(message)
            return
        if parent not in self.by_id:
            marker = {"messageId": parent, "timestamp": message.timestamp.isoformat()}
            self.by_id[parent] = unstored(messages={"": [marker]}).messages[""][0]
            self.main.append(self.by_id[parent])
            self.deleted.add(parent)
        self.parent_of[message.messageId] = parent
        self.replies.setdefault(parent, []).append(message)
