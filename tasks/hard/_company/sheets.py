"""The company's shared workbook: customers, staff, vendors and four months of hardware orders."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any

from cuakit.authoring import Step, any_of, click, fill, type_text, value

from .app import App, Json
from .dates import day
from .directory import PRODUCTS

_HEADER = {"bold": True, "bg": "#E8EAED"}
Rows = Sequence[Sequence[object]]


def figure(number: float) -> Json:
    """Match the `computed` of a cell that shows this number, however it was typed or worked out."""
    number = round(number, 6)
    digits = dict.fromkeys((f"{number:.10g}", f"{number:.2f}", f"{number:,.10g}", f"{number:,.2f}"))
    return any_of(number, *(sign + each for sign in ("", "$") for each in digits))


class Sheets(App):
    """`sheets` holds each sheet by name. A task's sheets stand before the everyday ones."""

    name, shows = "spreadsheets", ("Customers",)
    browsing = (
        *("zoom", "showFormulas", "sheets/*/columnWidths", "sheets/*/rowHeights"),
        *("sheets/*/filterRange", "sheets/*/filterCriteria"),
    )
    start = "/spreadsheet"

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.sheets: dict[str, Json] = {}
        orders: list[Sequence[object]] = [["Order", "Date", "Customer", "Product", "Quantity", "Unit price"]]
        for number in range(160):
            product, placed = rng.choice(list(PRODUCTS)[:4]), day(number * 3 // 4 - 121)
            row = [f"HW-{4100 + number}", str(placed.date()), rng.choice(company.customers).name, product]
            orders.append([*row, rng.randint(1, 24), PRODUCTS[product]])
        self.sheet("Hardware orders", orders, money="F")
        vendors = [[each.name, each.supplies, each.buyer.name] for each in company.vendors]
        self.sheet("Vendors", [["Vendor", "Supplies", "Buyer"], *vendors])
        staff = [[one.name, one.title, one.team, one.office] for one in company.staff]
        self.sheet("Staff", [["Name", "Title", "Team", "Office"], *staff])
        customers = [[c.name, c.region, c.city, c.plan, c.seats, c.owner.name] for c in company.customers]
        self.sheet(
            "Customers", [["Customer", "Region", "City", "Plan", "Seats", "Account executive"], *customers]
        )

    def sheet(self, name: str, rows: Rows, money: str = "") -> Json:
        """Add a sheet whose first row is its header. The columns in `money` show as currency."""
        data, widths = {}, dict[str, int]()
        for number, row in enumerate(rows, 1):
            for index, (column, content) in enumerate(zip(ascii_uppercase, row, strict=False)):
                if content != "":
                    look = (
                        {"style": _HEADER}
                        if number == 1
                        else {"format": "currency"}
                        if column in money
                        else {}
                    )
                    data[f"{column}{number}"] = self.cell(content, **look)
                    wanted = 0 if str(content)[:1] == "=" else min(460, 24 + 7 * len(str(content)))
                    widths[str(index)] = max(widths.get(str(index), 100), wanted)
        self.sheets[name] = {
            "id": f"sheet_{len(self.sheets) + 1}",
            "name": name,
            "data": data,
            "columnWidths": widths,
            "rowCount": max(100, len(rows) + 20),
            "colCount": 26,
            "frozenRows": 1,
            "filterCriteria": {},
        }
        return self.sheets[name]

    def cell(self, content: object, **fields: Any) -> Json:
        typed = {"value": str(content), "formula": str(content)}
        return typed | ({} if str(content).startswith("=") else {"computed": content}) | fields

    def cells(self, sheet: str) -> str:
        """Return the path of a sheet's cells, which are keyed by address."""
        return self.path("sheets", self.sheets[sheet]["id"], "data")

    def shown(self, name: str, sheet: str, address: str, expected: Any, weight: float = 1) -> Json:
        """Return the check that a cell comes to show what is expected, whether typed or worked out by a formula."""
        return value(name, f"{self.cells(sheet)}/{address}", {"computed": expected}, weight)

    def state(self) -> Json:
        return {
            "id": "workbook_1",
            "title": f"{self.company.name} operations",
            "activeSheetId": self.sheets["Customers"]["id"],
            "selectedCell": "A1",
            "selectionRange": None,
            "sheets": list(reversed(self.sheets.values())),
            **{
                name: [] for name in ("undoStack", "redoStack", "namedRanges", "conditionalFormats", "charts")
            },
        }

    def open(self, sheet: str) -> Step:
        return click("tab", sheet)

    def go_to(self, area: str) -> Step:
        return fill("Name box", f"{area}\n")

    def enter(self, address: str, content: object) -> list[Step]:
        return [self.go_to(address), type_text(f"{content}\n")]

    def enter_column(self, top: str, contents: Iterable[object]) -> list[Step]:
        """Fill cells downwards from `top`, one step for each."""
        return [self.go_to(top), *(type_text(f"{content}\n") for content in contents)]
