"""Enters the master data."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from trytond.transaction import Transaction

from . import company
from .office import create, model, one


def found_company() -> int:
    dollar = create("currency.currency", name="US Dollar", code="USD", symbol="$")
    party = create("party.party", name=company.NAME, addresses=[_address("60 Harbor Lane")])
    return int(create("company.company", party=party.id, currency=dollar.id).id)


def set_up() -> None:
    _chart()
    _fiscal_year()
    _banks_and_methods()
    for name, street in sorted((company.CUSTOMERS | company.SUPPLIERS).items()):
        create("party.party", name=name, addresses=[_address(street)], **_terms(name))
    _products()
    _users()


def _address(street: str) -> tuple[str, list[dict[str, Any]]]:
    return "create", [
        {"street_unstructured": street, "city": "Port Ansel", "invoice": True, "delivery": True}
    ]


def _terms(party: str) -> dict[str, int]:
    side = "customer" if party in company.CUSTOMERS else "supplier"
    return {f"{side}_payment_term": one("account.invoice.payment_term", name="Net 30 days").id}


def _account(code: str) -> int:
    return int(one("account.account", code=code).id)


def _configure(name: str, **values: Any) -> None:
    settings = model(name)(1)
    for field, value in values.items():
        setattr(settings, field, value)
    settings.save()


def _chart() -> None:
    kinds = {
        name: create("account.account.type", name=name, statement=statement, assets=name == "Assets")
        for name, statement in company.HEADINGS.items()
    }
    for name, (heading, uses) in company.KINDS.items():
        place = {"parent": kinds[heading].id, "statement": company.HEADINGS[heading]}
        kinds[name] = create("account.account.type", name=name, **place, **dict.fromkeys(uses.split(), True))
    root = create("account.account", name="Chart of Accounts")
    for code, (name, kind) in company.ACCOUNTS.items():
        by_party = dict.fromkeys(("party_required", "reconcile"), kind in ("Receivables", "Payables"))
        create("account.account", code=code, name=name, type=kinds[kind].id, parent=root.id, **by_party)
    _configure(
        "account.configuration",
        default_account_receivable=_account("1100"),
        default_account_payable=_account("2000"),
    )


def _fiscal_year() -> None:
    def sequence(kind: str, prefix: str, start: int = 1) -> int:
        kind_id = one("ir.sequence.type", name=kind).id
        numbering = {"prefix": prefix, "padding": 4, "number_next": start}
        return int(create("ir.sequence.strict", name=f"{prefix}2026", sequence_type=kind_id, **numbering).id)

    prefixes = {
        "out_invoice": "INV-",
        "out_credit_note": "CN-",
        "in_invoice": "BILL-",
        "in_credit_note": "SCN-",
    }
    invoices = {f"{use}_sequence": sequence("Invoice", prefix) for use, prefix in prefixes.items()}
    year = create(
        "account.fiscalyear",
        name="2026",
        start_date=date(2026, 1, 1),
        end_date=date(2026, 12, 31),
        move_sequence=sequence("Account Move", "JE-"),
        invoice_sequences=[("create", [invoices])],
    )
    year.create_period([year])
    prefixes = {"Purchase": "PO-", "Sale": "SO-", "Supplier Shipment": "RCV-", "Customer Shipment": "SHP-"}
    for name, prefix in (prefixes | {"Inventory": "CNT-"}).items():
        model("ir.sequence").write([one("ir.sequence", name=name)], {"prefix": prefix, "padding": 4})


def _banks_and_methods() -> None:
    for code in ("1000", "1010"):
        create(
            "account.invoice.payment.method",
            name=company.ACCOUNTS[code][0],
            journal=one("account.journal", code="CASH").id,
            debit_account=_account(code),
            credit_account=_account(code),
        )
    create(
        "account.statement.journal",
        name="Operating Bank",
        journal=one("account.journal", code="STA").id,
        account=_account("1000"),
        validation="balance",
    )
    _configure("purchase.configuration", purchase_invoice_method="fulfillment")
    _configure("sale.configuration", sale_invoice_method="fulfillment")


def _products() -> None:
    unit = one("product.uom", name="Unit").id
    accounts = {"account_expense": _account("5000"), "account_revenue": _account("4000")}
    category = create("product.category", name="Merchandise", accounting=True, **accounts)
    for code, (name, supplier, cost, price, _) in company.PRODUCTS.items():
        template = create(
            "product.template",
            name=name,
            code=code,
            type="goods",
            list_price=Decimal(price),
            account_category=category.id,
            purchasable=True,
            salable=True,
            products=[("create", [{"cost_price": Decimal(cost)}])],
            **dict.fromkeys(("default_uom", "purchase_uom", "sale_uom"), unit),
        )
        create(
            "purchase.product_supplier",
            template=template.id,
            party=one("party.party", name=supplier).id,
            currency=one("currency.currency", code="USD").id,
            prices=[("create", [{"quantity": 0, "unit_price": Decimal(cost)}])],
        )


def _users() -> None:
    ours = Transaction().context["company"]
    create(
        "res.user",
        **company.CLERK,
        groups=[("add", [one("res.group", name=name).id for name in company.CLERK_GROUPS])],
        companies=[("add", [ours])],
        company=ours,
        language=one("ir.lang", code="en").id,
    )
    model("res.user").write([one("res.user", login="admin")], {"active": False})
    wizards = model("ir.module.config_wizard.item")
    wizards.write(wizards.search([]), {"state": "done"})
