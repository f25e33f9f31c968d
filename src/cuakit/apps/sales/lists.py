"""The list of each kind of record, the board of opportunities, and the search across all kinds."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from cuakit.apps.sales.cells import columns, options_of
from cuakit.apps.sales.kinds import KINDS, OPPORTUNITY, Kind
from cuakit.apps.sales.state import site
from cuakit.apps.web import Ctx, DataTable, Record, Screen, data_table, url

CARDS_PER_STAGE = 8
_SEARCHED = {
    "leads": ("firstName", "lastName", "company", "email", "title", "phone", "industry", "city"),
    "accounts": ("name", "industry", "phone", "website", "billingCity"),
    "contacts": ("firstName", "lastName", "email", "title", "phone"),
    "opportunities": ("name", "opportunityId"),
    "cases": ("subject", "caseNumber", "description"),
}


def search(state: Record, kind: Kind, query: str) -> list[Record]:
    """Return the records, newest first, that hold the query in their own words or in their account's name."""
    needle, records = query.strip().casefold(), list(state[kind.key])[::-1]
    if not needle:
        return records
    texts = attrgetter(*_SEARCHED[kind.key])
    in_accounts = "accountId" in kind.fields
    accounts = (
        {each.accountId for each in state.accounts if needle in each.name.casefold()} if in_accounts else ()
    )
    return [
        record
        for record in records
        if needle in " ".join(texts(record)).casefold() or (accounts and record.accountId in accounts)
    ]


def short_table(ctx: Ctx, kind: Kind, records: Iterable[Record], without: str = "") -> DataTable:
    """Return a table for a page that has several. `without` is a column that would say the same in every row."""
    names = tuple(name for name in kind.listed if name != without)[:4]
    shown = columns(ctx.state, kind, names)
    return data_table(ctx, kind.key.capitalize(), shown, records, size=8, key=f"{kind.key}_")


@site.page(*(f"/{key}" for key in KINDS))
def listing(ctx: Ctx) -> Screen:
    kind, query = KINDS[ctx.path.strip("/")], ctx.query
    found = search(ctx.state, kind, query.get("q", ""))
    if owner := query.get("owner"):
        found = [record for record in found if record.ownerId == owner]
    if kind.status and (status := query.get("status")):
        found = [record for record in found if record[kind.status] == status]
    statuses = options_of(ctx.state, kind, kind.status) if kind.status else []
    shared = {"kind": kind, "statuses": statuses, "creating": kind if "create" in query else None}
    if kind is OPPORTUNITY and query.get("view") == "board":
        stages: dict[str, list[Record]] = {stage: [] for stage in statuses[:12]}
        for record in found:
            stages.get(record.stage, []).append(record)
        totals = {stage: sum(record.amount for record in records) for stage, records in stages.items()}
        return Screen("board.html", "Opportunities", stages=stages, totals=totals, **shared)
    table = data_table(ctx, kind.key.capitalize(), columns(ctx.state, kind, kind.listed), found, size=20)
    # A record that the filters hide stays ticked, but no bulk change reaches it.
    ticked = set(ctx.view.picked or ())
    picked = [record[kind.id_name] for record in found if record[kind.id_name] in ticked] if ticked else []
    on_page = [record[kind.id_name] for record in table.page]
    return Screen("list.html", table.label, table=table, picked=picked, on_page=on_page, **shared)


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    query = ctx.query.get("q", "")
    found = {kind.key: records for kind in KINDS.values() if (records := search(ctx.state, kind, query))}
    tables = [(KINDS[key], short_table(ctx, KINDS[key], records)) for key, records in found.items()]
    return Screen("search.html", "Search", query=query, results=tables)


def suggestions(state: Record, query: str) -> list[tuple[Kind, Record]]:
    return [(kind, record) for kind in KINDS.values() for record in search(state, kind, query)[:3]]


@site.action
def open_search(ctx: Ctx) -> None:
    ctx.go(url("/search", q=(ctx.value or ctx.view.find or "").strip()[:200]))


site.helpers.update(suggestions=suggestions, CARDS_PER_STAGE=CARDS_PER_STAGE)
