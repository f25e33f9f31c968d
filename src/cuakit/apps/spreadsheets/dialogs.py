"""The values that each dialog starts with."""

from __future__ import annotations

from cuakit.apps.spreadsheets.addresses import letters
from cuakit.apps.spreadsheets.cell_details import COMMENT_PREFIX
from cuakit.apps.spreadsheets.charts import chart_form
from cuakit.apps.spreadsheets.display import choices
from cuakit.apps.spreadsheets.filters import CONDITIONS, filter_box
from cuakit.apps.spreadsheets.ordering import ORDERS, filter_form, sort_scope
from cuakit.apps.spreadsheets.rules import EMPHASES, RULE_TYPES
from cuakit.apps.spreadsheets.state import CHART_TYPES, Json
from cuakit.apps.spreadsheets.structure import NOUNS
from cuakit.apps.spreadsheets.styles import PALETTE, emphasis, inline
from cuakit.apps.spreadsheets.viewport import Viewport
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Ctx, Record

_MOST_COLUMNS = 100


def _sort(book: Book) -> Json:
    box, sheet = sort_scope(book), book.sheet
    filtered = filter_box(sheet)
    header = int(sheet.record.frozenRows) - 1 if 1 <= sheet.record.frozenRows <= box.top else box.top
    titles = {column: sheet.text(header, column)[:30] for column in box.columns[:_MOST_COLUMNS]}
    names = {c: f"Column {letters(c)}" + (f" ({title})" if title else "") for c, title in titles.items()}
    has_header = bool(filtered and filtered.top == box.top) or (
        box.top == 0 and all(isinstance(sheet.value(0, column), str) for column in box.columns)
    )
    column = book.active[1] if book.active[1] in names else box.left
    values = {"range": box.name, "column": column, "header": has_header, "orders": ORDERS}
    return values | {
        "columns": names,
        "second_columns": {"": "None", **{str(c): name for c, name in names.items()}},
    }


def _describe(rule: Record) -> str:
    return f"{rule.range}: {RULE_TYPES.get(rule.condition.type, '')} {rule.condition.value[:60]}".strip()


def _rules(ctx: Ctx, book: Book) -> Json:
    values: Json = {"id": None, "range": book.selection.name, "type": "greaterThan", "value": ""}
    values |= {"bg": "#D9EAD3", "color": "", "emphases": dict.fromkeys(EMPHASES, False)}
    if rule := ctx.state.conditionalFormats.get(ctx.view.rule_id):
        values |= {
            "id": rule.id,
            "range": rule.range,
            "type": rule.condition.type,
            "value": rule.condition.value,
        }
        values |= {name: rule.format[name] or "" for name in ("bg", "color")}
        values["emphases"] = {name: rule.format[name] for name in EMPHASES}
    own = filter(book.sheet.owns, ctx.state.conditionalFormats)
    listed = [(each.id, _describe(each), inline(emphasis(each.format))) for each in own]
    return values | {"types": RULE_TYPES, "rules": listed, "colors": {"": "None", **PALETTE}}


def _cell_details(book: Book, dialog: str) -> Json:
    cell = book.sheet.view(*book.active)
    note, validation = cell.note if cell else "", cell.validation if cell else None
    prefix = COMMENT_PREFIX if dialog == "comment" else ""
    return {
        "note": note.removeprefix(prefix),
        "prefix": prefix,
        "link": cell.hyperlink if cell else "",
        "text": book.sheet.text(*book.active),
        "validated": validation is not None,
        "choices": "\n".join(choices(validation)) if validation else "",
        "rejects": validation is not None and not validation.showWarning,
    }


def dialog_values(ctx: Ctx, book: Book, viewport: Viewport) -> Json | None:
    """Return the open dialog's values, or None if there is no dialog to draw."""
    match ctx.view.dialog:
        case "note" | "comment" | "link" | "dropdown":
            return _cell_details(book, ctx.view.dialog)
        case "sort":
            return _sort(book)
        case "filter":
            return {"filter": filter_form(ctx, book.sheet), "conditions": {"": "None", **CONDITIONS}}
        case "rules":
            return _rules(ctx, book)
        case "chart":
            return chart_form(ctx, book) | {"types": {kind: f"{kind.title()} chart" for kind in CHART_TYPES}}
        case "size":
            axis = ctx.view.axis
            return {"noun": NOUNS[axis], "pixels": viewport.axes[axis].size(book.active[axis])}
        case "names":
            homes = {sheet.id: f"{sheet.name}!" for sheet in book.sheets}
            return {
                "names": [
                    (each.name, homes.get(each.sheetId, "") + each.range) for each in ctx.state.namedRanges
                ]
            }
        case "sheet_name":
            return {"sheet": sheet} if (sheet := book.get(ctx.view.sheet_id)) else None
        case "title":
            return {}
    return None
