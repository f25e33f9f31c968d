"""What several actions share: titles, positions, activity entries and open editors."""

from collections.abc import Sequence

from cuakit.apps.kanban.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Items, Record, whole_number

_LONGEST_TITLE = 512
# A drop this near to a target's middle, as a fraction of its size, is on neither side of it.
_MIDDLE = 0.08


def checked_title(text: str, field: str | None = None) -> str:
    title = text.replace("\n", " ").strip()
    if not title:
        raise Invalid("Enter a title.", field)
    if len(title) > _LONGEST_TITLE:
        raise Invalid(f"Shorten this to {_LONGEST_TITLE} characters or fewer.", field)
    return title


def typed_title(ctx: Ctx, field: str = "title") -> str:
    return checked_title(ctx.form.text(field), field)


def rename(ctx: Ctx, record: Record) -> None:
    """Store the title that was typed in place, and close its editor."""
    # A field of one line drops a title's line breaks by itself, which is no edit.
    if ctx.value.strip() not in (record.title.strip(), record.title.replace("\n", "").strip()):
        record.title = checked_title(ctx.value)
    if ctx.view.editing == f"title:{record.id}":
        ctx.view.editing = None


def typed_address(ctx: Ctx) -> str:
    address = ctx.form.text("address")
    if not address.startswith(("http://", "https://")) or len(address.split()) > 1 or address.endswith("//"):
        raise Invalid("Enter an address such as https://example.com/page.", "address")
    return address


def place(ids: Items, moved: str, before: str | None) -> None:
    """Put an id in front of another, or last."""
    ids.remove(moved)
    stored = [str(entry) for entry in ids.raw()]
    ids.insert(stored.index(before) if before in stored else len(stored), moved)


def follower_at_typed_position(ctx: Ctx, shown: Sequence[Record], moved: str | None) -> str | None:
    """Return the id that will follow a record put at the form's position. A blank position is the last."""
    others = [record.id for record in shown if record.id != moved]
    last = len(others) + 1
    position = whole_number(ctx.form.text("position") or str(last))
    if not 1 <= position <= last:
        raise Invalid(f"Enter a position from 1 to {last}, or leave it blank.", "position")
    return others[position - 1] if position < last else None


def follower_at_drop(ids: Items, moved: str, target: str, fraction: float) -> str | None:
    """Return the id that will follow one dropped on `target`. A drop on the middle takes the target's place."""
    order = list(ids)
    if target not in order:
        return None
    index = order.index(target)
    after = moved in order[:index] if abs(fraction - 0.5) < _MIDDLE else fraction > 0.5
    return next((key for key in order[index + after :] if key != moved), None)


def add_entry(ctx: Ctx, card: Record, text: str, kind: str = "activity") -> None:
    author = {"userId": ctx.state.currentUser, "text": text, "createdAt": ctx.now, "editedAt": None}
    card.comments.insert(0, {"id": ctx.uuid(), "type": kind, **author})


def close_dialog(ctx: Ctx, message: str = "") -> None:
    ctx.view.dialog = ctx.view.lookups = None
    if message:
        ctx.toast(message)


@site.action
def close_editor(ctx: Ctx, key: str) -> None:
    """Close an editor that is part of the page, and drop what was typed into it."""
    unsent.forget(ctx, key)
    if ctx.view.editing == key:
        ctx.view.editing = None
