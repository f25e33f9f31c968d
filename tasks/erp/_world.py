"""Harbor Lane Supply, whose books every task starts from. `cuakit/erp/inside/seed` wrote them."""

from datetime import date

from cuakit.authoring import Task, any_of
from cuakit.erp.books import OPENING

PURCHASING, SELLING, CLOSING = "purchase_to_pay", "order_to_cash", "record_to_report"
TODAY, END_OF_FEBRUARY = date(2026, 3, 11), date(2026, 2, 28)
CONFIRMED, BOOKED = any_of("confirmed", "processing"), any_of("posted", "paid")


def task(level, split, instruction, **rest):
    return Task(
        split=split,
        level=level,
        difficulty="easy" if level <= 2 else "medium" if level <= 4 else "hard",
        instruction=instruction,
        state=OPENING,
        start="/#books",
        shows=["Robin Avery", "Financial"],
        **rest,
    )


def march(rng, first=9, last=11):
    return date(2026, 3, rng.randint(first, last))


def spoken(day):
    return f"{day:%B} {day.day}"


def dollars(amount):
    return f"${amount:,.2f}"


def item(code, quantity, price):
    return {"product": code, "quantity": quantity, "unit": "Unit", "unit_price": price}
