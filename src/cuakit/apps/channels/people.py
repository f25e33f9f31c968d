"""The people of the workspace, and how a message's text names them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from cuakit.apps.channels.state import unstored
from cuakit.apps.web import Record, matches

# A mention that was picked from the list, as it is stored: the user's id, then the display name.
PICKED_MENTION = re.compile(r"@\[([^\]:\n]{1,80}):([^\]\n]{0,80})\]")
_TYPED_MENTION = re.compile(r"(?<![\w@])@(\w[\w.'-]{0,40}(?: \w[\w.'-]{0,40}){0,3})")


class People:
    """Everyone in the workspace, by id."""

    def __init__(self, state: Record) -> None:
        self._state = state
        self.my_id: str = state.currentUser.userId or "user_1"

    @cached_property
    def me(self) -> Record:
        """The current user, with any gaps filled from their entry in `users`."""
        listed = self._state.users.get(self.my_id)
        merged = (listed.raw() if listed else {}) | self._state.currentUser.raw() | {"userId": self.my_id}
        user: Record = unstored(currentUser=merged).currentUser
        return user

    @cached_property
    def by_id(self) -> dict[str, Record]:
        return {user.userId: user for user in self._state.users} | {self.my_id: self.me}

    def name(self, user_id: str) -> str:
        user = self.by_id.get(user_id)
        return str((user and (user.fullName or user.displayName)) or user_id or "Unknown")

    def names(self, user_ids: list[str], most: int = 8) -> str:
        others = f" and {len(user_ids) - most} more" if len(user_ids) > most else ""
        return ", ".join(map(self.name, user_ids[:most])) + others

    def find(self, query: str) -> list[Record]:
        """Return the people whose name, title or email holds `query`, by name."""
        query = query.strip().removeprefix("@")
        found = (
            u for u in self.by_id.values() if matches(query, u.fullName, u.displayName, u.title, u.email)
        )
        return sorted(found, key=lambda user: self.name(user.userId).casefold())

    @cached_property
    def _ids_by_name(self) -> dict[str, set[str]]:
        ids: dict[str, set[str]] = {}
        for user in self.by_id.values():
            for name in (user.fullName, user.displayName):
                ids.setdefault(name.casefold(), set()).add(user.userId)
        return ids

    def typed_mention(self, words: str) -> tuple[str, str] | None:
        """Return the id of the one person whose name starts `words`, and that name as it was typed."""
        for end in reversed([word.end() for word in re.finditer(r"\w+", words)]):
            if ids := self._ids_by_name.get(words[:end].casefold()):
                return (next(iter(ids)), words[:end]) if len(ids) == 1 else None
        return None

    def mentioned(self, content: str) -> list[str]:
        """Return the ids of the people whom a message's text mentions, by a pick or by a typed name."""
        if "@" not in content:
            return []
        picked = [user_id for user_id, _ in PICKED_MENTION.findall(content) if user_id in self.by_id]
        typed = [
            found[0] for words in _TYPED_MENTION.findall(content) if (found := self.typed_mention(words))
        ]
        return list(dict.fromkeys(picked + typed))

    def label(self, mention: re.Match[str]) -> str:
        """Return how a stored mention reads."""
        return f"@{self.name(mention[1]) if mention[1] in self.by_id else mention[2]}"

    def readable(self, content: str) -> str:
        """Return a message's text with each stored mention as `@Full Name`."""
        return PICKED_MENTION.sub(self.label, content) if "@[" in content else content


def with_mentions(text: str, picks: Mapping[str, str]) -> str:
    """Return the text to store. `picks` maps the label of each picked mention to its stored form."""
    if not picks:
        return text
    labels = "|".join(map(re.escape, sorted(picks, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{labels})(?!\w)", lambda label: picks[label[0]], text)
