"""What pages and actions receive (`Ctx`), and what pages return (`Screen` or `Redirect`)."""

from __future__ import annotations

import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from cuakit.apps.store import File, LimitError, Session
from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.forms import Form
from cuakit.apps.web.records import Record
from cuakit.apps.web.times import epoch_ms


class View:
    """A tab's own UI state, such as an open dialog. It is never stored, and a name that is not set is None."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return None

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = value


@dataclass(frozen=True)
class Toast:
    text: str
    button: str | None = None
    action: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict)


class Screen:
    """What a page shows: a template, the document's title and the template's variables."""

    def __init__(self, template: str, title: str, /, **variables: Any) -> None:
        self.template, self.title, self.variables = template, title, variables


@dataclass(frozen=True)
class Redirect:
    """Sends the tab to another route instead of showing a screen."""

    to: str


@dataclass
class Ctx:
    """The first argument of every page and action: the state, the clock, the route and the user's input."""

    state: Record
    view: View
    memory: dict[str, Any]  # kept on the server for the session, never stored: what Undo restores
    now: datetime
    route: str
    session: Session
    form: Form
    value: str = ""  # of the control that changed; a checkbox gives "on" or ""
    point: tuple[float, float] = (0.5, 0.5)  # where a click or drop fell, as fractions of the element
    modifiers: frozenset[str] = frozenset()  # "shift", "ctrl"
    files: tuple[File, ...] = ()
    notice: Toast | None = None
    destination: str | None = None
    irreversible: list[list[str]] = field(default_factory=list)

    @property
    def path(self) -> str:
        return self.route.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.route.partition("?")[2]))

    def here(self, **changes: object) -> str:
        """Return this route with some query values changed. An empty one is left out, and `page` unless given."""
        pairs = {**self.query, "page": None, **changes}
        query = urlencode({k: v for k, v in pairs.items() if v not in (None, "")}, errors="replace")
        return f"{self.path}?{query}" if query else self.path

    @property
    def ms(self) -> int:
        return epoch_ms(self.now)

    def toast(self, text: str, button: str | None = None, action: str | None = None, **args: Any) -> None:
        """Show a message until the next action, optionally with a button that runs `action`."""
        self.notice = Toast(text, button, action, args)

    def go(self, route: str) -> None:
        """Open another route once the action is done."""
        self.destination = route

    def cannot_be_undone(self, *path: str) -> None:
        """Note that the record at `path`, such as a sent mail, has had its effect even if it is later deleted."""
        self.irreversible.append(list(path))

    def spelling(self, usual: str, *others: str) -> str:
        """Return the spelling that this task's reward names, for a value that CUA-Gym spells in several ways."""
        return next((each for each in (usual, *others) if each in self.session.reward_strings), usual)

    def _random(self) -> Random:
        count = self.memory["_ids"] = self.memory.get("_ids", 0) + 1
        return Random(f"{self.ms}/{count}")

    def uuid(self) -> str:
        """Return a UUID that is the same in every replay."""
        return str(UUID(int=self._random().getrandbits(128), version=4))

    def token(self, length: int) -> str:
        """Return random base-36 characters that are the same in every replay."""
        return "".join(self._random().choices(string.digits + string.ascii_lowercase, k=length))

    def upload(self, file: File) -> str:
        """Keep a chosen file, and return its URL."""
        try:
            return str(self.session.keep(file)["url"])
        except LimitError:
            raise Invalid("There is no room for that file.") from None
