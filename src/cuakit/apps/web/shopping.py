"""What shops have in common: prices, quantities and delivery addresses."""

from __future__ import annotations

import math

from cuakit.apps.web.context import Ctx


def cents(amount: float) -> float:
    """Round to whole cents. Halves go up, as in JavaScript, which CUA-Gym's rewards were written against."""
    return math.floor(amount * 100 + 0.5) / 100


def step_quantity(ctx: Ctx, by: int) -> None:
    """Raise or lower `ctx.view.quantity`, never below 1. It can be registered as an action."""
    ctx.view.quantity = max(1, (ctx.view.quantity or 1) + by)


def postal_line(street: str, apartment: str, city: str, region: str, postcode: str) -> str:
    """Return an address on one line, without its empty parts."""
    return ", ".join(filter(None, (street, apartment, city, f"{region} {postcode}".strip())))
