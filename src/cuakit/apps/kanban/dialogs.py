"""The choices that dialogs offer."""

from dataclasses import dataclass

from cuakit.apps.kanban.reading import boards_of, list_of, lists_of, user_name
from cuakit.apps.kanban.state import site
from cuakit.apps.web import Ctx, Record, matches

_MOST_BOARDS = 40


@dataclass(frozen=True)
class Destination:
    """Where a card may be moved or copied to. Both maps give titles by id."""

    boards: dict[str, str]
    board_id: str
    searchable: bool
    lists: dict[str, str]
    list_id: str | None


def list_choices(state: Record, board: Record, without: str | None = None) -> dict[str, str]:
    return {each.id: each.title for each in lists_of(state, board) if each.id != without}


def destination(ctx: Ctx, board: Record, card: Record) -> Destination:
    boards, query = boards_of(ctx.state), (ctx.view.lookups or {}).get("board", "")
    found = [each for each in boards if matches(query, each.title)][:_MOST_BOARDS]
    chosen = found[0] if query and found else ctx.state.boards.get(ctx.view.to_board, board)
    lists, home = list_choices(ctx.state, chosen), list_of(ctx.state, card)
    return Destination(
        {each.id: each.title for each in (*found, chosen)},
        chosen.id,
        len(boards) > _MOST_BOARDS,
        lists,
        home.id if home and home.id in lists else next(iter(lists), None),
    )


def people_to_invite(state: Record, board: Record) -> dict[str, str]:
    members = set(board.memberIds)
    return {
        user.id: user_name(state, user.id) + (f" ({user.email})" if user.email else "")
        for user in state.users
        if user.id not in members
    }


site.helpers.update(destination=destination, list_choices=list_choices, people_to_invite=people_to_invite)
