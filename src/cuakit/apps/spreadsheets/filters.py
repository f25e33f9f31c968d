"""Reading a sheet's filter: which rows it hides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from cuakit.apps.spreadsheets.addresses import Box, Position, letters
from cuakit.apps.spreadsheets.display import shown_text
from cuakit.apps.spreadsheets.formulas.lookups import criterion
from cuakit.apps.spreadsheets.formulas.values import plain
from cuakit.apps.spreadsheets.state import text_of
from cuakit.apps.spreadsheets.workbook import Sheet

# A condition is stored as a criterion of COUNTIF. These are its forms, and their names on the page.
CONDITIONS = {
    ">={}": "Greater than or equal to",
    "<={}": "Less than or equal to",
    "<>{}": "Is not equal to",
    ">{}": "Greater than",
    "<{}": "Less than",
    "={}": "Is equal to",
    "*{}*": "Text contains",
}
_NAMED = {
    "greaterThan": ">{}",
    "lessThan": "<{}",
    "equalTo": "={}",
    "textContains": "*{}*",
    "contains": "*{}*",
}
_NAMED |= {"isEmpty": "=", "isNotEmpty": "<>"}
# Beyond this many cells, formatting a selection leaves out the part of the sheet that is not in use.
MAX_BLANK_CELLS = 5_000
_hidden_rows = WeakKeyDictionary[Sheet, frozenset[int]]()


@dataclass(frozen=True)
class Criteria:
    """One column's part of a filter."""

    hidden: frozenset[str]
    visible: frozenset[str]
    condition: str

    def lists(self, *spellings: str) -> bool:
        """Whether a value is ticked. Values that are new since the filter was set stay in sight."""
        if self.hidden or not self.visible:
            return self.hidden.isdisjoint(spellings)
        return not self.visible.isdisjoint(spellings)


def _texts(values: Any) -> frozenset[str]:
    return frozenset(map(text_of, values if isinstance(values, list) else ()))


def criteria_key(sheet: Sheet, column: int) -> str:
    return letters(column) if letters(column) in sheet.record.filterCriteria else str(column)


def criteria_of(sheet: Sheet, column: int) -> Criteria | None:
    given = sheet.record.filterCriteria.get(criteria_key(sheet, column))
    given = given if isinstance(given, dict) else {"hiddenValues": given}
    condition, operand = text_of(given.get("condition")), text_of(given.get("conditionValue"))
    if condition in _NAMED:
        condition = _NAMED[condition].format(operand)
    elif f"{condition}{{}}" in CONDITIONS:
        condition += operand
    hidden, visible = _texts(given.get("hiddenValues")), _texts(given.get("visibleValues"))
    return Criteria(hidden, visible, condition) if hidden or visible or condition else None


def filter_box(sheet: Sheet) -> Box | None:
    """Return the filter's range, whose first row holds the headers. Criteria alone filter the whole sheet."""
    return sheet.parse(sheet.record.filterRange or "") or (
        sheet.box if len(sheet.record.filterCriteria) else None
    )


def filtered_rows(sheet: Sheet, box: Box) -> range:
    return range(box.top + 1, min(box.bottom, sheet.last_filled_row) + 1)


def _test(sheet: Sheet, column: int, criteria: Criteria) -> Callable[[int], bool]:
    meets = criterion(criteria.condition) if criteria.condition else None

    def passes(row: int) -> bool:
        value = sheet.value(row, column)
        spellings = [plain(value)]
        if isinstance(value, float):
            spellings += sheet.text(row, column), shown_text(sheet, row, column)
        return criteria.lists(*spellings) and (meets is None or meets(value))

    return passes


def hidden_rows(sheet: Sheet) -> frozenset[int]:
    if sheet not in _hidden_rows:
        hidden = set[int]()
        if box := filter_box(sheet):
            for column in box.columns:
                if criteria := criteria_of(sheet, column):
                    passes = _test(sheet, column, criteria)
                    hidden.update(row for row in filtered_rows(sheet, box) if not passes(row))
        _hidden_rows[sheet] = frozenset(hidden)
    return _hidden_rows[sheet]


def visible_cells(sheet: Sheet, box: Box) -> list[Position]:
    """Return the cells of `box` that an action on it reaches, row by row."""
    if box.size > MAX_BLANK_CELLS:
        box = box.overlap(sheet.used) or Box(*box.first, *box.first)
    hidden = hidden_rows(sheet)
    if box.size > 20 * MAX_BLANK_CELLS:
        return sorted(at for at in sheet.positions if box.holds(*at) and at[0] not in hidden)
    return [position for position in box.positions() if position[0] not in hidden]
