"""The payments state's shape, and what every new record gets. Money is in cents, and times are in seconds."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cuakit.apps.web import Ctx, DamageRules, Extra, Id, Instant, MapOf, Maybe, Record, Site

ADDRESS = {
    "line1": "Address line 1",
    "line2": "Address line 2",
    "city": "City",
    "state": "State",
    "postal_code": "Postal code",
    "country": "Country",
}
_TEXT, _TIME = Maybe(""), Maybe(Instant(seconds=True))
_RECORD = {"id": Id(), "created": Instant(seconds=True)}
_PRICED = _RECORD | {"currency": "usd", "metadata": MapOf("")}
_WHO = {"customer": _TEXT, "customer_name": "", "customer_email": ""}
_CARD = {"brand": "", "last4": "", "exp_month": 0, "exp_year": 0}
_CHANGE = {"amount": 0, "change": 0, "previousAmount": 0}
_SERIES = [{"date": "", "amount": 0}]

_CUSTOMER = _PRICED | {
    "name": "",
    "email": "",
    "phone": _TEXT,
    "description": _TEXT,
    "default_payment_method": _TEXT,
    "balance": 0,
    "delinquent": False,
    "total_spent": 0,
    "payments_count": 0,
    "address": Maybe(dict.fromkeys(ADDRESS, _TEXT)),
}
_PAYMENT = _PRICED | {
    **_WHO,
    "amount": 0,
    "amount_refunded": 0,
    "description": _TEXT,
    "status": "succeeded",
    "invoice": _TEXT,
    "refunded": False,
    "disputed": False,
    "receipt_email": _TEXT,
    "risk_score": 12,
    "risk_level": "normal",
    "livemode": True,
    "payment_method": {"card": _CARD},
    "outcome": {"reason": _TEXT},
}
_PRODUCT = _RECORD | {
    "name": "",
    "description": _TEXT,
    "active": True,
    "default_price": _TEXT,
    "unit_label": _TEXT,
    "updated": _TIME,
    "metadata": MapOf(""),
}
_PRICE = _PRICED | {
    "product": "",
    "active": True,
    "unit_amount": 0,
    "nickname": _TEXT,
    "recurring": Maybe({"interval": "month", "interval_count": 1}),
}
_INVOICE = _PRICED | {
    **_WHO,
    "number": "",
    "status": "draft",
    "description": _TEXT,
    "subscription": _TEXT,
    "amount_due": 0,
    "amount_paid": 0,
    "amount_remaining": Maybe(0),
    "subtotal": Maybe(0),
    "tax": 0,
    "total": Maybe(0),
    "due_date": _TIME,
    "paid_at": _TIME,
    "collection_method": "send_invoice",
    "lines": [{"id": Id(), "description": "", "amount": 0, "quantity": 1, "currency": _TEXT}],
}
_ITEM = {"id": Id(), "price": "", "product": "", "product_name": "", "quantity": 1}
_SUBSCRIPTION = _RECORD | {
    **_WHO,
    "status": "active",
    "cancel_at_period_end": False,
    "collection_method": "charge_automatically",
    **dict.fromkeys(("current_period_start", "current_period_end", "canceled_at", "ended_at"), _TIME),
    "trial_start": _TIME,
    "trial_end": _TIME,
    "metadata": MapOf(""),
    "items": [_ITEM | {"unit_amount": Maybe(0), "currency": _TEXT, "interval": _TEXT}],
    "pause_collection": Maybe({"behavior": "void"}),
}
_DISPUTE = _PRICED | {
    "amount": 0,
    "charge": "",
    "customer": _TEXT,
    "reason": "",
    "status": "needs_response",
    "evidence_due_by": _TIME,
    "evidence_submitted_at": _TIME,
    "evidence_text": _TEXT,
}
_PAYOUT = _PRICED | {
    "amount": 0,
    "status": "paid",
    "arrival_date": _TIME,
    "description": "",
    "method": "standard",
    "destination": {"bank_name": "", "last4": ""},
}
_TRANSACTION = _RECORD | {
    "amount": 0,
    "currency": "usd",
    "type": "charge",
    "fee": 0,
    "net": Maybe(0),
    "status": "available",
    "available_on": _TIME,
    "source": "",
    "description": "",
}
_METRICS = {
    "today": {"grossVolume": Maybe(0), "grossVolumeChart": [{"time": "", "amount": 0}]},
    "summary": {
        "grossVolume": Maybe(_CHANGE),
        "netVolume": Maybe(_CHANGE),
        "disputeActivity": Maybe({"rate": 0, "change": 0, "previousRate": 0}),
    },
    "chartData": {"grossVolume": _SERIES, "netVolume": _SERIES, "disputeRate": [{"date": "", "rate": 0}]},
}

site = Site(
    Path(__file__).parent,
    title="Tillway",
    shape={
        "business": {
            "name": "Rocket Rides",
            "email": "",
            "url": "",
            "support_email": "",
            "country": "US",
            "currency": "usd",
            "timezone": "UTC",
        },
        "currentUser": {"id": "user_admin", "name": "Admin", "email": "", "role": "administrator"},
        "balance": {"available": 0, "pending": 0, "reserved": 0, "currency": "usd"},
        "customers": [_CUSTOMER],
        "payments": [_PAYMENT],
        "products": [_PRODUCT],
        "prices": [_PRICE],
        "invoices": [_INVOICE],
        "subscriptions": [_SUBSCRIPTION],
        "payouts": [_PAYOUT],
        "disputes": [_DISPUTE],
        "refunds": [_PRICED | {"amount": 0, "charge": "", "status": "succeeded", "reason": ""}],
        "balanceTransactions": [_TRANSACTION],
        "events": [_RECORD | {"type": "", "data": {"object": {"id": ""}}}],
        "paymentMethods": [_RECORD | {"card": _CARD, "customer": ""}],
        "webhooks": Extra([_RECORD | {"url": "", "description": "", "status": "enabled"}]),
        "taxSettings": Extra({"collect_automatically": False}),
        "testMode": False,
        "searchQuery": "",
        "metrics": _METRICS,
    },
    needs=(("customers", "payments", "products", "invoices", "subscriptions", "disputes"),),
    damage=DamageRules(
        bookkeeping=[
            *(
                "events",
                "searchQuery",
                "products/*/updated",
                "subscriptions/*/canceled_at",
                "webhooks/*/created",
            ),
            # These follow from the payments and refunds that were made.
            *("balance", "balanceTransactions", "payments/*/amount_refunded", "payments/*/refunded"),
        ]
    ),
)


def new_id(ctx: Ctx, prefix: str) -> str:
    return f"{prefix}_{ctx.token(14)}"


def add(ctx: Ctx, collection: str, prefix: str, /, **fields: Any) -> Record:
    """Append a record with a new id, made now."""
    record: Record = ctx.state[collection].append({"id": new_id(ctx, prefix), **fields, "created": ctx.now})
    return record


def log_event(ctx: Ctx, kind: str, record: Record) -> None:
    add(ctx, "events", "evt", type=kind, data={"object": {"id": record.id}}, request=None, livemode=True)


def finish(ctx: Ctx, message: str) -> None:
    """Close the open dialog, and say what was done."""
    ctx.view.dialog = ctx.view.lookups = None
    ctx.toast(message)
