"""The values that choice fields take, with their labels."""

from __future__ import annotations

from typing import Any

from cuakit.apps.web import Record


def humanize(value: str) -> str:
    words = value.replace("_", " ").split()
    return " ".join(word if n and word in ("to", "on") else word.capitalize() for n, word in enumerate(words))


def _labelled(*values: str) -> dict[str, str]:
    return {value: humanize(value) for value in values}


def _as_written(*values: str) -> dict[str, str]:
    return {value: value for value in values}


LIFECYCLES = {"lead": "Lead", "mql": "Marketing Qualified Lead", "sql": "Sales Qualified Lead"}
LIFECYCLES |= _labelled("opportunity", "customer", "evangelist")
LEAD_STATUSES = _labelled("new", "open", "in_progress", "open_deal", "unqualified", "attempted", "connected")
PRIORITIES = _labelled("low", "medium", "high")
INDUSTRIES = _as_written("Design", "Education", "Environmental Services", "Finance", "Healthcare")
INDUSTRIES |= _as_written("Manufacturing", "Marketing", "Technology", "Venture Capital", "Other")
DEAL_TYPES = _labelled("new_business", "existing_business")
CATEGORIES = _labelled("general_inquiry", "bug_report", "feature_request", "billing", "technical_support")
SOURCES = _labelled("email", "phone", "chat", "form", "manual")
TASK_TYPES = {"call": "Call", "email": "Email", "to_do": "To-do"}
TASK_STATUSES = _labelled("not_started", "in_progress", "completed")
MEETING_STATUSES = _labelled("scheduled", "completed", "cancelled", "no_show")
DURATIONS = {minutes: f"{minutes} minutes" for minutes in (15, 30, 45, 60, 90)}
LOCATIONS = _as_written("Zoom", "Google Meet", "In-person", "Phone", "Microsoft Teams")
FORM_STATUSES = _labelled("active", "inactive")
FORM_FIELDS = _labelled("email", "first_name", "last_name", "company", "phone", "message", "company_size")
FORM_FIELDS |= _labelled("rating", "feedback", "recommend")

# The color of a value's badge, where it is not gray.
TONES = {
    value: tone
    for tone, values in {
        "green": "customer connected closed_won closed completed active",
        "blue": "new mql open appointment_scheduled qualified_to_buy scheduled",
        "violet": "sql evangelist in_progress presentation_scheduled decision_maker_bought_in",
        "amber": "medium opportunity open_deal attempted contract_sent waiting_on_contact waiting_on_us",
        "red": "high closed_lost cancelled no_show",
    }.items()
    for value in values.split()
}

DEAL_STAGES: dict[str, dict[str, Any]] = {
    stage: {"id": stage, "label": humanize(stage), "probability": chance, "color": color, "order": order}
    for order, (stage, chance, color) in enumerate(
        (
            ("appointment_scheduled", 20, "#E5F4FF"),
            ("qualified_to_buy", 40, "#FFF0E6"),
            ("presentation_scheduled", 60, "#FFF8E6"),
            ("decision_maker_bought_in", 80, "#E8F5E9"),
            ("contract_sent", 90, "#E6FFFA"),
            ("closed_won", 100, "#E6FFEC"),
            ("closed_lost", 0, "#FFE6E6"),
        ),
        1,
    )
}
DEAL_STAGES["decision_maker_bought_in"]["label"] = "Decision Maker Bought-In"
TICKET_STATUSES = {
    status: {"id": status, "label": humanize(status), "color": color, "order": order}
    for order, (status, color) in enumerate(
        (
            ("new", "#E5F4FF"),
            ("waiting_on_contact", "#FFF8E6"),
            ("waiting_on_us", "#FFF0E6"),
            ("in_progress", "#E6FFFA"),
            ("closed", "#E6FFEC"),
        ),
        1,
    )
}


def title_of(key: str, record: Record) -> str:
    """What a record in the list `key` is called."""
    if key == "contacts":
        title = f"{record.firstName} {record.lastName}".strip() or record.email
    else:
        title = record[{"tickets": "subject", "tasks": "title", "meetings": "title"}.get(key, "name")]
    return str(title.strip() or "Untitled")


def dollars(amount: float) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}".removesuffix(".00")
