"""Actions on boards, their members and their labels."""

from cuakit.apps.kanban.colors import BACKGROUNDS, DEFAULT_LABEL_COLOR, LABEL_COLORS
from cuakit.apps.kanban.editing import close_dialog, rename, typed_address, typed_title
from cuakit.apps.kanban.reading import all_cards_of, all_lists_of, user_name
from cuakit.apps.kanban.state import ROLES, VISIBILITIES, site
from cuakit.apps.web import Ctx, Invalid, url

_FIRST_LABELS = ("Urgent", "Design", "Dev", "Bug", "Feature", "Docs")


@site.action
def add_board(ctx: Ctx) -> None:
    board_id = ctx.uuid()
    labels = zip(_FIRST_LABELS, LABEL_COLORS, strict=False)
    ctx.state.boards[board_id] = {
        "id": board_id,
        "title": typed_title(ctx),
        "description": "",
        "background": ctx.form.choice("background", BACKGROUNDS),
        "listIds": [],
        "starred": False,
        "visibility": ctx.form.choice("visibility", VISIBILITIES),
        "archivedListIds": [],
        "archivedCardIds": [],
        "labels": [{"id": ctx.uuid(), "name": name, "color": color} for name, color in labels],
        "memberIds": [ctx.state.currentUser],
        "createdAt": ctx.now,
    }
    ctx.state.boardOrder.insert(0, board_id)
    ctx.go(url("/board", board_id))


@site.action
def rename_board(ctx: Ctx, board_id: str) -> None:
    rename(ctx, ctx.state.boards.find(board_id))


@site.action
def set_board(ctx: Ctx, board_id: str, **fields: str | bool) -> None:
    """Star, close or reopen a board, or set its visibility or background."""
    ctx.state.boards.find(board_id).update(**fields)


@site.action
def describe_board(ctx: Ctx, board_id: str) -> None:
    board = ctx.state.boards.find(board_id)
    board.description = ctx.form.edited_text("description", board.description)
    close_dialog(ctx)


@site.action
def link_background(ctx: Ctx, board_id: str) -> None:
    ctx.state.boards.find(board_id).background = typed_address(ctx)
    close_dialog(ctx)


@site.action
def delete_board(ctx: Ctx, board_id: str) -> None:
    state, board = ctx.state, ctx.state.boards.find(board_id)
    for card in all_cards_of(state, board):
        state.cards.remove(card.id)
    for card_list in all_lists_of(state, board):
        state.lists.remove(card_list.id)
    state.boards.remove(board_id)
    state.boardOrder.remove(board_id)
    close_dialog(ctx, "Board deleted.")
    ctx.go("/")


@site.action
def add_board_member(ctx: Ctx, board_id: str) -> None:
    board, user_id = ctx.state.boards.find(board_id), ctx.form.text("person")
    if user_id not in ctx.state.users or user_id in board.memberIds:
        raise Invalid("Choose someone who is not on this board yet.", "person")
    board.memberIds.append(user_id)
    board.shareSettings.permissions[user_id] = ctx.form.choice("role", ROLES)
    ctx.view.lookups = None
    ctx.toast(f"{user_name(ctx.state, user_id)} was added to the board.")


@site.action
def set_role(ctx: Ctx, board_id: str, user_id: str) -> None:
    if ctx.value not in ROLES:
        raise Invalid("Choose one of the roles.")
    ctx.state.boards.find(board_id).shareSettings.permissions[user_id] = ctx.value


@site.action
def remove_board_member(ctx: Ctx, board_id: str, user_id: str) -> None:
    board = ctx.state.boards.find(board_id)
    board.memberIds.remove(user_id)
    board.shareSettings.permissions.remove(user_id)
    for card in all_cards_of(ctx.state, board):
        card.memberIds.remove(user_id)
    ctx.view.dialog = "share"


@site.action
def save_label(ctx: Ctx, board_id: str, label_id: str | None) -> None:
    labels = ctx.state.boards.find(board_id).labels
    color = ctx.form.choice("color", LABEL_COLORS) if "color" in ctx.form else None
    if label_id is None:
        labels.append(
            {"id": ctx.uuid(), "name": ctx.form.text("name"), "color": color or DEFAULT_LABEL_COLOR}
        )
    else:
        label = labels.find(label_id)
        label.name = ctx.form.edited_text("name", label.name)
        if color and color != label.color.lower():
            label.color = color
    close_dialog(ctx, "Label saved.")


@site.action
def delete_label(ctx: Ctx, board_id: str, label_id: str) -> None:
    board = ctx.state.boards.find(board_id)
    board.labels.remove(board.labels.find(label_id))
    # Boards may share a label's id. If none does, cards that were moved away from here lose it too.
    shared = any(other.labels.get(label_id) for other in ctx.state.boards)
    for card in all_cards_of(ctx.state, board) if shared else ctx.state.cards:
        card.labelIds.remove(label_id)
    close_dialog(ctx, "Label deleted.")
    ctx.go(ctx.here(**{f"label.{label_id}": None}))
