"""A small company's workbook: orders, products, a budget, and the staff's regions."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random
from typing import Any

from cuakit.authoring import Step, any_of, click, fill
from cuakit.authoring.people import people

Json = dict[str, Any]
COMPANIES = ("Harlow Supply", "Tidewater Goods", "Brightfold Trading", "Kestrel Outfitters", "Marlin & Oak")
CUSTOMERS = [
    f"{name} {kind}"
    for name in "Alder Bexley Corvid Dunmore Elmstead Fenwick Garnet Holloway".split()
    for kind in ("Cafe", "Clinic", "Studio")
]
PRODUCTS = [
    f"{name} {size}"
    for name in (
        "Desk lamp",
        "Floor mat",
        "Wall clock",
        "Shelf unit",
        "Notice board",
        "Storage box",
        "Planter",
    )
    for size in ("S", "M", "L")
]
COSTS = (
    "Rent Utilities Insurance Payroll Freight Packaging Software Travel Training Advertising Repairs Cleaning"
)
REGIONS = ("North", "South", "East", "West")
STATUSES = ("Open", "Shipped", "Paid", "On hold")
HEADER = {"bold": True, "bg": "#E8EAED"}
# What a person may do to find their way, and nobody would mind.
BROWSING = ("zoom", "showFormulas", "sheets/*/columnWidths", "sheets/*/filterRange")


def cell(text: object, **fields: Any) -> Json:
    typed = {"value": str(text), "formula": str(text)}
    return typed | ({} if str(text).startswith("=") else {"computed": text}) | fields


def table(rows: Sequence[Sequence[object]], money: str = "") -> Json:
    """Return a sheet's cells for rows that start with a header. The columns in `money` show as currency."""
    return {
        f"{column}{number}": cell(
            text, **({"style": HEADER} if number == 1 else {"format": "currency"} if column in money else {})
        )
        for number, row in enumerate(rows, 1)
        for column, text in zip("ABCDEFGHIJ", row, strict=False)
        if text != ""
    }


def dollars(amount: float) -> Json:
    """Match the `computed` of an amount, typed as a number or with a dollar sign."""
    digits = dict.fromkeys((f"{amount:g}", f"{amount:.2f}", f"{amount:,g}", f"{amount:,.2f}"))
    return any_of(amount, *(sign + each for sign in ("", "$") for each in digits))


def go_to(area: str) -> Step:
    return fill("Name box", f"{area}\n")


def open_sheet(name: str) -> Step:
    return click("tab", name)


class Workbook:
    """The rows of each sheet, which a task may change before it calls `state`. Row `n` of a list is sheet row n + 2."""

    def __init__(self, rng: Random, orders: int = 80) -> None:
        self.title = f"{rng.choice(COMPANIES)} operations"
        self.staff = [[person.name, rng.choice(REGIONS), person.email] for person in people(rng, 8)]
        codes = rng.sample(range(100, 999), len(PRODUCTS))
        self.products = [
            [f"P-{code}", name, rng.randint(12, 140) + 0.5, rng.randint(0, 300)]
            for code, name in zip(codes, rng.sample(PRODUCTS, len(PRODUCTS)), strict=True)
        ]
        first = rng.randint(2000, 7000)
        self.orders = [self._order(rng, first + n, n * 60 // orders) for n in range(orders)]
        self.budget = [
            [name, planned := rng.randint(6, 90) * 50, planned + rng.randint(-8, 8) * 25]
            for name in rng.sample(COSTS.split(), rng.randint(7, 9))
        ]
        self.last_budget = [[name, planned - 100, actual - 125] for name, planned, actual in self.budget]
        names = rng.sample(["Orders", "Products", "Budget 2026", "Budget 2025", "Staff"], 5)
        self.ids = {name: f"sheet_{number}" for number, name in enumerate(names, 1)}
        self.open = click("link", self.title)

    def _order(self, rng: Random, number: int, day: int) -> list[Any]:
        product, placed = rng.choice(self.products), date(2026, 1, 5) + timedelta(days=day)
        customer, quantity, status = rng.choice(CUSTOMERS), rng.randint(1, 24), rng.choice(STATUSES)
        return [
            f"SO-{number}",
            str(placed),
            customer,
            rng.choice(REGIONS),
            product[1],
            quantity,
            product[2],
            status,
        ]

    def path(self, sheet: str, rest: str) -> str:
        return f"sheets/{self.ids[sheet]}/{rest}"

    def state(self, start: str = "Staff") -> Json:
        orders = [[*row[:7], f"=F{n}*G{n}", row[7]] for n, row in enumerate(self.orders, 2)]
        columns = [
            "Order",
            "Date",
            "Customer",
            "Region",
            "Product",
            "Quantity",
            "Unit price",
            "Total",
            "Status",
        ]
        budget = ["Cost", "Planned", "Actual"]
        sheets = {
            "Orders": (table([columns, *orders], "GH"), {"2": 140, "4": 130}),
            "Products": (table([["Code", "Product", "Price", "In stock"], *self.products], "C"), {"1": 140}),
            "Budget 2026": (table([budget, *self.budget], "BC"), {"0": 140}),
            "Budget 2025": (table([budget, *self.last_budget], "BC"), {"0": 140}),
            "Staff": (table([["Name", "Region", "Email"], *self.staff]), {"0": 160, "2": 260}),
        }
        return {
            "id": "workbook_1",
            "title": self.title,
            "activeSheetId": self.ids[start],
            "selectedCell": "A1",
            "selectionRange": None,
            "sheets": [
                {
                    "id": sheet_id,
                    "name": name,
                    "data": sheets[name][0],
                    "columnWidths": sheets[name][1],
                    "rowCount": max(100, len(orders) + 20) if name == "Orders" else 100,
                    "colCount": 26,
                    "frozenRows": 1,
                    "filterCriteria": {},
                }
                for name, sheet_id in self.ids.items()
            ],
            **{
                name: [] for name in ("undoStack", "redoStack", "namedRanges", "conditionalFormats", "charts")
            },
        }
