"""An app's definition: its state's shape, its routes and its named actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from cuakit.apps.web.context import Ctx, Redirect, Screen
from cuakit.apps.web.damage import DamageRules
from cuakit.apps.web.records import Record, as_field, read_only

Action = TypeVar("Action", bound=Callable[..., None])
Show = TypeVar("Show", bound=Callable[..., Screen | Redirect])


@dataclass(frozen=True)
class Route:
    show: Callable[..., Screen | Redirect]
    visit: Callable[..., None] | None


class Site:
    """A web app: the shape of its state, its pages and its actions.

    `folder` holds its `templates/` and `static/`. `needs` are the top-level keys that a task's state must have;
    of those in an inner tuple, one is enough.
    The names in `lasting` stay in a tab's view when it moves to another path; all others are dropped.
    With `fragments`, routes follow the `#` in the address. `damage` tells rewards which changes are harmless.
    """

    def __init__(
        self,
        folder: Path,
        *,
        title: str,
        shape: Mapping[str, Any],
        needs: tuple[str | tuple[str, ...], ...],
        lasting: tuple[str, ...] = (),
        fragments: bool = False,
        damage: DamageRules | None = None,
    ) -> None:
        self.folder, self.name, self.title = folder, folder.name, title
        self._fields = dict(shape)
        self.shape = as_field(self._fields)
        self.needs, self.lasting, self.fragments = needs, lasting, fragments
        self._damage = damage or DamageRules()
        self.actions: dict[str, Callable[..., None]] = dict(BUILT_IN_ACTIONS)
        self.helpers: dict[str, Any] = {}
        self.upkeep: Callable[[Ctx], None] | None = None
        self.routes = Map(strict_slashes=False, merge_slashes=False)

    def page(self, *paths: str, visit: Callable[..., None] | None = None) -> Callable[[Show], Show]:
        """Register a page, which may only read the state. `visit` is an action to run when the route is opened."""

        def register(show: Show) -> Show:
            for path in paths:
                self.routes.add(Rule(path, endpoint=Route(show, visit)))
            return show

        return register

    def action(self, handler: Action) -> Action:
        """Register an action under its function's name. It takes the place of a built-in one of that name."""
        name = handler.__name__
        if self.actions.get(name) not in (None, handler, BUILT_IN_ACTIONS.get(name)):
            raise ValueError(f"{self.name} already has an action named {name}")
        self.actions[name] = handler
        return handler

    def after_each_change(self, upkeep: Action) -> Action:
        """Register a function to run after each change of state and each wait, such as one that updates totals."""
        self.upkeep = upkeep
        return upkeep

    def needed_spellings(self) -> list[tuple[str, ...]]:
        """Return, for each need, the keys that meet it, with their names in older states."""
        groups = [(need,) if isinstance(need, str) else need for need in self.needs]
        return [
            tuple(name for key in group for name in (key, *getattr(self._fields[key], "aliases", ())))
            for group in groups
        ]

    def damage_rules(self) -> dict[str, Any]:
        """Return the damage rules as the JSON that is built into each task's reward."""
        return self._damage.to_json(self.shape)

    def baseline(self, ctx: Ctx) -> Record:
        """Return the state that the episode started from. Do not write to it."""
        state, pages = ctx.session.initial or ctx.session.current, ctx.session.pages
        if pages.baseline is None or pages.baseline[0] is not state:
            pages.baseline = state, self.shape.parse(state or {}, read_only)
        given: Record = pages.baseline[1]
        return given

    def match(self, route: str) -> tuple[Route, dict[str, str]] | None:
        # Matched while still quoted, so that an id may hold a slash.
        try:
            found, args = self.routes.bind("").match(route.partition("?")[0])
        except HTTPException:
            return None
        return found, {name: unquote(value) for name, value in args.items()}


def _show(ctx: Ctx, **values: Any) -> None:
    vars(ctx.view).update(values)
    if "dialog" in values:
        ctx.view.lookups = None


def _remember(ctx: Ctx, key: str, **values: Any) -> None:
    vars(ctx.view).update(values, **{key: ctx.value})


def _pick(ctx: Ctx, key: str, item: str) -> None:
    """Add `item` to a list in the view, or take it out."""
    picked = getattr(ctx.view, key) or []
    setattr(
        ctx.view, key, [other for other in picked if other != item] if item in picked else [*picked, item]
    )


def _pick_all(ctx: Ctx, key: str, items: list[str]) -> None:
    """Add `items` to a list in the view if the checkbox is ticked, and otherwise take them out."""
    others = [item for item in getattr(ctx.view, key) or () if item not in items]
    setattr(ctx.view, key, [*others, *items] if ctx.value else others)


def _menu(ctx: Ctx, key: str | None) -> None:
    ctx.view.menu, ctx.view.menu_search = key, None


def _search_menu(ctx: Ctx) -> None:
    ctx.view.menu_search = ctx.value[:100]


def _search_lookup(ctx: Ctx, name: str) -> None:
    ctx.view.lookups = (ctx.view.lookups or {}) | {name: ctx.value[:200]}


def _set_query(ctx: Ctx, key: str) -> None:
    """Put the control's value into the address, so that Back and a reload keep it."""
    ctx.go(ctx.here(**{key: ctx.value[:200]}))


BUILT_IN_ACTIONS: Mapping[str, Callable[..., None]] = {
    "show": _show,
    "remember": _remember,
    "pick": _pick,
    "pick_all": _pick_all,
    "menu": _menu,
    "go": Ctx.go,
    "set_query": _set_query,
    "search_menu": _search_menu,
    "search_lookup": _search_lookup,
}
