"""How the values of fields are shown, and which values a field offers."""

from __future__ import annotations

from datetime import datetime

from cuakit.apps.sales.kinds import CASE, KINDS, Field, Kind, kind_named
from cuakit.apps.sales.state import site, user_choices, user_name
from cuakit.apps.web import Cell, Column, Record, fmt

_TONES = {
    **dict.fromkeys(("Qualified", "Closed Won", "Customer", "Completed"), "good"),
    **dict.fromkeys(("Unqualified", "Closed Lost", "Escalated", "Critical", "Hot"), "bad"),
    **dict.fromkeys(("Working", "High", "Warm", "Negotiation", "Proposal", "In Progress"), "warning"),
    **dict.fromkeys(("New", "Prospect", "Cold", "Scheduled"), "info"),
}
_MOST_OPTIONS = 30


def dollars(amount: float) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


def day(moment: datetime | None) -> str:
    return fmt(moment, "%b %-d, %Y") if moment else ""


def badge(text: str) -> Cell:
    return Cell(text, tone=_TONES.get(text, "neutral"))


def link(state: Record, kind: Kind | None, record_id: str) -> Cell:
    """Return a link to a record, or its bare id if it no longer exists."""
    record = kind and state[kind.key].get(record_id)
    return Cell(kind.title(record), kind.route(record)) if kind and record else Cell(record_id)


def related_link(state: Record, record: Record) -> Cell:
    return link(state, kind_named(record.relatedToType), record.relatedToId)


def cell(state: Record, field: Field, record: Record) -> Cell:
    value = record[field.name]
    match field.type:
        case "link" if field.target == "users":
            return Cell(user_name(state, value))
        case "link":
            return link(state, KINDS[field.target], value)
        case "choice" if field.name in ("status", "stage", "priority", "rating"):
            return badge(value)
        case "money":
            return Cell(dollars(value))
        case "count":
            return Cell(f"{value:,}")
        case "percent":
            return Cell(f"{value}%")
        case "date":
            return Cell(day(value))
    return Cell(value)


def _column(state: Record, field: Field) -> Column:
    def order(record: Record) -> float:
        value = record[field.name]
        if field.type == "choice":
            return field.options.index(value) if value in field.options else len(field.options)
        return float(value if field.numeric else value.timestamp() if value else 0)

    ranked = field.numeric or field.type == "date" or field.name in ("stage", "priority", "rating")
    return Column(
        field.label, lambda record: cell(state, field, record), order if ranked else None, field.numeric
    )


def columns(state: Record, kind: Kind, names: tuple[str, ...]) -> list[Column]:
    title = Column(
        "Subject" if kind is CASE else "Name", lambda each: Cell(kind.title(each), kind.route(each))
    )
    number = [Column("Number", lambda case: case.caseNumber)] if kind is CASE else []
    return [title, *number, *(_column(state, kind.fields[name]) for name in names)]


def with_stored(options: tuple[str, ...], records: list[Record], name: str) -> list[str]:
    """Return the usual options, and then the other values that the records have."""
    return list(dict.fromkeys([*options, *filter(None, (record[name] for record in records))]))[
        :_MOST_OPTIONS
    ]


def options_of(state: Record, kind: Kind, name: str) -> list[str]:
    return with_stored(kind.fields[name].options, state[kind.key], name)


def link_choices(state: Record, target: str) -> dict[str, str]:
    if target == "users":
        return user_choices(state)
    kind = KINDS[target]
    labels = {record[kind.id_name]: kind.title(record) for record in state[target]}
    if target == "contacts":
        for contact in state.contacts:
            if account := state.accounts.get(contact.accountId):
                labels[contact.contactId] += f" ({account.name})"
    return dict(sorted(labels.items(), key=lambda pair: pair[1].casefold()))


site.helpers.update(dollars=dollars, day=day, badge=badge, related_link=related_link)
site.helpers.update(options_of=options_of, link_choices=link_choices)
