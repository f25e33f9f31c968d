"""Tillway: a payments dashboard with customers, products, invoices, subscriptions and disputes."""

from cuakit.apps.payments import (
    account,
    charges,
    customers,
    invoices,
    lists,
    overview,
    products,
    subscriptions,
)
from cuakit.apps.payments.state import site

__all__ = [
    "account",
    "charges",
    "customers",
    "invoices",
    "lists",
    "overview",
    "products",
    "site",
    "subscriptions",
]
