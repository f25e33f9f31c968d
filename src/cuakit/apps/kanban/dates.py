"""How a card's dates are shown. A due date at midnight stands for that whole day."""

from datetime import datetime, timedelta

from cuakit.apps.kanban.state import site
from cuakit.apps.web import Record, fmt, midnight


def day_text(moment: datetime, now: datetime) -> str:
    return fmt(moment, "%b %-d" if moment.year == now.year else "%b %-d, %Y")


def time_text(moment: datetime | None) -> str:
    return fmt(moment, "%-I:%M %p") if moment and moment != midnight(moment) else ""


def is_due_within(card: Record, now: datetime, days: int) -> bool:
    due = card.dueDate
    if due is None or card.completed:
        return False
    return bool((due >= now or due == midnight(now)) and due <= now + timedelta(days=days))


def due_status(card: Record, now: datetime) -> str:
    """Return "Complete", "Due soon", "Overdue" or nothing."""
    if card.completed:
        return "Complete"
    if is_due_within(card, now, 1):
        return "Due soon"
    return "Overdue" if card.dueDate and card.dueDate < now else ""


site.helpers.update(day_text=day_text, time_text=time_text, due_status=due_status)
