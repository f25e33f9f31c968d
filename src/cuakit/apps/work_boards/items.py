"""Adding, moving and removing items, and their updates and files."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cuakit.apps.base import Ctx, Invalid, Record, plural
from cuakit.apps.work_boards.boards import open_board
from cuakit.apps.work_boards.listing import groups_of
from cuakit.apps.work_boards.state import my_id, new_id, site


def _store(ctx: Ctx, group: Record, fields: Mapping[str, Any]) -> str:
    item_id = new_id(ctx, "item")
    fresh = {"id": item_id, "isSelected": False, "createdAt": ctx.now, "updatedAt": ctx.now}
    ctx.state.items[item_id] = {**fields, **fresh}
    group.itemIds.append(item_id)
    ctx.view.newest = item_id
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
    """The item starts nameless, with its name ready to be typed."""
    groups = groups_of(ctx.state, ctx.state.boards.find(board_id))
    if not groups:
        raise Invalid("Add a group first.")
    group = next((group for group in groups if not group.isCollapsed), groups[0])
    group.isCollapsed = False
    ctx.view.editing = f"list:{_create(ctx, board_id, group, '')}"


@site.action
def duplicate(ctx: Ctx, ids: list[str]) -> None:
    for item in map(ctx.state.items.find, ids):
        for group in _holders(ctx, item.id)[:1]:
            _store(ctx, group, item.raw() | {"name": f"{item.name} (copy)"})
    ctx.toast(f"Duplicated {plural(len(ids), 'item')}.")


@site.action
def delete(ctx: Ctx, ids: list[str]) -> None:
    for item_id in ids:
        ctx.state.items.remove(item_id)
        for group in _holders(ctx, item_id):
            group.itemIds.remove(item_id)
    _close(ctx, ids)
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
def open_item(ctx: Ctx, item_id: str | None) -> None:
    ctx.state.ui.itemDetailOpenId = item_id
    ctx.view.pane = ctx.view.replying = None


@site.action
def follow_notification(ctx: Ctx, item_id: str) -> None:
    open_board(ctx, ctx.state.items.find(item_id).boardId)
    open_item(ctx, item_id)


@site.action
def post_update(ctx: Ctx, item_id: str, parent_id: str | None = None) -> None:
    body = ctx.form.text("body" if parent_id is None else "reply", required="Write something first.")
    update_id = new_id(ctx, "update")
    ctx.state.updates[update_id] = {
        "id": update_id,
        "itemId": item_id,
        "authorId": my_id(ctx.state),
        "body": body,
        "createdAt": ctx.now,
        "likes": [],
        "isReply": parent_id is not None,
        "parentUpdateId": parent_id,
    }
    ctx.view.replying = None


@site.action
def attach(ctx: Ctx, item_id: str) -> None:
    item = ctx.state.items.find(item_id)
    for file in ctx.files:
        details = {"name": file.name, "type": file.content_type, "size": len(file.data), "createdAt": ctx.now}
        item.files.append({"id": new_id(ctx, "file"), **details})
        item.updatedAt = ctx.now
