"""Everything that changes the cart."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.grocery import catalog
from cuakit.apps.grocery.state import REPLACEMENTS, WISHES, site
from cuakit.apps.web import Ctx, Record, plural
from cuakit.apps.web.shopping import step_quantity


def line_for(state: Record, product_id: str) -> Record | None:
    return next((line for line in state.cart if line.productId == product_id), None)


def substitutes(state: Record, product: Record | None) -> dict[str, str]:
    """The store's other products by id, those of the same department first."""
    if product is None:
        return {}
    others = [other for other in catalog.stock(state, product.storeId) if other.id != product.id]
    others.sort(key=lambda other: other.departmentId != product.departmentId)
    return {other.id: f"{other.name} ({other.brand})" if other.brand else other.name for other in others}


def _append(ctx: Ctx, line_id: str, product: Record, quantity: float) -> None:
    ctx.state.cart.append(
        {
            "id": line_id,
            "productId": product.id,
            "storeId": product.storeId or ctx.state.selectedStoreId,
            "quantity": quantity,
            "replacementPreference": "best_match",
            "specificReplacementId": None,
            "note": "",
            "addedAt": ctx.now,
        }
    )


def _add_missing(ctx: Ctx, wanted: Iterable[tuple[str, float]]) -> None:
    added = 0
    for product_id, quantity in wanted:
        product = ctx.state.products.get(product_id)
        if product and not line_for(ctx.state, product_id):
            _append(ctx, f"cart_{ctx.ms + added}", product, quantity)
            added += 1
    ctx.toast(f"{plural(added, 'item')} added to your cart" if added else "There was nothing new to add")


def put_back(ctx: Ctx, items: Iterable[Record]) -> None:
    """The items of a cancelled order, each with what the shopper was told."""
    for number, item in enumerate(items):
        if line := line_for(ctx.state, item.productId):
            line.quantity += item.quantity
        elif product := ctx.state.products.get(item.productId):
            _append(ctx, f"cart_{ctx.ms}_{number}", product, item.quantity)
            ctx.state.cart[-1].update(**{name: item[name] for name in WISHES})


@site.action
def add_product(ctx: Ctx, product_id: str, quantity: int = 1) -> None:
    if line := line_for(ctx.state, product_id):
        line.quantity += quantity
    else:
        _append(ctx, f"cart_{ctx.ms}", ctx.state.products.find(product_id), quantity)


@site.action
def add_shown_product(ctx: Ctx, product_id: str) -> None:
    add_product(ctx, product_id, ctx.view.quantity or 1)
    catalog.close_product(ctx)
    ctx.toast("Added to your cart")


@site.action
def add_recipe(ctx: Ctx, recipe_id: str) -> None:
    _add_missing(ctx, ((part.productId, 1) for part in ctx.state.recipes.find(recipe_id).ingredients))


@site.action
def add_list(ctx: Ctx, list_id: str) -> None:
    entries = ctx.state.shoppingLists.find(list_id).items
    _add_missing(ctx, ((entry.productId, entry.quantity) for entry in entries if not entry.checked))


@site.action
def add_order(ctx: Ctx, order_id: str) -> None:
    _add_missing(ctx, ((item.productId, item.quantity) for item in ctx.state.orders.find(order_id).items))


@site.action
def remove_line(ctx: Ctx, line_id: str) -> None:
    ctx.state.cart.remove(ctx.state.cart.find(line_id))


@site.action
def step_line(ctx: Ctx, line_id: str, by: int) -> None:
    line = ctx.state.cart.find(line_id)
    if line.quantity + by > 0:
        line.quantity += by
    else:
        remove_line(ctx, line_id)


@site.action
def save_line(ctx: Ctx, line_id: str) -> None:
    line, preference = ctx.state.cart.find(line_id), ctx.form.choice("preference", REPLACEMENTS)
    if preference == "pick_specific":
        offered = substitutes(ctx.state, ctx.state.products.get(line.productId))
        line.specificReplacementId = ctx.form.choice("substitute", offered)
    elif preference != line.replacementPreference:
        line.specificReplacementId = None
    line.update(replacementPreference=preference, note=ctx.form.text("note"))
    ctx.view.dialog = None


@site.action
def clear_cart(ctx: Ctx) -> None:
    ctx.state.cart = []


@site.action
def show_cart(ctx: Ctx, shown: bool, then: str | None = None) -> None:
    ctx.state.cartOpen = shown
    if then:
        ctx.go(then)


site.actions["step_wanted"] = step_quantity
site.helpers.update(line_for=line_for, substitutes=substitutes)
