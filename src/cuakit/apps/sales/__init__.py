"""Dealspring: a sales suite with leads, accounts, contacts, opportunities, cases and a company feed."""

from cuakit.apps.sales import account, activities, calendar, editing, feed, leads, lists, records, reports
from cuakit.apps.sales.state import site

__all__ = [
    "account",
    "activities",
    "calendar",
    "editing",
    "feed",
    "leads",
    "lists",
    "records",
    "reports",
    "site",
]
