"""Keeping `ui` true to the screen, whether that changes by a click, an address or Back."""

from __future__ import annotations

from cuakit.apps.web import Ctx, url
from cuakit.apps.work_boards.listing import default_view
from cuakit.apps.work_boards.state import site

_NO_BOARD = ""


def _switch_to(ctx: Ctx, board_id: str) -> None:
    """The board that leaves the screen is remembered as it was, for Back."""
    ui = ctx.state.ui
    if left := ctx.memory.get("on_screen"):
        rules = {name: ui[name].raw() for name in ("filterConditions", "sortConditions")}
        ctx.memory[f"left:{left}"] = rules | {"activeViewId": ui.activeViewId, "searchQuery": ui.searchQuery}
    ctx.memory["on_screen"] = board_id
    view = default_view(ctx.state.boards.find(board_id)) if board_id else None
    ui.update(activeBoardId=board_id, activeViewId=view.id if view else "", itemDetailOpenId=None)
    ui.update(searchQuery="", filterConditions=[], sortConditions=[])


def arrive(ctx: Ctx, board_id: str = _NO_BOARD) -> None:
    """The first page of an episode, and a reload, leave `ui` as it is."""
    if ctx.memory.setdefault("on_screen", board_id) != board_id:
        _switch_to(ctx, board_id)
        ctx.state.ui.update(**ctx.memory.get(f"left:{board_id}", {}))


@site.action
def open_board(ctx: Ctx, board_id: str) -> None:
    _switch_to(ctx, board_id)
    ctx.go(url("/board", board_id))


@site.action
def open_view(ctx: Ctx, board_id: str, view_id: str) -> None:
    arrive(ctx, board_id)
    ctx.state.ui.update(activeBoardId=board_id, activeViewId=view_id)


@site.action
def open_item(ctx: Ctx, item_id: str | None) -> None:
    ctx.state.ui.itemDetailOpenId = item_id
    ctx.view.pane = ctx.view.replying = ctx.view.revising = None
