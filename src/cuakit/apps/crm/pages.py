"""The CRM routes."""

from __future__ import annotations

from cuakit.apps.crm import dashboard, listing
from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import DEALS, KINDS
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, url, whole_number

PAGE_SIZE = 25


@site.page("/")
def home(ctx: Ctx) -> Screen:
    return Screen("dashboard.html", "Dashboard", **dashboard.figures(ctx))


def _table(ctx: Ctx, kind: Kind, records: list[Record]) -> Screen:
    last_page = max(0, len(records) - 1) // PAGE_SIZE
    marked = next((n for n, record in enumerate(records) if record.id == ctx.query.get("highlight")), 0)
    page = min(max(whole_number(ctx.query.get("page"), 1 + marked // PAGE_SIZE) - 1, 0), last_page)
    rows = records[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    return Screen(
        "table.html",
        kind.key.title(),
        kind=kind,
        total=len(records),
        rows=rows,
        picked=[record.id for record in records if record.id in (ctx.view.picked or ())],
        first=page * PAGE_SIZE,
        page=page,
        last_page=last_page,
    )


@site.page("/<key>")
def index(ctx: Ctx, key: str) -> Screen | Redirect:
    kind = KINDS.get(key)
    if kind is None:
        return Redirect("/")
    records = listing.listed(ctx, kind)
    if kind.stage and ctx.query.get("layout", "board" if kind is DEALS else "list") == "board":
        columns = listing.board_columns(ctx.state, kind, records)
        return Screen("board.html", key.title(), kind=kind, total=len(records), columns=columns)
    return _table(ctx, kind, records)


@site.action
def reveal(ctx: Ctx, key: str, record: str) -> None:
    """Open a record over its own page, with nothing there filtering it out."""
    ctx.view.find, ctx.view.record = None, (key, record)
    ctx.go(url("/", key, highlight=record))
