"""The books as JSON, read straight from an episode's database: tables of records by id.

It leaves out what merely looking changes, such as timestamps and a user's column widths.
"""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

# What a task's setup gives as its state, to ask for the golden database.
OPENING = {"books": "harbor-lane-supply"}
_NUMBERS = frozenset("amount quantity unit_price list_price cost_price start_balance end_balance".split())


def _the(column: str, table: str, key: str) -> str:
    return f"(SELECT {column} FROM {table} WHERE id = r.{key})"


def _party(key: str = "party") -> str:
    return f"{_the('name', 'party_party', key)} AS party"


def _place(key: str) -> str:
    return f"{_the('name', 'stock_location', key)} AS {key}"


_ACCOUNT = f"{_the('code', 'account_account', 'account')} AS account"
_PRODUCT = f"{_the('code', 'product_product', 'product')} AS product"
_TERMS = f"{_the('name', 'account_invoice_payment_term', 'payment_term')} AS payment_term"
_ITEM = f"{_PRODUCT}, quantity, {_the('name', 'product_uom', 'unit')} AS unit, unit_price"
_PROGRESS = "state, invoice_state, shipment_state"
# Each kind of shipment: its model, its other party, and the places between which its goods count as moved.
_SHIPMENTS = {
    "receipts": ("stock.shipment.in", _party("supplier"), "supplier"),
    "supplier_returns": ("stock.shipment.in.return", _party("supplier"), "supplier"),
    "shipments": ("stock.shipment.out", _party("customer"), "customer"),
    "customer_returns": ("stock.shipment.out.return", _party("customer"), "customer"),
    "transfers": ("stock.shipment.internal", "NULL AS party", "storage"),
}
_SHIPMENT_OF_LINE = """(
    SELECT group_concat(DISTINCT coalesce(i.number, o.number))
    FROM "account_invoice_line-stock_move" l JOIN stock_move m ON m.id = l.stock_move
    LEFT JOIN stock_shipment_in i ON m.shipment = 'stock.shipment.in,' || i.id
    LEFT JOIN stock_shipment_out o ON m.shipment = 'stock.shipment.out,' || o.id
    WHERE l.invoice_line = r.id)"""

_RECORDS = {
    "moves": f"""number, date, state, description, {_the("code", "account_journal", "journal")} AS journal,
        CASE WHEN origin LIKE 'account.invoice,%' OR id IN (SELECT cancel_move FROM account_invoice) THEN 'invoice'
            WHEN origin LIKE 'account.statement%' THEN 'statement' ELSE 'entry' END AS source
        FROM account_move r""",
    "reconciliations": "date FROM account_move_reconciliation r",
    "invoices": f"""type, number, reference, description, {_party()}, state, invoice_date AS date, accounting_date,
        {_TERMS}, {_ACCOUNT}, move FROM account_invoice r""",
    "statements": "name, date, state, start_balance, end_balance FROM account_statement r",
    **{
        f"{kind}s": f"""number, reference, description, {_party()}, {kind}_date AS date, {_TERMS}, {_PROGRESS}
            FROM {kind}_{kind} r"""
        for kind in ("purchase", "sale")
    },
    **{
        table: f"number, reference, {party}, effective_date AS date, state FROM {model.replace('.', '_')} r"
        for table, (model, party, _) in _SHIPMENTS.items()
    },
    "counts": f"number, date, state, {_place('location')} FROM stock_inventory r",
    "stock_moves": f"""{_PRODUCT}, internal_quantity AS quantity, effective_date AS date,
        {_place("from_location")}, {_place("to_location")} FROM stock_move r WHERE state = 'done'""",
    "parties": """name, code, active,
        (SELECT max(coalesce(customer_payment_term, supplier_payment_term)) FROM party_party_payment_term
            WHERE party = r.id) AS payment_term
        FROM party_party r""",
    "products": f"""code, {_the("name", "product_template", "template")} AS name, active,
        (SELECT max(list_price) FROM product_list_price WHERE template = r.template) AS list_price,
        (SELECT max(cost_price) FROM product_cost_price WHERE product = r.id) AS cost_price
        FROM product_product r""",
    "accounts": "code, name, closed FROM account_account r WHERE type IS NOT NULL",
    "periods": "name, state FROM account_period r",
}
_LINES = {
    "moves": f"""move AS owner, {_ACCOUNT}, {_party()}, CAST(debit AS REAL) - CAST(credit AS REAL) AS amount,
        description FROM account_move_line r""",
    "reconciliations": f"""reconciliation AS owner, move, {_ACCOUNT}, {_party()},
        CAST(debit AS REAL) - CAST(credit AS REAL) AS amount FROM account_move_line r""",
    "invoices": f"""invoice AS owner, {_ITEM}, {_ACCOUNT}, description, {_SHIPMENT_OF_LINE} AS shipment
        FROM account_invoice_line r WHERE type = 'line'""",
    "statements": f"""statement AS owner, date, amount, {_party()}, {_ACCOUNT}, description
        FROM account_statement_line r""",
    "purchases": f"purchase AS owner, {_ITEM} FROM purchase_line r WHERE type = 'line'",
    "sales": f"sale AS owner, {_ITEM} FROM sale_line r WHERE type = 'line'",
    **{
        table: f"""substr(shipment, {len(model) + 2}) AS owner, {_PRODUCT}, internal_quantity AS quantity
            FROM stock_move r WHERE shipment LIKE '{model},%' AND EXISTS (
                SELECT 1 FROM stock_location WHERE id IN (r.from_location, r.to_location) AND type = '{place}')"""
        for table, (model, _, place) in _SHIPMENTS.items()
    },
    "counts": f"inventory AS owner, {_PRODUCT}, quantity FROM stock_inventory_line r",
    "parties": """party AS owner, street_unstructured AS street, city, postal_code, active
        FROM party_address r""",
}


def _plain(column: str, value: Any) -> Any:
    if value is None or value == "":
        return None
    return round(float(value), 4) if column in _NUMBERS else value


def _rows(database: sqlite3.Connection, query: str) -> dict[str, dict[str, Any]]:
    cursor = database.execute(f"SELECT id, {query} ORDER BY id")
    columns = [column[0] for column in cursor.description[1:]]
    return {str(key): {c: _plain(c, v) for c, v in zip(columns, row, strict=True)} for key, *row in cursor}


def read(path: Path) -> dict[str, Any]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        database.execute("BEGIN")
        books = {table: _rows(database, query) for table, query in _RECORDS.items()}
        for table, query in _LINES.items():
            for record in books[table].values():
                record["lines"] = []
            for line in _rows(database, query).values():
                if owner := books[table].get(str(line.pop("owner"))):
                    owner["lines"].append(line)
    for invoice in books["invoices"].values():
        amounts = (round((line["quantity"] or 0) * (line["unit_price"] or 0), 2) for line in invoice["lines"])
        invoice["total"] = round(sum(amounts), 2)
    return books
