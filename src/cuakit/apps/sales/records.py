"""A record's own page, and the list of those that were opened last."""

from __future__ import annotations

from cuakit.apps.sales import activities, feed
from cuakit.apps.sales.cells import cell, day
from cuakit.apps.sales.kinds import ACCOUNT, CASE, CONTACT, KINDS, LEAD, OPPORTUNITY, Kind, kind_named
from cuakit.apps.sales.lists import short_table
from cuakit.apps.sales.state import site
from cuakit.apps.web import Cell, Ctx, DataTable, Record, Redirect, Screen, paginate

_RECENT = 10
_CHILDREN = {
    ACCOUNT.key: ((CONTACT, "accountId"), (OPPORTUNITY, "accountId"), (CASE, "accountId")),
    CONTACT.key: ((OPPORTUNITY, "contactId"), (CASE, "contactId"), (CONTACT, "reportsToId")),
}


def _kind(ctx: Ctx) -> Kind:
    return KINDS[ctx.path.split("/")[1]]


def remember_visit(ctx: Ctx, record_id: str) -> None:
    kind, recent = _kind(ctx), ctx.state.recentlyViewed
    record = ctx.state[kind.key].get(record_id)
    if not record or (len(recent) and recent[0].id == record_id):
        return
    recent.remove_where(lambda entry: entry.id == record_id)
    entry = {"type": kind.name, "id": record_id, "name": kind.title(record), "path": kind.route(record)}
    recent.insert(0, entry | {"timestamp": ctx.now})
    for old in recent[_RECENT:]:
        recent.remove(old)


def recently_viewed(state: Record) -> list[tuple[Kind, Record]]:
    return [
        (kind, record)
        for entry in state.recentlyViewed[:_RECENT]
        if (kind := kind_named(entry.type)) and (record := state[kind.key].get(entry.id))
    ]


def _related(ctx: Ctx, kind: Kind, record_id: str) -> list[tuple[Kind, str, DataTable]]:
    return [
        (
            child,
            name,
            short_table(ctx, child, (r for r in ctx.state[child.key] if r[name] == record_id), name),
        )
        for child, name in _CHILDREN.get(kind.key, ())
    ]


def _details(state: Record, kind: Kind, record: Record) -> dict[str, dict[str, Cell]]:
    sections = {
        title: {field.label: cell(state, field, record) for field in fields}
        for title, fields in kind.sections.items()
    }
    system = {"Created": day(record.createdDate), "Last modified": day(record.modifiedDate)}
    if kind is CASE:
        system = {"Case number": record.caseNumber, "Closed": day(record.closedDate), **system}
    return sections | {"System information": {label: Cell(text) for label, text in system.items()}}


@site.page(*(f"/{key}/<record_id>" for key in KINDS), visit=remember_visit)
def record_page(ctx: Ctx, record_id: str) -> Screen | Redirect:
    kind, state = _kind(ctx), ctx.state
    if not (record := state[kind.key].get(record_id)):
        return Redirect(f"/{kind.key}")
    tabs = ["details", *(["related"] if kind.key in _CHILDREN else []), "feed"]
    tab = ctx.query.get("tab") if ctx.query.get("tab") in tabs else "details"
    status = kind.fields[str(kind.status)] if kind in (LEAD, OPPORTUNITY, CASE) else None
    timeline = activities.in_order(each for each in state.activities if each.relatedToId == record_id)
    return Screen(
        "record.html",
        kind.title(record),
        kind=kind,
        record=record,
        record_id=record_id,
        highlights={kind.fields[name].label: cell(state, kind.fields[name], record) for name in kind.listed},
        steps=list(dict.fromkeys([*status.options, record[status.name]])) if status else [],
        tabs=tabs,
        tab=tab,
        details=_details(state, kind, record),
        related=_related(ctx, kind, record_id) if tab == "related" else [],
        posts=feed.page_of(ctx, (p for p in state.chatterPosts if p.relatedToId == record_id))
        if tab == "feed"
        else None,
        timeline=paginate(ctx, timeline, 8, "activity_page"),
    )


site.helpers.update(recently_viewed=recently_viewed)
