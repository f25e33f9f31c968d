"""The columns of each kind of record, and what a search of that kind looks through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from cuakit.apps.payments import cells
from cuakit.apps.payments.money import money, typed
from cuakit.apps.payments.state import site
from cuakit.apps.web import Cell, Column, Ctx, DataTable, Record, data_table, url


def _date(label: str, field: str = "created") -> Column:
    return Column(label, lambda r: cells.day(r[field]), lambda r: r[field].timestamp() if r[field] else 0)


def _amount(label: str, field: str = "amount", route: str | None = None) -> Column:
    def cell(record: Record) -> Cell:
        return Cell(money(record[field], record.currency), url(route, record.id) if route else None)

    return Column(label, cell, attrgetter(field), numeric=route is None)


def net(transaction: Record) -> float:
    return float(transaction.amount - transaction.fee if transaction.net is None else transaction.net)


def spent_since_start(ctx: Ctx) -> Counter[str]:
    """Return the cents of each customer's new payments, which their stored `total_spent` does not include."""
    spent, earlier = Counter[str](), site.baseline(ctx).payments
    for payment in ctx.state.payments:
        if not earlier.get(payment.id):
            spent[payment.customer] += payment.amount
    return spent


def _customers(ctx: Ctx) -> list[Column]:
    new = spent_since_start(ctx)

    def spent(customer: Record) -> float:
        return float(customer.total_spent + new[customer.id])

    return [
        Column("Name", lambda r: Cell(cells.name_of(r), url("/customers", r.id))),
        Column("Email", lambda r: r.email),
        Column("Description", lambda r: r.description or ""),
        Column("Total spend", lambda r: money(spent(r), r.currency), spent, numeric=True),
        _date("Created"),
    ]


def _products(state: Record) -> list[Column]:
    prices: dict[str, list[Record]] = {}
    for price in state.prices:
        prices.setdefault(price.product, []).append(price)

    def pricing(product: Record) -> str:
        own = [price for price in prices.get(product.id, ()) if price.active]
        main = state.prices.get(product.default_price) or next(iter(own), None)
        more = f" and {len(own) - 1} more" if len(own) > 1 else ""
        return f"{cells.price_text(main)}{more}" if main else "No price"

    return [
        Column("Name", lambda r: Cell(r.name or r.id, url("/products", r.id))),
        Column("Status", lambda r: cells.badge("active" if r.active else "archived")),
        Column("Pricing", pricing),
        Column("Description", lambda r: r.description or ""),
        _date("Created"),
    ]


def columns(ctx: Ctx, kind: str) -> list[Column]:
    state = ctx.state
    status = Column("Status", lambda r: cells.badge(r.status))
    customer = Column("Customer", lambda r: cells.customer_of(state, r))
    description = Column("Description", lambda r: r.description or "")
    reason = Column("Reason", lambda r: cells.words(r.reason))
    payment = Column("Payment", lambda r: cells.link(state, "payments", r.charge))

    def plan(subscription: Record) -> Cell:
        names = ", ".join(cells.item_name(state, item) for item in subscription.items)
        return Cell(names or subscription.id, url("/subscriptions", subscription.id))

    match kind:
        case "customers":
            return _customers(ctx)
        case "products":
            return _products(state)
        case "payments":
            shown = Column("Status", lambda r: cells.badge(cells.payment_status(r)))
            method = Column("Method", lambda r: cells.card(r.payment_method.card))
            return [_amount("Amount", route="/payments"), shown, description, customer, method, _date("Date")]
        case "invoices":
            number = Column("Number", lambda r: Cell(r.number or r.id, url("/invoices", r.id)))
            total = Column(
                "Total", lambda r: money(cells.invoice_total(r), r.currency), cells.invoice_total, True
            )
            shown = Column("Status", lambda r: cells.invoice_status(r, ctx.now))
            return [number, total, shown, customer, _date("Due", "due_date"), _date("Created")]
        case "subscriptions":
            amount = Column("Amount", lambda r: cells.subscription_amount(state, r))
            shown = Column("Status", cells.subscription_status)
            return [
                Column("Product", plan),
                shown,
                customer,
                amount,
                _date("Period ends", "current_period_end"),
            ]
        case "disputes":
            due = _date("Respond by", "evidence_due_by")
            return [_amount("Amount", route="/disputes"), status, reason, customer, due, _date("Opened")]
        case "refunds":
            return [_amount("Amount"), status, reason, payment, _date("Date")]
        case "payouts":
            bank = Column("Bank account", lambda r: f"{r.destination.bank_name} •••• {r.destination.last4}")
            method = Column("Method", lambda r: cells.words(r.method))
            return [_amount("Amount"), status, bank, method, description, _date("Arrives", "arrival_date")]
        case "balanceTransactions":
            kind_of = Column("Type", lambda r: cells.words(r.type))
            left = Column("Net", lambda r: money(net(r), r.currency), net, numeric=True)
            return [kind_of, _amount("Amount"), _amount("Fee", "fee"), left, description, _date("Date")]
        case "events":
            when = Column("Date", lambda r: cells.day_and_time(r.created), attrgetter("created"))
            return [Column("Event", lambda r: r.type), Column("Object", lambda r: r.data.object.id), when]
    raise KeyError(kind)


def newest_first(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=attrgetter("created"))[::-1]


def related(ctx: Ctx, kind: str, records: Iterable[Record], *, without: str = "", size: int = 8) -> DataTable:
    """Return a short table of records, for a page that has several."""
    shown = [column for column in columns(ctx, kind) if column.label != without]
    return data_table(ctx, kind.capitalize(), shown, newest_first(records), size=size, key=f"{kind}_")


_SEARCHED = {
    "customers": ("name", "email", "description", "phone"),
    "products": ("name", "description"),
    "payments": ("description", "customer_name", "customer_email"),
    "invoices": ("number", "description", "customer_name", "customer_email"),
    "subscriptions": ("customer_name", "customer_email"),
    "disputes": ("charge", "reason"),
    "refunds": ("charge", "reason"),
}
_AMOUNTS = {"payments": "amount", "invoices": "amount_due", "disputes": "amount", "refunds": "amount"}


def search(state: Record, kind: str, query: str) -> list[Record]:
    """Return the records that hold the query in their id, their words, their amount or their customer's name."""
    needle = query.strip().casefold()
    if not needle:
        return list(state[kind])
    texts = attrgetter("id", *_SEARCHED[kind])
    figure = needle.lstrip("$€£").replace(",", "")
    amount = _AMOUNTS.get(kind) if figure[:1].isdigit() else None
    theirs = kind in ("payments", "invoices", "subscriptions", "disputes")
    customers = (
        {c.id for c in state.customers if needle in f"{c.name}\n{c.email}".casefold()} if theirs else ()
    )
    return [
        record
        for record in state[kind]
        if needle in "\n".join(filter(None, texts(record))).casefold()
        or (customers and record.customer in customers)
        or (amount and typed(record[amount]).startswith(figure))
        or (
            kind == "subscriptions"
            and any(needle in cells.item_name(state, i).casefold() for i in record.items)
        )
    ]
