"""Finding boards, lists, cards and people in the state, in the order in which they are shown."""

from collections.abc import Iterable

from cuakit.apps.kanban.colors import color_name
from cuakit.apps.kanban.state import site
from cuakit.apps.web import Invalid, Record, Table, matches, url


def records_of(table: Table, ids: Iterable[str]) -> list[Record]:
    """Return the records with these ids, each once. An id that names nothing is passed over."""
    return [table[key] for key in dict.fromkeys(ids) if key in table]


def boards_of(state: Record, *, closed: bool = False) -> list[Record]:
    ordered = records_of(state.boards, [*state.boardOrder, *state.boards.keys()])
    return [board for board in ordered if board.closed == closed]


def lists_of(state: Record, board: Record) -> list[Record]:
    return [each for each in records_of(state.lists, board.listIds) if not each.archived]


def cards_of(state: Record, card_list: Record) -> list[Record]:
    return [card for card in records_of(state.cards, card_list.cardIds) if not card.archived]


def labels_of(board: Record, card: Record) -> list[Record]:
    return [label for key in dict.fromkeys(card.labelIds) if (label := board.labels.get(key))]


def list_of(state: Record, card: Record) -> Record | None:
    """Return the list that holds a card or, for an archived card, the list that it goes back to."""
    named: Record | None = state.lists.get(card.listId)
    if named and (card.archived or card.id in named.cardIds):
        return named
    return next((each for each in state.lists if card.id in each.cardIds), named)


def board_of_list(state: Record, card_list: Record) -> Record:
    for board in (*records_of(state.boards, [card_list.boardId]), *state.boards):
        if card_list.id in board.listIds or card_list.id in board.archivedListIds:
            return board
    named: Record = state.boards.find(card_list.boardId)
    return named


def board_of(state: Record, card: Record) -> Record | None:
    home = list_of(state, card)
    try:
        return board_of_list(state, home) if home else state.boards.find(card.boardId)
    except Invalid:
        return None


def all_lists_of(state: Record, board: Record) -> list[Record]:
    """Return a board's lists, archived ones included."""
    named = (each.id for each in state.lists if each.boardId == board.id)
    return records_of(state.lists, [*board.listIds, *board.archivedListIds, *named])


def all_cards_of(state: Record, board: Record) -> list[Record]:
    """Return a board's cards, archived ones included."""
    held = (key for each in all_lists_of(state, board) for key in each.cardIds)
    named = (card.id for card in state.cards if card.archived and card.boardId == board.id)
    return records_of(state.cards, [*held, *board.archivedCardIds, *named])


def card_route(state: Record, card: Record) -> str:
    board = board_of(state, card)
    return url("/board", board.id, openCard=card.id) if board else "/"


def user_name(state: Record, user_id: str) -> str:
    user = state.users.get(user_id)
    return (user and (user.name or user.username)) or user_id or "Someone"


def user_choices(state: Record, board: Record) -> dict[str, str]:
    """Return everyone's name by id, the board's members first."""
    return {key: user_name(state, key) for key in (*board.memberIds, *state.users.keys(), state.currentUser)}


def label_name(label: Record) -> str:
    return label.name or color_name(label.color)


def find_labels(board: Record, query: str | None) -> list[Record]:
    return [label for label in board.labels if matches(query or "", label.name, color_name(label.color))]


site.helpers.update(
    list_of=list_of,
    board_of=board_of,
    labels_of=labels_of,
    card_route=card_route,
    user_name=user_name,
    user_choices=user_choices,
    label_name=label_name,
    find_labels=find_labels,
)
