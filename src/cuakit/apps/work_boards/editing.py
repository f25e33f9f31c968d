"""Editing in place: cells, names and descriptions."""

from __future__ import annotations

import re
from typing import Any

from cuakit.apps.web import Ctx, Invalid
from cuakit.apps.work_boards.columns import Column, unwrap
from cuakit.apps.work_boards.state import my_id, new_id, site

_LARGEST = 1e12


def _column(ctx: Ctx, column_id: str) -> Column:
    return Column(ctx.state, ctx.state.columns.find(column_id))


def _entry(ctx: Ctx) -> str | None:
    """What was typed into the inline editor, which closes. None if it had closed already."""
    was_open, ctx.view.editing = ctx.view.editing, None
    return ctx.form.text("entry") if was_open else None


@site.action
def set_cell(ctx: Ctx, item_id: str, column_id: str, to: Any) -> None:
    item = ctx.state.items.find(item_id)
    stored = item.columnValues.get(column_id)
    previous = unwrap(stored)
    ctx.view.menu = None
    if to == previous or (previous is None and to in ("", [])):
        return
    extras = stored if isinstance(stored, dict) and "value" in stored else {}
    item.columnValues[column_id] = extras | {"value": to}
    item.updatedAt = ctx.now
    ctx.state.activityLog.append(
        {
            "id": new_id(ctx, "activity"),
            "boardId": item.boardId,
            "itemId": item_id,
            "userId": my_id(ctx.state),
            "columnId": column_id,
            "action": "column_change",
            "previousValue": None if stored is None else {"value": previous},
            "newValue": {"value": to},
            "createdAt": ctx.now,
        }
    )


@site.action
def set_status(ctx: Ctx, item_id: str, column_id: str, key: str | None) -> None:
    set_cell(ctx, item_id, column_id, int(key) if key and re.fullmatch(r"[0-9]{1,9}", key) else key)


@site.action
def toggle_choice(ctx: Ctx, item_id: str, column_id: str, key: str) -> None:
    """The menu stays open, since a cell takes several people or tags."""
    column, menu = _column(ctx, column_id), ctx.view.menu
    keys = column.keys(column.value(ctx.state.items.find(item_id)))
    set_cell(
        ctx, item_id, column_id, [other for other in keys if other != key] if key in keys else [*keys, key]
    )
    ctx.view.menu = menu


@site.action
def set_date(ctx: Ctx, item_id: str, column_id: str) -> None:
    day = ctx.form.date("date")
    set_cell(ctx, item_id, column_id, day and day.date().isoformat())


@site.action
def set_timeline(ctx: Ctx, item_id: str, column_id: str) -> None:
    start, end = ctx.form.date("start"), ctx.form.date("end")
    if start is None or end is None:
        raise Invalid("Enter both dates.", "end" if start else "start")
    if end < start:
        raise Invalid("The end cannot come before the start.", "end")
    set_cell(ctx, item_id, column_id, {"start": start.date().isoformat(), "end": end.date().isoformat()})


@site.action
def type_cell(ctx: Ctx, item_id: str, column_id: str) -> None:
    column, entry = _column(ctx, column_id), _entry(ctx)
    if entry is None or entry == column.cell(ctx.state.items.find(item_id)).entry.strip():
        return
    value = ctx.form.number("entry", low=-_LARGEST, high=_LARGEST) if column.type == "numbers" else entry
    set_cell(ctx, item_id, column_id, value)


@site.action
def rename(ctx: Ctx, table: str, record_id: str, field: str) -> None:
    """A blank leaves a name as it was, and clears a description."""
    record, entry = ctx.state[table].find(record_id), _entry(ctx)
    if entry is None or entry == record[field].strip() or not (entry or field == "description"):
        return
    record[field] = entry
    if table == "items":
        record.updatedAt = ctx.now
