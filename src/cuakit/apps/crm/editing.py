"""Creating, changing and deleting records. `key` names the list that a record is in."""

from __future__ import annotations

from typing import Any

from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import DEALS, KINDS, TICKETS
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, Form, Record, plural

Removal = tuple[str, int, str, dict[str, Any]]  # the list, the position, the id and what was stored


def counted(kind: Kind, count: int) -> str:
    return plural(count, kind.noun, kind.key)


site.helpers["counted"] = counted


def _stamps(ctx: Ctx, kind: Kind, values: dict[str, Any], record: Record | None) -> dict[str, Any]:
    """The dates that follow from giving a record these values."""
    stamps: dict[str, Any] = {"lastActivityDate": ctx.now} if "lastActivityDate" in kind.properties else {}
    if kind is TICKETS and values.get("status") == "closed" and not (record and record.closeDate):
        stamps["closeDate"] = ctx.now
    elif kind is TICKETS and record and values.get("status", "closed") != "closed":
        # Upstream keeps the date of an earlier closing, so only one that the episode set is taken back.
        earlier = site.baseline(ctx).tickets.get(record.id)
        if not (earlier and earlier.closeDate):
            stamps["closeDate"] = None
    return stamps


def create(ctx: Ctx, kind: Kind, form: Form) -> Record:
    values = {known.name: known.read(ctx.state, form) for known in kind.fields}
    if values.get("closedLostReason") == "":
        del values["closedLostReason"]
    kept = {"createDate": ctx.now, **kind.starts_with, **_stamps(ctx, kind, values, None)}
    record: Record = ctx.state[kind.key].append({"id": ctx.uuid(), **values, **kept})
    return record


def _edit(ctx: Ctx, kind: Kind, record: Record, values: dict[str, Any]) -> None:
    edits = {name: value for name, value in values.items() if value != record[name]}
    if edits:
        record.update(**edits, **_stamps(ctx, kind, edits, record))


@site.action
def open_form(ctx: Ctx, key: str, record: str | None = None, **chosen: Any) -> None:
    """`view.chosen` holds the entries that the server, and not the keyboard, put into the form."""
    ctx.view.form, ctx.view.chosen = (key, record), chosen


@site.action
def choose(ctx: Ctx, name: str, entry: Any) -> None:
    ctx.view.chosen = (ctx.view.chosen or {}) | {name: entry}


@site.action
def choose_typed(ctx: Ctx, name: str) -> None:
    choose(ctx, name, ctx.value)


@site.action
def choose_another(ctx: Ctx, name: str) -> None:
    if ctx.value:
        choose(ctx, name, [*ctx.form.many(name), ctx.value])


@site.action
def save_record(ctx: Ctx, key: str, record: str | None) -> None:
    kind = KINDS[key]
    if record is None:
        made = create(ctx, kind, ctx.form)
        button = None if ctx.view.record else "View"  # an open drawer would cover it
        ctx.toast(f"{kind.noun.title()} created.", button, "reveal", key=key, record=made.id)
    else:
        found = ctx.state[key].find(record)
        touched = (known for known in kind.fields if not known.untouched(ctx.form, found))
        _edit(ctx, kind, found, {known.name: known.read(ctx.state, ctx.form) for known in touched})
        ctx.toast(f"{kind.noun.title()} saved.")
    ctx.view.form = None


@site.action
def move_card(ctx: Ctx, key: str, record: str, to: str) -> None:
    kind, found = KINDS[key], ctx.state[key].find(record)
    if kind is DEALS:
        found.stage = to
    else:
        _edit(ctx, kind, found, {"status": to})
    ctx.toast(f"“{kind.title(found)}” is in {kind.properties[kind.columns[0]].text(ctx.state, found)}.")


@site.action
def assign(ctx: Ctx, key: str, records: list[str]) -> None:
    kind, owner = KINDS[key], ctx.form.text("owner", required="Enter an owner.")
    for record in records:
        _edit(ctx, kind, ctx.state[key].find(record), {"owner": owner})
    ctx.view.dialog = ctx.view.picked = None
    ctx.toast(f"{counted(kind, len(records))} assigned to {owner}.")


def take_out(ctx: Ctx, key: str, ids: list[str]) -> list[Removal]:
    removed = [(key, n, each.id, each.raw()) for n, each in enumerate(ctx.state[key]) if each.id in ids]
    ctx.state[key].remove_where(lambda record: record.id in ids)
    return removed


@site.action
def put_back(ctx: Ctx, removed: list[Removal]) -> None:
    for key, position, record, stored in removed:
        if "id" not in stored or not ctx.state[key].get(record):
            ctx.state[key].insert(position, stored)


@site.action
def delete_records(ctx: Ctx, key: str, records: list[str]) -> None:
    """Upstream keeps whatever refers to a record. The notes on one that the episode made go with it."""
    earlier = site.baseline(ctx)[key]
    made = {(KINDS[key].noun, record) for record in records if not earlier.get(record)}
    notes = [note.id for note in ctx.state.notes if (note.associatedType, note.associatedId) in made]
    removed = [*take_out(ctx, key, records), *take_out(ctx, "notes", notes)]
    ctx.view.dialog = ctx.view.picked = ctx.view.record = None
    ctx.toast(f"{counted(KINDS[key], len(records))} deleted.", "Undo", "put_back", removed=removed)


@site.action
def tick_task(ctx: Ctx, task: str) -> None:
    """A second tick takes back the first, so a task that was in progress is so again."""
    found, last = ctx.state.tasks.find(task), ctx.memory.pop(f"ticked:{task}", None)
    done = found.status != "completed"
    if last and (last["status"] == "completed") == done:
        found.update(**last)
    else:
        ctx.memory[f"ticked:{task}"] = {"status": found.status, "completedDate": found.completedDate}
        found.update(status="completed" if done else "not_started", completedDate=ctx.now if done else None)
    ctx.toast(f"“{found.title}” {'completed' if done else 'reopened'}.")


@site.action
def duplicate_template(ctx: Ctx, template: str) -> None:
    found = ctx.state.templates.find(template)
    fresh = {"id": ctx.uuid(), "name": f"{found.name} (Copy)", "createDate": ctx.now, "timesUsed": 0}
    ctx.state.templates.append(found.raw() | fresh)
    ctx.toast("Template duplicated.")


@site.action
def toggle_form(ctx: Ctx, form_id: str) -> None:
    found = ctx.state.forms.find(form_id)
    found.status = "inactive" if found.status == "active" else "active"
