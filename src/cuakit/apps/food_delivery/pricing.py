"""What the lines of a cart or an order hold, and what they come to."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Record
from cuakit.apps.web.shopping import cents

_SERVICE_RATE, _SERVICE_LEAST, _SERVICE_MOST = 0.15, 0.99, 9.99
_TAX_RATE = 0.09


@dataclass(frozen=True)
class Portion:
    """A line in any of its stored shapes."""

    id: str
    dish_id: str
    name: str
    options: list[str]
    note: str
    quantity: float
    unit: float
    total: float


def _older_options(value: object, depth: int = 3) -> Iterator[tuple[str, float]]:
    """Older lines keep chosen options in a list, or in a map by group."""
    if isinstance(value, dict) and isinstance(value.get("name"), str):
        price = value.get("price")
        yield value["name"], price if isinstance(price, int | float) and abs(price) < 1e9 else 0
    elif isinstance(value, dict | list) and depth:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _older_options(inner, depth - 1)


def portion(line: Record) -> Portion:
    options = [(option.optionName, option.priceModifier) for option in line.selectedOptions]
    options += [*((name, 0) for name in line.optionNames), *_older_options(line.modifiers)]
    base = line.menuItem.price if line.basePrice is None else line.basePrice
    unit = base + sum(price for _, price in options) if line.unitPrice is None else line.unitPrice
    return Portion(
        id=line.id,
        dish_id=line.menuItemId or line.menuItem.id,
        name=line.name or line.menuItem.name,
        options=[name for name, _ in options],
        note=line.specialInstructions,
        quantity=line.quantity,
        unit=unit,
        total=unit * line.quantity if line.totalPrice is None else line.totalPrice,
    )


def portions(holder: Record) -> list[Portion]:
    return [portion(line) for line in holder.items]


def subtotal(cart: Record) -> float:
    # Added one by one: `sum` compensates for rounding on some Pythons only, which can move a half cent.
    total = 0.0
    for line in portions(cart):
        total += line.total
    return total


def delivery_fee(state: Record) -> float:
    place = state.restaurants.get(state.cart.restaurantId)
    return float(place.deliveryFee) if place and state.cart.deliveryMode == "delivery" else 0


def cart_sums(state: Record) -> dict[str, float]:
    """Under the names that an order stores them by."""
    cart = state.cart
    food = subtotal(cart)
    service = min(max(food * _SERVICE_RATE, _SERVICE_LEAST), _SERVICE_MOST)
    delivery, tax = delivery_fee(state), food * _TAX_RATE
    tip = food * (cart.tipPercentage / 100) if cart.tipPercentage else cart.tipAmount
    gross = food + service + delivery + tax + tip
    discount = cents(min(cart.promoDiscount, gross))
    charges = {"subtotal": food, "serviceFee": service, "deliveryFee": delivery, "tip": tip}
    charges = {name: cents(amount) for name, amount in charges.items()}
    # Rewards expect a total that is rounded last, so the tax takes the odd cent that makes the lines add up.
    total = cents(gross - discount)
    tax = cents(total + discount - math.fsum(charges.values()))
    return charges | {"tax": tax, "promoDiscount": discount, "total": total}


def order_sums(order: Record) -> dict[str, float]:
    names = ("subtotal", "serviceFee", "deliveryFee", "tax", "tip", "promoDiscount", "total")
    sums = {name: order[name] for name in names}
    if older := order.totals:
        sums.update(subtotal=older.subtotal, deliveryFee=older.fee, tax=older.tax, total=older.total)
    return sums


site.helpers.update(portions=portions, subtotal=subtotal, cart_sums=cart_sums, order_sums=order_sums)
