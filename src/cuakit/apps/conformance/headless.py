"""Running a web app's pages and actions in this process, with no browser and no server."""

from __future__ import annotations

import contextlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import Any

from cuakit.apps import registry
from cuakit.apps.conformance import fuzzing
from cuakit.apps.store import Clock, File, Session, State
from cuakit.apps.web import Site
from cuakit.apps.web.context import Toast, View
from cuakit.apps.web.events import Event
from cuakit.apps.web.open_page import OpenPage
from cuakit.core.errors import InputError

_NOW = datetime(2026, 3, 11, 10, 30, tzinfo=UTC)  # the default time of a task


class ConformanceError(AssertionError):
    """An app broke one of the rules that fair rewards and working episodes depend on."""


def site_of(app: str | Site) -> Site:
    """Return the `Site` of an installed app, or the one given."""
    if isinstance(app, Site):
        return app
    if not (spec := registry.get(app)).site:
        raise InputError(f"{app} is not written on cuakit.apps.web: test it in a browser, with AppBrowser")
    return spec.load_site()


class HeadlessApp:
    """One tab of an app, opened at `route` on a starting state. `app` is an installed app's name, or a `Site`."""

    def __init__(self, app: str | Site, state: State, route: str = "/", *, now: datetime = _NOW) -> None:
        self.site, self._session = site_of(app), Session("sid")
        self.initial = self._session.put(state, baseline=True, merge=False)
        self.used: set[str] = set()  # the actions that `do` has run
        self._page = OpenPage(self.site, self._session, Clock(now))
        self.visit(route)

    @property
    def state(self) -> State:
        """The stored state. Each change replaces it, so an earlier value can be kept for comparison."""
        return self._session.current or {}

    @property
    def irreversible(self) -> list[list[str]]:
        """The paths that actions have given to `ctx.cannot_be_undone`."""
        return self._session.irreversible

    @property
    def route(self) -> str:
        return self._page.route

    @property
    def view(self) -> View:
        return self._page.view

    @property
    def toast(self) -> Toast | None:
        return self._page.toast

    def visit(self, route: str) -> None:
        with self._must_not_raise(f"opening {route!r:.100}"):
            self._page.visit(route)

    def html(self) -> str:
        """Draw the page."""
        with self._must_not_raise(f"drawing {self.route!r:.100}"):
            return str(self._page.draw()["html"])

    def parsed(self) -> fuzzing.ParsedPage:
        """Draw the page, and check that its text is escaped and that it loads nothing from the network."""
        page = fuzzing.ParsedPage(self.html())
        if page.tags & {"script", "x-canary", "[onerror]"}:
            raise self.error(f"text from the state or the user became markup on {self.route!r:.100}")
        for address in page.loads:
            if not address.startswith(("data:", "/files/")):
                raise self.error(f"{address!r:.100} cannot load offline: pass it through `picture`")
        return page

    def do(
        self,
        action: str,
        /,
        *,
        form: Mapping[str, str | list[str]] | None = None,
        value: str = "",
        files: Sequence[File] = (),
        point: tuple[float, float] = (0.5, 0.5),
        **args: Any,
    ) -> None:
        """Run an action with the arguments that a template would give it. A refusal is a `ConformanceError`."""
        fields = {name: given if isinstance(given, list) else [given] for name, given in (form or {}).items()}
        event = Event(form=fields, value=value, files=tuple(files), point=point)
        self._page.refusal = None
        with self._must_not_raise(f"the action {action}"):
            destination = self._page.run(partial(self.site.actions[action], **args), event, ticks=True)
        if self._page.refusal:
            raise self.error(f"the action {action} was refused: {self._page.refusal.message}")
        self.used.add(action)
        if destination is not None:
            self.visit(destination)

    def do_anything(self, rng: Random, used: Counter[fuzzing.ControlKind]) -> str | None:
        """Use a random control with random input, and return its action's name; or follow a link."""
        event = fuzzing.next_event(self.parsed(), self._page, rng, used)
        offer = self._page.offer(event.token)
        doing = f"opening {event.visit!r:.100}"
        if offer:
            doing = f"the action {offer.action} (value {event.value!r:.60}, form {event.form!r:.200})"
        with self._must_not_raise(doing):
            self._page.handle(event)
            json.dumps(self.state, allow_nan=False)
        return offer.action if offer else None

    def error(self, message: str) -> ConformanceError:
        return ConformanceError(f"{self.site.name}: {message}")

    @contextlib.contextmanager
    def _must_not_raise(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise self.error(f"{doing} raised {type(error).__name__}: {error}") from error
