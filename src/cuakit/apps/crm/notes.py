"""Notes on contacts, companies, deals and tickets."""

from __future__ import annotations

from cuakit.apps.crm.editing import take_out
from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import KINDS
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, Record


def notes_on(state: Record, kind: Kind, record: Record) -> list[Record]:
    """Newest first."""
    found = (
        note for note in state.notes if (note.associatedType, note.associatedId) == (kind.noun, record.id)
    )
    return sorted(found, key=lambda note: note.createDate, reverse=True)


def unsent_note(ctx: Ctx, key: str, record: str) -> str:
    """The state has no field for a draft, and a tab's view would not outlast a reload."""
    return str(ctx.memory.get(f"note:{key}/{record}", ""))


site.helpers.update(notes_on=notes_on, unsent_note=unsent_note)


@site.action
def keep_note(ctx: Ctx, key: str, record: str) -> None:
    ctx.memory[f"note:{key}/{record}"] = ctx.value


def _typed_body(ctx: Ctx, name: str) -> str:
    return ctx.form.text(name, required="Write something first.").replace("\r\n", "\n")


@site.action
def add_note(ctx: Ctx, key: str, record: str) -> None:
    ctx.state.notes.append(
        {
            "id": ctx.uuid(),
            "body": _typed_body(ctx, "note"),
            "associatedType": KINDS[key].noun,
            "associatedId": ctx.state[key].find(record).id,
            "createdBy": ctx.state.appState.currentUser.name,
            "createDate": ctx.now,
        }
    )
    ctx.memory.pop(f"note:{key}/{record}", None)
    ctx.toast("Note added.")


@site.action
def save_note(ctx: Ctx, note: str) -> None:
    found, body = ctx.state.notes.find(note), _typed_body(ctx, "body")
    if body.splitlines() != found.body.strip().splitlines():
        found.body = body
    ctx.view.note = None


@site.action
def delete_note(ctx: Ctx, note: str) -> None:
    ctx.toast("Note deleted.", "Undo", "put_back", removed=take_out(ctx, "notes", [note]))
