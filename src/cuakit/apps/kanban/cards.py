"""Actions that make, move, archive and delete cards."""

from typing import Any

from cuakit.apps.kanban.editing import (
    add_entry,
    close_dialog,
    follower_at_drop,
    follower_at_typed_position,
    place,
    typed_title,
)
from cuakit.apps.kanban.filters import CardFilter, route_showing, route_without_card
from cuakit.apps.kanban.reading import board_of, board_of_list, cards_of, list_of
from cuakit.apps.kanban.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record


def append_card(ctx: Ctx, board: Record, card_list: Record, position: int, **fields: Any) -> Record:
    card_id = ctx.uuid()
    ctx.state.cards[card_id] = {
        "id": card_id,
        "title": "",
        "description": "",
        "listId": card_list.id,
        "boardId": board.id,
        "labelIds": [],
        "memberIds": [],
        "dueDate": None,
        "startDate": None,
        "completed": False,
        "cover": None,
        "checklists": [],
        "comments": [],
        "attachments": [],
        "archived": False,
        "watching": False,
        "position": position,
        "createdAt": ctx.now,
        **fields,
    }
    card_list.cardIds.append(card_id)
    made: Record = ctx.state.cards[card_id]
    return made


def copied_fields(ctx: Ctx, card: Record) -> dict[str, Any]:
    """Return what a copy keeps of a card. Its checklists get new ids, and nothing in them is ticked."""
    checklists = [
        {
            "id": ctx.uuid(),
            "title": checklist.title,
            "items": [item.raw() | {"id": ctx.uuid(), "completed": False} for item in checklist["items"]],
        }
        for checklist in card.checklists
    ]
    kept = {name: card[name] for name in ("description", "labelIds", "memberIds", "cover")}
    return kept | {"dueDate": card.dueDate and card.raw()["dueDate"], "checklists": checklists}


def note_move(ctx: Ctx, card: Record, source: Record | None, target: Record, board: Record) -> None:
    """Write on a card that it has come to another list."""
    card.update(listId=target.id, boardId=board.id)
    add_entry(
        ctx, card, f"moved this card from {source.title if source else 'the archive'} to {target.title}"
    )


def _put(ctx: Ctx, card: Record, target: Record, before: str | None) -> None:
    """Put a card into a list, which also takes it out of the archive."""
    source = list_of(ctx.state, card)
    if board := board_of(ctx.state, card):
        board.archivedCardIds.remove(card.id)
    card.archived = False
    if source is not target:
        if source:
            source.cardIds.remove(card.id)
        note_move(ctx, card, source, target, board_of_list(ctx.state, target))
    place(target.cardIds, card.id, before)


def _chosen_list(ctx: Ctx) -> Record:
    target: Record | None = ctx.state.lists.get(ctx.form.text("list"))
    if target is None:
        raise Invalid("Choose a list. If the board has none, add one there first.", "list")
    return target


@site.action
def add_card(ctx: Ctx, list_id: str) -> None:
    card_list = ctx.state.lists.find(list_id)
    board = board_of_list(ctx.state, card_list)
    card = append_card(ctx, board, card_list, len(card_list.cardIds), title=typed_title(ctx))
    unsent.forget(ctx, f"card:{list_id}")
    ctx.view.newest = card.id
    shown = CardFilter.of(ctx)
    if shown.passes(card):
        ctx.go(route_showing(ctx, board, card))
    else:
        ctx.toast("Card added. The filter hides it.", "Clear filters", "go", route=shown.cleared)


@site.action
def drop_card(ctx: Ctx, card_id: str, list_id: str, target_id: str | None = None, top: bool = False) -> None:
    """Move a card beside the one it was dropped on, or else to the top or the bottom of a list."""
    target = ctx.state.lists.find(list_id)
    if top:
        before = next((key for key in target.cardIds if key != card_id), None)
    else:
        before = follower_at_drop(target.cardIds, card_id, target_id, ctx.point[1]) if target_id else None
    _put(ctx, ctx.state.cards.find(card_id), target, before)


@site.action
def move_card(ctx: Ctx, card_id: str) -> None:
    card, target = ctx.state.cards.find(card_id), _chosen_list(ctx)
    old_board, board = board_of(ctx.state, card), board_of_list(ctx.state, target)
    _put(ctx, card, target, follower_at_typed_position(ctx, cards_of(ctx.state, target), card_id))
    close_dialog(ctx, f"Moved to {target.title} on {board.title}.")
    if board is not old_board:
        ctx.go(route_without_card(ctx))


@site.action
def copy_card(ctx: Ctx, card_id: str) -> None:
    card, target = ctx.state.cards.find(card_id), _chosen_list(ctx)
    board, fields, shown = (
        board_of_list(ctx.state, target),
        copied_fields(ctx, card),
        cards_of(ctx.state, target),
    )
    if board is not board_of(ctx.state, card):
        fields["labelIds"] = []
    before = follower_at_typed_position(ctx, shown, None)
    position = next((index for index, other in enumerate(shown) if other.id == before), len(shown))
    copy = append_card(ctx, board, target, position, title=typed_title(ctx), **fields)
    place(target.cardIds, copy.id, before)
    close_dialog(ctx, f"Copied to {target.title} on {board.title}.")


@site.action
def archive_card(ctx: Ctx, card_id: str) -> None:
    card = ctx.state.cards.find(card_id)
    home, board, following = list_of(ctx.state, card), board_of(ctx.state, card), None
    card.archived = True
    if home:
        following = follower_at_drop(home.cardIds, card_id, card_id, 1)
        home.cardIds.remove(card_id)
        card.listId = home.id
    if board:
        board.archivedCardIds.add(card_id)
    if "openCard" not in ctx.query:
        ctx.toast("Card archived.", "Undo", "restore_card", card_id=card_id, before=following)


@site.action
def restore_card(ctx: Ctx, card_id: str, before: str | None = None) -> None:
    card = ctx.state.cards.find(card_id)
    home = list_of(ctx.state, card)
    if home is None:
        raise Invalid("This card's list is gone. Open the card, and move it to another list.")
    _put(ctx, card, home, before)
    ctx.toast(f"Restored to {home.title}{', which is archived' if home.archived else ''}.")


@site.action
def delete_card(ctx: Ctx, card_id: str) -> None:
    for card_list in ctx.state.lists:
        card_list.cardIds.remove(card_id)
    for board in ctx.state.boards:
        board.archivedCardIds.remove(card_id)
    ctx.state.cards.remove(card_id)
    close_dialog(ctx, "Card deleted.")
    ctx.go(route_without_card(ctx))
