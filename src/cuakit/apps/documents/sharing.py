"""Who can open a document."""

from __future__ import annotations

from cuakit.apps.documents.state import ROLES, revising, site
from cuakit.apps.web import Ctx, Invalid, Record, matches

_SUGGESTIONS = 4


def _has_access(doc: Record, user: Record) -> bool:
    return user.id == doc.ownerId or doc.sharedWith.get(user.id) is not None


def suggestions(state: Record, doc: Record, typed: str) -> list[Record]:
    found = (user for user in state.users if matches(typed, user.name, user.email) and user.email != typed)
    return [user for user in found if not _has_access(doc, user)][:_SUGGESTIONS]


site.helpers["suggestions"] = suggestions


def _user(ctx: Ctx, typed: str) -> Record:
    users: list[Record] = list(ctx.state.users)
    found = [user for user in users if typed.casefold() in (user.email.casefold(), user.name.casefold())]
    if not found:
        raise Invalid(f"No one in your organization matches “{typed}”.", "people")
    if len(found) > 1:
        raise Invalid(f"Several people are called “{typed}”. Enter an email address.", "people")
    return found[0]


@site.action
def share(ctx: Ctx, doc_id: str) -> None:
    typed = ctx.form.text("people", required="Enter a name or an email address.")
    role = ctx.form.choice("role", ROLES)
    users = [_user(ctx, name.strip()) for name in typed.rstrip(",").split(",")]
    with revising(ctx, doc_id) as doc:
        for user in users:
            if _has_access(doc, user):
                raise Invalid(f"{user.name} already has access.", "people")
            doc.sharedWith.append({"userId": user.id, "permission": role})
    ctx.view.people = None
    ctx.toast(f"Shared with {', '.join(user.name for user in users)}.")


@site.action
def close_sharing(ctx: Ctx) -> None:
    ctx.state.ui.shareDialogOpen = False
    ctx.view.people = None


@site.action
def set_role(ctx: Ctx, doc_id: str, user_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.sharedWith.find(user_id).permission = ctx.form.choice("role", ROLES)
    ctx.toast("Access updated.")


@site.action
def unshare(ctx: Ctx, doc_id: str, user_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.sharedWith.remove_where(lambda entry: entry.userId == user_id)
    ctx.toast("Access removed.")


@site.action
def set_link_access(ctx: Ctx, doc_id: str) -> None:
    """A link that is turned on and off again keeps no role that was chosen in between, since none shows."""
    with revising(ctx, doc_id) as doc:
        link, key = doc.linkSharing, f"link role:{doc_id}"
        if ctx.value != "anyone":
            link.update(enabled=False, permission=ctx.memory.pop(key, link.permission))
        elif not link.enabled:
            link.enabled, ctx.memory[key] = True, link.permission


@site.action
def set_link_role(ctx: Ctx, doc_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.linkSharing.permission = ctx.form.choice("role", ROLES)


@site.action
def copy_link(ctx: Ctx) -> None:
    ctx.toast("Link copied.")
