"""What happens to an order once it is placed."""

from __future__ import annotations

from cuakit.apps.grocery import cart
from cuakit.apps.grocery.state import site
from cuakit.apps.web import Ctx, Invalid, Record

STAGES = ("placed", "shopping", "delivering", "delivered")


def stage(order: Record) -> int | None:
    status = "placed" if order.status == "received" else order.status
    return STAGES.index(status) if status in STAGES else None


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
def cancel_order(ctx: Ctx, order_id: str) -> None:
    """Upstream has no status for a cancelled order, so it is removed."""
    order = ctx.state.orders.find(order_id)
    if stage(order) != 0:
        raise Invalid("Your shopper has already started.")
    cart.put_back(ctx, order.items)
    ctx.state.orders.remove(order)
    if ctx.state.activeOrder and ctx.state.activeOrder.id == order_id:
        ctx.state.activeOrder = None
    ctx.toast("Order cancelled. Its items are back in your cart.")
    ctx.go("/cart")


@site.action
def rate_order(ctx: Ctx, order_id: str, stars: int | None) -> None:
    if order := find_order(ctx.state, order_id):
        order.shopperRating = stars
        ctx.toast("Thanks for rating your shopper" if stars else "Rating removed")


site.helpers.update(STAGES=STAGES, stage=stage)
