"""A customer's page, and adding, editing and deleting customers."""

from __future__ import annotations

from typing import Any

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related, spent_since_start
from cuakit.apps.payments.money import money
from cuakit.apps.payments.state import ADDRESS, add, finish, log_event, site
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, is_email, url

_MOST_METADATA = 50


@site.page("/customers/<customer_id>")
def customer_page(ctx: Ctx, customer_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (customer := state.customers.get(customer_id)):
        return Redirect("/customers")
    tables = [
        related(ctx, kind, (each for each in state[kind] if each.customer == customer_id), without="Customer")
        for kind in ("subscriptions", "payments", "invoices")
    ]
    cards = [
        f"{cells.card(method.card)}, expires {method.card.exp_month}/{method.card.exp_year}"
        + (" (default)" if method.id == customer.default_payment_method else "")
        for method in state.paymentMethods
        if method.customer == customer_id
    ]
    facts = {
        "Customer ID": customer.id,
        "Email": customer.email,
        "Phone": customer.phone,
        "Description": customer.description,
        "Address": cells.address(customer),
        "Payment methods": "\n".join(cards[:10]),
        "Total spend": money(customer.total_spent + spent_since_start(ctx)[customer_id], customer.currency),
        "Balance": money(customer.balance, customer.currency),
        "Customer since": cells.day(customer.created),
    }
    title = cells.name_of(customer)
    return Screen("customer.html", title, title=title, customer=customer, facts=facts, lists=tables)


def customer_choices(state: Record) -> dict[str, str]:
    labels = {each.id: f"{cells.name_of(each)} ({each.email or each.id})" for each in state.customers}
    return dict(sorted(labels.items(), key=lambda pair: pair[1].casefold()))


def chosen_customer(ctx: Ctx) -> dict[str, Any]:
    """Return the fields by which a new record names the customer that the form chose."""
    if not (customer := ctx.state.customers.get(ctx.form.text("customer"))):
        raise Invalid("Choose a customer.", "customer")
    return {"customer": customer.id, "customer_name": customer.name, "customer_email": customer.email}


def _email(ctx: Ctx) -> str:
    email = ctx.form.text("email", required="Enter an email address.")
    if not is_email(email):
        raise Invalid("Enter an address such as name@example.com.", "email")
    return email


def _typed_address(ctx: Ctx) -> dict[str, str | None] | None:
    parts = {name: ctx.form.text(name) or None for name in ADDRESS}
    return parts if any(parts.values()) else None


@site.action
def add_customer(ctx: Ctx) -> None:
    form, email = ctx.form, _email(ctx)
    customer = add(
        ctx,
        "customers",
        "cus",
        name=form.text("name") or email,
        email=email,
        phone=form.text("phone") or None,
        description=form.text("description") or None,
        address=_typed_address(ctx),
        balance=0,
        currency="usd",
        default_payment_method=None,
        metadata={},
        livemode=True,
        delinquent=False,
        total_spent=0,
        payments_count=0,
    )
    log_event(ctx, "customer.created", customer)
    finish(ctx, "Customer added.")
    ctx.go(url("/customers", customer.id))


@site.action
def edit_customer(ctx: Ctx, customer_id: str) -> None:
    form, customer = ctx.form, ctx.state.customers.find(customer_id)
    before = customer.raw()
    if form.edited_text("email", customer.email) != customer.email:
        customer.email = _email(ctx)
    if (name := form.edited_text("name", customer.name)) != customer.name:
        customer.name = name or customer.email
    for field in ("phone", "description"):
        customer[field] = form.edited_text(field, customer[field], blank=None)
    if customer.address and (_typed_address(ctx) or not cells.address(customer)):
        for part in ADDRESS:
            customer.address[part] = form.edited_text(part, customer.address[part], blank=None)
    else:
        customer.address = _typed_address(ctx)
    if customer.raw() != before:
        log_event(ctx, "customer.updated", customer)
    finish(ctx, "Customer saved.")


@site.action
def set_metadata(ctx: Ctx, customer_id: str) -> None:
    customer, key = ctx.state.customers.find(customer_id), ctx.form.text("key", required="Enter a key.")
    if key not in customer.metadata and len(customer.metadata) >= _MOST_METADATA:
        raise Invalid(f"A customer can have {_MOST_METADATA} keys. Remove one first.", "key")
    customer.metadata[key] = ctx.form.text("value", required="Enter a value.")
    log_event(ctx, "customer.updated", customer)
    finish(ctx, "Metadata saved.")


@site.action
def remove_metadata(ctx: Ctx, customer_id: str, key: str) -> None:
    customer = ctx.state.customers.find(customer_id)
    customer.metadata.remove(key)
    log_event(ctx, "customer.updated", customer)


@site.action
def delete_customer(ctx: Ctx, customer_id: str) -> None:
    customer = ctx.state.customers.find(customer_id)
    ctx.state.customers.remove(customer)
    log_event(ctx, "customer.deleted", customer)
    finish(ctx, "Customer deleted.")
    ctx.go("/customers")


site.helpers.update(customer_choices=customer_choices)
