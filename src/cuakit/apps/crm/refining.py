"""How a list is narrowed and ordered. It is all in the address, so that Back and a reload keep it."""

from __future__ import annotations

from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import KINDS
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, url

_KEPT = (
    "q",
    "tab",
    "sort",
    "layout",
    *dict.fromkeys(name for kind in KINDS.values() for name in kind.filters),
)
_MAX_LENGTH = 200  # of a search, since the address has to stay one that can be loaded


def filters_of(ctx: Ctx, kind: Kind) -> dict[str, str]:
    return {name: value for name, value in ctx.query.items() if name in kind.filters}


def sort_order(ctx: Ctx) -> tuple[str, bool]:
    """The property, and whether it descends. With none, records are in their stored order."""
    sort = ctx.query.get("sort", "")
    return sort.removeprefix("-"), sort.startswith("-")


@site.action
def refine(ctx: Ctx, **changes: object) -> None:
    """Goes back to the first page, unless `changes` name another."""
    kept = {name: value for name, value in ctx.query.items() if name in _KEPT}
    ctx.go(url(ctx.path, **{**kept, **changes}))


@site.action
def set_filter(ctx: Ctx, name: str) -> None:
    refine(ctx, **{name: ctx.value[:_MAX_LENGTH]})


site.helpers.update(filters_of=filters_of, sort_order=sort_order)
