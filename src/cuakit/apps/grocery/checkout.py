"""Checking out."""

from __future__ import annotations

from typing import Any

from cuakit.apps.grocery import account, defaults
from cuakit.apps.grocery.bills import Bill, bills
from cuakit.apps.grocery.state import USUAL_TIP, WISHES, site
from cuakit.apps.web import Ctx, Invalid, Record, url


def delivery_days(ctx: Ctx) -> list[Record]:
    stored = ctx.state.deliverySlots
    if stored is None:
        stored = site.shape.parse({"deliverySlots": defaults.slots(ctx.now)}, lambda: None).deliverySlots
    return list(stored)


@site.action
def pick_window(ctx: Ctx, slot_id: str, window_id: str) -> None:
    for slot in delivery_days(ctx):
        if slot.id == slot_id:
            window = slot.windows.find(window_id)
            ctx.state.selectedDeliverySlot = {"id": slot.id, "date": slot.date, "window": window}
            return


@site.action
def set_tip(ctx: Ctx, amount: float | None = None) -> None:
    ctx.state.shopperTip = round(ctx.form.number("tip", high=500) or 0, 2) if amount is None else amount


@site.action
def clear_window(ctx: Ctx) -> None:
    ctx.state.selectedDeliverySlot = None


def _ordered(line: Record, product: Record) -> dict[str, Any]:
    return {
        "productId": product.id,
        "productName": product.name,
        "quantity": line.quantity,
        "price": product.price,
        "wasReplaced": False,
        "replacementProductName": None,
        **{name: line[name] for name, usual in WISHES.items() if line[name] != usual},
    }


def _order(ctx: Ctx, bill: Bill, address: Record, slot: Record) -> dict[str, Any]:
    state, instructions = ctx.state, address.deliveryInstructions
    return {
        "userId": state.user.id,
        "storeId": bill.store.id if bill.store else state.selectedStoreId,
        "storeName": bill.store.name if bill.store else "",
        "status": "placed",
        "items": [_ordered(line, product) for line, product in bill.contents],
        **bill.sums,
        "itemCount": len(bill.contents),
        "deliveryAddress": account.address_line(state, address) or address.label,
        **({"deliveryInstructions": instructions} if instructions else {}),
        "deliveryDate": slot.date,
        "deliveryWindow": f"{slot.window.start} - {slot.window.end}",
        "placedAt": ctx.now,
        "deliveredAt": None,
        "shopperName": None,
        "shopperRating": None,
    }


@site.action
def place_order(ctx: Ctx) -> None:
    state = ctx.state
    every, address, slot = bills(state), account.delivery_address(state), state.selectedDeliverySlot
    if not every:
        raise Invalid("Your cart is empty.")
    if address is None:
        raise Invalid("Add a delivery address first.")
    if slot is None:
        raise Invalid("Choose a delivery time first.")
    for number, bill in enumerate(every):
        if bill.shortfall:
            raise Invalid(bill.shortfall)
        state.orders.insert(number, {"id": f"order_{ctx.ms + number}"} | _order(ctx, bill, address, slot))
    state.update(cart=[], selectedDeliverySlot=None, shopperTip=USUAL_TIP, cartOpen=False, appliedPromo=None)
    if len(every) == 1:
        ctx.toast("Your order has been placed")
        ctx.go(url("/orders", state.orders[0].id))
    else:
        ctx.toast(f"{len(every)} orders have been placed, one for each store")
        ctx.go("/orders")
