"""Boards, their groups and views, and the way that a board is displayed."""

from __future__ import annotations

from typing import Any

from cuakit.apps.web import Ctx, Invalid, Record
from cuakit.apps.work_boards.columns import columns_of, first_of
from cuakit.apps.work_boards.items import remove_items
from cuakit.apps.work_boards.listing import default_view, groups_of
from cuakit.apps.work_boards.on_screen import open_board, open_view
from cuakit.apps.work_boards.state import BLUE, CONDITIONS, DIRECTIONS, NEW_GROUP, PALETTE, new_id, site

_NEW_RULES = {
    "filterConditions": {"condition": "is_not_empty", "value": ""},
    "sortConditions": {"direction": "asc"},
}
_COLUMNS_COPIED = 4
_MAX_RULES = 12


@site.action
def flip(ctx: Ctx, table: str, record_id: str, flag: str) -> None:
    record = ctx.state[table].find(record_id)
    record[flag] = not record[flag]


@site.action
def toggle_sidebar(ctx: Ctx) -> None:
    ctx.state.ui.sidebarCollapsed = not ctx.state.ui.sidebarCollapsed


@site.action
def search(ctx: Ctx, clear: bool = False) -> None:
    ctx.state.ui.searchQuery = "" if clear else ctx.value
    ctx.view.added = None


@site.action
def toggle_column(ctx: Ctx, board_id: str, column_id: str) -> None:
    ctx.state.ui.hiddenColumnsByBoard[board_id].toggle(column_id)


@site.action
def add_rule(ctx: Ctx, rules: str, column_id: str) -> None:
    if len(ctx.state.ui[rules]) >= _MAX_RULES:
        raise Invalid(f"There can be up to {_MAX_RULES} rows.")
    ctx.view.added = None
    ctx.state.ui[rules].append({"columnId": column_id, **_NEW_RULES[rules]})


def _rule(ctx: Ctx, rules: str, index: int) -> Record:
    if index >= len(ctx.state.ui[rules]):
        raise Invalid("That row no longer exists.")
    rule: Record = ctx.state.ui[rules][index]
    return rule


@site.action
def edit_rule(ctx: Ctx, rules: str, index: int, field: str) -> None:
    allowed = {"columnId": ctx.state.columns, "condition": CONDITIONS, "direction": DIRECTIONS}
    if field in allowed and ctx.value not in allowed[field]:
        raise Invalid("Choose one of the options.")
    _rule(ctx, rules, index)[field] = ctx.value
    ctx.view.added = None


@site.action
def remove_rule(ctx: Ctx, rules: str, index: int) -> None:
    ctx.state.ui[rules].remove(_rule(ctx, rules, index))


@site.action
def set_rules(ctx: Ctx, rules: str, to: list[dict[str, str]]) -> None:
    ctx.state.ui[rules] = to


def _append_group(ctx: Ctx, board: Record, title: str, color: str) -> str:
    group_id = new_id(ctx, "group")
    ctx.state.groups[group_id] = {
        "id": group_id,
        "boardId": board.id,
        "title": title,
        "color": color,
        "isCollapsed": False,
        "itemIds": [],
        "position": len(board.groupIds),
    }
    board.groupIds.append(group_id)
    return group_id


@site.action
def add_group(ctx: Ctx, board_id: str) -> None:
    title, color = ctx.form.text("title") or NEW_GROUP, ctx.form.choice("color", PALETTE)
    ctx.view.newest = _append_group(ctx, ctx.state.boards.find(board_id), title, color)
    ctx.view.dialog = None


@site.action
def color_group(ctx: Ctx, group_id: str, color: str) -> None:
    ctx.state.groups.find(group_id).color = color


def _remove_group(ctx: Ctx, group: Record) -> None:
    remove_items(ctx, list(group.itemIds))
    ctx.state.groups.remove(group.id)
    for board in ctx.state.boards:
        board.groupIds.remove(group.id)


@site.action
def delete_group(ctx: Ctx, group_id: str) -> None:
    _remove_group(ctx, ctx.state.groups.find(group_id))
    ctx.view.dialog = None
    ctx.toast("Group deleted.")


def _append_view(ctx: Ctx, board: Record, kind: str, name: str) -> str:
    view: dict[str, Any] = {"id": new_id(ctx, "view"), "type": kind, "name": name, "isDefault": False}
    if kind == "kanban" and (status := first_of(columns_of(ctx.state, board), "status")):
        view["statusColumnId"] = status.id
    return str(board.views.append(view).id)


@site.action
def add_view(ctx: Ctx, board_id: str, kind: str) -> None:
    board = ctx.state.boards.find(board_id)
    number = 1 + sum(view.type == kind for view in board.views)
    open_view(ctx, board_id, _append_view(ctx, board, kind, f"{kind.title()} {number}"))
    board.updatedAt = ctx.now


@site.action
def delete_view(ctx: Ctx, board_id: str, view_id: str) -> None:
    board = ctx.state.boards.find(board_id)
    board.views.remove(board.views.find(view_id))
    board.updatedAt = ctx.now
    view = default_view(board)
    open_view(ctx, board_id, view.id if view else "")
    ctx.view.dialog = None


@site.action
def add_board(ctx: Ctx, workspace_id: str | None) -> None:
    boards, board_id = ctx.state.boards, new_id(ctx, "board")
    model = boards.get("board-1") or next(iter(boards), None)
    boards[board_id] = {
        "id": board_id,
        "name": "New Board",
        "description": "",
        "workspaceId": workspace_id or "ws-1",
        "type": "board",
        "isFavorite": False,
        "groupIds": [],
        "columnIds": model.columnIds[:_COLUMNS_COPIED] if model else [],
        "views": [{"id": new_id(ctx, "view"), "type": "table", "name": "Table", "isDefault": True}],
        "createdAt": ctx.now,
        "updatedAt": ctx.now,
    }
    _append_view(ctx, boards[board_id], "kanban", "Kanban")
    _append_group(ctx, boards[board_id], NEW_GROUP, BLUE)
    if workspace_id is not None:
        ctx.state.workspaces.find(workspace_id).boardIds.append(board_id)
    open_board(ctx, board_id)


@site.action
def delete_board(ctx: Ctx, board_id: str) -> None:
    """Its columns stay, since other boards may share them."""
    for group in groups_of(ctx.state, ctx.state.boards.find(board_id)):
        _remove_group(ctx, group)
    ctx.state.boards.remove(board_id)
    ctx.state.ui.hiddenColumnsByBoard.remove(board_id)
    for workspace in ctx.state.workspaces:
        workspace.boardIds.remove(board_id)
    ctx.toast("Board deleted.")
    ctx.go("/")
