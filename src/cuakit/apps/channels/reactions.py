"""A message's reactions, in each of the shapes that states give them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cuakit.apps.web import emoji_name, emoji_of

QUICK_REACTIONS = ("👍", "❤️", "👀")


@dataclass(frozen=True)
class Reaction:
    emoji: str
    users: list[str]
    count: int  # more than the users, where a state gives only a number

    @property
    def name(self) -> str:
        return f"{self.emoji} {emoji_name(self.emoji)}".strip()


def _entries(stored: Any) -> list[Any]:
    """Return the reactions as a list, with a bare emoji or a map's entry as an object."""
    if isinstance(stored, dict):
        return [{"emoji": key, "users" if isinstance(v, list) else "count": v} for key, v in stored.items()]
    listed = stored if isinstance(stored, list) else []
    return [{"emoji": entry, "count": 1} if isinstance(entry, str) else entry for entry in listed]


def _read(entry: Any) -> Reaction | None:
    if not isinstance(entry, dict) or not isinstance(emoji := entry.get("emoji", entry.get("name")), str):
        return None
    listed = entry.get("users", entry.get("userIds", [entry.get("userId")]))
    users = [user for user in listed if isinstance(user, str)] if isinstance(listed, list) else []
    count = entry["count"] if type(entry.get("count")) is int else 0
    return Reaction(emoji_of(emoji)[:40], users, max(count, len(users)))


def read_reactions(stored: Any) -> list[Reaction]:
    """Return one reaction for each emoji that somebody has used."""
    merged: dict[str, Reaction] = {}
    for found in map(_read, _entries(stored)):
        if found and found.count:
            earlier = merged.get(found.emoji, Reaction(found.emoji, [], 0))
            merged[found.emoji] = Reaction(
                found.emoji, earlier.users + found.users, earlier.count + found.count
            )
    return list(merged.values())


def with_reaction(stored: Any, emoji: str, user_id: str, *, adding: bool) -> Any:
    """Return the reactions to store once the user has added or removed this one."""
    entries = _entries(stored)
    same = [(n, found) for n, entry in enumerate(entries) if (found := _read(entry)) and found.emoji == emoji]
    mine = [(n, found) for n, found in same if user_id in found.users]
    if bool(mine) == adding:
        return stored
    if not same:
        return [*entries, {"emoji": emoji, "users": [user_id]}]
    position, found = (mine or same)[0]
    users = [*found.users, user_id] if adding else [user for user in found.users if user != user_id]
    count = found.count + len(users) - len(found.users)
    counted = {"count": count} if "count" in entries[position] else {}
    entries[position] = entries[position] | {"users": users} | counted
    if not count:
        del entries[position]
    return entries
