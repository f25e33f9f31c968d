"""Showing a long list one page at a time. The page's number is in the address, so Back and a reload keep it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cuakit.apps.web.context import Ctx
from cuakit.apps.web.text import whole_number

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    """One page of a list. Iterating gives its entries, and the macro `ui.pager` draws its controls."""

    entries: Sequence[T]
    total: int  # entries on all pages
    count: int  # pages
    first: int  # the position of its first entry, from 1
    previous: str | None  # routes
    next: str | None

    @property
    def last(self) -> int:
        return self.first + len(self.entries) - 1

    def __iter__(self) -> Iterator[T]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


def paginate(ctx: Ctx, entries: Sequence[T], size: int = 25, key: str = "page") -> Page[T]:
    """Return the page that the query value `key` names. A number past the end gives the last page."""
    count = max(1, -(-len(entries) // size))
    number = min(max(whole_number(ctx.query.get(key), 1), 1), count)

    def route(to: int) -> str | None:
        changes = {"page": ctx.query.get("page"), key: to if to > 1 else None}
        return ctx.here(**changes) if 1 <= to <= count else None

    start = (number - 1) * size
    return Page(
        entries[start : start + size], len(entries), count, start + 1, route(number - 1), route(number + 1)
    )
