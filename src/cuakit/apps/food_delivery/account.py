"""The user's profile, addresses, payment methods and favorites."""

from __future__ import annotations

from typing import Any

from cuakit.apps.food_delivery import promotions
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Ctx, Invalid, Record, is_email
from cuakit.apps.web.shopping import postal_line

_ADDRESS_PARTS = ("label", "street", "apt", "city", "state", "zip", "instructions")


def address_of(record: Record) -> dict[str, Any]:
    return {name: record[name] for name in ("id", *_ADDRESS_PARTS, "isDefault")}


def addresses(user: Record) -> list[dict[str, Any]]:
    """Older states keep each address as one line of text."""
    blank = dict.fromkeys(_ADDRESS_PARTS, "")
    older = [
        {"id": f"addr_{n}", **blank, "label": f"Address {n}", "street": line, "isDefault": n == 1}
        for n, line in enumerate(user.addressLines, 1)
    ]
    return [*older, *map(address_of, user.addresses)]


def selected_address(state: Record) -> dict[str, Any] | None:
    saved = {address["id"]: address for address in addresses(state.user)}
    first = next(iter(saved.values()), None)
    return saved.get(state.ui.selectedAddressId) or saved.get(state.user.defaultAddressId) or first


def address_line(address: dict[str, Any]) -> str:
    return postal_line(*(address[part] for part in ("street", "apt", "city", "state", "zip")))


def selected_payment(user: Record) -> Record | None:
    usual = sorted(user.paymentMethods, key=lambda method: not method.isDefault)
    return user.paymentMethods.get(user.defaultPaymentId) or next(iter(usual), None)


def _has_older_favorites(state: Record) -> bool:
    return state.favorites is not None and "favoriteRestaurantIds" not in state.user.raw()


def favorite_ids(state: Record) -> list[str]:
    return list(state.favorites if _has_older_favorites(state) else state.user.favoriteRestaurantIds)


@site.action
def toggle_favorite(ctx: Ctx, place_id: str) -> None:
    favorites = ctx.state.user.favoriteRestaurantIds
    if _has_older_favorites(ctx.state):
        favorites.remove_where(lambda _: True)
        for older in ctx.state.favorites:
            favorites.append(older)
    favorites.toggle(place_id)
    ctx.toast("Added to favorites" if place_id in list(favorites) else "Removed from favorites")


@site.action
def set_mode(ctx: Ctx, mode: str) -> None:
    ctx.state.cart.deliveryMode = ctx.state.ui.deliveryMode = mode
    promotions.reprice(ctx.state)


@site.action
def pick_address(ctx: Ctx, address_id: str) -> None:
    ctx.state.ui.selectedAddressId = address_id
    ctx.view.dialog = None


@site.action
def save_address(ctx: Ctx, address_id: str | None) -> None:
    required = {"label": "Enter a label.", "street": "Enter a street address.", "city": "Enter a city."}
    parts = {name: ctx.form.text(name, required=required.get(name)) for name in _ADDRESS_PARTS}
    if address_id:
        ctx.state.user.addresses.find(address_id).update(**parts)
    else:
        ctx.state.user.addresses.append({"id": f"addr_{ctx.token(9)}", **parts, "isDefault": False})
    ctx.view.dialog = ctx.view.back
    ctx.toast("Address saved")


@site.action
def delete_address(ctx: Ctx, address_id: str) -> None:
    """The default address is not offered for this, so there is one to fall back on."""
    user = ctx.state.user
    user.addresses.remove(user.addresses.find(address_id))
    if ctx.state.ui.selectedAddressId == address_id:
        ctx.state.ui.selectedAddressId = user.defaultAddressId
    ctx.view.dialog = ctx.view.back
    ctx.toast("Address deleted")


@site.action
def pick_payment(ctx: Ctx, method_id: str) -> None:
    user = ctx.state.user
    user.defaultPaymentId = method_id
    for method in user.paymentMethods:
        method.isDefault = method.id == method_id


@site.action
def save_profile(ctx: Ctx) -> None:
    user, email = ctx.state.user, ctx.form.text("email")
    user.update(name=ctx.form.text("name", required="Enter your name."), phone=ctx.form.text("phone"))
    if email != user.email and not is_email(email):
        raise Invalid("Enter a valid email address.", "email")
    user.email = email
    ctx.view.dialog = None
    ctx.toast("Profile updated")


@site.action
def set_membership(ctx: Ctx, active: bool) -> None:
    ctx.state.user.uberOneActive = active
    ctx.toast("Welcome to Forkway One" if active else "Your membership has ended")


site.helpers.update(addresses=addresses, selected_address=selected_address, selected_payment=selected_payment)
site.helpers.update(address_of=address_of, address_line=address_line)
