"""Placing, tracking, rating and repeating orders."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.base import TICK, Ctx, Invalid, Record, url
from cuakit.apps.food_delivery import account, cart, pricing
from cuakit.apps.food_delivery.defaults import COURIERS
from cuakit.apps.food_delivery.state import site

# Each stage, and after how many seconds on the tracking page an order reaches it.
STAGES = {"placed": 0, "confirmed": 3, "preparing": 8, "out_for_delivery": 15, "delivered": 25}
_SAME_STAGE = {"picked_up": "out_for_delivery", "delivering": "out_for_delivery"}
_LONGEST_WAIT = 24 * 60


def stage(order: Record) -> int | None:
    """How far along an order is; None for one that goes nowhere, such as a cancelled one."""
    status = _SAME_STAGE.get(order.status, order.status)
    return list(STAGES).index(status) if status in STAGES else None


def is_active(order: Record) -> bool:
    return stage(order) is not None and order.status != "delivered"


def due_status(order: Record, since: datetime | None, now: datetime) -> str | None:
    reached = stage(order)
    if reached is None or since is None:
        return None
    ahead = list(STAGES)[reached + 1 :]
    return next((name for name in reversed(ahead) if (now - since).total_seconds() >= STAGES[name]), None)


def start_watching(ctx: Ctx, order_id: str) -> None:
    # An action runs one tick ahead of the clock, and this one stores nothing to move it there.
    ctx.view.watching = ctx.view.watching or ctx.now - TICK


@site.action
def advance(ctx: Ctx, order_id: str) -> None:
    order = ctx.state.orders.find(order_id)
    if status := due_status(order, ctx.view.watching, ctx.now - TICK):
        order.status = status
        if status == "delivered":
            order.deliveredAt = ctx.now


def _ordered(line: pricing.Portion) -> dict[str, object]:
    return {
        "menuItemId": line.dish_id,
        "name": line.name,
        "quantity": line.quantity,
        "unitPrice": line.unit,
        "totalPrice": line.total,
        "selectedOptions": line.options,
        "specialInstructions": line.note,
    }


def _after(now: datetime, minutes: float) -> datetime:
    return now + timedelta(minutes=min(max(minutes, 0), _LONGEST_WAIT))


@site.action
def place_order(ctx: Ctx) -> None:
    state = ctx.state
    place = state.restaurants.get(state.cart.restaurantId)
    address, payment = account.selected_address(state), account.selected_payment(state.user)
    if not state.cart.items:
        raise Invalid("Your cart is empty.")
    if address is None and state.cart.deliveryMode == "delivery":
        raise Invalid("Add a delivery address first.")
    order = {
        "id": f"ord_{ctx.token(9)}",
        "restaurantId": state.cart.restaurantId,
        "restaurantName": place.name if place else state.cart.restaurantName,
        "restaurantImageUrl": place.imageUrl if place else "",
        "items": [_ordered(line) for line in pricing.portions(state.cart)],
        "status": "placed",
        "placedAt": ctx.now,
        "estimatedDeliveryMin": _after(ctx.now, place.deliveryTimeMin if place else 20),
        "estimatedDeliveryMax": _after(ctx.now, place.deliveryTimeMax if place else 35),
        "deliveredAt": None,
        "deliveryAddress": address,
        "deliveryMode": state.cart.deliveryMode,
        "paymentMethod": payment.label if payment else "",
        **pricing.cart_sums(state),
        "deliveryPerson": COURIERS[len(state.orders) % len(COURIERS)],
        "rating": None,
        "review": None,
    }
    state.activeOrderId = state.orders.insert(0, order).id
    cart.clear_cart(ctx)
    ctx.go(url("/orders", order["id"]))


@site.action
def rate_order(ctx: Ctx, order_id: str) -> None:
    ctx.form.text("rating", required="Choose a number of stars.")
    rating, review = ctx.form.choice("rating", range(1, 6)), ctx.form.text("review")
    ctx.state.orders.find(order_id).update(rating=rating, review=review or None)
    ctx.view.dialog = None
    ctx.toast("Thanks for your rating")


def _again(line: pricing.Portion, dish: Record | None) -> dict[str, object]:
    """At today's prices, with the options that the menu still has by those names."""
    if dish is None:
        return cart.line_for(line.dish_id, line.name, line.unit, [], line.quantity, line.note)
    offered = [(group, option) for group in dish.customizationGroups for option in group.options]
    by_name = {option.name: (group, option) for group, option in reversed(offered)}
    choices = [by_name[name] for name in line.options if name in by_name]
    return cart.line_for(dish.id, dish.name, dish.price, choices, line.quantity, line.note)


@site.action
def reorder(ctx: Ctx, order_id: str) -> None:
    order = ctx.state.orders.find(order_id)
    place = ctx.state.restaurants.get(order.restaurantId)
    if place is None:
        raise Invalid("That restaurant is no longer on Forkway.")
    for line in pricing.portions(order):
        cart.add_line(ctx, place, _again(line, ctx.state.menuItems.get(line.dish_id)))
    ctx.go("/checkout")


site.helpers.update(STAGES=STAGES, stage=stage, is_active=is_active)
