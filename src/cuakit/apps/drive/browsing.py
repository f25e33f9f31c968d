"""Looking around: searching, sorting, selecting and opening."""

from __future__ import annotations

from cuakit.apps.drive.state import site
from cuakit.apps.web import Ctx, url


@site.action
def search(ctx: Ctx) -> None:
    words = ctx.form.text("q")
    ctx.go(url("/search", q=words) if words else "/")


@site.action
def set_layout(ctx: Ctx, layout: str) -> None:
    ctx.state.viewMode = layout


@site.action
def sort(ctx: Ctx, key: str) -> None:
    config = ctx.state.sortConfig
    config.update(direction="desc" if (config.key, config.direction) == (key, "asc") else "asc", key=key)


@site.action
def select(ctx: Ctx, ids: list[str]) -> None:
    ctx.state.selectedItems = ids


@site.action
def toggle(ctx: Ctx, item_id: str) -> None:
    ctx.state.selectedItems.toggle(item_id)


@site.action
def choose(ctx: Ctx, item_id: str, listed: list[str]) -> None:
    """A click on an item. Shift adds all from the last one selected, and Ctrl adds or drops this one."""
    selected, ctx.view.subject = ctx.state.selectedItems, None
    anchors = [other for other in selected if other in listed]
    if "shift" in ctx.modifiers and anchors and item_id not in anchors:
        first, last = sorted((listed.index(anchors[-1]), listed.index(item_id)))
        for other in listed[first : last + 1]:
            selected.add(other)
    elif ctx.modifiers:
        selected.toggle(item_id)
    else:
        ctx.state.selectedItems = [] if list(selected) == [item_id] else [item_id]


@site.action
def open_item(ctx: Ctx, item_id: str) -> None:
    item = ctx.state["items"].find(item_id)
    if item.type == "folder":
        ctx.go(url("/folder", item_id))
    else:
        item.accessedAt = ctx.now
        ctx.view.preview, ctx.view.editing = item_id, f"unsaved:{item_id}" in ctx.memory
