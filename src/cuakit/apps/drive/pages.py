"""The drive routes. Each is a list of items."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from cuakit.apps.drive import storage, tree
from cuakit.apps.drive.state import KINDS, ROOT, site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, midnight, url

PAGE_SIZE = 100
RECENT = 20
_AGES = {"today": "Today", "week": "Last 7 days", "month": "Last 30 days", "year": "This year"}


def _since(age: str, now: datetime) -> datetime:
    days = {"today": 0, "week": 7, "month": 30, "year": now.timetuple().tm_yday - 1}
    return midnight(now) - timedelta(days=days[age])


def _filters(ctx: Ctx) -> dict[str, dict[str, str]]:
    """The choices of each filter, by the name that it has in the address."""
    kinds = {name: kind.label for name, kind in KINDS.items() if name != "unknown"}
    owners = {user.id: user.name for user in (ctx.state.currentUser, *ctx.state.users)}
    return {"type": kinds, "owner": owners, "modified": _AGES}


def _passes(ctx: Ctx, item: Record, chosen: dict[str, str]) -> bool:
    return (
        chosen.get("type", item.type) == item.type
        and ("owner" not in chosen or chosen["owner"] == tree.owner(ctx.state, item)["id"])
        and ("modified" not in chosen or item.modifiedAt >= _since(chosen["modified"], ctx.now))
    )


def _listing(
    ctx: Ctx, title: str, items: Iterable[Record], *, sortable: bool = True, **variables: Any
) -> Screen:
    filters, query = _filters(ctx), ctx.query
    chosen = {name: query[name] for name in filters if query.get(name) in filters[name]}
    found = [item for item in items if _passes(ctx, item, chosen)]
    shown = (tree.in_order(ctx.state, found) if sortable else found)[: PAGE_SIZE * (ctx.view.pages or 1)]
    selected = set(ctx.state.selectedItems)

    def filtered(name: str, choice: str | None) -> str:
        return url(ctx.path, q=query.get("q"), **{**chosen, name: choice})

    return Screen(
        "listing.html",
        title,
        **{"trail": [], "place": ctx.path.strip("/")} | variables,
        heading=title,
        used=storage.storage_used(ctx),
        items=shown,
        total=len(found),
        picked=[item for item in shown if item.id in selected],
        sortable=sortable,
        filters=filters,
        chosen=chosen,
        filtered=filtered,
    )


def _files(ctx: Ctx) -> list[Record]:
    return [item for item in tree.live(ctx.state) if item.type != "folder"]


def _latest(items: Iterable[Record], count: int) -> list[Record]:
    return sorted(items, key=lambda item: item.accessedAt, reverse=True)[:count]


@site.page("/")
def my_drive(ctx: Ctx) -> Screen:
    return _listing(ctx, ROOT, tree.children(ctx.state, None), place="folder")


@site.page("/folder/<folder_id>")
def folder(ctx: Ctx, folder_id: str) -> Screen | Redirect:
    found = ctx.state["items"].get(folder_id)
    if found is None or found.type != "folder":
        return Redirect("/")
    trail = tree.lineage(ctx.state, found)
    return _listing(ctx, found.name, tree.children(ctx.state, found), place="folder", trail=trail)


@site.page("/home")
def home(ctx: Ctx) -> Screen:
    folders = _latest((item for item in tree.live(ctx.state) if item.type == "folder"), 4)
    return _listing(ctx, "Welcome to Cairnbox", [*folders, *_latest(_files(ctx), 8)], sortable=False)


@site.page("/shared")
def shared(ctx: Ctx) -> Screen:
    state = ctx.state
    theirs = (item for item in tree.live(state) if not tree.is_mine(state, item))
    items = (item for item in theirs if tree.is_shared_with(state, item, state.currentUser.id))
    return _listing(ctx, "Shared with me", items)


@site.page("/recent")
def recent(ctx: Ctx) -> Screen:
    return _listing(ctx, "Recent", _latest(_files(ctx), RECENT), sortable=False)


@site.page("/starred")
def starred(ctx: Ctx) -> Screen:
    return _listing(ctx, "Starred", (item for item in tree.live(ctx.state) if item.starred))


@site.page("/trash")
def trashed(ctx: Ctx) -> Screen:
    return _listing(ctx, "Trash", (item for item in ctx.state["items"] if item.trashed))


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    words = ctx.query.get("q", "")
    return _listing(
        ctx, "Search results", (item for item in tree.live(ctx.state) if matches(words, item.name))
    )


@site.page("/storage")
def largest_files(ctx: Ctx) -> Screen:
    files = [item for item in _files(ctx) if tree.is_mine(ctx.state, item)]
    largest = sorted(files, key=lambda item: item.size, reverse=True)
    return _listing(ctx, "Storage", largest, sortable=False, usage=storage.usage(ctx))
