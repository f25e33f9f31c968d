"""The user's profile and addresses."""

from __future__ import annotations

from cuakit.apps.grocery.state import site
from cuakit.apps.web import Ctx, Invalid, Record, is_email
from cuakit.apps.web.shopping import postal_line

_ADDRESS_PARTS = {
    "label": "Enter a label, such as Home.",
    "street": "Enter a street address.",
    "apt": None,
    "city": "Enter a city.",
    "state": None,
    "zip": None,
    "deliveryInstructions": None,
}


def names(user: Record) -> tuple[str, str]:
    """Older states keep one full name."""
    if user.name and "firstName" not in user.raw():
        first, _, last = user.name.partition(" ")
        return first, last
    return user.firstName, user.lastName


def delivery_address(state: Record) -> Record | None:
    saved = state.addresses
    chosen: Record | None = saved.get(state.deliveryAddressId) or saved.get(state.user.defaultAddressId)
    return chosen or next(iter(saved), None)


def street(state: Record, address: Record) -> str:
    """Older states keep the one address as a line of the user's."""
    return str(address.street or (state.user.address if address.id == state.user.defaultAddressId else ""))


def address_line(state: Record, address: Record) -> str:
    return postal_line(street(state, address), address.apt, address.city, address.state, address.zip)


@site.action
def pick_address(ctx: Ctx, address_id: str) -> None:
    ctx.state.deliveryAddressId = address_id


@site.action
def save_address(ctx: Ctx, address_id: str | None) -> None:
    parts = {name: ctx.form.text(name, required=message) for name, message in _ADDRESS_PARTS.items()}
    if address_id:
        ctx.state.addresses.find(address_id).update(**parts)
    else:
        ctx.state.addresses.append(
            {"id": f"addr_{ctx.ms}", "userId": ctx.state.user.id, **parts, "isDefault": False}
        )
    ctx.view.dialog = None
    ctx.toast("Address saved")


@site.action
def make_default(ctx: Ctx, address_id: str) -> None:
    ctx.state.user.defaultAddressId = address_id
    for address in ctx.state.addresses:
        address.isDefault = address.id == address_id


@site.action
def delete_address(ctx: Ctx, address_id: str) -> None:
    state = ctx.state
    state.addresses.remove(state.addresses.find(address_id))
    if state.addresses and state.user.defaultAddressId == address_id:
        make_default(ctx, state.addresses[0].id)
    if state.deliveryAddressId == address_id and (other := delivery_address(state)):
        state.deliveryAddressId = other.id
    ctx.view.dialog = None
    ctx.toast("Address deleted")


@site.action
def save_profile(ctx: Ctx) -> None:
    form, user = ctx.form, ctx.state.user
    first, last = form.text("firstName", required="Enter your first name."), form.text("lastName")
    if form.text("email") != user.email and not is_email(form.text("email")):
        raise Invalid("Enter a valid email address.", "email")
    if (first, last) != names(user):
        user.update(firstName=first, lastName=last)
    user.update(email=form.text("email"), phone=form.text("phone"))
    ctx.view.dialog = None
    ctx.toast("Profile updated")


site.helpers.update(names=names, delivery_address=delivery_address, street=street, address_line=address_line)
