"""The catalog of `spreadsheets`: the rows of a table of products and of one of suppliers, and sheets of memos."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cuakit.authoring import (
    Step,
    any_of,
    click,
    containing,
    created,
    fill,
    point,
    press,
    select,
    text,
    type_text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Flag,
    Kind,
    Link,
    Note,
    Number,
    Place,
    Record,
    Someone,
    Start,
    Text,
    World,
)
from cuakit.generate.catalogs.shared import CITIES, COMPANIES, REMARKS, combined

TITLE = "Shop stock"
HEADINGS = ("Product", "Quantity", "Unit price", "Category", "Supplier", "Buyer", "Reorder", "Stock value")
CATEGORIES = ("Bestseller", "Seasonal", "Clearance", "Regular")
# Each hue's medium, pure, light and dark shade in the palette.
SHADES = {
    "red": ("#EA4335", "#FF0000", "#F4CCCC", "#990000"),
    "yellow": ("#FBBC04", "#FFFF00", "#FFF2CC", "#BF9000"),
    "green": ("#34A853", "#00FF00", "#D9EAD3", "#38761D"),
    "blue": ("#4285F4", "#0000FF", "#CFE2F3", "#0B5394"),
    "purple": ("#8E7CC3", "#9900FF", "#D9D2E9", "#351C75"),
}
STATISTICS: dict[str, tuple[str, Callable[[list[int]], int]]] = {
    "maximum": ("MAX", max),
    "minimum": ("MIN", min),
    "sum": ("SUM", sum),
}
ROWS = 100
FORMULA = containing("=")


def _tab(name: str) -> Place:
    return Place([click("tab", name)])


INVENTORY, SUPPLIERS, SUMMARY = map(_tab, ("Inventory", "Suppliers", "Summary"))
# The list of files has no tabs, so it is left like a dialog.
FILES = Place((), leave=[click("link", TITLE)])


def options(sheet: Record) -> Place:
    return Place([click("button", f"Options for {sheet.name}")], INVENTORY, [press("Escape")])


CITY = Choice(
    "city",
    CITIES,
    noun="city",
    that=("based in {value}", "located in {value}"),
    ask=("In which city is {it}?", "Which city is listed for {it}?"),
)
LEAD_TIME = Number(
    "lead_time",
    range(2, 40),
    most="with the longest lead time",
    least="with the shortest lead time",
    ask="How many days is the lead time of {it}?",
)
SUPPLIER = Kind(
    "supplier",
    nouns=("supplier", "suppliers"),
    names=combined(("{} Crafts", "{} Imports"), [company.split()[0] for company in COMPANIES[::4]]),
    name_is="name",
    called="the supplier “{name}”",
    listed=lambda supplier: SUPPLIERS,
    fields=[CITY, LEAD_TIME],
    count=(4, 5),
)

QUANTITY = Number(
    "quantity",
    range(3, 90),
    noun="quantity",
    above=("with a quantity over {value}", "with more than {value} units in stock"),
    below=("with a quantity under {value}", "with fewer than {value} units in stock"),
    most="with the highest quantity",
    least="with the lowest quantity",
    ask="What is the quantity of {it}?",
    total=("What is the total quantity of {it}?", "Add up the quantities of {it} for me."),
)
PRICE = Number(
    "price",
    range(6, 120),
    is_money=True,
    noun="unit price",
    above=("priced above {value}", "with a unit price over {value}"),
    below=("priced below {value}", "with a unit price under {value}"),
    most=("most expensive {noun}", "with the highest unit price"),
    least=("cheapest {noun}", "with the lowest unit price"),
    ask="What is the unit price of {it}?",
    of="the unit price of {it}",
)
CATEGORY = Choice(
    "category",
    CATEGORIES,
    noun="category",
    that="in the “{value}” category",
    ask=("What is the category of {it}?", "Which category is listed for {it}?"),
    of="the category of {it}",
)
SUPPLIED = Link(
    "supplier",
    SUPPLIER,
    noun="supplier",
    that=("from {value}", "supplied by {value}"),
    through="from {it}",
    ask=("Who supplies {it}?", "What is the supplier of {it}?"),
    of="the supplier of {it}",
)
BUYER = Someone(
    "buyer",
    noun="buyer",
    that=("with {value} as the buyer", "that {has} {value} as the buyer"),
    ask="Who is the buyer for {it}?",
    of="the buyer for {it}",
)
REORDER = Flag(
    "reorder", yes=("marked for reorder", "with Reorder checked"), no="that {is} not marked for reorder"
)
PRODUCT = Kind(
    "product",
    nouns=("product", "products"),
    names=combined(
        ("{} vase", "{} tray", "{} bowl", "{} coasters", "{} lantern"),
        ("Copper", "Walnut", "Slate", "Bamboo", "Marble", "Glass"),
    ),
    name_is="name",
    called=("the product “{name}”", "the “{name}” product"),
    listed=lambda product: INVENTORY,
    fields=[QUANTITY, PRICE, CATEGORY, SUPPLIED, BUYER, REORDER],
)

TAB_COLOR = Choice("color", list(SHADES), noun="tab color", shown=options, that="with a {value} tab")
MEMO = Note(
    "memo",
    ("From Monday's call.", "For the whole team.", "Please read this.", "Notes so far."),
    shown=lambda sheet: _tab(sheet.name),
    of=("the {noun} requested on {it}", "the {noun} specified on {it}"),
)
SHEET = Kind(
    "sheet",
    nouns=("sheet", "sheets"),
    names="Agenda Ideas Minutes Reminders Handover Policies Questions Feedback Decisions Displays".split(),
    name_is="name",
    called=("the sheet “{name}”", "the “{name}” sheet"),
    listed=lambda sheet: INVENTORY,
    fields=[TAB_COLOR, MEMO],
    count=(3, 4),
)
ACCOUNT = Account()


def _address(product: Record, heading: str) -> str:
    return f"{chr(ord('A') + HEADINGS.index(heading))}{product.number + 1}"


def _click(address: str) -> Step:
    return click("cell", f"{address}:")


def _swatch(hue: str) -> Step:
    return click("button", SHADES[hue][0])


def _dollars(amount: int) -> dict[str, Any]:
    """Match a result. One that was typed with a dollar sign is stored as it was typed."""
    return any_of(amount, f"${amount}", f"${amount}.00")


def _edit(product: Record, heading: str, steps: list[Step], expected: Any, part: str = "") -> Change:
    path = f"sheets/inventory/data/{_address(product, heading)}/{part}".rstrip("/")
    return Change(
        INVENTORY, steps, [value(f"“{product.name}” has the right {part or heading}", path, expected)]
    )


def _enter(product: Record, heading: str, typed: object, expected: dict[str, Any]) -> Change:
    return _edit(product, heading, [_click(_address(product, heading)), type_text(f"{typed}\n")], expected)


def _on_name(product: Record, steps: list[Step], part: str, expected: Any) -> Change:
    return _edit(product, "Product", [_click(_address(product, "Product")), *steps], expected, part)


@PRODUCT.operation(
    "set the unit price of {it} to {price}",
    "reprice {it} at {price}",
    sets=PRICE,
    indirect="change the unit price of {it} to {price}",
)
def set_price(product: Record, price: int) -> Change:
    return _enter(product, "Unit price", price, {"computed": _dollars(price)})


@PRODUCT.operation(
    "increase the quantity of {it} by {units}",
    "add {units} units to the quantity of {it}",
    takes=[Number("units", range(5, 55, 5), noun="number of extra units")],
    indirect="increase the quantity of {it} by {units}",
    touches=[QUANTITY],
)
def restock(product: Record, units: int) -> Change:
    total = product.quantity + units
    return _enter(product, "Quantity", total, {"computed": total})


@PRODUCT.operation(
    "change the supplier of {it} to “{supplier}”",
    "switch {it} to the supplier “{supplier}”",
    sets=SUPPLIED,
    indirect="switch {it} to {supplier}",
)
def set_supplier(product: Record, supplier: Record) -> Change:
    return _enter(product, "Supplier", supplier.name, {"computed": text(supplier.name)})


@PRODUCT.operation(
    "put {it} in the “{category}” category",
    "change the category of {it} to “{category}”",
    sets=CATEGORY,
    indirect="put {it} in {category}",
)
def set_category(product: Record, category: str) -> Change:
    steps = [
        click("button", f"Choose for {_address(product, 'Category')}"),
        click("menuitemcheckbox", category),
    ]
    return _edit(product, "Category", steps, {"computed": text(category)})


@PRODUCT.operation("mark {it} for reorder", "check the Reorder box for {it}", needs={REORDER: False})
def mark_for_reorder(product: Record) -> Change:
    tick = click("checkbox", f"Tick {_address(product, 'Reorder')}")
    return _edit(product, "Reorder", [tick], {"computed": text("TRUE")})


@PRODUCT.operation(
    "fill in the stock value of {it} with a formula for quantity times unit price",
    "give {it} a formula in the Stock value column that multiplies quantity by unit price",
    touches=[QUANTITY, PRICE],
)
def add_formula(product: Record) -> Change:
    formula = f"={_address(product, 'Quantity')}*{_address(product, 'Unit price')}"
    expected = {"formula": FORMULA, "computed": product.quantity * product.price}
    return _enter(product, "Stock value", formula, expected)


@PRODUCT.operation(
    "format the name of {it} as {emphasis}",
    "apply {emphasis} formatting to the name of {it}",
    takes=[Choice("emphasis", ("bold", "italic", "strikethrough"), noun="text style")],
    indirect="format the name of {it} with {emphasis}",
)
def emphasize(product: Record, emphasis: str) -> Change:
    return _on_name(product, [click("button", emphasis.title())], f"style/{emphasis}", True)


@PRODUCT.operation(
    "give the name cell of {it} a {hue} fill",
    "fill the name cell of {it} with the color {hue}",
    takes=[Choice("hue", list(SHADES), noun="fill color")],
    indirect="give the name cell of {it} {hue}",
)
def highlight(product: Record, hue: str) -> Change:
    return _on_name(product, [click("button", "Fill color"), _swatch(hue)], "style/bg", any_of(*SHADES[hue]))


@PRODUCT.operation(
    "add the note “{words}” to the name cell of {it}",
    "put a note that says “{words}” on the name cell of {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="add a note to the name cell of {it}, using {words}",
)
def add_note(product: Record, words: str) -> Change:
    steps = [
        click("button", "Insert"),
        click("menuitem", "Note"),
        fill("Note", words),
        click("button", "Save"),
    ]
    return _on_name(product, steps, "note", any_of(text(words), text(f"Comment: {words}")))


# The rows below move up, so the check is of the whole table.
@PRODUCT.operation("delete the row of {it}", "delete the entire row for {it}", single=True, alone=True)
def delete_row(product: Record) -> Change:
    kept = [_row(each) for each in product.world[PRODUCT] if each is not product]
    cells = {f"{key}/value": cell["value"] for key, cell in _table([HEADINGS, *kept]).items()}
    gone = {f"{column}{len(kept) + 2}/value": any_of(None, "") for column in "ABCDEF"}
    steps = [click("rowheader", str(product.number + 1), button="right"), click("menuitem", "Delete row")]
    return Change(
        INVENTORY, steps, [value(f"“{product.name}” is gone", "sheets/inventory/data", cells | gone)]
    )


def _on_tab(sheet: Record, steps: list[Step], key: str, expected: Any) -> Change:
    check = value(f"“{sheet.name}” has the right {key}", f"sheets/{sheet.id}/{key}", expected)
    return Change(options(sheet), steps, [check], then=INVENTORY)


@SHEET.operation(
    "change the tab color of {it} to {color}",
    "give {it} a {color} tab",
    sets=TAB_COLOR,
    indirect="give {it} {color}",
)
def color_tab(sheet: Record, color: str) -> Change:
    return _on_tab(sheet, [_swatch(color)], "tabColor", any_of(*SHADES[color]))


@SHEET.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=SHEET.new_name("sheet name"),
    indirect="rename {it} to {name}",
)
def rename_sheet(sheet: Record, name: str) -> Change:
    steps = [click("menuitem", "Rename"), fill("Sheet name", name), click("button", "Save")]
    return _on_tab(sheet, steps, "name", text(name))


@SHEET.operation("hide {it}", "hide the tab of {it}", final=True)
def hide_sheet(sheet: Record) -> Change:
    return _on_tab(sheet, [click("menuitem", "Hide sheet")], "isHidden", True)


@SHEET.operation("duplicate {it}", "make a duplicate of {it}", adds=[SHEET], final=True)
def duplicate_sheet(sheet: Record) -> Change:
    copy = point(f"“{sheet.name}” has a copy", {"name": f"Copy of {sheet.name}", "data/A2/value": sheet.memo})
    return Change(options(sheet), [click("menuitem", "Duplicate")], [created("sheets", copy)], then=ELSEWHERE)


@ACCOUNT.operation(
    "add “{name}” right below the last product, with a quantity of {quantity} and a unit price of {price}",
    "enter a new product, “{name}”, in the first empty row of the inventory: {quantity} units at {price} each",
    takes=[PRICE, PRODUCT.new_name("product name"), QUANTITY],
    indirect="add “{name}” right below the last product, with a quantity of {quantity} and {price}",
    adds=[PRODUCT],
)
def add_product(account: Record, price: int, name: str, quantity: int) -> Change:
    row = len(account.world[PRODUCT]) + 2
    cells = {"A": text(name), "B": quantity, "C": _dollars(price)}
    checks = [
        value(
            f"the new row has its {heading}", f"sheets/inventory/data/{column}{row}", {"computed": expected}
        )
        for heading, (column, expected) in zip(HEADINGS, cells.items(), strict=False)
    ]
    return Change(INVENTORY, [_click(f"A{row}"), type_text(f"{name}\t{quantity}\t{price}\n")], checks)


@ACCOUNT.operation(
    "put a formula for the {statistic} of the suppliers' lead times in cell {cell} of the Summary sheet",
    "have cell {cell} on the Summary sheet calculate the {statistic} of the suppliers' lead times",
    takes=[
        Choice("cell", ("B2", "B3", "B4", "C2", "C3"), noun="cell"),
        Choice("statistic", list(STATISTICS)),
    ],
    indirect="put a formula for the {statistic} of the suppliers' lead times on the Summary sheet, in {cell}",
)
def summarize(account: Record, cell: str, statistic: str) -> Change:
    (function, calculate), days = STATISTICS[statistic], [each.lead_time for each in account.world[SUPPLIER]]
    expected = {"formula": FORMULA, "computed": calculate(days)}
    steps = [_click(cell), type_text(f"={function}(Suppliers!B2:B{len(days) + 1})\n")]
    return Change(
        SUMMARY, steps, [value(f"{cell} has the {statistic}", f"sheets/summary/data/{cell}", expected)]
    )


def _range(first: str, lasts: str, rows: int) -> dict[str, Any]:
    """Match the ways to give some columns of a table: with its header or without, to its end or further."""
    spans = [
        ("", ""),
        *((top, bottom) for top in (1, 2) for bottom in (rows + 1, rows + 2, 20, 50, ROWS, 1000, "")),
    ]
    return any_of(*(f"{first}{top}:{last}{bottom}" for last in lasts for top, bottom in spans))


@ACCOUNT.operation(
    "add a {kind} chart of the suppliers' lead times to the Suppliers sheet, titled “{title}”",
    "chart the lead time of each supplier on the Suppliers sheet, as a {kind} chart called “{title}”",
    takes=[
        Text(
            "title",
            ("Days to deliver", "Waiting times", "Who ships fastest", "Delivery speed"),
            noun="chart title",
        ),
        Choice("kind", ("bar", "line", "pie")),
    ],
    indirect="add a {kind} chart of the suppliers' lead times to the Suppliers sheet, using {title}",
)
def add_chart(account: Record, title: str, kind: str) -> Change:
    rows = len(account.world[SUPPLIER])
    steps = [
        click("button", "Insert chart"),
        fill("Chart title", title),
        select("Chart type", f"{kind.title()} chart"),
        fill("Data range", f"A1:B{rows + 1}\n"),
    ]
    check = created(
        "charts",
        point("a chart shows the lead times", {"sheetId": "suppliers", "dataRange": _range("A", "BC", rows)}),
        point("it has the title", {"title": text(title)}),
        point(f"it is a {kind} chart", {"type": kind}),
    )
    return Change(SUPPLIERS, steps, [check])


@ACCOUNT.operation(
    "add a “Less than” conditional formatting rule that fills the products' quantities below {limit} in {hue}",
    "set up conditional formatting on the Quantity column, with a “Less than” rule for {limit} and a {hue} fill",
    takes=[Number("limit", range(10, 55, 5), noun="threshold"), Choice("hue", list(SHADES))],
    indirect="give the Quantity column a “Less than” conditional formatting rule with a {hue} fill, using {limit}",
)
def add_rule(account: Record, limit: int, hue: str) -> Change:
    rows = len(account.world[PRODUCT])
    steps = [
        click("button", "Format"),
        click("menuitem", "Conditional formatting"),
        fill("Apply to range", f"B2:B{rows + 1}"),
        select("Format cells if", "Less than"),
        fill("Value or formula", str(limit)),
        select("Fill color", f"Light {hue}"),
        click("button", "Add rule"),
    ]
    check = created(
        "conditionalFormats",
        point("the quantities have a rule", {"sheetId": "inventory", "range": _range("B", "B", rows)}),
        point("it has the condition", {"condition": {"type": "lessThan", "value": limit}}),
        point(f"its fill is {hue}", {"format/bg": any_of(*SHADES[hue])}),
    )
    return Change(INVENTORY, steps, [check])


def _row(product: Record) -> Sequence[object]:
    return (
        product.name,
        product.quantity,
        product.price,
        product.category,
        product.supplier.name,
        product.buyer.name,
        str(product.reorder).upper(),
    )


def _table(rows: Sequence[Sequence[object]]) -> dict[str, dict[str, Any]]:
    """Return the cells of rows that begin with a header."""
    return {
        f"{column}{number}": {"value": str(entry), "formula": str(entry), "computed": entry}
        | ({"style": {"bold": True, "bg": "#E8EAED"}} if number == 1 else {})
        for number, row in enumerate(rows, 1)
        for column, entry in zip("ABCDEFGH", row, strict=False)
    }


def _sheet(key: str, name: str, cells: dict[str, dict[str, Any]], *widths: int) -> dict[str, Any]:
    sizes = {str(column): width for column, width in enumerate(widths)}
    return {"id": key, "name": name, "data": cells, "rowCount": ROWS, "colCount": 26, "columnWidths": sizes}


def _inventory(products: Sequence[Record]) -> dict[str, Any]:
    cells = _table([HEADINGS, *map(_row, products)])
    for product in products:
        cells[_address(product, "Product")]["style"] = {"bold": False}
        cells[_address(product, "Unit price")]["format"] = "currency"
        cells[_address(product, "Category")]["validation"] = {
            "type": "list",
            "criteria": {"values": list(CATEGORIES)},
        }
        cells[_address(product, "Reorder")]["validation"] = {"type": "checkbox", "criteria": {}}
    return _sheet("inventory", "Inventory", cells, 160, 90, 100, 120, 170, 170, 80, 110)


def _memo(sheet: Record) -> dict[str, Any]:
    cells = _table([["Memo"], [sheet.memo]])
    cells["A2"]["style"] = {"textWrap": "wrap", "verticalAlign": "top"}
    return _sheet(sheet.id, sheet.name, cells, 640) | {
        "rowHeights": {"1": 96},
        "tabColor": SHADES[sheet.color][0],
    }


def state(world: World) -> dict[str, Any]:
    suppliers = [(each.name, each.lead_time, each.city) for each in world[SUPPLIER]]
    return {
        "id": "workbook_1",
        "title": TITLE,
        "activeSheetId": "inventory",
        "selectedCell": "A1",
        "sheets": [
            _inventory(world[PRODUCT]),
            _sheet(
                "suppliers",
                "Suppliers",
                _table([("Supplier", "Lead time (days)", "City"), *suppliers]),
                170,
                130,
            ),
            _sheet("summary", "Summary", _table([["Key figures"]]), 160),
            *map(_memo, world[SHEET]),
        ],
        **{name: [] for name in ("undoStack", "redoStack", "namedRanges", "conditionalFormats", "charts")},
    }


CATALOG = Catalog(
    kinds=[SUPPLIER, PRODUCT, SHEET, ACCOUNT],
    state=state,
    starts=[
        Start("/spreadsheet", INVENTORY, lambda world: world[PRODUCT][0].name),
        Start("/", FILES, lambda world: TITLE),
    ],
    where="in my stock spreadsheet",
    harmless=["zoom", "showFormulas", "sheets/*/columnWidths", "sheets/*/filterRange", "sheets/*/rowCount"],
)
