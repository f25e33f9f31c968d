"""The figures on the dashboard."""

from __future__ import annotations

from typing import Any

from cuakit.apps.crm.kinds import DEALS, KINDS, days_left, is_open, is_upcoming, worth
from cuakit.apps.crm.listing import board_columns
from cuakit.apps.crm.vocabulary import LIFECYCLES, dollars
from cuakit.apps.web import Ctx, Record, plural

_SHOWN = 5


def _headlines(ctx: Ctx) -> list[tuple[str, str, object, str]]:
    """Each one's page, label, figure and footnote."""
    state = ctx.state
    live = [deal for deal in state.deals if is_open(deal)]
    won = [deal for deal in state.deals if deal.stage == "closed_won"]
    tickets = [ticket for ticket in state.tickets if ticket.status != "closed"]
    urgent = sum(ticket.priority == "high" for ticket in tickets)
    return [
        ("deals", "Open pipeline", dollars(worth(live)), plural(len(live), "open deal")),
        ("deals", "Revenue won", dollars(worth(won)), f"{plural(len(won), 'deal')} won"),
        (
            "contacts",
            "People",
            len(state.contacts),
            f"at {plural(len(state.companies), 'company', 'companies')}",
        ),
        ("tickets", "Open tickets", len(tickets), f"{urgent} high priority"),
    ]


def _recent_notes(state: Record) -> list[tuple[Record, str, Record | None]]:
    """Each with the list and the record that it is about."""
    keys = {kind.noun: key for key, kind in KINDS.items()}
    recent = sorted(state.notes, key=lambda note: note.createDate, reverse=True)[:_SHOWN]
    keyed = ((note, keys.get(note.associatedType, "contacts")) for note in recent)
    return [(note, key, state[key].get(note.associatedId)) for note, key in keyed]


def figures(ctx: Ctx) -> dict[str, Any]:
    state = ctx.state
    pipeline = board_columns(state, DEALS, list(state.deals))
    stages = [contact.lifecycleStage for contact in state.contacts]
    due = (task for task in state.tasks if days_left(ctx, task) is not None)
    upcoming = (meeting for meeting in state.meetings if is_upcoming(ctx, meeting))
    return {
        "headlines": _headlines(ctx),
        "pipeline": [(column, worth(column.records)) for column in pipeline],
        "lifecycles": {label: stages.count(stage) for stage, label in LIFECYCLES.items()},
        "tasks": sorted(due, key=lambda task: task.dueDate)[:_SHOWN],
        "meetings": sorted(upcoming, key=lambda meeting: meeting.date)[:_SHOWN],
        "notes": _recent_notes(state),
    }
