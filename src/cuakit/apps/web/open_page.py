"""The server's side of a browser tab: it carries out the tab's events, and draws its page again."""

from __future__ import annotations

import copy
import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cuakit.apps.store import TICK, Clock, Session, State
from cuakit.apps.web.context import Ctx, Redirect, Screen, Toast, View
from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.events import Event
from cuakit.apps.web.forms import Form
from cuakit.apps.web.offers import Offer, Offers
from cuakit.apps.web.records import read_only
from cuakit.apps.web.rendering import environment
from cuakit.apps.web.site import Site
from cuakit.apps.web.times import epoch_ms
from cuakit.apps.web.view_reuse import reuse_views

MAX_TABS = 64
# By how many bytes of JSON a state may outgrow its baseline. Pages stay quick to draw at that size.
# A larger baseline may grow by twice its own size, so that a long sheet can be copied and pasted.
MAX_GROWTH = 400_000
_MAX_REDIRECTS = 5
# Events queue up in the page while an earlier one is answered, so they may come from an older drawing.
_DRAWINGS_KEPT = 4


@dataclass
class SessionPages:
    """What the pages of one session remember."""

    tabs: dict[str, OpenPage] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)
    opened: int = 0
    capacity: int | None = None  # the largest state that is taken, in bytes
    shown: tuple[State | None, Any] | None = None  # a state and its view, whose parsed values are cached
    baseline: tuple[State | None, Any] | None = None  # the same for the state that the episode started from
    serialized: tuple[State | None, str] | None = None  # a state and its JSON


class OpenPage:
    """One loaded page of an app, with its route, its view and the actions that it offers."""

    def __init__(self, site: Site, session: Session, clock: Clock) -> None:
        self._site, self._session, self._clock = site, session, clock
        self._pages: SessionPages = session.pages or SessionPages()
        session.pages = self._pages
        self._pages.opened += 1
        self.id = str(self._pages.opened)
        self._pages.tabs[self.id] = self
        if len(self._pages.tabs) > MAX_TABS:
            del self._pages.tabs[next(iter(self._pages.tabs))]
        self.route = "/"
        self.view = View()
        self._offered: deque[Offers] = deque(maxlen=_DRAWINGS_KEPT)
        self.toast: Toast | None = None
        self.refusal: Invalid | None = None

    def handle(self, event: Event) -> None:
        if event.shown:
            return
        self.toast = self.refusal = None
        if event.too_large:
            self._refuse(Invalid("That is too large to save. Shorten it, and try again."))
            return
        if event.visit is not None:
            self.visit(event.visit)
            return
        if event.waited and self._site.upkeep:
            self.run(self._site.upkeep, event, ticks=False)
        menu = self.view.menu
        if event.close_menu:
            self.view.menu = None
        offer, dragged = self.offer(event.token), self.offer(event.dragged)
        if offer is None or offer.event == "drag":
            return
        args = offer.args
        if offer.event == "drop":
            if dragged is None or (dragged.event, dragged.action) != ("drag", offer.accepts):
                return
            args = dragged.args | args
        # How often typing is saved depends on timing, so it must not move the clock.
        action = partial(self._site.actions[offer.action], **copy.deepcopy(args))
        destination = self.run(action, event, ticks=offer.event != "input")
        if not self.refusal:
            self._session.actions_run.add(offer.action)
        elif self.refusal.field:
            self.view.menu = menu  # the field, and so its error, may be inside
        if destination is not None:
            self.visit(destination)

    def visit(self, route: str) -> None:
        for _ in range(_MAX_REDIRECTS):
            kept = self._site.lasting if route.partition("?")[0] != self.route.partition("?")[0] else None
            for name in list(vars(self.view)):
                if name == "menu" or (kept is not None and name not in kept):
                    delattr(self.view, name)
            self.route = route
            shown = self._screen()
            if isinstance(shown, Screen):
                break
            route = shown.to
        found = self._site.match(self.route)
        if found and found[0].visit:
            self.run(partial(found[0].visit, **found[1]), Event(), ticks=True)

    def draw(self) -> dict[str, Any]:
        screen = self._screen()
        if isinstance(screen, Redirect):
            self.visit(screen.to)
            screen = self._screen()
        if isinstance(screen, Redirect):
            raise RuntimeError(f"{self.route} redirects without end")
        offers, ctx = Offers(self._site.actions), self._reading()
        self._offered.appendleft(offers)
        shared = {"ctx": ctx, "state": ctx.state, "view": ctx.view, "now": ctx.now, "on": offers}
        errors = {self.refusal.field: self.refusal.message} if self.refusal else {}
        template = environment(self._site).get_template(screen.template)
        return {
            "html": template.render(**shared, errors=errors, toast=self.toast, **screen.variables),
            "title": f"{screen.title} - {self._site.title}" if screen.title else self._site.title,
            "route": self.route,
            "now": epoch_ms(ctx.now),
            "refused": self.refusal is not None,
        }

    def offer(self, token: str) -> Offer | None:
        return next((offers.by_token[token] for offers in self._offered if token in offers.by_token), None)

    def _reading(self) -> Ctx:
        state, now = self._session.current, self._clock.now()
        if self._pages.shown is None or self._pages.shown[0] is not state:
            view = self._site.shape.parse(state or {}, read_only)
            if self._pages.shown:
                reuse_views(self._pages.shown[1], view)
            self._pages.shown = state, view
        record = self._pages.shown[1]
        return Ctx(record, self.view, self._pages.memory, now, self.route, self._session, Form({}, now))

    def _screen(self) -> Screen | Redirect:
        found = self._site.match(self.route)
        return found[0].show(self._reading(), **found[1]) if found else Redirect("/")

    def _serialized(self) -> str:
        state = self._session.current
        if self._pages.serialized is None or self._pages.serialized[0] is not state:
            self._pages.serialized = state, json.dumps(state or {})
        return self._pages.serialized[1]

    def _capacity(self) -> int:
        if self._pages.capacity is None:
            size = len(json.dumps(self._session.initial or self._session.current))
            self._pages.capacity = size + max(MAX_GROWTH, 2 * size)
        return self._pages.capacity

    def _refuse(self, refusal: Invalid) -> None:
        self.refusal = refusal
        self.toast = None if refusal.field else Toast(refusal.message)

    def run(self, action: Callable[[Ctx], None], event: Event, *, ticks: bool) -> str | None:
        """Run an action on copies, and keep them unless it is refused. Return the route that it leads to."""
        before, writes = self._serialized(), list[None]()
        state, now = json.loads(before), self._clock.now() + TICK
        ctx = Ctx(
            state=self._site.shape.parse(state, partial(writes.append, None)),
            view=copy.deepcopy(self.view),
            memory=dict(self._pages.memory),
            now=now,
            route=self.route,
            session=self._session,
            form=Form(event.form, now),
            value=event.value,
            point=event.point,
            modifiers=event.modifiers,
            files=event.files,
        )
        try:
            action(ctx)
            after = json.dumps(state, allow_nan=False) if writes else before
            writes.clear()
            if after != before and self._site.upkeep:
                self._site.upkeep(ctx)
            if len(after) > len(before) and len(after) > self._capacity():
                raise Invalid("Your storage is full. Delete something, and try again.")
        except Invalid as refusal:
            self._refuse(refusal)
            return None
        self._session.irreversible = [*self._session.irreversible, *ctx.irreversible]
        if after != before:
            self._session.current = state
            self._pages.serialized = None if writes else (state, after)
            if ticks:
                self._clock.advance(TICK)
        self.view, self._pages.memory, self.toast = ctx.view, ctx.memory, ctx.notice or self.toast
        return ctx.destination
