"""Larderly: grocery delivery from local stores, with lists, recipes and coupons."""

from cuakit.apps.grocery import account, cart, catalog, checkout, lists, orders, pages
from cuakit.apps.grocery.state import site

__all__ = ["account", "cart", "catalog", "checkout", "lists", "orders", "pages", "site"]
