"""Checking out, and what happens to an order afterwards."""

from __future__ import annotations

import math
from typing import Any

from cuakit.apps.base import Ctx, Invalid, Record, url
from cuakit.apps.grocery import account, catalog, defaults
from cuakit.apps.grocery.state import USUAL_TIP, site

STAGES = ("placed", "shopping", "delivering", "delivered")
_FREE_DELIVERY_FROM = 35
_SERVICE_RATE, _TAX_RATE = 0.05, 0.0875


def _cents(amount: float) -> float:
    """Halves go up, as in JavaScript, which rewards were written against."""
    return math.floor(amount * 100 + 0.5) / 100


def _contents(state: Record) -> list[tuple[Record, Record]]:
    return [(line, product) for line in state.cart if (product := state.products.get(line.productId))]


def cart_store(state: Record) -> Record | None:
    """The store being browsed if it sells something in the cart, else that of the first line."""
    store, products = catalog.current_store(state), [product for _, product in _contents(state)]
    if not products or (store and any(product in products for product in catalog.stock(state, store.id))):
        return store
    seller: Record | None = state.stores.get(products[0].storeId)
    return seller or store


def cart_sums(state: Record) -> dict[str, float]:
    """Under the names that an order stores them by."""
    store, slot = cart_store(state), state.selectedDeliverySlot
    subtotal = _cents(math.fsum(product.price * line.quantity for line, product in _contents(state)))
    free = state.user.instacartPlus or subtotal >= _FREE_DELIVERY_FROM
    sums = {
        "subtotal": subtotal,
        "serviceFee": _cents(subtotal * _SERVICE_RATE),
        "deliveryFee": _cents(
            (store.deliveryFee if store and not free else 0) + (slot.window.fee if slot else 0)
        ),
        "tip": state.shopperTip,
        "tax": _cents(subtotal * _TAX_RATE),
    }
    return sums | {"total": _cents(math.fsum(sums.values()))}


def delivery_days(ctx: Ctx) -> list[Record]:
    stored = ctx.state.deliverySlots
    if stored is None:
        stored = site.shape.parse({"deliverySlots": defaults.slots(ctx.now)}, lambda: None).deliverySlots
    return list(stored)


def stage(order: Record) -> int | None:
    status = "placed" if order.status == "received" else order.status
    return STAGES.index(status) if status in STAGES else None


@site.action
def pick_window(ctx: Ctx, slot_id: str, window_id: str) -> None:
    for slot in delivery_days(ctx):
        if slot.id == slot_id:
            window = slot.windows.find(window_id)
            ctx.state.selectedDeliverySlot = {"id": slot.id, "date": slot.date, "window": window}
            return


@site.action
def set_tip(ctx: Ctx, amount: float | None = None) -> None:
    ctx.state.shopperTip = (ctx.form.number("tip", high=500) or 0) if amount is None else amount


@site.action
def apply_promo(ctx: Ctx) -> None:
    ctx.state.appliedPromo = ctx.form.text("code", required="Enter a promo code.")


@site.action
def remove_promo(ctx: Ctx) -> None:
    ctx.state.appliedPromo = None


def _ordered(line: Record, product: Record) -> dict[str, Any]:
    return {
        "productId": product.id,
        "productName": product.name,
        "quantity": line.quantity,
        "price": product.price,
        "wasReplaced": False,
        "replacementProductName": None,
    }


@site.action
def place_order(ctx: Ctx) -> None:
    state = ctx.state
    store, address, slot = cart_store(state), account.delivery_address(state), state.selectedDeliverySlot
    items = [_ordered(line, product) for line, product in _contents(state)]
    if not items:
        raise Invalid("Your cart is empty.")
    if address is None:
        raise Invalid("Add a delivery address first.")
    if slot is None:
        raise Invalid("Choose a delivery time first.")
    order = {
        "id": f"order_{ctx.ms}",
        "userId": state.user.id,
        "storeId": store.id if store else state.selectedStoreId,
        "storeName": store.name if store else "",
        "status": "placed",
        "items": items,
        **cart_sums(state),
        "itemCount": len(items),
        "deliveryAddress": account.address_line(address),
        "deliveryDate": slot.date,
        "deliveryWindow": f"{slot.window.start} - {slot.window.end}",
        "placedAt": ctx.now,
        "deliveredAt": None,
        "shopperName": None,
        "shopperRating": None,
    }
    state.orders.insert(0, order)
    state.update(cart=[], selectedDeliverySlot=None, shopperTip=USUAL_TIP, cartOpen=False, appliedPromo=None)
    ctx.toast("Your order has been placed")
    ctx.go(url("/orders", order["id"]))


def find_order(state: Record, order_id: str) -> Record | None:
    """Older states may hold the order in progress outside `orders`."""
    active = state.activeOrder
    found: Record | None = state.orders.get(order_id)
    return found or (active if active and active.id == order_id else None)


@site.action
def advance_order(ctx: Ctx, order_id: str) -> None:
    order = find_order(ctx.state, order_id)
    if order and (reached := stage(order)) is not None:
        order.status = STAGES[min(reached + 1, len(STAGES) - 1)]


@site.action
def rate_order(ctx: Ctx, order_id: str, stars: int) -> None:
    if order := find_order(ctx.state, order_id):
        order.shopperRating = stars
        ctx.toast("Thanks for rating your shopper")


site.helpers.update(STAGES=STAGES, stage=stage, cart_sums=cart_sums, cart_store=cart_store)
