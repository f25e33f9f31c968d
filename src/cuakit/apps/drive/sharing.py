"""Who can open an item."""

from __future__ import annotations

from cuakit.apps.drive import tree
from cuakit.apps.drive.state import ROLES, site
from cuakit.apps.web import Ctx, Invalid, Record, is_email, matches

_SUGGESTIONS = 4
_MAX_PEOPLE = 50
_MAX_NEW_SHARES = 500


def _has_access(state: Record, item: Record, user_id: str) -> bool:
    return user_id == tree.owner(state, item)["id"] or tree.is_shared_with(state, item, user_id)


def suggestions(state: Record, item: Record, typed: str) -> list[Record]:
    found = (user for user in state.users if matches(typed, user.name, user.email) and user.email != typed)
    return [user for user in found if not _has_access(state, item, user.id)][:_SUGGESTIONS]


site.helpers["suggestions"] = suggestions


def _recipient(ctx: Ctx, typed: str) -> str:
    """A known person's id, or an outsider's address as typed."""
    named = [user for user in ctx.state.users if user.name.casefold() == typed.casefold()]
    if len(named) != 1 and not is_email(typed):
        raise Invalid("Enter an email address, or choose someone from the list.", "people")
    return str((named[0] if len(named) == 1 else tree.person(ctx.state, typed))["id"])


@site.action
def share(ctx: Ctx, ids: list[str]) -> None:
    typed = ctx.form.text("people", required="Enter a name or an email address.")
    role, added = ctx.form.choice("role", ROLES), False
    names = typed.rstrip(",").split(",")
    if len(names) > _MAX_PEOPLE or len(names) * len(ids) > _MAX_NEW_SHARES:
        raise Invalid("That is too many people to add at once.", "people")
    for user_id in [_recipient(ctx, name.strip()) for name in names]:
        for item in map(ctx.state["items"].find, ids):
            if not _has_access(ctx.state, item, user_id):
                item.sharedWith.append({"userId": user_id, "role": role, "addedAt": ctx.now})
                item.modifiedAt, added = ctx.now, True
    ctx.view.people = None
    ctx.toast("Access updated." if added else "They already have access.")


@site.action
def set_role(ctx: Ctx, item_id: str, user_id: str) -> None:
    item = ctx.state["items"].find(item_id)
    item.sharedWith.find(user_id).role = ctx.form.choice("role", ROLES)
    item.modifiedAt = ctx.now
    ctx.toast("Access updated.")


@site.action
def unshare(ctx: Ctx, item_id: str, user_id: str) -> None:
    item = ctx.state["items"].find(item_id)
    item.sharedWith.remove(item.sharedWith.find(user_id))
    item.modifiedAt = ctx.now
    ctx.toast("Access removed.")


@site.action
def copy_link(ctx: Ctx) -> None:
    ctx.toast("Link copied.")
