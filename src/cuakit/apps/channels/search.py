"""Searching messages, by words, by modifiers such as `from:` and by the filters in the address."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from cuakit.apps.channels.workspace import Post, Workspace
from cuakit.apps.web import Form, Invalid, matches, midnight

HAS = {"reactions": "Reactions", "files": "Files", "links": "Links", "pins": "Pins", "threads": "Threads"}
PERIODS = {"today": "Today", "yesterday": "Yesterday", "7": "Last 7 days", "30": "Last 30 days"}
FILTERS = ("from", "in", "has", "date", "start", "end")
_PART = re.compile(r'(-?)(?:(from|in|has|is|before|after|on):)?(?:[@#]?["“]([^"”]*)["”]?|(\S+))', re.I)
_DAY = timedelta(days=1)

Test = Callable[[Post], object]
_KINDS: dict[str, Test] = {
    "reaction": lambda post: post.reactions,
    "file": lambda post: len(post.message.attachments),
    "link": lambda post: "http://" in post.message.content or "https://" in post.message.content,
    "pin": lambda post: post.id in post.conversation.pinned,
    "pinned": lambda post: post.id in post.conversation.pinned,
    "thread": lambda post: post.replies or post.parent,
    "saved": lambda post: post.id in post.conversation.workspace.saved,
    "dm": lambda post: post.conversation.is_dm,
}


def _comparable(text: str) -> str:
    """Return text without case, emphasis or extra spaces, so that a phrase matches as it reads."""
    return " ".join(text.casefold().replace("*", "").replace("`", "").replace("’", "'").split())


class Search:
    """A parsed search. `problems` says which parts of it were not understood."""

    def __init__(self, workspace: Workspace, query: Mapping[str, str], now: datetime) -> None:
        self._workspace, self._today = workspace, midnight(now)
        self._oldest_first = query.get("sort") == "oldest"
        self._tests: list[Test] = []
        self._excluded: list[str] = []
        self.terms: list[str] = []
        self.problems: list[str] = []
        for minus, modifier, phrase, word in _PART.findall(query.get("q", "")[:300]):
            if modifier:
                self._add_modifier(modifier.lower(), phrase or word, negated=bool(minus))
            elif term := _comparable(phrase or word):
                (self._excluded if minus else self.terms).append(term)
        self._add_filters(query)

    @property
    def is_blank(self) -> bool:
        return not (self.terms or self._tests or self._excluded or self.problems)

    def _add_filters(self, query: Mapping[str, str]) -> None:
        if sender := query.get("from"):
            self._tests.append(lambda post: post.message.senderId == sender)
        if place := query.get("in"):
            self._tests.append(lambda post: post.conversation.id == place)
        if kind := query.get("has"):
            self._add_modifier("has", kind)
        if (period := query.get("date", "")) in PERIODS:
            if period.isdigit():
                self._tests.append(lambda post: post.message.timestamp >= self._today - int(period) * _DAY)
            else:
                self._add_modifier("on", period)
        for key, modifier in (("start", "before"), ("end", "after")):
            if key in query:
                self._add_modifier(modifier, query[key], negated=True)

    def _add_modifier(self, modifier: str, value: str, *, negated: bool = False) -> None:
        try:
            test = self._test(modifier, value)
        except Invalid as problem:
            self.problems.append(f"“{modifier}:{value[:40]}” was not understood. {problem.message}")
        else:
            self._tests.append((lambda post: not test(post)) if negated else test)

    def _test(self, modifier: str, value: str) -> Test:
        name = value.lstrip("@#").casefold()
        if modifier == "from":
            senders = self._senders(name)
            return lambda post: post.message.senderId in senders
        if modifier == "in":
            places = self._places(name)
            return lambda post: post.conversation.id in places
        if modifier in ("has", "is"):
            if name.removesuffix("s") not in _KINDS:
                raise Invalid(f"Use one of: {', '.join(_KINDS)}.")
            return _KINDS[name.removesuffix("s")]
        day = self._day(name)
        wanted = {"before": -1, "on": 0, "after": 1}[modifier]
        return lambda post: (post.message.timestamp >= day + _DAY) - (post.message.timestamp < day) == wanted

    def _senders(self, name: str) -> set[str]:
        people = self._workspace.people
        if name == "me":
            return {people.my_id}
        exact = {
            u.userId for u in people.by_id.values() if name in map(str.casefold, (u.fullName, u.displayName))
        }
        found = exact or {user_id for user_id in people.by_id if matches(name, people.name(user_id))}
        if not found:
            raise Invalid("Nobody has that name.")
        return found

    def _places(self, name: str) -> set[str]:
        every = self._workspace.conversations.values()
        found = {c.id for c in every if c.name.casefold() == name} or {
            c.id for c in every if matches(name, c.name)
        }
        if not found:
            raise Invalid("No conversation has that name.")
        return found

    def _day(self, text: str) -> datetime:
        named = {"today": self._today, "yesterday": self._today - _DAY}
        try:
            day = named.get(text) or Form({"day": [text]}, self._today).date("day")
        except Invalid:
            day = None
        if day is None:
            raise Invalid("Give a date such as 2026-03-14.")
        return day

    def _has_words(self, post: Post) -> bool:
        text = _comparable(self._workspace.people.readable(post.message.content))
        if not self._excluded and all(term in text for term in self.terms):
            return True
        for file in post.message.attachments:
            text += f" {_comparable(file.name)}"
        return all(term in text for term in self.terms) and not any(term in text for term in self._excluded)

    def results(self) -> list[Post]:
        if self.is_blank or self.problems:
            return []
        found = list(self._workspace.posts())
        for test in (*self._tests, self._has_words):
            found = list(filter(test, found))
        found.sort(key=lambda post: post.message.timestamp)
        return found if self._oldest_first else found[::-1]
