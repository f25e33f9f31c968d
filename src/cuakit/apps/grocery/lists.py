"""Shopping lists."""

from __future__ import annotations

from cuakit.apps.grocery.state import site
from cuakit.apps.web import Ctx, Items, url


def _edit(ctx: Ctx, list_id: str) -> Items:
    """A list's entries, with the list stamped as updated."""
    shopping_list = ctx.state.shoppingLists.find(list_id)
    shopping_list.updatedAt = ctx.now
    entries: Items = shopping_list.items
    return entries


def _add(ctx: Ctx, list_id: str, name: str, product_id: str | None) -> None:
    entry = {"id": f"li_{ctx.ms}", "productId": product_id, "name": name}
    _edit(ctx, list_id).append(entry | {"checked": False, "quantity": 1, "addedAt": ctx.now})


@site.action
def create_list(ctx: Ctx) -> None:
    name = ctx.form.text("name", required="Enter a name for the list.")
    named = {"id": f"list_{ctx.ms}", "userId": ctx.state.user.id, "name": name}
    ctx.state.shoppingLists.append(named | {"createdAt": ctx.now, "updatedAt": ctx.now, "items": []})
    ctx.view.dialog = None
    ctx.go(url("/lists", id=named["id"]))


@site.action
def rename_list(ctx: Ctx, list_id: str) -> None:
    name = ctx.form.text("name", required="Enter a name for the list.")
    ctx.state.shoppingLists.find(list_id).update(name=name, updatedAt=ctx.now)
    ctx.view.dialog = None


@site.action
def delete_list(ctx: Ctx, list_id: str) -> None:
    ctx.state.shoppingLists.remove(ctx.state.shoppingLists.find(list_id))
    ctx.view.dialog = None
    ctx.toast("List deleted")
    ctx.go("/lists")


@site.action
def add_entry(ctx: Ctx, list_id: str) -> None:
    _add(ctx, list_id, ctx.form.text("entry", required="Enter an item."), None)


@site.action
def list_product(ctx: Ctx, list_id: str, product_id: str) -> None:
    _add(ctx, list_id, ctx.state.products.find(product_id).name, product_id)
    ctx.toast(f"Added to {ctx.state.shoppingLists.find(list_id).name}")


@site.action
def remove_entry(ctx: Ctx, list_id: str, entry_id: str) -> None:
    entries = _edit(ctx, list_id)
    entries.remove(entries.find(entry_id))


@site.action
def step_entry(ctx: Ctx, list_id: str, entry_id: str, by: int) -> None:
    entry = _edit(ctx, list_id).find(entry_id)
    entry.quantity = max(1, entry.quantity + by)


@site.action
def tick_entry(ctx: Ctx, list_id: str, entry_id: str) -> None:
    entry = _edit(ctx, list_id).find(entry_id)
    entry.checked = not entry.checked
