"""Conditional formatting."""

from __future__ import annotations

from cuakit.apps.spreadsheets.addresses import Box, Position
from cuakit.apps.spreadsheets.changes import changing
from cuakit.apps.spreadsheets.formatting import typed_color
from cuakit.apps.spreadsheets.formulas.references import copied
from cuakit.apps.spreadsheets.formulas.values import literal, plain, sort_key, stored
from cuakit.apps.spreadsheets.ranges import typed_range
from cuakit.apps.spreadsheets.state import Json, site
from cuakit.apps.spreadsheets.workbook import Sheet
from cuakit.apps.web import Ctx, Invalid, Record

RULE_TYPES = {
    "greaterThan": "Greater than",
    "lessThan": "Less than",
    "equalTo": "Is equal to",
    "textContains": "Text contains",
    "isEmpty": "Is empty",
    "isNotEmpty": "Is not empty",
    "customFormula": "Custom formula is",
}
EMPHASES = ("bold", "italic", "underline", "strikethrough")


def _holds(sheet: Sheet, condition: Record, box: Box, position: Position) -> bool:
    kind, operand, value = condition.type, condition.value, sheet.value(*position)
    if kind in ("isEmpty", "isNotEmpty"):
        return (value in (None, "")) is (kind == "isEmpty")
    wanted = literal(operand)
    if kind == "customFormula" or operand.startswith("="):
        formula = copied("=" + operand.removeprefix("="), position[0] - box.top, position[1] - box.left)
        wanted = sheet.book.calculator.formula(sheet, formula)
    if kind == "customFormula":
        return isinstance(wanted, float | bool) and bool(wanted)
    if kind == "textContains":
        return plain(wanted).lower() in plain(value).lower()
    own, other = sort_key(value), sort_key(wanted)
    outcomes = {"greaterThan": own > other, "lessThan": own < other, "equalTo": own == other}
    return own[0] == other[0] and outcomes.get(kind, False)


class Rules:
    """The rules of one sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        own = filter(sheet.owns, sheet.book.state.conditionalFormats)
        self._areas = [
            (rule, box) for rule in own for part in rule.range.split(",") if (box := sheet.parse(part))
        ]

    def style(self, position: Position) -> Record | None:
        """Return the style of the first rule that a cell meets."""
        for rule, box in self._areas:
            if box.holds(*position) and _holds(self._sheet, rule.condition, box, position):
                style: Record = rule.format
                return style
        return None


def _typed_style(ctx: Ctx) -> Json:
    fields = {name: f"{name}_hex" if ctx.form.text(f"{name}_hex") else name for name in ("bg", "color")}
    colors = {name: typed_color(ctx, field) for name, field in fields.items() if ctx.form.text(field)}
    if not (style := colors | {name: True for name in EMPHASES if ctx.form.flag(name)}):
        raise Invalid("Choose a color or a text style for the cells.", "bg")
    return style


@site.action
def save_rule(ctx: Ctx, rule_id: str | None) -> None:
    kind = ctx.form.choice("type", RULE_TYPES)
    text = (
        ""
        if kind in ("isEmpty", "isNotEmpty")
        else ctx.form.text("value", required="Enter a value or formula.")
    )
    operand = stored(value) if type(value := literal(text)) is float and kind != "textContains" else text
    with changing(ctx, "Conditional formatting") as change:
        sheet, area = typed_range(ctx, change.book)
        fields = {"range": area, "sheetId": sheet.id, "condition": {"type": kind, "value": operand}}
        fields["format"] = _typed_style(ctx)
        rules = [each.raw() | (fields if each.id == rule_id else {}) for each in ctx.state.conditionalFormats]
        change.assign(
            None, conditionalFormats=rules if rule_id else [*rules, {"id": f"rule_{ctx.ms}", **fields}]
        )


@site.action
def remove_rule(ctx: Ctx, rule_id: str) -> None:
    with changing(ctx, "Remove rule") as change:
        kept = [each.raw() for each in ctx.state.conditionalFormats if each.id != rule_id]
        change.assign(None, conditionalFormats=kept)
    ctx.view.dialog, ctx.view.rule_id = "rules", None
