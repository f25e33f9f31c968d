"""Categories. A record holds each by its name or, in some states, by its id."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.groupware.state import site
from cuakit.apps.web import Ctx, Items, Record


def _name(state: Record, held: str) -> str:
    category = state.categories.get(held)
    return str(category.displayName) if category and category.displayName else held


def category_names(state: Record, record: Record) -> list[str]:
    return list(dict.fromkeys(_name(state, held) for held in record.categories))


def _spelled(ctx: Ctx, name: str) -> str:
    return ctx.spelling(name, *(each.id for each in ctx.state.categories if each.displayName == name))


@site.action
def categorize(ctx: Ctx, kind: str, ids: list[str], name: str, to: bool) -> None:
    for record in map(ctx.state[kind].find, ids):
        if not to:
            record.categories.remove_where(lambda held: _name(ctx.state, held) == name)
        elif name not in category_names(ctx.state, record):
            record.categories.append(_spelled(ctx, name))


def typed_categories(ctx: Ctx, held: Iterable[str] = ()) -> list[str]:
    """The ticked categories. Those already held keep their order, and stay if the form has no box for them."""
    offered = [category.displayName for category in ctx.state.categories]
    ticked, names = ctx.form.many("category"), {each: _name(ctx.state, each) for each in held}
    kept = [each for each, name in names.items() if name in ticked or name not in offered]
    return kept + [_spelled(ctx, name) for name in offered if name in ticked and name not in names.values()]


def category_color(categories: Items, name: str) -> str:
    return next((str(category.color) for category in categories if category.displayName == name), "#7a8590")


def all_in(state: Record, name: str, records: Iterable[Record]) -> bool:
    return all(name in category_names(state, record) for record in records)


site.helpers.update(category_names=category_names, category_color=category_color, all_in=all_in)
