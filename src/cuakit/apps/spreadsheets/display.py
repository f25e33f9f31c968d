"""How a cell's value is shown, and whether it meets the cell's validation."""

from __future__ import annotations

import re
from contextlib import suppress

from cuakit.apps.spreadsheets.formulas.patterns import by_pattern
from cuakit.apps.spreadsheets.formulas.syntax import Call, Node, Range, parse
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


_DATE_FUNCTIONS = ("DATE", "EDATE", "EOMONTH", "TODAY")
_LIKE_THEIR_INPUT = ("SUM", "AVERAGE", "MIN", "MAX", "MEDIAN", "ROUND", "ABS")
_TYPED_DATE = re.compile(r"\d{4}-\d\d?-\d\d?|\d\d?/\d\d?/\d{2,4}")
_MOST_FOLLOWED = 3  # formulas, on the way to a cell whose format is known


def _format_of_cell(sheet: Sheet, row: int, column: int, depth: int = _MOST_FOLLOWED) -> str:
    """Return a cell's format or, as spreadsheets do, the one that follows from its text or its formula."""
    text, cell = sheet.text(row, column), sheet.view(row, column)
    if cell and cell.format:
        return str(cell.format)
    if text.startswith("="):
        return _format_of_result(sheet, parse(text).tree, depth - 1) if depth else ""
    return "currency" if text.startswith("$") else "date" if _TYPED_DATE.fullmatch(text) else ""


def _format_of_result(sheet: Sheet, node: Node, depth: int) -> str:
    if isinstance(node, Range):
        source = sheet.book.named(node.sheet) if node.sheet else sheet
        return _format_of_cell(source, *node.box.first, depth) if source else ""
    if not (isinstance(node, Call) and node.args) or node.name in _DATE_FUNCTIONS:
        return "date" if isinstance(node, Call) and node.name in _DATE_FUNCTIONS else ""
    if node.name in _LIKE_THEIR_INPUT:
        return _format_of_result(sheet, node.args[0], depth)
    if node.name not in ("+", "-", "*", "/") or node.depth > _MOST_FOLLOWED:
        return ""
    left, right = (_format_of_result(sheet, arg, depth) for arg in node.args)
    if node.name in ("*", "/"):
        is_money = (left == "currency") != (right == "currency") and (node.name == "*" or left == "currency")
        return "currency" if is_money else ""
    return "" if left == right == "date" else left or right


def shown_text(sheet: Sheet, row: int, column: int) -> str:
    value = sheet.value(row, column)
    if not isinstance(value, float):
        return plain(value)
    text, cell = sheet.text(row, column), sheet.view(row, column)
    is_formula = text.startswith("=")
    name = (cell and cell.format) or (_format_of_cell(sheet, row, column) if is_formula else "")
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
