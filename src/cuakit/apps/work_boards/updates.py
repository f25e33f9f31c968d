"""An item's updates, and the notifications that lead to items."""

from __future__ import annotations

from cuakit.apps.web import Ctx
from cuakit.apps.work_boards.on_screen import open_board, open_item
from cuakit.apps.work_boards.state import my_id, new_id, site


def _key(item_id: str, parent_id: str | None) -> str:
    return f"unsent:{item_id}/{parent_id or ''}"


def unsent(ctx: Ctx, item_id: str, parent_id: str | None = None) -> str:
    """The state has no field for a draft, and a tab's view would not outlast a reload."""
    return str(ctx.memory.get(_key(item_id, parent_id), ""))


@site.action
def keep_unsent(ctx: Ctx, item_id: str, parent_id: str | None = None) -> None:
    ctx.memory[_key(item_id, parent_id)] = ctx.value


@site.action
def drop_unsent(ctx: Ctx, item_id: str, parent_id: str | None = None) -> None:
    ctx.memory.pop(_key(item_id, parent_id), None)
    ctx.view.replying = None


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
    drop_unsent(ctx, item_id, parent_id)


@site.action
def edit_update(ctx: Ctx, update_id: str) -> None:
    update, body = (
        ctx.state.updates.find(update_id),
        ctx.form.text("revised", required="Write something first."),
    )
    if body.splitlines() != update.body.strip().splitlines():
        update.body = body
    ctx.view.revising = None


@site.action
def delete_updates(ctx: Ctx, ids: list[str]) -> None:
    """An update, and the replies under it."""
    for update_id in ids:
        ctx.state.updates.remove(update_id)
    ctx.toast("Update deleted.")


@site.action
def follow_notification(ctx: Ctx, note_id: str) -> None:
    note = ctx.state.notifications.find(note_id)
    note.isRead = True
    item = ctx.state.items.get(note.itemId)
    if board := ctx.state.boards.get(item.boardId if item else note.boardId):
        open_board(ctx, board.id)
    if item:
        open_item(ctx, item.id)
    elif note.itemId:
        ctx.toast("That item no longer exists.")


@site.action
def read_notifications(ctx: Ctx, ids: list[str]) -> None:
    for note in map(ctx.state.notifications.find, ids):
        note.isRead = True


site.helpers["unsent"] = unsent
