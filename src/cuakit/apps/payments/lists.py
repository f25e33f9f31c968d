"""The list of each kind of record, and the search across them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import columns, newest_first, related, search
from cuakit.apps.payments.state import site
from cuakit.apps.web import Ctx, Record, Screen, data_table, url

PERIODS = {"7": "Last 7 days", "30": "Last 30 days", "90": "Last 90 days", "365": "Last 12 months"}
_SEARCHED = ("customers", "payments", "invoices", "subscriptions", "products", "disputes")


@dataclass(frozen=True)
class _Kind:
    statuses: tuple[str, ...]
    status_of: Callable[[Record], str] = attrgetter("status")


_KINDS = {
    "payments": _Kind(
        ("succeeded", "refunded", "partially_refunded", "disputed", "failed"), cells.payment_status
    ),
    "customers": _Kind(("delinquent",), lambda customer: "delinquent" if customer.delinquent else ""),
    "products": _Kind(("active", "archived"), lambda product: "active" if product.active else "archived"),
    "invoices": _Kind(("draft", "open", "paid", "void", "uncollectible")),
    "subscriptions": _Kind(("active", "trialing", "past_due", "paused", "canceled")),
    "disputes": _Kind(("needs_response", "under_review", "won", "lost")),
    "refunds": _Kind(()),
}


def in_period(ctx: Ctx, records: list[Record]) -> list[Record]:
    if (days := ctx.query.get("period")) not in PERIODS:
        return records
    start = ctx.now - timedelta(days=int(days or 0))
    return [record for record in records if record.created >= start]


@site.page(*(f"/{name}" for name in _KINDS))
def listing(ctx: Ctx) -> Screen:
    name, status = ctx.path.strip("/"), ctx.query.get("status", "")
    kind, found = _KINDS[name], in_period(ctx, search(ctx.state, name, ctx.query.get("q", "")))
    counts = Counter(dict.fromkeys(kind.statuses, 0))
    counts.update(filter(None, map(kind.status_of, found)))
    tabs = {"": len(found)} | dict(list(counts.items())[:8])
    shown = [record for record in found if kind.status_of(record) == status] if status else found
    table = data_table(ctx, name.capitalize(), columns(ctx, name), newest_first(shown), size=20)
    return Screen("list.html", name.capitalize(), kind=name, tabs=tabs, table=table)


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    query = ctx.query.get("q", "")
    found = {kind: records for kind in _SEARCHED if (records := search(ctx.state, kind, query))}
    tables = [related(ctx, kind, records) for kind, records in found.items()]
    return Screen("search.html", "Search", query=query, results=tables)


def suggestions(ctx: Ctx) -> dict[str, list[tuple[str, str]]]:
    """Return the route and the words of the first few records of each kind that match the search box."""
    found = {}
    for kind in _SEARCHED:
        if records := search(ctx.state, kind, ctx.state.searchQuery)[:-4:-1]:
            shown = [column for column in columns(ctx, kind) if column.label != "Method"]
            found[kind] = [
                (
                    url(f"/{kind}", record.id),
                    " · ".join(filter(None, (each.show(record).text for each in shown))),
                )
                for record in records
            ]
    return found


@site.action
def type_search(ctx: Ctx) -> None:
    ctx.state.searchQuery = ctx.value[:200]
    ctx.view.menu = "search" if ctx.value.strip() else None


@site.action
def open_search(ctx: Ctx) -> None:
    ctx.go(url("/search", q=ctx.state.searchQuery.strip()))


site.helpers.update(PERIODS=PERIODS, suggestions=suggestions)
