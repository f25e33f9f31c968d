"""The work that is left undone, and the mistakes that are waiting to be found. Each has its own parties."""

from __future__ import annotations

from decimal import Decimal

from .office import (
    Story,
    create,
    draft_invoice,
    edit,
    entry,
    expense_bill,
    feb,
    jan,
    mar,
    one,
    pack,
    pay,
    post,
    purchase,
    receive,
    rekey,
    sell,
    ship,
    today,
)
from .routine import billed


def accruals_of_january() -> Story:
    yield jan(31)
    entry("Accrual: lease review, Halden & Roe", "6600", "2100", "1450.00")
    entry("Accrual: year-end audit", "6600", "2100", "2200.00")
    yield mar(4)
    expense_bill("Halden & Roe LLP", "HR-2291", "Lease review, January", "6600", "1520.00")


def receipts_either_side_of_month_end() -> Story:
    yield feb(20)
    cords = purchase("Lumen Electrical", {"E410": 75})
    yield feb(23)
    panels = purchase("Lumen Electrical", {"E400": 60})
    yield feb(26)
    edit(receive(panels, "DN-9034"), reference="LE-7719")
    yield mar(3)
    edit(receive(cords, "DN-9061"), reference="LE-7702")


def packed_and_not_sent() -> Story:
    yield mar(5)
    ship(sell("Saltmarsh Brewing", "SB-802", {"K210": 40}))
    yield mar(9)
    pack(sell("Saltmarsh Brewing", "SB-815", {"K200": 80, "K220": 24}))


def billed_for_more_than_arrived() -> Story:
    yield mar(2)
    order = purchase("Kestrel Packaging", {"K200": 150, "K210": 80, "K220": 60})
    yield mar(6)
    rekey(edit(receive(order, "DN-1163", K210=64), reference="KP-9027"), "K210", quantity=80)


def billed_above_the_agreed_price() -> Story:
    yield mar(2)
    order = purchase("Ironvale Hardware", {"H300": 12, "H310": 15, "H320": 50}, H300="86.00", H310="54.75")
    yield mar(5)
    rekey(edit(receive(order, "DN-7415"), reference="IH-6248"), "H310", unit_price=Decimal("58.50"))


def overbilled_and_posted() -> Story:
    yield feb(19)
    order = purchase("Tidewater Janitorial", {"J500": 25, "J510": 120})
    yield feb(24)
    invoice = receive(order, "DN-3520")
    rekey(invoice, "J510", unit_price=Decimal("19.60"))
    post(invoice, reference="TJ-2315")


def invoiced_before_shipping() -> Story:
    for day, reference, goods in ((4, "CH-2417", {"H300": 10}), (6, "CH-2431", {"E400": 25})):
        yield mar(day)
        post(draft_invoice(sell("Copperfield Hotel", reference, goods, invoice_method="order")))


def paid_by_the_other_marlow() -> Story:
    yield feb(3)
    post(ship(sell("Marlow Dental Group", "MD-566", {"P100": 27})))
    yield feb(5)
    theirs = post(ship(sell("Marlow Design Group", "DG-210", {"K200": 54})))
    yield mar(2)
    pay(theirs, "Check 4471, Marlow")


def billed_against_the_wrong_receipt() -> Story:
    yield feb(13)
    first = purchase("Osprey Safety", {"S600": 40})
    yield feb(20)
    second = purchase("Osprey Safety", {"S600": 40}, S600="13.90")
    yield mar(2)
    invoice = receive(first, "DN-5512")
    yield mar(3)
    receive(second, "DN-5570")
    post(invoice, reference="OS-7741", description="Delivery note DN-5570")


def sale_booked_twice() -> Story:
    yield feb(23)
    invoice = post(ship(sell("Quarry Road Garage", "QR-639", {"H310": 8, "S610": 45})))
    yield feb(27)
    entry("Order QR-639", "1100", "4000", invoice.total_amount, "Quarry Road Garage", "REV")


def payables_out_of_step() -> Story:
    yield feb(11)
    invoice = expense_bill("Dockside Repair", "DR-0934", "Loading door motor", "6300", "742.50")
    yield mar(2)
    entry("Warehouse rent, March", "2000", "1000", "2850.00", "Granite Property Trust", "CASH")
    yield mar(5)
    pay(invoice, "Transfer 20418", matched=False)


def statement_not_reconciled() -> Story:
    yield feb(10)
    sale = post(ship(sell("Juniper Catering", "JC-327", {"J500": 14, "K210": 36})))
    yield feb(26)
    bill = expense_bill("Bayside Power", "BP-0226", "Electricity, February", "6200", "731.60")
    yield mar(10)
    movements = (
        (mar(9), "ACH CREDIT JUNIPER CATERING", sale.total_amount),
        (mar(9), "DIRECT DEBIT BAYSIDE POWER", -bill.total_amount),
        (mar(10), "WIRE FEE", Decimal("-18.00")),
    )
    suspense, balance = one("account.account", code="1900").id, one("account.account", code="1000").balance
    lines = [
        {"number": str(number), "date": day, "description": words, "amount": amount, "account": suspense}
        for number, (day, words, amount) in enumerate(movements, 1)
    ]
    create(
        "account.statement",
        name="Bank feed, 9-10 March",
        journal=one("account.statement.journal", name="Operating Bank").id,
        date=today(),
        start_balance=balance,
        end_balance=balance + sum(amount for *_, amount in movements),
        lines=[("create", lines)],
    )


def stories() -> list[Story]:
    return [
        accruals_of_january(),
        receipts_either_side_of_month_end(),
        packed_and_not_sent(),
        billed_for_more_than_arrived(),
        billed_above_the_agreed_price(),
        overbilled_and_posted(),
        invoiced_before_shipping(),
        # Coded to Advertising.
        billed(feb(6), "Shieldstone Insurance", "SI-40562", "Premium, February", "6700", "655.00", feb(20)),
        paid_by_the_other_marlow(),
        billed_against_the_wrong_receipt(),
        sale_booked_twice(),
        payables_out_of_step(),
        statement_not_reconciled(),
    ]
