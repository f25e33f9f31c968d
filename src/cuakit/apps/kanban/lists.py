"""Actions on lists."""

from collections.abc import Callable
from typing import Any

from cuakit.apps.kanban.cards import append_card, copied_fields, note_move
from cuakit.apps.kanban.editing import (
    close_dialog,
    follower_at_drop,
    follower_at_typed_position,
    place,
    rename,
    typed_title,
)
from cuakit.apps.kanban.filters import LISTS_PER_PAGE
from cuakit.apps.kanban.reading import board_of_list, cards_of, lists_of
from cuakit.apps.kanban.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, plural

SORTS: dict[str, Callable[[Record], Any]] = {
    "Card name (alphabetically)": lambda card: card.title.casefold(),
    "Date created (newest first)": lambda card: -card.createdAt.timestamp(),
    "Date created (oldest first)": lambda card: card.createdAt,
    "Due date": lambda card: (card.dueDate is None, card.dueDate),
}
site.helpers.update(SORTS=SORTS)


def _insert_list(ctx: Ctx, board: Record, before: str | None) -> Record:
    list_id = ctx.uuid()
    fields = {"title": typed_title(ctx), "boardId": board.id, "cardIds": [], "archived": False}
    ctx.state.lists[list_id] = {"id": list_id, **fields}
    place(board.listIds, list_id, before)
    made: Record = ctx.state.lists[list_id]
    return made


@site.action
def add_list(ctx: Ctx, board_id: str) -> None:
    board = ctx.state.boards.find(board_id)
    _insert_list(ctx, board, None)
    unsent.forget(ctx, f"list:{board_id}")
    if full_pages := (len(lists_of(ctx.state, board)) - 1) // LISTS_PER_PAGE:
        ctx.go(ctx.here(lists=full_pages + 1))


@site.action
def rename_list(ctx: Ctx, list_id: str) -> None:
    rename(ctx, ctx.state.lists.find(list_id))


@site.action
def drop_list(ctx: Ctx, list_id: str, target_id: str) -> None:
    ids = board_of_list(ctx.state, ctx.state.lists.find(list_id)).listIds
    if list_id in ids and target_id in ids:
        place(ids, list_id, follower_at_drop(ids, list_id, target_id, ctx.point[0]))


@site.action
def move_list(ctx: Ctx, list_id: str) -> None:
    board = board_of_list(ctx.state, ctx.state.lists.find(list_id))
    place(board.listIds, list_id, follower_at_typed_position(ctx, lists_of(ctx.state, board), list_id))
    close_dialog(ctx)


@site.action
def sort_list(ctx: Ctx, list_id: str, by: str) -> None:
    card_list = ctx.state.lists.find(list_id)
    ordered = [card.id for card in sorted(cards_of(ctx.state, card_list), key=SORTS[by])]
    card_list.cardIds = list(dict.fromkeys([*ordered, *card_list.cardIds]))


@site.action
def copy_list(ctx: Ctx, list_id: str) -> None:
    original = ctx.state.lists.find(list_id)
    board = board_of_list(ctx.state, original)
    copy = _insert_list(ctx, board, follower_at_drop(board.listIds, "", list_id, 1))
    for position, card in enumerate(cards_of(ctx.state, original)):
        files = [file.raw() | {"id": ctx.uuid()} for file in card.attachments]
        start = card.startDate and card.raw()["startDate"]
        fields = copied_fields(ctx, card) | {"startDate": start, "attachments": files}
        append_card(ctx, board, copy, position, title=card.title, **fields)
    close_dialog(ctx)


@site.action
def move_all_cards(ctx: Ctx, list_id: str) -> None:
    source, target = ctx.state.lists.find(list_id), ctx.state.lists.get(ctx.form.text("list"))
    if target is None or target is source:
        raise Invalid("Choose another list.", "list")
    cards, board = cards_of(ctx.state, source), board_of_list(ctx.state, target)
    moved = {card.id for card in cards}
    source.cardIds.remove_where(moved.__contains__)
    for card in cards:
        target.cardIds.append(card.id)
        note_move(ctx, card, source, target, board)
    close_dialog(ctx, f"Moved {plural(len(cards), 'card')} to {target.title}.")


@site.action
def archive_list(ctx: Ctx, list_id: str) -> None:
    card_list = ctx.state.lists.find(list_id)
    board = board_of_list(ctx.state, card_list)
    following = follower_at_drop(board.listIds, list_id, list_id, 1)
    card_list.archived = True
    board.listIds.remove(list_id)
    board.archivedListIds.add(list_id)
    ctx.toast("List archived.", "Undo", "restore_list", list_id=list_id, before=following)


@site.action
def restore_list(ctx: Ctx, list_id: str, before: str | None = None) -> None:
    card_list = ctx.state.lists.find(list_id)
    board = board_of_list(ctx.state, card_list)
    card_list.archived = False
    board.archivedListIds.remove(list_id)
    place(board.listIds, list_id, before)


@site.action
def delete_list(ctx: Ctx, list_id: str) -> None:
    state, card_list = ctx.state, ctx.state.lists.find(list_id)
    board = board_of_list(state, card_list)
    archived = (card.id for card in state.cards if card.archived and card.listId == list_id)
    gone = {*card_list.cardIds, *archived}
    for card_id in gone:
        state.cards.remove(card_id)
    board.archivedCardIds.remove_where(gone.__contains__)
    board.archivedListIds.remove(list_id)
    board.listIds.remove(list_id)
    state.lists.remove(list_id)
    close_dialog(ctx, "List deleted.")
