"""Comments, sharing, notifications and settings."""

from typing import Any

from cuakit.apps.web import Ctx, Invalid, Page, Record, UnsentText, is_email, iso, paginate
from cuakit.apps.wiki.page_actions import change
from cuakit.apps.wiki.state import APPEARANCES, FONT_SIZES, PERMISSIONS, site
from cuakit.apps.wiki.tree import route_of
from cuakit.apps.wiki.values import as_list, text_of

unsent = UnsentText(site)


@site.action
def start_comment(ctx: Ctx, block_id: str) -> None:
    ctx.view.comment_on = block_id
    ctx.go(ctx.here(panel="comments"))


@site.action
def add_comment(ctx: Ctx, page_id: str) -> None:
    key = ctx.uuid()
    ctx.state.comments[key] = {
        "id": key,
        "pageId": ctx.state.pages.find(page_id).id,
        "blockId": ctx.view.comment_on,
        "authorId": ctx.state.user.id,
        "content": ctx.form.text("comment", required="Write a comment first."),
        "createdDate": iso(ctx.now),
        "resolved": False,
    }
    ctx.view.comment_on = None
    unsent.forget(ctx, f"comment/{page_id}")


@site.action
def edit_comment(ctx: Ctx, comment_id: str) -> None:
    ctx.state.comments.find(comment_id).content = ctx.form.text(
        "edited", required="Write a comment, or delete it."
    )
    ctx.view.editing = None


@site.action
def resolve_comment(ctx: Ctx, comment_id: str) -> None:
    comment = ctx.state.comments.find(comment_id)
    comment.resolved = not comment.resolved


@site.action
def delete_comment(ctx: Ctx, comment_id: str) -> None:
    ctx.state.comments.remove(comment_id)


def shares(page: Record) -> list[dict[str, str]]:
    """Return the address and permission of each guest."""
    entries = (
        each if isinstance(each, dict) else {"email": each}
        for each in as_list(page.properties.get("sharedWith"))
    )
    return [{name: text_of(entry.get(name)) for name in ("email", "permission")} for entry in entries]


def _store_shares(ctx: Ctx, page: Record, email: str, entry: dict[str, Any] | None) -> None:
    stored = zip(as_list(page.properties.get("sharedWith")), shares(page), strict=True)
    kept = [each for each, share in stored if share["email"].casefold() != email.casefold()]
    change(ctx, page, "properties", page.properties.raw() | {"sharedWith": [*kept, entry] if entry else kept})


@site.action
def share_page(ctx: Ctx, page_id: str) -> None:
    email = ctx.form.text("email")
    if not is_email(email):
        raise Invalid("Enter one email address, such as name@example.com.", "email")
    entry = {
        "email": email,
        "permission": ctx.form.choice("permission", PERMISSIONS),
        "addedDate": iso(ctx.now),
    }
    _store_shares(ctx, ctx.state.pages.find(page_id), email, entry)


@site.action
def unshare_page(ctx: Ctx, page_id: str, email: str) -> None:
    _store_shares(ctx, ctx.state.pages.find(page_id), email, None)


def inbox(ctx: Ctx) -> Page[Record]:
    found = sorted(
        ctx.state.notifications, key=lambda each: -each.timestamp.timestamp() if each.timestamp else 0
    )
    return paginate(ctx, found, 10, "hits")


@site.action
def open_notification(ctx: Ctx, notification_id: str) -> None:
    notification = ctx.state.notifications.find(notification_id)
    notification.read = True
    if page := ctx.state.pages.get(notification.pageId):
        ctx.go(route_of(page, panel="comments" if notification.type == "comment" else None))
    else:
        ctx.toast("That page has been deleted.")


@site.action
def mark_notifications(ctx: Ctx, read: bool, notification_id: str | None = None) -> None:
    for notification in ctx.state.notifications:
        if notification_id in (None, notification.id):
            notification.read = read


@site.action
def set_setting(ctx: Ctx, name: str) -> None:
    choices = {"appearance": APPEARANCES, "fontSize": FONT_SIZES}.get(name)
    if choices is None or ctx.value in choices:
        ctx.state.settings[name] = ctx.value if choices else bool(ctx.value)


@site.action
def type_account(ctx: Ctx, name: str) -> None:
    """Store the user's name or address. Typing the account's own again takes the setting away."""
    ctx.state.settings[name] = ctx.value
    if ctx.value == ctx.state.user["name" if name == "userName" else "email"]:
        del ctx.state.settings[name]
    ctx.view.cleared = None if ctx.value else name


@site.action
def rename_workspace(ctx: Ctx) -> None:
    ctx.state.workspace.name = ctx.value


@site.action
def set_workspace_icon(ctx: Ctx, emoji: str) -> None:
    ctx.state.workspace.icon = emoji


@site.action
def add_teamspace(ctx: Ctx) -> None:
    name = ctx.form.text("teamspace", required="Enter a name for the teamspace.")
    ctx.state.settings.teamspaces.append({"id": ctx.uuid(), "name": name})


@site.action
def remove_teamspace(ctx: Ctx, teamspace_id: str) -> None:
    ctx.state.settings.teamspaces.remove_where(lambda each: each.id == teamspace_id)
