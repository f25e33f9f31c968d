"""Making, changing and deleting records of any kind, one at a time or in bulk."""

from __future__ import annotations

import re
from typing import Any

from cuakit.apps.sales.kinds import ACCOUNT, ADDRESS, CASE, KINDS, OPPORTUNITY, STAGES, Field, Kind
from cuakit.apps.sales.state import close_dialog, site
from cuakit.apps.web import Ctx, Invalid, Record, is_email, midnight, plural


def _typed(ctx: Ctx, field: Field, old: Any) -> Any:
    """Return what the form has for a field, or `old` itself if the field still shows it."""
    form, name = ctx.form, field.name
    if field.required and old != "" and not form.text(name):
        raise Invalid(f"Enter the {field.label.lower()}.", name)
    if field.numeric:
        if old is not None and form.text(name) == str(old):
            return old
        return form.number(name, high=100 if field.type == "percent" else 1e13) or 0
    if field.type == "date":
        day = form.date(name)
        return old if not day or (old and midnight(old) == day) else day.date().isoformat()
    value = form.edited_text(name, old) or ""
    if field.type == "email" and value and value != old and not is_email(value):
        raise Invalid("Enter an address such as name@example.com.", name)
    return value


def _next_case_number(state: Record) -> str:
    numbers = (
        int(digits) for case in state.cases for digits in re.findall(r"[0-9]{1,12}", case.caseNumber)[-1:]
    )
    return f"CASE-{max(numbers, default=0) + 1:05}"


def add(ctx: Ctx, kind: Kind, record_id: str, values: dict[str, Any]) -> Record:
    """Append a record with these values, and the defaults of its other fields."""
    blank = {
        name: 0 if field.numeric else field.default
        for name, field in kind.fields.items()
        if not field.optional
    }
    given = {name: value for name, value in values.items() if value or name in blank}
    stamps = {"createdDate": ctx.now, "modifiedDate": ctx.now}
    record: Record = ctx.state[kind.key].append({kind.id_name: record_id, **blank, **given, **stamps})
    return record


def change(ctx: Ctx, kind: Kind, record: Record, values: dict[str, Any]) -> None:
    """Store the values that differ, with what follows from a new stage or status."""
    values = {name: value for name, value in values.items() if value != record[name]}
    if not values:
        return
    # Going back to the first stage or status also brings back what went with it, so that a slip can be undone.
    first = site.baseline(ctx)[kind.key].get(record[kind.id_name]) if kind.status in values else None
    first = first if first and first[kind.status] == values[kind.status or ""] else None
    if kind is OPPORTUNITY and "stage" in values:
        usual = first.probability if first else STAGES.get(values["stage"], record.probability)
        values.setdefault("probability", usual)
    if kind is CASE and "status" in values:
        values["closedDate"] = (
            first.closedDate if first else ctx.now if values["status"] == "Closed" else None
        )
    record.update(**values, modifiedDate=ctx.now)


@site.action
def add_record(ctx: Ctx, key: str) -> None:
    kind = KINDS[key]
    values = {name: _typed(ctx, field, None) for name, field in kind.fields.items()}
    values["ownerId"] = values["ownerId"] or ctx.state.user.userId
    if kind is ACCOUNT and not any(values[f"shipping{part}"] for part in ADDRESS):
        values |= {f"shipping{part}": values[f"billing{part}"] for part in ADDRESS}
    if kind is OPPORTUNITY and not ctx.form.text("probability"):
        values["probability"] = STAGES.get(values["stage"], 0)
    if kind is CASE:
        values["caseNumber"] = _next_case_number(ctx.state)
        values["closedDate"] = ctx.now if values["status"] == "Closed" else None
    record = add(ctx, kind, f"{kind.prefix}_{ctx.ms}", values)
    close_dialog(ctx, f"{kind.name} created.")
    ctx.go(kind.route(record))


@site.action
def edit_record(ctx: Ctx, key: str, record_id: str) -> None:
    kind, record = KINDS[key], ctx.state[key].find(record_id)
    # A required date that the record never had may stay blank.
    fields = [
        field for field in kind.fields.values() if record[field.name] is not None or ctx.form.text(field.name)
    ]
    values = {field.name: _typed(ctx, field, record[field.name]) for field in fields}
    if kind is OPPORTUNITY and not ctx.form.text("probability"):
        values["probability"] = STAGES.get(values["stage"], 0)
    change(ctx, kind, record, values)
    close_dialog(ctx, f"{kind.name} saved.")


@site.action
def set_status(ctx: Ctx, key: str, record_id: str, status: str) -> None:
    kind = KINDS[key]
    change(ctx, kind, ctx.state[key].find(record_id), {str(kind.status): status})
    ctx.view.step = None
    ctx.toast(f"{kind.name} marked as {status}.")


@site.action
def set_field(ctx: Ctx, key: str, record_ids: list[str], name: str) -> None:
    kind = KINDS[key]
    value = ctx.form.text(name, required=f"Choose the {kind.fields[name].label.lower()}.")
    for record_id in record_ids:
        change(ctx, kind, ctx.state[key].find(record_id), {name: value})
    ctx.view.picked = None
    close_dialog(ctx, f"{plural(len(record_ids), kind.name.lower(), key)} updated.")


@site.action
def delete_records(ctx: Ctx, key: str, record_ids: list[str]) -> None:
    kind, gone = KINDS[key], set(record_ids)
    ctx.state[key].remove_where(lambda record: record[kind.id_name] in gone)
    ctx.view.picked = None
    close_dialog(ctx, f"{plural(len(gone), kind.name.lower(), key)} deleted.")
    if ctx.path != f"/{key}":
        ctx.go(f"/{key}")


@site.action
def cancel_new(ctx: Ctx) -> None:
    close_dialog(ctx)
    if "create" in ctx.query:
        ctx.go(ctx.here(create=None))
