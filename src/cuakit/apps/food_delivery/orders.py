"""Placing, tracking, rating and repeating orders."""

from __future__ import annotations

from datetime import datetime, timedelta

from cuakit.apps.food_delivery import account, browse, cart, pricing
from cuakit.apps.food_delivery.defaults import COURIERS
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import TICK, Ctx, Invalid, Record, plural, url

# Each stage, and after how many seconds on the tracking page an order reaches it.
STAGES = {"placed": 0, "confirmed": 3, "preparing": 8, "out_for_delivery": 15, "delivered": 25}
_SAME_STAGE = {"picked_up": "out_for_delivery", "delivering": "out_for_delivery"}
_AT_THE_COUNTER = {"out_for_delivery": "Ready for pickup", "delivered": "Picked up"}
_USUAL_WAIT, _LONGEST_WAIT = (20, 35), 24 * 60


def stage(order: Record) -> int | None:
    """How far along an order is; None for one that goes nowhere, such as a cancelled one."""
    status = _SAME_STAGE.get(order.status, order.status)
    return list(STAGES).index(status) if status in STAGES else None


def is_active(order: Record) -> bool:
    return stage(order) is not None and order.status != "delivered"


def can_cancel(order: Record) -> bool:
    return order.status in ("placed", "confirmed", "preparing")


def status_name(order: Record, status: str) -> str:
    """Pickup orders store the same statuses as deliveries."""
    names = _AT_THE_COUNTER if order.deliveryMode == "pickup" else {}
    return names.get(_SAME_STAGE.get(status, status), status.replace("_", " ").capitalize())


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
    delivering = state.cart.deliveryMode == "delivery"
    if not state.cart.items:
        raise Invalid("Your cart is empty.")
    if address is None and delivering:
        raise Invalid("Add a delivery address first.")
    if place and not place.isOpen:
        raise Invalid(f"{place.name} is closed now.")
    if place and not (delivering or place.supportsPickup):
        raise Invalid(f"{place.name} does not offer pickup. Switch to delivery.")
    if address and delivering and (note := state.cart.deliveryInstructions.strip()):
        address["instructions"] = "\n".join(filter(None, (address["instructions"], note)))
    soonest, latest = browse.minutes(place, state.cart.deliveryMode) if place else (0, 0)
    if not latest:
        soonest, latest = _USUAL_WAIT
    order = {
        "id": f"ord_{ctx.token(9)}",
        "restaurantId": state.cart.restaurantId,
        "restaurantName": place.name if place else state.cart.restaurantName,
        "restaurantImageUrl": place.imageUrl if place else "",
        "items": [_ordered(line) for line in pricing.portions(state.cart)],
        "status": "placed",
        "placedAt": ctx.now,
        "estimatedDeliveryMin": _after(ctx.now, soonest),
        "estimatedDeliveryMax": _after(ctx.now, latest),
        "deliveredAt": None,
        "deliveryAddress": address,
        "deliveryMode": state.cart.deliveryMode,
        "paymentMethod": payment.label if payment else "",
        **pricing.cart_sums(state),
        "deliveryPerson": COURIERS[len(state.orders) % len(COURIERS)] if delivering else None,
        "rating": None,
        "review": None,
    }
    state.activeOrderId = state.orders.insert(0, order).id
    cart.clear_cart(ctx)
    ctx.go(url("/orders", order["id"]))


@site.action
def cancel_order(ctx: Ctx, order_id: str) -> None:
    order = ctx.state.orders.find(order_id)
    if not can_cancel(order):
        raise Invalid("It is too late to cancel this order.")
    order.status = "cancelled"
    if ctx.state.activeOrderId == order_id:
        ctx.state.activeOrderId = None
    ctx.view.dialog = None
    ctx.toast("Order cancelled. You will not be charged.")


@site.action
def rate_order(ctx: Ctx, order_id: str) -> None:
    ctx.form.text("rating", required="Choose a number of stars.")
    rating, review = ctx.form.choice("rating", range(1, 6)), ctx.form.text("review")
    ctx.state.orders.find(order_id).update(rating=rating, review=review or None)
    ctx.view.dialog = None
    ctx.toast("Thanks for your rating")


@site.action
def remove_rating(ctx: Ctx, order_id: str) -> None:
    ctx.state.orders.find(order_id).update(rating=None, review=None)
    ctx.view.dialog = None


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
    sold_out = 0
    for line in pricing.portions(order):
        dish = ctx.state.menuItems.get(line.dish_id)
        if dish and not dish.isAvailable:
            sold_out += 1
        else:
            cart.add_line(ctx, place, _again(line, dish))
    if sold_out:
        ctx.toast(f"{plural(sold_out, 'sold-out item')} left out")
    ctx.go("/checkout")


site.helpers.update(
    STAGES=STAGES, stage=stage, is_active=is_active, can_cancel=can_cancel, status_name=status_name
)
