"""Actions on a card's own fields: its text, labels, members, dates and cover."""

from datetime import datetime

from cuakit.apps.kanban.dates import time_text
from cuakit.apps.kanban.editing import add_entry, close_dialog, close_editor, rename, typed_address
from cuakit.apps.kanban.state import site
from cuakit.apps.web import Ctx, Invalid, Record, fmt, midnight


@site.action
def rename_card(ctx: Ctx, card_id: str) -> None:
    rename(ctx, ctx.state.cards.find(card_id))


@site.action
def describe_card(ctx: Ctx, card_id: str) -> None:
    card = ctx.state.cards.find(card_id)
    card.description = ctx.form.edited_text("text", card.description)
    close_editor(ctx, f"description:{card_id}")


@site.action
def toggle_label(ctx: Ctx, card_id: str, label_id: str) -> None:
    ctx.state.cards.find(card_id).labelIds.toggle(label_id)


@site.action
def toggle_member(ctx: Ctx, card_id: str, choice: str) -> None:
    ctx.state.cards.find(card_id).memberIds.toggle(choice)


@site.action
def watch_card(ctx: Ctx, card_id: str, watching: bool) -> None:
    ctx.state.cards.find(card_id).watching = watching


@site.action
def complete_card(ctx: Ctx, card_id: str) -> None:
    card = ctx.state.cards.find(card_id)
    card.completed = not card.completed
    add_entry(ctx, card, f"marked the due date as {'complete' if card.completed else 'incomplete'}")


def _typed_due(ctx: Ctx, old: datetime | None) -> datetime | None:
    day, time = ctx.form.edited_date("due", old), ctx.form.text("time")
    if day is None:
        if time and not old:
            raise Invalid("Enter a due date to go with that time.", "due")
        return None
    if day == old and time == time_text(old):
        return old
    return ctx.form.time("time", day) if time else midnight(day)


def _set_due(ctx: Ctx, card: Record, due: datetime | None) -> None:
    if due == card.dueDate:
        return
    card.dueDate = due
    if due is None:
        card.completed = False
    add_entry(ctx, card, f"set the due date to {fmt(due, '%-m/%-d/%Y')}" if due else "removed the due date")


@site.action
def save_dates(ctx: Ctx, card_id: str) -> None:
    card = ctx.state.cards.find(card_id)
    start, due = ctx.form.edited_date("start", card.startDate), _typed_due(ctx, card.dueDate)
    if start and due and midnight(start) > due and start != card.startDate:
        raise Invalid("Choose a start date that is not after the due date.", "start")
    card.startDate = start
    _set_due(ctx, card, due)
    close_dialog(ctx)


@site.action
def remove_due_date(ctx: Ctx, card_id: str) -> None:
    _set_due(ctx, ctx.state.cards.find(card_id), None)
    close_dialog(ctx)


@site.action
def set_cover(ctx: Ctx, card_id: str, kind: str = "color", cover: str | None = None) -> None:
    ctx.state.cards.find(card_id).cover = {"type": kind, "value": cover} if cover else None


@site.action
def link_cover(ctx: Ctx, card_id: str) -> None:
    set_cover(ctx, card_id, "image", typed_address(ctx))
    close_dialog(ctx)
