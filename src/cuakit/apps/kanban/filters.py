"""Which cards a board shows: its filter, and the page of each long list. Both are kept in the address."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from cuakit.apps.kanban.dates import due_status, is_due_within
from cuakit.apps.kanban.reading import cards_of, lists_of
from cuakit.apps.web import Ctx, Page, Record, matches, paginate

LISTS_PER_PAGE = 12
_CARDS_SHOWN = 72
NOBODY = "-"  # in place of an id, it stands for "no members" or "no labels"
DUE_CHOICES: dict[str, tuple[str, Callable[[Record, datetime], bool]]] = {
    "none": ("No due date", lambda card, now: card.dueDate is None),
    "overdue": ("Overdue", lambda card, now: due_status(card, now) == "Overdue"),
    "day": ("Due in the next day", lambda card, now: is_due_within(card, now, 1)),
    "week": ("Due in the next week", lambda card, now: is_due_within(card, now, 7)),
    "month": ("Due in the next month", lambda card, now: is_due_within(card, now, 30)),
}
STATUS_CHOICES = {"complete": "Marked as complete", "open": "Not marked as complete"}
_GROUPS = ("member", "label", "due", "status")


@dataclass(frozen=True)
class CardFilter:
    """A card passes if it has the keyword, and one of the choices of each group that has any."""

    keyword: str
    chosen: dict[str, set[str]]
    now: datetime
    cleared: str  # the route without the filter

    @classmethod
    def of(cls, ctx: Ctx) -> CardFilter:
        chosen: dict[str, set[str]] = {}
        for key in ctx.query:
            group, _, choice = key.partition(".")
            if group in _GROUPS:
                chosen.setdefault(group, set()).add(choice)
        cleared = _without(ctx, "q", *(f"{group}." for group in _GROUPS))
        return cls(ctx.query.get("q", "").strip(), chosen, ctx.now, cleared)

    @property
    def active(self) -> bool:
        return bool(self.keyword or self.chosen)

    def passes(self, card: Record) -> bool:
        if self.keyword and not matches(self.keyword, card.title, card.description):
            return False
        return all(
            not choices.isdisjoint(self._choices_met(card, key)) for key, choices in self.chosen.items()
        )

    def _choices_met(self, card: Record, group: str) -> list[str]:
        if group == "due":
            return [key for key, (_, holds) in DUE_CHOICES.items() if holds(card, self.now)]
        if group == "status":
            return ["complete" if card.completed else "open"]
        return list(card[f"{group}Ids"]) or [NOBODY]


def _without(ctx: Ctx, *prefixes: str) -> str:
    return ctx.here(**{key: None for key in ctx.query if key.startswith(prefixes)})


def route_without_card(ctx: Ctx) -> str:
    return _without(ctx, "openCard", "card.")


def last_page(ctx: Ctx, key: str, count: int, size: int) -> str:
    """Return this route, turned to the page that has entry number `count`."""
    return ctx.here(**{key: -(-count // size) if count > size else None})


def cards_per_page(lengths: Sequence[int]) -> int:
    """Return how many cards one list may show. Short lists leave their share to the long ones."""
    room = _CARDS_SHOWN
    for index, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - index)
        if length > share:
            return share
        room -= length
    return _CARDS_SHOWN


def shown_lists(ctx: Ctx, board: Record) -> tuple[Page[Record], list[list[Record]]]:
    """Return the page of lists, and the cards of each that pass the filter."""
    lists, wanted = paginate(ctx, lists_of(ctx.state, board), LISTS_PER_PAGE, "lists"), CardFilter.of(ctx)
    cards = [cards_of(ctx.state, each) for each in lists]
    return lists, [list(filter(wanted.passes, each)) for each in cards] if wanted.active else cards


def route_showing(ctx: Ctx, board: Record, card: Record) -> str:
    """Return this route, with the card's list turned to the page that has it."""
    lists, cards = shown_lists(ctx, board)
    size = cards_per_page([len(each) for each in cards])
    for card_list, held in zip(lists, cards, strict=True):
        if card in held:
            return last_page(ctx, f"list.{card_list.id}", held.index(card) + 1, size)
    return ctx.route
