"""The routes, and what their templates look up."""

from __future__ import annotations

from collections import Counter
from typing import Any

from cuakit.apps.web import Ctx, Record, Redirect, Screen, url
from cuakit.apps.work_boards import listing
from cuakit.apps.work_boards.columns import columns_of, first_of
from cuakit.apps.work_boards.on_screen import arrive
from cuakit.apps.work_boards.state import site

PAGE_SIZE = 50


def threads(state: Record, item: Record) -> list[tuple[Record, list[Record]]]:
    """An item's updates, newest first, each with its replies. A reply to a reply joins the same thread."""
    found: list[tuple[Record, list[Record]]] = []
    replies_by_member: dict[str, list[Record]] = {}
    updates = (update for update in state.updates if update.itemId == item.id)
    for update in sorted(updates, key=lambda update: (bool(update.parentUpdateId), update.createdAt)):
        if update.parentUpdateId in replies_by_member:
            replies = replies_by_member[update.parentUpdateId]
            replies.append(update)
        else:
            replies = []
            found.insert(0, (update, replies))
        replies_by_member[update.id] = replies
    return found


def _shelves(state: Record) -> list[tuple[Record | None, list[Record]]]:
    """Each workspace with its boards, then the boards that no workspace lists."""
    shelves: list[tuple[Record | None, list[Record]]] = [
        (space, [state.boards[key] for key in dict.fromkeys(space.boardIds) if key in state.boards])
        for space in state.workspaces
    ]
    listed = {board.id for _, boards in shelves for board in boards}
    loose = [board for board in state.boards if board.id not in listed]
    return [*shelves, (None, loose)] if loose or not shelves else shelves


def _screen(ctx: Ctx, template: str, title: str, **variables: Any) -> Screen:
    return Screen(
        template,
        title,
        shelves=_shelves(ctx.state),
        update_counts=Counter(update.itemId for update in ctx.state.updates),
        limit=ctx.view.limit or PAGE_SIZE,
        **variables,
    )


@site.page("/")
def home(ctx: Ctx) -> Redirect:
    first = ctx.state.boards.get("board-1") or next((board for board in ctx.state.boards if board.id), None)
    path, query = url("/board", first.id) if first else "/my-work", ctx.route.partition("?")[2]
    return Redirect(f"{path}?{query}" if query else path)


@site.page("/board/<board_id>", visit=arrive)
def board_page(ctx: Ctx, board_id: str) -> Screen | Redirect:
    state = ctx.state
    board = state.boards.get(board_id)
    if board is None:
        return Redirect("/my-work")
    columns, groups = columns_of(state, board), listing.groups_of(state, board)
    hidden = list(state.ui.hiddenColumnsByBoard.get(board.id, ()))
    tab = board.views.get(state.ui.activeViewId) or listing.default_view(board)
    items = [item for group in groups for item in listing.items_of(state, group)]
    chosen = [column for column in columns if tab and column.id == tab.statusColumnId]
    return _screen(
        ctx,
        "kanban.html" if tab and tab.type == "kanban" else "table.html",
        board.name,
        board=board,
        tab=tab,
        groups=groups,
        items=items,
        columns=columns,
        shown=[column for column in columns if column.id not in hidden],
        status=first_of([*chosen, *columns], "status"),
    )


@site.page("/my-work", visit=arrive)
def my_work(ctx: Ctx) -> Screen:
    periods = listing.my_work(ctx.state, ctx.now, ctx.view.query or "")
    return _screen(ctx, "my_work.html", "My work", periods=periods)


site.helpers.update(threads=threads, columns_of=columns_of, PERIODS=listing.PERIODS, PAGE_SIZE=PAGE_SIZE)
site.helpers.update(groups_of=listing.groups_of, items_of=listing.items_of)
site.helpers.update(arranged=listing.arranged, lanes=listing.lanes)
