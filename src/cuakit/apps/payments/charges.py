"""Payments, their refunds and their disputes."""

from __future__ import annotations

from datetime import timedelta

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related
from cuakit.apps.payments.customers import chosen_customer
from cuakit.apps.payments.money import money, read_cents, read_currency
from cuakit.apps.payments.state import add, finish, log_event, site
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, url

REFUND_REASONS = {
    reason: cells.words(reason) for reason in ("requested_by_customer", "duplicate", "fraudulent")
}
_CARD = {"brand": "visa", "last4": "4242", "exp_month": 12, "funding": "credit"}


def refundable(payment: Record) -> int:
    """Return the cents that can still be given back."""
    if payment.status != "succeeded" or payment.refunded:
        return 0
    return max(0, int(payment.amount - payment.amount_refunded))


@site.page("/payments/<payment_id>")
def payment_page(ctx: Ctx, payment_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (payment := state.payments.get(payment_id)):
        return Redirect("/payments")
    fee = sum(each.fee for each in state.balanceTransactions if each.source == payment_id)
    refunded = payment.amount if payment.refunded else payment.amount_refunded
    received = payment.amount if payment.status == "succeeded" else 0
    sums = {
        "Amount received": received,
        "Fees": -fee,
        "Refunded": -refunded,
        "Net": received - fee - refunded,
    }
    invoice, details = state.invoices.get(payment.invoice), payment.payment_method.card
    facts = {
        "Payment ID": payment.id,
        "Date": cells.day_and_time(payment.created),
        "Description": payment.description,
        "Customer": cells.customer_of(state, payment),
        "Receipt email": payment.receipt_email,
        "Payment method": details.last4
        and f"{cells.card(details)}, expires {details.exp_month}/{details.exp_year}",
        "Invoice": cells.link(state, "invoices", payment.invoice, invoice.number if invoice else ""),
        "Risk": f"{cells.words(payment.risk_level)} (score {payment.risk_score})",
        **({"Outcome": cells.words(payment.outcome.reason)} if payment.outcome.reason else {}),
        **({} if payment.livemode else {"Mode": "Test"}),
    }
    tables = [
        related(ctx, kind, records, without=column)
        for kind, column in (("refunds", "Payment"), ("disputes", "Customer"))
        if (records := [each for each in state[kind] if each.charge == payment_id])
    ]
    title, status = money(payment.amount, payment.currency), cells.badge(cells.payment_status(payment))
    return Screen(
        "payment.html",
        title,
        title=title,
        payment=payment,
        status=status,
        sums=sums,
        facts=facts,
        lists=tables,
    )


def _add_transaction(ctx: Ctx, kind: str, source: Record, amount: int, fee: int, description: str) -> None:
    add(
        ctx,
        "balanceTransactions",
        "txn",
        amount=amount,
        currency=source.currency,
        type=kind,
        fee=fee,
        net=amount - fee,
        status="available",
        available_on=ctx.now + timedelta(days=2),
        source=source.id,
        description=description,
    )


@site.action
def add_payment(ctx: Ctx) -> None:
    amount, who = read_cents(ctx.form, "amount"), chosen_customer(ctx)
    payment = add(
        ctx,
        "payments",
        "pi",
        **who,
        amount=amount,
        amount_received=amount,
        amount_refunded=0,
        currency=read_currency(ctx.form, ctx.state.business.currency),
        description=ctx.form.text("description") or None,
        status="succeeded",
        payment_method={"type": "card", "card": _CARD | {"exp_year": ctx.now.year + 2}},
        refunded=False,
        disputed=False,
        captured=True,
        receipt_email=who["customer_email"] or None,
        receipt_url=None,
        invoice=None,
        livemode=not ctx.state.testMode,
        risk_score=12,
        risk_level="normal",
        outcome={"type": "authorized", "risk_level": "normal", "risk_score": 12, "reason": None},
        metadata={},
    )
    fee = (amount * 29 + 500) // 1000 + 30  # 2.9%, rounded half up, and 30 cents
    _add_transaction(ctx, "charge", payment, amount, fee, payment.description or f"Payment {payment.id}")
    log_event(ctx, "payment_intent.succeeded", payment)
    finish(ctx, "Payment created.")
    ctx.go(url("/payments", payment.id))


@site.action
def refund_payment(ctx: Ctx, payment_id: str) -> None:
    payment, amount = ctx.state.payments.find(payment_id), read_cents(ctx.form, "amount")
    if amount > refundable(payment):
        raise Invalid(f"At most {money(refundable(payment), payment.currency)} can be refunded.", "amount")
    refund = add(
        ctx,
        "refunds",
        "re",
        amount=amount,
        currency=payment.currency,
        charge=payment.id,
        status="succeeded",
        reason=ctx.form.choice("reason", REFUND_REASONS),
        metadata={},
    )
    payment.amount_refunded += amount
    payment.refunded = payment.amount_refunded >= payment.amount
    ctx.state.balance.available -= amount
    _add_transaction(ctx, "refund", refund, -amount, 0, f"Refund for {payment.id}")
    log_event(ctx, "charge.refunded", payment)
    finish(ctx, f"Refunded {money(amount, payment.currency)}.")


def can_answer(dispute: Record) -> bool:
    return bool(dispute.status.endswith("needs_response"))


@site.page("/disputes/<dispute_id>")
def dispute_page(ctx: Ctx, dispute_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (dispute := state.disputes.get(dispute_id)):
        return Redirect("/disputes")
    facts = {
        "Dispute ID": dispute.id,
        "Reason": cells.words(dispute.reason),
        "Customer": cells.customer_of(state, dispute),
        "Payment": cells.link(state, "payments", dispute.charge),
        "Opened": cells.day(dispute.created),
        "Respond by": cells.day(dispute.evidence_due_by),
        "Evidence submitted": cells.day(dispute.evidence_submitted_at),
    }
    payments = related(
        ctx, "payments", filter(None, [state.payments.get(dispute.charge)]), without="Customer"
    )
    title = money(dispute.amount, dispute.currency)
    return Screen("dispute.html", title, title=title, dispute=dispute, facts=facts, lists=[payments])


def _unanswered(ctx: Ctx, dispute_id: str) -> Record:
    dispute: Record = ctx.state.disputes.find(dispute_id)
    if not can_answer(dispute):
        raise Invalid("This dispute has already been answered.")
    return dispute


@site.action
def submit_evidence(ctx: Ctx, dispute_id: str) -> None:
    evidence = ctx.form.text("evidence") or None
    _unanswered(ctx, dispute_id).update(
        status="under_review", evidence_submitted_at=ctx.now, evidence_text=evidence
    )
    finish(ctx, "Evidence submitted.")


@site.action
def accept_dispute(ctx: Ctx, dispute_id: str) -> None:
    _unanswered(ctx, dispute_id).status = "lost"
    finish(ctx, "Dispute accepted.")


site.helpers.update(REFUND_REASONS=REFUND_REASONS, refundable=refundable, can_answer=can_answer)
