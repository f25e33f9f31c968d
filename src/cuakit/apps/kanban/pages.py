"""The pages: all boards, search results, and one board with its side panel and open card."""

from typing import Any

from cuakit.apps.kanban import filters, reading
from cuakit.apps.kanban.checklists import CHECKLISTS_PER_PAGE, ITEMS_PER_PAGE
from cuakit.apps.kanban.comments import ATTACHMENTS_PER_PAGE, newest_first
from cuakit.apps.kanban.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, paginate, url

_PANELS = {
    "filter": "Filter",
    "menu": "Menu",
    "background": "Change background",
    "labels": "Labels",
    "archive": "Archived items",
    "activity": "Activity",
}
site.helpers.update(
    PANELS=_PANELS,
    paginate=paginate,
    filters=filters,
    CHECKLISTS_PER_PAGE=CHECKLISTS_PER_PAGE,
    ITEMS_PER_PAGE=ITEMS_PER_PAGE,
    ATTACHMENTS_PER_PAGE=ATTACHMENTS_PER_PAGE,
)


@site.action
def search(ctx: Ctx) -> None:
    ctx.go(url("/", search=ctx.value[:200]))


@site.action
def toggle_filter(ctx: Ctx, key: str) -> None:
    ctx.go(ctx.here(**{key: None if key in ctx.query else 1}))


@site.page("/")
def home(ctx: Ctx) -> Screen:
    if query := ctx.query.get("search", "").strip():
        return _search_results(ctx, query)
    closed = "closed" in ctx.query
    boards = reading.boards_of(ctx.state, closed=closed)
    starred = [board for board in boards if board.starred and not closed]
    return Screen(
        "home.html",
        "Closed boards" if closed else "Boards",
        closed=closed,
        boards=paginate(ctx, boards, 24),
        starred=paginate(ctx, starred, 12, "starred"),
    )


def _search_results(ctx: Ctx, query: str) -> Screen:
    boards = [board for board in ctx.state.boards if matches(query, board.title)]
    cards = [card for card in ctx.state.cards if matches(query, card.title, card.description)]
    found = {"boards": paginate(ctx, boards, 8, "boards"), "cards": paginate(ctx, cards, 20)}
    return Screen("search.html", "Search", query=query, **found)


@site.page("/board/<board_id>")
def board_page(ctx: Ctx, board_id: str) -> Screen | Redirect:
    board = ctx.state.boards.get(board_id)
    if board is None:
        return Redirect("/")
    if board.closed:
        return Screen("closed.html", board.title, board=board)
    card = ctx.state.cards.get(ctx.query.get("openCard"))
    if card and (owner := reading.board_of(ctx.state, card)) and owner is not board:
        return Redirect(url("/board", owner.id, openCard=card.id))
    lists, cards = filters.shown_lists(ctx, board)
    size = filters.cards_per_page([len(each) for each in cards])
    panel = ctx.query.get("panel") if ctx.query.get("panel") in _PANELS else None
    return Screen(
        "board.html",
        f"{card.title} on {board.title}" if card else board.title,
        board=board,
        lists=lists,
        columns=[
            (each, paginate(ctx, held, size, f"list.{each.id}"))
            for each, held in zip(lists, cards, strict=True)
        ],
        card_filter=filters.CardFilter.of(ctx),
        open_card=card,
        panel=panel,
        panel_rows=paginate(ctx, _panel_rows(ctx, board, panel), 20, "panel.page"),
    )


def _panel_rows(ctx: Ctx, board: Record, panel: str | None) -> list[Any]:
    state, query = ctx.state, ctx.query.get("panel.q", "")
    if panel in ("labels", "filter"):
        return reading.find_labels(board, query)
    if panel == "activity":
        cards = reading.all_cards_of(state, board)
        return newest_first((card, entry) for card in cards for entry in card.comments)
    if panel != "archive":
        return []
    if ctx.query.get("panel.kind") == "lists":
        records, listed = reading.all_lists_of(state, board), set(board.archivedListIds)
    else:
        records, listed = reading.all_cards_of(state, board), set(board.archivedCardIds)
    return [each for each in records if (each.archived or each.id in listed) and matches(query, each.title)]


def panel_route(ctx: Ctx, panel: str | None) -> str:
    return ctx.here(**{key: None for key in ctx.query if key.startswith("panel.")}, panel=panel)


site.helpers.update(panel_route=panel_route)
