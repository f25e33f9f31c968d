"""The in-memory state of web apps: one `Scope` per episode, and in it one `Session` per app and session id."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

MAX_STATE_BYTES = 32 * 2**20
MAX_STATE_DEPTH = 100
MAX_UPLOAD_BYTES = 64 * 2**20
TICK = timedelta(seconds=1)

State = dict[str, Any]


class LimitError(ValueError):
    """A state or an upload is past a documented limit."""


def clean_sid(sid: str | None) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "", sid or "")


def check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_STATE_DEPTH + 1):
        containers = [v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)]
        if not containers:
            return
        level = [child for container in containers for child in container]
    raise LimitError(f"the state is nested deeper than {MAX_STATE_DEPTH} levels")


def merged(base: Any, patch: Any) -> Any:
    """Return `base` with `patch` applied. Objects merge recursively; arrays, scalars and null replace."""
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: merged(base.get(key), value) for key, value in patch.items()}


def same(a: Any, b: Any) -> bool:
    """Return whether two JSON values are equal. Unlike in Python, `true` is not `1`."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(value, b[key]) for key, value in a.items())
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


def state_diff(initial: State, current: State) -> State:
    """Return the changed top-level keys. As in CUA-Gym, one is `added` if it was falsy in JavaScript."""
    return {
        key: {"added" if initial.get(key) in (None, False, "") else "modified": value}
        for key, value in current.items()
        if key not in initial or not same(initial[key], value)
    }


class Clock:
    """An episode's time, which moves only when advanced. Without a start it follows the real time."""

    def __init__(self, start: datetime | None) -> None:
        self._start = start
        self._elapsed = timedelta()

    def now(self) -> datetime:
        return self._start + self._elapsed if self._start else datetime.now(UTC)

    def advance(self, by: timedelta) -> None:
        self._elapsed += by


@dataclass(frozen=True)
class File:
    """An uploaded file."""

    name: str
    content_type: str
    data: bytes


@dataclass
class Session:
    """One app's states and uploads under one session id. States are replaced, never mutated, so can be shared."""

    sid: str
    initial: State | None = None
    current: State | None = None
    files: dict[str, File] = field(default_factory=dict)
    # The paths of records whose making cannot be taken back, such as sent mail. Deleting one leaves it here.
    irreversible: list[list[str]] = field(default_factory=list)
    reward_strings: set[str] = field(default_factory=set)  # its scope's
    actions_run: set[str] = field(default_factory=set)  # by name, those that a page has used with success
    pages: Any = None  # what the page layer remembers: open tabs, undo

    def put(self, state: State, *, baseline: bool, merge: bool) -> State:
        self.current = merged(self.current, state) if merge else state
        if baseline and self.initial is None:
            self.initial = self.current
        return self.current

    def reset(self) -> None:
        self.initial = self.current = self.pages = None
        self.irreversible = []

    def keep(self, file: File) -> State:
        """Store an upload, and describe it as the state API does."""
        if sum(len(kept.data) for kept in self.files.values()) + len(file.data) > MAX_UPLOAD_BYTES:
            raise LimitError(f"uploads are limited to {MAX_UPLOAD_BYTES // 2**20} MB per session")
        stored = f"{len(self.files) + 1:08x}_{re.sub(r'[^A-Za-z0-9._-]', '_', file.name)[-100:]}"
        self.files[stored] = file
        return {
            "original_name": file.name,
            "stored_name": stored,
            "size": len(file.data),
            "content_type": file.content_type,
            "url": f"/files/{self.sid}/{stored}",
        }


class Scope:
    """One episode's sessions and clock. Its requests are served one at a time, under `lock`."""

    def __init__(self, start: datetime | None = None) -> None:
        self.clock = Clock(start)
        self.lock = threading.Lock()
        self.reward_strings: set[str] = set()  # the string constants in the task's reward script
        self.update: Callable[[], None] = lambda: None  # carries out the task's rules, before a page is drawn
        self._sessions: dict[tuple[str, str], Session] = {}

    def started(self, app: str) -> Session | None:
        """Return the app's session that has a baseline."""
        return next(
            (each for (name, _), each in self._sessions.items() if name == app and each.initial), None
        )

    def session(self, app: str, sid: str | None) -> Session:
        name = clean_sid(sid) or "_default"
        return self._sessions.setdefault((app, name), Session(name, reward_strings=self.reward_strings))
