"""Filing items: names, stars, colours, folders and the trash."""

from __future__ import annotations

from typing import Any

from cuakit.apps.drive import tree
from cuakit.apps.drive.state import site
from cuakit.apps.web import Ctx, Invalid, Record


def revise(ctx: Ctx, item: Record, **values: Any) -> None:
    """Write `values`, and move `modifiedAt` if any of them is new."""
    if any(item[name] != value for name, value in values.items()):
        item.update(**values, modifiedAt=ctx.now)


def _items(ctx: Ctx, ids: list[str]) -> list[Record]:
    return [ctx.state["items"].find(item_id) for item_id in ids]


def _named(items: list[Record]) -> str:
    return f"“{items[0].name}”" if len(items) == 1 else f"{len(items)} items"


def _deselect(ctx: Ctx, ids: list[str], everything: bool = False) -> None:
    ctx.state.selectedItems.remove_where(lambda selected: everything or selected in ids)


@site.action
def rename(ctx: Ctx, item_id: str) -> None:
    revise(ctx, ctx.state["items"].find(item_id), name=ctx.form.text("name", required="Enter a name."))
    ctx.view.dialog = None


@site.action
def describe(ctx: Ctx, item_id: str) -> None:
    revise(ctx, ctx.state["items"].find(item_id), description=ctx.form.text("description"))
    ctx.toast("Description saved.")


@site.action
def set_color(ctx: Ctx, item_id: str, color: str | None) -> None:
    ctx.state["items"].find(item_id).color = color


@site.action
def star(ctx: Ctx, ids: list[str], to: bool, bulk: bool = False) -> None:
    items = _items(ctx, ids)
    for item in items:
        revise(ctx, item, starred=to)
    _deselect(ctx, [], bulk)
    ctx.toast(f"{_named(items)} {'added to' if to else 'removed from'} Starred.")


@site.action
def move(ctx: Ctx, ids: list[str], parent: str | None) -> None:
    folder = None if parent is None else ctx.state["items"].find(parent)
    if any(outer.id in ids for outer in tree.lineage(ctx.state, folder)):
        raise Invalid("A folder cannot be moved into itself.")
    if parent in tree.in_trash(ctx.state):
        raise Invalid("That folder is in the trash.")
    items = _items(ctx, ids)
    for item in items:
        revise(ctx, item, parentId=parent)
    ctx.state.selectedItems = []
    ctx.view.dialog = None
    ctx.toast(f"{_named(items)} moved to {tree.location(ctx.state, items[0])[0][-1]}.")


@site.action
def move_to_chosen(ctx: Ctx, ids: list[str]) -> None:
    places = ["", *(folder.id for folder, _, _ in tree.folders(ctx.state, without=ids))]
    if "parent" not in ctx.form:
        raise Invalid("Choose a folder.", "parent")
    move(ctx, ids, ctx.form.choice("parent", places) or None)


@site.action
def trash(ctx: Ctx, ids: list[str], bulk: bool = False) -> None:
    items = _items(ctx, ids)
    for item in items:
        revise(ctx, item, trashed=True)
    _deselect(ctx, ids, bulk)
    ctx.view.preview = None
    ctx.toast(f"{_named(items)} moved to Trash.", "Undo", "restore", ids=ids)


@site.action
def restore(ctx: Ctx, ids: list[str]) -> None:
    items = _items(ctx, ids)
    for item in items:
        revise(ctx, item, trashed=False)
    if tree.in_trash(ctx.state).isdisjoint(ids):
        ctx.toast(f"{_named(items)} restored.")
    else:
        ctx.toast(f"{_named(items)} put back in a folder that is itself in the trash.")


@site.action
def delete_forever(ctx: Ctx, ids: list[str]) -> None:
    ctx.toast(f"{_named(_items(ctx, ids))} deleted forever.")
    gone = [*ids, *(item.id for item in tree.below(ctx.state, ids))]
    for item_id in gone:
        ctx.state["items"].remove(item_id)
    _deselect(ctx, gone)
    ctx.view.dialog = None


@site.action
def empty_trash(ctx: Ctx) -> None:
    delete_forever(ctx, [item.id for item in ctx.state["items"] if item.trashed])


@site.after_each_change
def mark_what_went_along(ctx: Ctx) -> None:
    """Tells rewards which new items lie in a trashed folder. Original rewards want older ones untouched."""
    gone = tree.in_trash(ctx.state)
    for item in filter(None, map(ctx.state["items"].get, ctx.memory.get("made", ()))):
        if item.id in gone and not item.trashed:
            item.inTrashedFolder = True
        else:
            del item["inTrashedFolder"]
