"""Promo codes, and what each takes off the cart as it now stands."""

from __future__ import annotations

from cuakit.apps.food_delivery import pricing
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Ctx, Invalid, Record
from cuakit.apps.web.shopping import cents


def _offer(state: Record, code: str) -> tuple[Record | None, bool]:
    """The offer with this code, and whether the cart's restaurant takes it."""
    offers = [(offer, offer.restaurantId) for offer in state.promotions]
    offers += [(offer, place.id) for place in state.restaurants for offer in place.promotions]
    named = [
        (offer, place_id in ("", state.cart.restaurantId))
        for offer, place_id in offers
        if offer.code.casefold() == code.casefold()
    ]
    return max(named, key=lambda pair: pair[1], default=(None, False))


def promo_obstacle(state: Record, code: str) -> str | None:
    """Why the code takes nothing off."""
    offer, is_taken = _offer(state, code)
    if offer is None:
        return "That code is not valid."
    if not is_taken:
        return "That code is for another restaurant."
    if cents(pricing.subtotal(state.cart)) < offer.minOrder:
        return f"That code needs a subtotal of ${offer.minOrder:,.2f} or more."
    return None if _worth(state, offer) > 0 else "That code takes nothing off this order."


def _worth(state: Record, offer: Record) -> float:
    if offer.discountAmount > 0:
        return cents(offer.discountAmount)
    if offer.type == "free_delivery":
        return pricing.delivery_fee(state)
    return cents(pricing.subtotal(state.cart) * (offer.discountPercent / 100))


def reprice(state: Record) -> None:
    """Follows each change to the cart. A code that no longer holds stays, and counts again once it does."""
    code = state.cart.promoCode
    if code and (offer := _offer(state, code)[0]):
        state.cart.promoDiscount = 0 if promo_obstacle(state, code) else _worth(state, offer)


@site.action
def apply_promo(ctx: Ctx) -> None:
    code = ctx.form.text("code", required="Enter a promo code.")
    if reason := promo_obstacle(ctx.state, code):
        raise Invalid(reason, "code")
    ctx.state.cart.promoCode = code
    reprice(ctx.state)


@site.action
def remove_promo(ctx: Ctx) -> None:
    ctx.state.cart.update(promoCode=None, promoDiscount=0)


site.helpers.update(promo_obstacle=promo_obstacle)
