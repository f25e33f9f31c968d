"""Adding, moving and removing items, and their files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from cuakit.apps.web import Ctx, Invalid, Record, plural
from cuakit.apps.work_boards.listing import groups_of
from cuakit.apps.work_boards.on_screen import open_item
from cuakit.apps.work_boards.state import my_id, new_id, site

_MAX_COPIED = 50_000  # bytes of JSON, about a hundred items


def _store(ctx: Ctx, group: Record, fields: Mapping[str, Any]) -> str:
    item_id = new_id(ctx, "item")
    fresh = {"id": item_id, "isSelected": False, "createdAt": ctx.now, "updatedAt": ctx.now}
    ctx.state.items[item_id] = {**fields, **fresh}
    group.itemIds.append(item_id)
    # A new row is shown even where the search or a filter would hide it, until those are changed.
    ctx.view.newest, ctx.view.added = item_id, [*(ctx.view.added or ()), item_id]
    return item_id


def _create(ctx: Ctx, board_id: str, group: Record, name: str) -> str:
    fields = {"boardId": board_id, "groupId": group.id, "name": name, "creatorId": my_id(ctx.state)}
    return _store(ctx, group, {**fields, "columnValues": {}, "subitemIds": []})


def _holders(ctx: Ctx, item_id: str) -> list[Record]:
    return [group for group in ctx.state.groups if item_id in group.itemIds]


def _close(ctx: Ctx, ids: list[str]) -> None:
    if ctx.state.ui.itemDetailOpenId in ids:
        open_item(ctx, None)


@site.action
def add_item(ctx: Ctx, board_id: str, group_id: str) -> None:
    if name := ctx.form.text("name"):
        _create(ctx, board_id, ctx.state.groups.find(group_id), name)


@site.action
def new_item(ctx: Ctx, board_id: str) -> None:
    """The item starts nameless, with its name ready to be typed. One that is still so is offered again."""
    groups = groups_of(ctx.state, ctx.state.boards.find(board_id))
    if not groups:
        raise Invalid("Add a group first.")
    group = next((group for group in groups if not group.isCollapsed), groups[0])
    group.isCollapsed = False
    last = ctx.state.items.get(ctx.view.newest)
    unused = last and last.id in group.itemIds and not (last.name or last.columnValues or last.archivedAt)
    ctx.view.editing = f"list:{last.id if unused else _create(ctx, board_id, group, '')}"


@site.action
def duplicate(ctx: Ctx, ids: list[str]) -> None:
    originals = [ctx.state.items.find(item_id) for item_id in ids]
    if len(json.dumps([item.raw() for item in originals])) > _MAX_COPIED:
        raise Invalid("That is too much to duplicate at once.")
    for item in originals:
        holders = _holders(ctx, item.id)
        if not holders:
            raise Invalid("Only an item in a group can be duplicated.")
        _store(ctx, holders[0], item.raw() | {"name": f"{item.name} (copy)"})
    ctx.toast(f"Duplicated {plural(len(ids), 'item')}.")


def remove_items(ctx: Ctx, ids: list[str]) -> None:
    """Upstream keeps a deleted item's updates. Those of an item that the episode made go with it."""
    at_start = site.baseline(ctx).items
    for update in list(ctx.state.updates):
        if update.itemId in ids and update.itemId not in at_start:
            ctx.state.updates.remove(update.id)
    for item_id in ids:
        ctx.state.items.remove(item_id)
    for group in ctx.state.groups:
        group.itemIds.remove_where(lambda item_id: item_id in ids)
    _close(ctx, ids)


@site.action
def delete(ctx: Ctx, ids: list[str]) -> None:
    remove_items(ctx, ids)
    ctx.view.dialog = None
    ctx.toast(f"Deleted {plural(len(ids), 'item')}.")


@site.action
def move(ctx: Ctx, ids: list[str], group_id: str) -> None:
    target = ctx.state.groups.find(group_id)
    moving = [ctx.state.items.find(item_id) for item_id in ids if item_id not in target.itemIds]
    for item in moving:
        for group in _holders(ctx, item.id):
            group.itemIds.remove(item.id)
        item.groupId = group_id
        target.itemIds.append(item.id)
    if moving:
        ctx.toast(f"Moved {plural(len(moving), 'item')} to {target.title}.")


@site.action
def archive(ctx: Ctx, ids: list[str]) -> None:
    for item in map(ctx.state.items.find, ids):
        item.update(archivedAt=ctx.now, updatedAt=ctx.now, isSelected=False)
    _close(ctx, ids)
    ctx.toast(f"Archived {plural(len(ids), 'item')}.", "Undo", "restore", ids=ids)


@site.action
def restore(ctx: Ctx, ids: list[str]) -> None:
    for item in map(ctx.state.items.find, ids):
        del item["archivedAt"]
        item.updatedAt = ctx.now
    ctx.toast(f"Restored {plural(len(ids), 'item')}.")


@site.action
def select(ctx: Ctx, ids: list[str], to: bool) -> None:
    for item in map(ctx.state.items.find, ids):
        item.isSelected = to


@site.action
def attach(ctx: Ctx, item_id: str) -> None:
    item = ctx.state.items.find(item_id)
    for file in ctx.files:
        details = {"name": file.name, "type": file.content_type, "size": len(file.data), "createdAt": ctx.now}
        item.files.append({"id": new_id(ctx, "file"), **details})
        item.updatedAt = ctx.now


@site.action
def remove_file(ctx: Ctx, item_id: str, file_id: str) -> None:
    item = ctx.state.items.find(item_id)
    item.files.remove(item.files.find(file_id))
    item.updatedAt = ctx.now
