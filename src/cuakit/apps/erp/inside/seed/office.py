"""The office's everyday work, done through Tryton's own models and buttons."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from trytond.pool import Pool
from trytond.transaction import Transaction

from . import company

Record = Any
# A story yields each date that it waits for, so that all documents are numbered in the order of their dates.
Story = Iterator[date]


def jan(day: int) -> date:
    return date(2026, 1, day)


def feb(day: int) -> date:
    return date(2026, 2, day)


def mar(day: int) -> date:
    return date(2026, 3, day)


def model(name: str) -> Any:
    return Pool().get(name)


def one(name: str, /, **fields: Any) -> Record:
    (record,) = model(name).search([(field, "=", value) for field, value in fields.items()])
    return record


def create(name: str, /, **values: Any) -> Record:
    return model(name).create([values])[0]


def today() -> date:
    day: date = model("ir.date").today()
    return day


def press(record: Record, *buttons: str) -> Record:
    """Also runs what each button queues, as the server does after a request."""
    records, tasks = model(record.__name__), Transaction().tasks
    for button in buttons:
        getattr(records, button)([records(record.id)])
        while tasks:
            model("ir.queue")(tasks.pop(0)).run()
    return records(record.id)


def edit(record: Record, **values: Any) -> Record:
    record.write([record], values)
    return model(record.__name__)(record.id)


def _order(
    kind: str, party: str, quantities: Mapping[str, int], prices: Mapping[str, str], **more: Any
) -> Record:
    order = model(f"{kind}.{kind}")(**model(f"{kind}.{kind}").default_get(["company", "currency"], False))
    order.party = one("party.party", name=party)
    order.on_change_party()
    lines = []
    for code, quantity in quantities.items():
        product, (_, _, cost, price, _) = one("product.product", code=code), company.PRODUCTS[code]
        usual = cost if kind == "purchase" else price
        line = {
            "product": product,
            "unit": product.default_uom,
            "unit_price": Decimal(prices.get(code, usual)),
        }
        lines.append(model(f"{kind}.line")(type="line", quantity=quantity, **line))
    for field, value in {"lines": lines, f"{kind}_date": today(), **more}.items():
        setattr(order, field, value)
    order.save()
    return press(order, "quote", "confirm")


def purchase(supplier: str, quantities: Mapping[str, int], **prices: str) -> Record:
    return _order("purchase", supplier, quantities, prices)


def sell(customer: str, reference: str, quantities: Mapping[str, int], **more: Any) -> Record:
    return _order("sale", customer, quantities, {}, reference=reference, **more)


def draft_invoice(order: Record) -> Record:
    (invoice,) = (each for each in model(order.__name__)(order.id).invoices if each.state == "draft")
    return invoice


def receive(order: Record, delivery_note: str, **short: int) -> Record:
    """Takes in an order's goods, and gives the draft invoice that Tryton makes for them."""
    moves = [
        edit(move, quantity=short.get(move.product.code, move.quantity))
        for line in order.lines
        for move in line.moves
    ]
    receipt = create(
        "stock.shipment.in",
        supplier=order.party.id,
        reference=delivery_note,
        warehouse=order.warehouse.id,
        warehouse_input=order.warehouse.input_location.id,
        warehouse_storage=order.warehouse.storage_location.id,
        effective_date=today(),
    )
    for move in moves:
        edit(move, shipment=str(receipt))
    press(receipt, "receive", "do")
    return draft_invoice(order)


def pack(order: Record) -> Record:
    return press(order.shipments[0], "assign_try", "pick", "pack")


def ship(order: Record) -> Record:
    """Sends an order's goods, and gives the draft invoice that Tryton makes for them."""
    press(pack(order), "do")
    return draft_invoice(order)


def rekey(invoice: Record, code: str, **values: Any) -> None:
    """Changes a draft's line to what the supplier's bill says."""
    edit(next(line for line in invoice.lines if line.product.code == code), **values)


def post(invoice: Record, **values: Any) -> Record:
    return press(edit(invoice, invoice_date=today(), **values), "post")


def expense_bill(supplier: str, reference: str, description: str, account: str, amount: str) -> Record:
    party = one("party.party", name=supplier)
    line = {
        "account": one("account.account", code=account).id,
        "description": description,
        "quantity": 1,
        "unit_price": Decimal(amount),
    }
    invoice = create(
        "account.invoice",
        type="in",
        party=party.id,
        invoice_address=party.addresses[0].id,
        account=party.account_payable_used.id,
        journal=one("account.journal", code="EXP").id,
        payment_term=party.supplier_payment_term.id,
        lines=[("create", [line])],
    )
    return post(invoice, reference=reference, description=description)


def entry(
    description: str, debit: str, credit: str, amount: str | Decimal, party: str = "", journal: str = "MISC"
) -> Record:
    lines = []
    for code, side in ((debit, "debit"), (credit, "credit")):
        account = one("account.account", code=code)
        owner = one("party.party", name=party).id if account.party_required else None
        lines.append({"account": account.id, side: Decimal(amount), "party": owner})
    move = create(
        "account.move",
        journal=one("account.journal", code=journal).id,
        period=model("account.period").find(Transaction().context["company"], today()).id,
        date=today(),
        description=description,
        lines=[("create", lines)],
    )
    return press(move, "post")


def pay(invoice: Record, description: str = "", *, matched: bool = True) -> None:
    """Books the invoice's total on the bank, and reconciles the two unless told not to."""
    if invoice.type == "in":
        accounts, usual = ("2000", "1000"), f"Payment of {invoice.reference}"
    else:
        accounts, usual = ("1000", "1100"), f"Remittance for {invoice.number}"
    move = entry(description or usual, *accounts, invoice.total_amount, invoice.party.name, "CASH")
    if matched:
        payment = [line for line in move.lines if line.party]
        model("account.move.line").reconcile([*invoice.lines_to_pay, *payment])
        press(invoice, "process")
