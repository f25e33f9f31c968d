"""The business that went as it should."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal

from . import company
from .office import (
    Story,
    create,
    entry,
    expense_bill,
    feb,
    jan,
    mar,
    one,
    pay,
    post,
    press,
    purchase,
    receive,
    sell,
    ship,
    today,
)


def opening() -> Story:
    yield jan(1)
    entry("Opening balance: bank", "1000", "3000", "68400.00")
    entry("Opening balance: petty cash", "1010", "3000", "2500.00")
    at_cost = sum((Decimal(cost) * held for _, _, cost, _, held in company.PRODUCTS.values()), Decimal())
    entry("Opening balance: inventory", "1200", "3000", at_cost)
    entry("Opening balance: equipment", "1500", "3000", "24750.00")
    lines = [
        {"product": one("product.product", code=code).id, "quantity": facts[-1]}
        for code, facts in company.PRODUCTS.items()
    ]
    storage = one("stock.location", code="STO").id
    press(create("stock.inventory", location=storage, date=today(), lines=[("create", lines)]), "confirm")
    yield feb(9)
    press(one("account.period", name="2026-01"), "close")


def bought(day: date, supplier: str, bill: str, goods: Mapping[str, int], paid: date | None) -> Story:
    yield day
    order = purchase(supplier, goods)
    yield day + timedelta(days=3)
    invoice = post(receive(order, f"DN-{int(bill[-4:]) + 1207}"), reference=bill)
    if paid:
        yield paid
        pay(invoice)


def sold(day: date, customer: str, reference: str, goods: Mapping[str, int], paid: date | None) -> Story:
    yield day
    order = sell(customer, reference, goods)
    yield day + timedelta(days=1)
    invoice = post(ship(order))
    if paid:
        yield paid
        pay(invoice)


def billed(
    day: date, supplier: str, bill: str, what: str, account: str, amount: str, paid: date | None
) -> Story:
    yield day
    invoice = expense_bill(supplier, bill, what, account, amount)
    if paid:
        yield paid
        pay(invoice)


def from_the_bank(day: date, what: str, account: str, amount: str) -> Story:
    yield day
    entry(what, account, "1000", amount, journal="CASH")


def stories() -> list[Story]:
    return [
        opening(),
        bought(jan(5), "Norwood Paper", "NP-3018", {"P100": 120, "P110": 60}, feb(5)),
        bought(jan(12), "Kestrel Packaging", "KP-8841", {"K200": 90, "K210": 50}, feb(12)),
        bought(jan(20), "Tidewater Janitorial", "TJ-2207", {"J500": 30, "J510": 80}, feb(20)),
        bought(feb(2), "Ironvale Hardware", "IH-6120", {"H300": 20, "H320": 40}, mar(4)),
        bought(feb(9), "Norwood Paper", "NP-3102", {"P100": 80, "P120": 70}, None),
        bought(feb(17), "Norwood Paper", "NP-3155", {"P110": 90}, None),
        sold(jan(6), "Birchwood School", "BS-114", {"P100": 140, "P120": 90}, feb(4)),
        sold(jan(13), "Copperfield Hotel", "CH-2290", {"J500": 45, "J510": 120, "E400": 60}, feb(11)),
        sold(jan(21), "Saltmarsh Brewing", "SB-771", {"K200": 160, "K220": 50, "H300": 18}, feb(19)),
        sold(jan(27), "Alder Street Clinic", "AC-0458", {"S610": 200, "J510": 60}, feb(26)),
        sold(feb(4), "Birchwood School", "BS-131", {"H300": 32, "E400": 70}, mar(5)),
        sold(feb(18), "Fenwick Library", "FL-092", {"P100": 85, "H310": 6, "E410": 30}, None),
        sold(feb(25), "Juniper Catering", "JC-348", {"J510": 55, "S610": 70}, None),
        sold(mar(3), "Alder Street Clinic", "AC-0502", {"P100": 60, "P110": 45}, None),
        from_the_bank(jan(2), "Warehouse rent, January", "6100", "2850.00"),
        from_the_bank(feb(2), "Warehouse rent, February", "6100", "2850.00"),
        from_the_bank(jan(30), "Wages, January", "6000", "7420.00"),
        from_the_bank(feb(27), "Wages, February", "6000", "7565.00"),
        from_the_bank(jan(30), "Service fee, January", "6800", "35.00"),
        from_the_bank(feb(27), "Service fee, February", "6800", "35.00"),
        billed(jan(8), "Shieldstone Insurance", "SI-40117", "Premium, January", "6400", "640.00", jan(22)),
        billed(jan(15), "Pinecrest Media", "PM-1190", "Trade directory listing", "6700", "380.00", feb(13)),
        billed(feb(16), "Pinecrest Media", "PM-1244", "Spring catalog mailing", "6700", "415.00", None),
        billed(jan(28), "Bayside Power", "BP-0126", "Electricity, January", "6200", "688.15", feb(10)),
        billed(jan(29), "Corvid Freight", "CF-5530", "Deliveries, January", "6500", "912.40", feb(24)),
        billed(feb(26), "Corvid Freight", "CF-5618", "Deliveries, February", "6500", "1047.85", None),
        billed(jan(19), "Dockside Repair", "DR-0871", "Forklift service", "6300", "295.00", feb(17)),
    ]
