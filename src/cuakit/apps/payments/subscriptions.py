"""Subscriptions: starting, changing, pausing and cancelling them."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related
from cuakit.apps.payments.customers import chosen_customer
from cuakit.apps.payments.money import read_count
from cuakit.apps.payments.state import add, finish, log_event, new_id, site
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, url

PAUSES = {"void": "Void invoices", "keep_as_draft": "Keep invoices as drafts"}
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}


@site.page("/subscriptions/<subscription_id>")
def subscription_page(ctx: Ctx, subscription_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (subscription := state.subscriptions.get(subscription_id)):
        return Redirect("/subscriptions")
    customer, pause = cells.customer_of(state, subscription), subscription.pause_collection
    period = (subscription.current_period_start, subscription.current_period_end)
    facts = {
        "Subscription ID": subscription.id,
        "Customer": customer,
        "Amount": cells.subscription_amount(state, subscription),
        "Started": cells.day(subscription.created),
        "Current period": " to ".join(cells.day(moment) for moment in period if moment),
        "Trial ends": cells.day(subscription.trial_end),
        "While paused": pause and PAUSES.get(pause.behavior, pause.behavior),
        "Ended": cells.day(subscription.ended_at),
    }
    items = [
        (
            item,
            cells.link(state, "products", item.product, cells.item_name(state, item)),
            *cells.item_price(state, item),
        )
        for item in subscription.items
    ]
    invoices = (invoice for invoice in state.invoices if invoice.subscription == subscription_id)
    return Screen(
        "subscription.html",
        customer.text,
        title=customer.text or subscription.id,
        subscription=subscription,
        status=cells.subscription_status(subscription),
        items=items,
        facts={label: fact for label, fact in facts.items() if fact},
        lists=[related(ctx, "invoices", invoices, without="Customer")],
    )


def price_choices(state: Record, current: str = "") -> dict[str, str]:
    """Return the prices that are on sale, and the `current` one, by their product's name."""
    found = [
        (product.name, price)
        for price in state.prices
        if (product := state.products.get(price.product))
        and ((product.active and price.active) or price.id == current)
    ]
    return {
        price.id: f"{name}: {cells.price_text(price)}{f' ({price.nickname})' if price.nickname else ''}"
        for name, price in sorted(found, key=lambda pair: pair[0].casefold())
    }


def _chosen_price(ctx: Ctx) -> Record:
    price: Record | None = ctx.state.prices.get(ctx.form.text("price"))
    if not price:
        raise Invalid("Choose a product and its price.", "price")
    return price


def _item_fields(ctx: Ctx, price: Record) -> dict[str, Any]:
    return {
        "price": price.id,
        "product": price.product,
        "product_name": ctx.state.products.find(price.product).name,
        "unit_amount": price.unit_amount,
        "currency": price.currency,
        "interval": price.recurring.interval if price.recurring else "month",
    }


@site.action
def add_subscription(ctx: Ctx) -> None:
    who, price = chosen_customer(ctx), _chosen_price(ctx)
    item = {"id": new_id(ctx, "si"), **_item_fields(ctx, price), "quantity": read_count(ctx.form, "quantity")}
    count = min(max(price.recurring.interval_count, 1), 52) if price.recurring else 1
    trial = 0 if ctx.form.text("trial") in ("", "0") else read_count(ctx.form, "trial", most=730)
    end = ctx.now + timedelta(days=trial or _DAYS.get(item["interval"], 30) * count)
    subscription = add(
        ctx,
        "subscriptions",
        "sub",
        **who,
        status="trialing" if trial else "active",
        items=[item],
        current_period_start=ctx.now,
        current_period_end=end,
        cancel_at_period_end=False,
        canceled_at=None,
        ended_at=None,
        trial_start=ctx.now if trial else None,
        trial_end=end if trial else None,
        collection_method="charge_automatically",
        default_payment_method=ctx.state.customers.find(who["customer"]).default_payment_method,
        latest_invoice=None,
        metadata={},
        pause_collection=None,
    )
    log_event(ctx, "subscription.created", subscription)
    finish(ctx, "Subscription started.")
    ctx.go(url("/subscriptions", subscription.id))


def _running(ctx: Ctx, subscription_id: str) -> Record:
    subscription: Record = ctx.state.subscriptions.find(subscription_id)
    if subscription.status == "canceled":
        raise Invalid("This subscription has been canceled.")
    return subscription


def _updated(ctx: Ctx, subscription: Record, message: str) -> None:
    log_event(ctx, "subscription.updated", subscription)
    finish(ctx, message)


@site.action
def change_item(ctx: Ctx, subscription_id: str, item_id: str) -> None:
    subscription = _running(ctx, subscription_id)
    item = subscription.items.find(item_id)
    if ctx.form.text("price") != item.price:
        stored = item.raw()
        # An item that left these to its price goes on doing so, and so a change can be taken back exactly.
        fields = _item_fields(ctx, _chosen_price(ctx))
        item.update(**{name: value for name, value in fields.items() if name in stored or name == "price"})
    item.quantity = read_count(ctx.form, "quantity")
    _updated(ctx, subscription, "Subscription updated.")


@site.action
def cancel_subscription(ctx: Ctx, subscription_id: str) -> None:
    subscription = _running(ctx, subscription_id)
    if ctx.form.choice("when", ("now", "period_end")) == "now":
        subscription.update(
            status="canceled", canceled_at=ctx.now, ended_at=ctx.now, cancel_at_period_end=False
        )
        _updated(ctx, subscription, "Subscription canceled.")
    else:
        subscription.update(cancel_at_period_end=True, canceled_at=ctx.now)
        _updated(ctx, subscription, "The subscription will be canceled when its period ends.")


@site.action
def keep_subscription(ctx: Ctx, subscription_id: str) -> None:
    subscription = _running(ctx, subscription_id)
    subscription.update(cancel_at_period_end=False, canceled_at=None)
    _updated(ctx, subscription, "The subscription will renew.")


@site.action
def pause_subscription(ctx: Ctx, subscription_id: str) -> None:
    subscription = _running(ctx, subscription_id)
    subscription.update(status="paused", pause_collection={"behavior": ctx.form.choice("behavior", PAUSES)})
    _updated(ctx, subscription, "Subscription paused.")


@site.action
def resume_subscription(ctx: Ctx, subscription_id: str) -> None:
    subscription, first = (
        _running(ctx, subscription_id),
        site.baseline(ctx).subscriptions.get(subscription_id),
    )
    # Pausing must not end a trial or settle a debt.
    status = first.status if first and first.status != "paused" else "active"
    subscription.update(status=status, pause_collection=None)
    _updated(ctx, subscription, "Subscription resumed.")


site.helpers.update(PAUSES=PAUSES, price_choices=price_choices)
