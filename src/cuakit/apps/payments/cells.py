"""How the values of records are shown, in tables and on their own pages."""

from __future__ import annotations

from datetime import datetime

from cuakit.apps.payments.money import CURRENCIES, money, typed
from cuakit.apps.payments.state import ADDRESS, site
from cuakit.apps.web import Cell, Record, fmt, url

_TONES = {
    **dict.fromkeys(("succeeded", "paid", "active", "won", "enabled", "available"), "good"),
    **dict.fromkeys(("failed", "past_due", "unpaid", "lost", "uncollectible", "delinquent"), "bad"),
    **dict.fromkeys(("pending", "needs_response", "disputed", "paused"), "warning"),
    **dict.fromkeys(("open", "processing", "trialing", "in_transit", "under_review"), "info"),
}


def words(value: str) -> str:
    """Return a stored value such as `past_due` as it is written for people."""
    return value.replace("_", " ").capitalize()


def badge(status: str) -> Cell:
    return Cell(words(status), tone=_TONES.get(status, "neutral"))


def day(moment: datetime | None) -> str:
    return fmt(moment, "%b %-d, %Y") if moment else ""


def day_and_time(moment: datetime | None) -> str:
    return fmt(moment, "%b %-d, %Y, %-I:%M %p") if moment else ""


def card(details: Record) -> str:
    return f"{words(details.brand)} •••• {details.last4}" if details.last4 else ""


def address(customer: Record) -> str:
    return ", ".join(part for name in ADDRESS if customer.address and (part := customer.address[name]))


def name_of(customer: Record) -> str:
    return str(customer.name or customer.email or customer.id)


def customer_of(state: Record, record: Record) -> Cell:
    """Return a record's customer. One that was deleted is shown under the name that the record copied."""
    if customer := state.customers.get(record.customer):
        return Cell(name_of(customer), url("/customers", customer.id))
    return Cell(getattr(record, "customer_name", "") or record.customer or "")


def link(state: Record, collection: str, record_id: str | None, text: str = "") -> Cell:
    found = state[collection].get(record_id)
    return Cell(text or record_id or "", url(f"/{collection}", record_id) if found else None)


def payment_status(payment: Record) -> str:
    if payment.disputed:
        return "disputed"
    if payment.refunded:
        return "refunded"
    return "partially_refunded" if payment.amount_refunded else str(payment.status)


def price_text(price: Record) -> str:
    amount, every = money(price.unit_amount, price.currency), price.recurring
    if not every:
        return f"{amount} one-time"
    count = every.interval_count
    return f"{amount} / {every.interval}" if count == 1 else f"{amount} every {count} {every.interval}s"


def invoice_total(invoice: Record) -> float:
    return float(invoice.amount_due if invoice.total is None else invoice.total)


def invoice_status(invoice: Record, now: datetime) -> Cell:
    is_late = invoice.status == "open" and invoice.due_date and invoice.due_date.date() < now.date()
    return Cell("Open, past due", tone="bad") if is_late else badge(invoice.status)


def item_name(state: Record, item: Record) -> str:
    product = state.products.get(item.product)
    return str(product.name if product else item.product_name or item.product)


def item_price(state: Record, item: Record) -> tuple[float, str, str]:
    """Return a subscription item's unit amount, currency and period: its own, or else its price's."""
    price = state.prices.get(item.price)
    every = price and price.recurring
    period = item.interval or (every.interval if every else "month")
    if every and every.interval_count != 1:
        period = f"{every.interval_count} {every.interval}s"
    amount = item.unit_amount if item.unit_amount is not None else price.unit_amount if price else 0
    return amount, item.currency or (price.currency if price else "usd"), period


def subscription_amount(state: Record, subscription: Record) -> str:
    sums: dict[tuple[str, str], float] = {}
    for item in subscription.items:
        amount, currency, period = item_price(state, item)
        sums[currency, period] = sums.get((currency, period), 0) + amount * item.quantity
    return " + ".join(f"{money(cents, currency)} / {period}" for (currency, period), cents in sums.items())


def subscription_status(subscription: Record) -> Cell:
    shown = badge(subscription.status)
    if subscription.cancel_at_period_end and subscription.status != "canceled":
        return Cell(
            f"{shown.text}, cancels {day(subscription.current_period_end) or 'later'}", tone="warning"
        )
    return shown


site.helpers.update(money=money, typed=typed, words=words, day=day, card=card, price_text=price_text)
site.helpers.update(CURRENCIES=CURRENCIES, ADDRESS=ADDRESS, badge=badge, invoice_status=invoice_status)
