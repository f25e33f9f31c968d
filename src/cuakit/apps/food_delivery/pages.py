"""The food delivery routes."""

from __future__ import annotations

from typing import Any

from cuakit.apps.food_delivery import account, browse, orders
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Ctx, Redirect, Screen, matches


def _screen(ctx: Ctx, template: str, title: str, **variables: Any) -> Screen:
    return Screen(template, title, favorites=account.favorite_ids(ctx.state), **variables)


def _by_id(ctx: Ctx) -> dict[str, browse.Listing]:
    return {listing.place.id: listing for listing in reversed(browse.listings(ctx.state))}


@site.page("/")
def home(ctx: Ctx) -> Screen:
    delivering = ctx.state.ui.deliveryMode == "delivery"
    found = [listing for listing in browse.listings(ctx.state) if delivering or listing.place.supportsPickup]
    return _screen(ctx, "home.html", "", found=browse.filtered(ctx.state, found))


@site.page("/search", visit=browse.follow_search)
def results(ctx: Ctx) -> Screen:
    term, category = ctx.query.get("q", "").strip(), ctx.query.get("category", "")
    if known := ctx.state.categories.get(category):
        category = known.name
    found = [
        listing
        for listing in browse.filtered(ctx.state, browse.listings(ctx.state))
        if (listing.is_a(term) or listing.serving(term))
        and (listing.is_a(category) or matches(category, *listing.sections()))
    ]
    dishes = [(listing.place, dish) for listing in found for dish in listing.serving(term)] if term else []
    return _screen(ctx, "search.html", "Search", term=term, category=category, found=found, dishes=dishes)


@site.page("/store/<place_id>", "/restaurant/<place_id>")
def store(ctx: Ctx, place_id: str) -> Screen | Redirect:
    listing = _by_id(ctx).get(place_id)
    if listing is None:
        return Redirect("/")
    reviews = [review for review in ctx.state.reviews if review.restaurantId == place_id]
    return _screen(ctx, "store.html", listing.place.name, listing=listing, reviews=reviews)


@site.page("/favorites")
def saved(ctx: Ctx) -> Screen:
    known = _by_id(ctx)
    found = [known[place_id] for place_id in account.favorite_ids(ctx.state) if place_id in known]
    return _screen(ctx, "favorites.html", "Favorites", found=found)


@site.page("/offers")
def offers(ctx: Ctx) -> Screen:
    return _screen(ctx, "offers.html", "Offers")


@site.page("/checkout")
def checkout(ctx: Ctx) -> Screen:
    return _screen(ctx, "checkout.html", "Checkout", listing=_by_id(ctx).get(ctx.state.cart.restaurantId))


@site.page("/orders")
def history(ctx: Ctx) -> Screen:
    newest_first = sorted(ctx.state.orders, key=lambda order: order.placedAt, reverse=True)
    return _screen(ctx, "orders.html", "Orders", orders=newest_first, listings=_by_id(ctx))


@site.page("/orders/<order_id>", visit=orders.start_watching)
def tracking(ctx: Ctx, order_id: str) -> Screen | Redirect:
    order = ctx.state.orders.get(order_id)
    if order is None:
        return Redirect("/orders")
    due = orders.due_status(order, ctx.view.watching, ctx.now)
    return _screen(ctx, "order.html", "Your order", order=order, due=due)


@site.page("/account")
def profile(ctx: Ctx) -> Screen:
    return _screen(ctx, "account.html", "Account")
