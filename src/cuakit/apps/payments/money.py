"""Amounts of money: the state holds cents, and people read and type whole units."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from cuakit.apps.web import Form, Invalid

CURRENCIES = {"usd": "USD", "eur": "EUR", "gbp": "GBP", "cad": "CAD", "aud": "AUD", "jpy": "JPY"}
_SIGNS = {"usd": "$", "eur": "€", "gbp": "£", "cad": "CA$", "aud": "A$", "jpy": "¥"}
_AMOUNT = re.compile(r"[$€£¥]? ?((?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})?(?:\.\d{0,2})?)", re.ASCII)


def money(cents: float, currency: str | None = "usd") -> str:
    code = (currency or "usd").lower()
    amount = f"{_SIGNS.get(code, '')}{abs(cents) / 100:,.2f}"
    return f"{'-' if cents < 0 else ''}{amount}{'' if code in _SIGNS else f' {code.upper()}'}"


def total(amounts: Iterable[tuple[float, str]]) -> str:
    """Return the sum of cents in each of their currencies."""
    sums = Counter[str]()
    for cents, currency in amounts:
        sums[currency.lower()] += round(cents)
    return " + ".join(money(cents, currency) for currency, cents in sums.items()) or money(0)


def typed(cents: float) -> str:
    """Return an amount as it stands in a field."""
    return f"{cents / 100:.2f}"


def read_cents(form: Form, name: str, *, least: int = 1) -> int:
    found = _AMOUNT.fullmatch(form.text(name))
    if not found or not found[1].strip("."):
        raise Invalid("Enter an amount such as 49.99.", name)
    cents = int(Decimal(found[1].replace(",", "")) * 100)
    if cents < least:
        raise Invalid("Enter an amount above zero.", name)
    return cents


def read_currency(form: Form, usual: str) -> str:
    return form.choice("currency", (*CURRENCIES, usual)) if "currency" in form else usual


def read_count(form: Form, name: str, *, most: int = 10_000) -> int:
    """Return a whole number from 1 up. A blank means 1."""
    count = form.number(name, low=1, high=most) or 1
    if not isinstance(count, int):
        raise Invalid("Enter a whole number.", name)
    return count
