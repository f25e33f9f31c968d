"""How a cell's value is shown, and whether it meets the cell's validation."""

from __future__ import annotations

from contextlib import suppress

from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.syntax import Call, parse
from cuakit.apps.spreadsheets.formulas.values import Spelled, literal, plain
from cuakit.apps.spreadsheets.state import text_of
from cuakit.apps.spreadsheets.workbook import Sheet
from cuakit.apps.web import Record

MAX_CHOICES = 100
PATTERNS = {
    "number": "#,##0.00",
    "percent": "0.00%",
    "scientific": "0.00E+00",
    "currency": "$#,##0.00",
    "date": "m/d/yyyy",
    "time": "h:mm:ss AM/PM",
}


def _gives_date(text: str) -> bool:
    tree = parse(text).tree
    return isinstance(tree, Call) and tree.name in ("DATE", "EDATE", "EOMONTH")


def shown_text(sheet: Sheet, row: int, column: int) -> str:
    value = sheet.value(row, column)
    if not isinstance(value, float):
        return plain(value)
    text, cell = sheet.text(row, column), sheet.view(row, column)
    is_formula = text.startswith("=")
    name = (cell and cell.format) or ("date" if is_formula and _gives_date(text) else "")
    if name in PATTERNS:
        with suppress(ValueError, ArithmeticError):
            return by_pattern(value, PATTERNS[name])
    if not is_formula:
        return text
    return plain(value if isinstance(value, Spelled) or abs(value) >= 1e9 else float(f"{value:.10g}"))


def choices(validation: Record) -> list[str]:
    """Return a dropdown's items, which tasks give as `{values}`, as a list or as text with commas."""
    given = validation.criteria
    given = given.get("values") if isinstance(given, dict) else given
    given = given.split(",") if isinstance(given, str) else given
    return [text_of(each).strip() for each in given[:MAX_CHOICES]] if isinstance(given, list) else []


def complaint(validation: Record | None, text: str) -> str:
    """Return what is wrong with typed text under a cell's validation, or nothing."""
    if not (validation and text) or text.startswith("="):
        return ""
    value, problem = literal(text), ""
    if validation.type == "list" and (items := choices(validation)) and text not in items:
        problem = "Choose an item from the list."
    elif validation.type == "checkbox" and not isinstance(value, bool):
        problem = "Enter TRUE or FALSE."
    elif validation.type in ("number", "date"):
        limits = validation.criteria if isinstance(validation.criteria, dict) else {}
        low, high = (literal(text_of(limits.get(name))) for name in ("min", "max"))
        if not isinstance(value, float):
            problem = f"Enter a {validation.type}."
        elif isinstance(low, float) and value < low:
            problem = f"Enter {plain(low)} or more."
        elif isinstance(high, float) and value > high:
            problem = f"Enter {plain(high)} or less."
    return problem and (validation.helpText or problem)
