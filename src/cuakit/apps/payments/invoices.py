"""Invoices: the editor for drafts, and the steps from draft to paid or void."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related
from cuakit.apps.payments.customers import chosen_customer
from cuakit.apps.payments.money import read_cents, read_count, read_currency, typed
from cuakit.apps.payments.state import add, finish, log_event, new_id, site
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, url

COLLECTION = {"send_invoice": "Send invoice", "charge_automatically": "Charge automatically"}
# The statuses from which each other status can be reached.
STEPS = {
    "open": ("draft",),
    "paid": ("draft", "open", "uncollectible"),
    "void": ("draft", "open", "uncollectible"),
    "uncollectible": ("open",),
}
TERM = timedelta(days=30)
_MOST_LINES = 30


def unit_price(line: Record) -> float:
    return float(line.amount / (line.quantity or 1))


@site.page("/invoices/<invoice_id>")
def invoice_page(ctx: Ctx, invoice_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (invoice := state.invoices.get(invoice_id)):
        return Redirect("/invoices")
    total = cells.invoice_total(invoice)
    remaining = total - invoice.amount_paid if invoice.amount_remaining is None else invoice.amount_remaining
    sums = {
        "Subtotal": total - invoice.tax if invoice.subtotal is None else invoice.subtotal,
        "Tax": invoice.tax,
        "Total": total,
        "Amount paid": invoice.amount_paid,
        "Amount due": 0 if invoice.status == "void" else remaining,
    }
    facts = {
        "Invoice ID": invoice.id,
        "Customer": cells.customer_of(state, invoice),
        "Billing email": invoice.customer_email,
        "Memo": invoice.description,
        "Created": cells.day(invoice.created),
        "Due": cells.day(invoice.due_date),
        "Paid": cells.day(invoice.paid_at),
        "Collection": COLLECTION.get(invoice.collection_method, invoice.collection_method),
        "Subscription": cells.link(state, "subscriptions", invoice.subscription),
    }
    payments = [payment for payment in state.payments if payment.invoice == invoice_id]
    tables = [related(ctx, "payments", payments, without="Customer")] if payments else []
    title = invoice.number or invoice.id
    return Screen("invoice.html", title, title=title, invoice=invoice, sums=sums, facts=facts, lists=tables)


def _editor_rows(ctx: Ctx, invoice: Record | None) -> dict[int, Record | None]:
    """Return the editor's rows by their number, each with the stored line that it shows, if any."""
    lines = list(invoice.lines) if invoice else []
    count = max(len(lines), 1) + (ctx.view.added or 0)
    return {
        n: lines[n] if n < len(lines) else None for n in range(count) if n not in (ctx.view.removed or ())
    }


@site.page("/invoices/new", "/invoices/<invoice_id>/edit")
def invoice_editor(ctx: Ctx, invoice_id: str | None = None) -> Screen | Redirect:
    invoice = ctx.state.invoices.get(invoice_id)
    if invoice_id and not (invoice and invoice.status == "draft"):
        return Redirect(url("/invoices", invoice_id))
    title = f"Edit {invoice.number or invoice.id}" if invoice else "New invoice"
    rows = _editor_rows(ctx, invoice)
    return Screen(
        "invoice_editor.html",
        title,
        title=title,
        invoice=invoice,
        rows=rows,
        has_room=len(rows) < _MOST_LINES,
    )


def _typed_lines(ctx: Ctx, invoice: Record | None, currency: str) -> list[dict[str, Any]]:
    form, lines = ctx.form, []
    for number, old in _editor_rows(ctx, invoice).items():
        description, price = form.text(f"item{number}"), form.text(f"price{number}")
        if not (description or price):
            continue
        quantity = read_count(form, f"quantity{number}")
        # A stored amount need not divide into whole cents, so it stands while its row is untouched.
        untouched = old and quantity == old.quantity and price == typed(unit_price(old))
        amount = old.amount if old and untouched else quantity * read_cents(form, f"price{number}", least=0)
        line = old.raw() if old else {"id": new_id(ctx, "il")}
        description = description or form.text("description") or "Manual charge"
        lines.append(
            line | {"description": description, "amount": amount, "currency": currency, "quantity": quantity}
        )
    if not lines:
        raise Invalid("Enter at least one item and its price.", "items")
    return lines


def _sums(lines: list[dict[str, Any]], tax: float) -> dict[str, float]:
    subtotal = sum(line["amount"] for line in lines)
    return {"subtotal": subtotal} | dict.fromkeys(("total", "amount_due", "amount_remaining"), subtotal + tax)


def _next_number(state: Record) -> str:
    taken, number = {invoice.number for invoice in state.invoices}, len(state.invoices) + 1
    while f"INV-{number:04}" in taken:
        number += 1
    return f"INV-{number:04}"


@site.action
def add_invoice(ctx: Ctx) -> None:
    form, who = ctx.form, chosen_customer(ctx)
    currency = read_currency(form, ctx.state.business.currency)
    lines = _typed_lines(ctx, None, currency)
    invoice = add(
        ctx,
        "invoices",
        "in",
        **who,
        **_sums(lines, 0),
        number=_next_number(ctx.state),
        status="draft",
        amount_paid=0,
        tax=0,
        currency=currency,
        description=form.text("description") or (len(lines) == 1 and form.text("item0")) or None,
        subscription=None,
        due_date=form.date("due_date"),
        paid_at=None,
        period_start=ctx.ms // 1000,
        period_end=ctx.ms // 1000,
        billing_reason="manual",
        collection_method=form.choice("collection_method", COLLECTION),
        lines=lines,
        metadata={},
    )
    log_event(ctx, "invoice.created", invoice)
    ctx.toast("Draft saved.")
    ctx.go(url("/invoices", invoice.id))


def _with_status(ctx: Ctx, invoice_id: str, *statuses: str) -> Record:
    invoice: Record = ctx.state.invoices.find(invoice_id)
    if invoice.status not in statuses:
        raise Invalid(f"This invoice is already {cells.words(invoice.status).lower()}.")
    return invoice


@site.action
def edit_invoice(ctx: Ctx, invoice_id: str) -> None:
    form, invoice = ctx.form, _with_status(ctx, invoice_id, "draft")
    before = invoice.raw()
    if form.text("customer") != invoice.customer:
        invoice.update(**chosen_customer(ctx))
    currency = read_currency(form, invoice.currency)
    lines = _typed_lines(ctx, invoice, currency)
    old = [(line.description, line.amount, line.quantity) for line in invoice.lines]
    if currency != invoice.currency or old != [(n["description"], n["amount"], n["quantity"]) for n in lines]:
        invoice.update(lines=lines, currency=currency, **_sums(lines, invoice.tax))
    invoice.update(
        description=form.edited_text("description", invoice.description, blank=None),
        due_date=form.edited_date("due_date", invoice.due_date),
        collection_method=form.choice("collection_method", (*COLLECTION, invoice.collection_method)),
    )
    if invoice.raw() != before:
        log_event(ctx, "invoice.updated", invoice)
    ctx.toast("Draft saved.")
    ctx.go(url("/invoices", invoice.id))


@site.action
def delete_invoice(ctx: Ctx, invoice_id: str) -> None:
    invoice = _with_status(ctx, invoice_id, "draft")
    ctx.state.invoices.remove(invoice)
    log_event(ctx, "invoice.deleted", invoice)
    finish(ctx, "Draft deleted.")
    ctx.go("/invoices")


@site.action
def finalize_invoice(ctx: Ctx, invoice_id: str) -> None:
    invoice = _with_status(ctx, invoice_id, *STEPS["open"])
    due = ctx.form.edited_date("due_date", invoice.due_date or ctx.now + TERM, required="Enter a due date.")
    invoice.update(status="open", due_date=due)
    log_event(ctx, "invoice.finalized", invoice)
    finish(ctx, "Invoice finalized.")


@site.action
def mark_paid(ctx: Ctx, invoice_id: str) -> None:
    invoice = _with_status(ctx, invoice_id, *STEPS["paid"])
    due = invoice.amount_due if "amount_due" in invoice.raw() else invoice.total or 0
    invoice.update(status="paid", amount_paid=due, amount_remaining=0, paid_at=ctx.now)
    log_event(ctx, "invoice.paid", invoice)
    finish(ctx, "Invoice marked as paid.")


@site.action
def void_invoice(ctx: Ctx, invoice_id: str) -> None:
    invoice = _with_status(ctx, invoice_id, *STEPS["void"])
    invoice.status = "void"
    log_event(ctx, "invoice.voided", invoice)
    finish(ctx, "Invoice voided.")


@site.action
def mark_uncollectible(ctx: Ctx, invoice_id: str) -> None:
    invoice = _with_status(ctx, invoice_id, *STEPS["uncollectible"])
    invoice.status = "uncollectible"
    log_event(ctx, "invoice.updated", invoice)
    finish(ctx, "Invoice marked as uncollectible.")


site.helpers.update(COLLECTION=COLLECTION, STEPS=STEPS, TERM=TERM, unit_price=unit_price)
