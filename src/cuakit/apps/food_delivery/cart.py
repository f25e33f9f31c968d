"""Choosing a dish, and everything that changes the cart."""

from __future__ import annotations

from cuakit.apps.food_delivery import pricing, promotions
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Ctx, Invalid, Record, plural
from cuakit.apps.web.shopping import step_quantity

ChosenOption = tuple[Record, Record]  # a group, and one of its options
_MOST_LINES = 50


def takes_one(group: Record) -> bool:
    return bool(group.maxSelections == 1 or group.type == "radio")


def fewest(group: Record) -> int:
    """Never more than can be had, so that a dish can always be ordered."""
    offered = sum(option.isAvailable for option in group.options)
    most = 1 if takes_one(group) else group.maxSelections if group.maxSelections > 0 else offered
    return int(min(max(group.minSelections, 1), offered, most)) if group.required else 0


def _defaults(group: Record) -> list[Record]:
    usual = [option for option in group.options if option.isDefault and option.isAvailable]
    return usual[-1:] if takes_one(group) else usual


def _ticked(ctx: Ctx, number: int, group: Record) -> list[Record]:
    ids = ctx.form.many(f"group{number}")
    return [option for option in group.options if option.id in ids and option.isAvailable]


def _choices(ctx: Ctx, dish: Record) -> list[ChosenOption]:
    choices: list[ChosenOption] = []
    for number, group in enumerate(dish.customizationGroups):
        options = _ticked(ctx, number, group)
        if len(options) < fewest(group):
            raise Invalid(f"Choose at least {plural(fewest(group), 'option')}.", f"group{number}")
        if 0 < group.maxSelections < len(options):
            raise Invalid(f"Choose up to {plural(group.maxSelections, 'option')}.", f"group{number}")
        choices += [(group, option) for option in options]
    return choices


def add_line(ctx: Ctx, place: Record, line: dict[str, object]) -> None:
    cart = ctx.state.cart
    if cart.restaurantId not in (None, place.id):
        cart.items = []
    cart.items.remove_where(lambda other: other.restaurantId not in ("", place.id))
    if len(cart.items) >= _MOST_LINES:
        raise Invalid(f"A cart holds at most {_MOST_LINES} items.")
    cart.update(restaurantId=place.id, restaurantName=place.name)
    cart.items.append({"id": f"ci_{ctx.token(9)}", "restaurantId": place.id} | line)
    promotions.reprice(ctx.state)


def line_for(
    dish_id: str, name: str, price: float, choices: list[ChosenOption], quantity: float, note: str
) -> dict[str, object]:
    return {
        "menuItemId": dish_id,
        "name": name,
        "quantity": quantity,
        "basePrice": price,
        "selectedOptions": [
            {
                "groupId": group.id,
                "groupName": group.name,
                "optionId": option.id,
                "optionName": option.name,
                "priceModifier": option.priceModifier,
            }
            for group, option in choices
        ],
        "specialInstructions": note,
        "totalPrice": (price + sum(option.priceModifier for _, option in choices)) * quantity,
    }


@site.action
def open_dish(ctx: Ctx, dish_id: str) -> None:
    groups = ctx.state.menuItems.find(dish_id).customizationGroups
    ctx.view.dialog, ctx.view.dish, ctx.view.quantity = "dish", dish_id, 1
    ctx.view.extras = sum(option.priceModifier for group in groups for option in _defaults(group))


@site.action
def price_dish(ctx: Ctx, dish_id: str) -> None:
    groups = enumerate(ctx.state.menuItems.find(dish_id).customizationGroups)
    ctx.view.extras = sum(option.priceModifier for n, group in groups for option in _ticked(ctx, n, group))


@site.action
def add_dish(ctx: Ctx, dish_id: str) -> None:
    dish = ctx.state.menuItems.find(dish_id)
    choices, note = _choices(ctx, dish), ctx.form.text("note")
    line = line_for(dish.id, dish.name, dish.price, choices, ctx.view.quantity or 1, note)
    add_line(ctx, ctx.state.restaurants.find(dish.restaurantId), line)
    ctx.view.dialog = None
    ctx.toast(f"{dish.name} added to your cart")


@site.action
def remove_line(ctx: Ctx, line_id: str) -> None:
    cart = ctx.state.cart
    cart.items.remove(cart.items.find(line_id))
    if not cart.items:
        cart.update(restaurantId=None, restaurantName=None)
    promotions.reprice(ctx.state)


@site.action
def step_line(ctx: Ctx, line_id: str, by: int) -> None:
    line = ctx.state.cart.items.find(line_id)
    quantity = line.quantity + by
    if quantity < 1:
        remove_line(ctx, line_id)
    else:
        line.update(quantity=quantity, totalPrice=pricing.portion(line).unit * quantity)
        promotions.reprice(ctx.state)


@site.action
def clear_cart(ctx: Ctx) -> None:
    cart = ctx.state.cart
    cart.update(restaurantId=None, restaurantName=None, items=[], scheduledTime=None, deliveryInstructions="")
    cart.update(promoCode=None, promoDiscount=0, tipAmount=0, tipPercentage=18)


@site.action
def preset_tip(ctx: Ctx, percent: int) -> None:
    ctx.state.cart.update(tipPercentage=percent, tipAmount=0)


@site.action
def custom_tip(ctx: Ctx) -> None:
    ctx.state.cart.update(tipPercentage=0, tipAmount=ctx.form.number("tip", high=1000) or 0)


@site.action
def note_for_courier(ctx: Ctx) -> None:
    ctx.state.cart.deliveryInstructions = ctx.value


site.actions["step_portions"] = step_quantity
site.helpers.update(takes_one=takes_one, fewest=fewest)
