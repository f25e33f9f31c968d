"""Forkway: restaurant delivery and pickup, with menus, a cart and order tracking."""

from cuakit.apps.food_delivery import account, browse, cart, orders, pages, promotions
from cuakit.apps.food_delivery.state import site

__all__ = ["account", "browse", "cart", "orders", "pages", "promotions", "site"]
