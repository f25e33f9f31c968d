"""The shape of a workbook's state, and the app's `Site`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cuakit.apps.web import Anything, Color, DamageRules, Id, MapOf, Maybe, OneOf, Record, Site, Table

Json = dict[str, Any]
COLUMN_WIDTH, ROW_HEIGHT = 100, 24
SIDES = ("top", "right", "bottom", "left")
LINE_STYLES = ("solid", "dashed", "dotted", "double")
CHART_TYPES = ("bar", "line", "pie", "scatter", "area")


def text_of(cell: Any) -> str:
    """Return what was typed into a stored cell. Tasks may give only one of its fields, or a bare value."""
    if type(cell) is dict:
        formula, value = cell.get("formula"), cell.get("value")
        if type(formula) is str and formula[:1] == "=":
            return formula
        cell = value if value is not None and value != "" else formula
    if type(cell) is str:
        return cell
    return str(cell).upper() if isinstance(cell, int | float) else ""


class Cells(Table):
    """A sheet's cells by address. Besides their views, it gives the stored JSON, which is quicker to scan."""

    @property
    def stored(self) -> Json:
        """The stored cells. Replace one with `put`, and never change it in place."""
        return self._raw

    def put(self, cell_id: str, cell: Any) -> None:
        if cell is None:
            self.remove(cell_id)
        else:
            self[cell_id] = cell


def view_of(raw: Json, shape: Json) -> Record:
    """Return the view of JSON that is not in the state."""
    view: Record = MapOf(shape).parse({"only": raw}, lambda: None)["only"]
    return view


class _CellMap(MapOf):
    def parse(self, raw: Any, attach: Callable[[], None]) -> Any:
        return Cells(raw, self.item, attach) if isinstance(raw, dict) else None


_BORDER = {"style": OneOf(*LINE_STYLES), "width": 1, "color": Color("#000000")}
_STYLE = {
    **dict.fromkeys(("bold", "italic", "underline", "strikethrough"), False),
    "color": Maybe(Color("")),
    "bg": Maybe(Color("")),
    "align": Maybe(OneOf("left", "center", "right")),
    "verticalAlign": OneOf("bottom", "middle", "top"),
    "fontSize": 10,
    "fontFamily": "Arial",
    "textWrap": OneOf("overflow", "wrap", "clip"),
    "textRotation": 0,
    "borders": Maybe({side: Maybe(_BORDER) for side in SIDES}),
}
PLAIN_STYLE = view_of({}, _STYLE)
_VALIDATION = {"type": "list", "criteria": Anything(), "showWarning": True, "helpText": ""}
_CELL = {
    "style": Maybe(_STYLE),
    "note": "",
    "hyperlink": "",
    "format": "",
    "validation": Maybe(_VALIDATION),
    "isMergeAnchor": False,
    "mergeSpan": Maybe({"rows": 1, "cols": 1}),
}
_SHEET = {
    "id": Id(),
    "name": "Sheet",
    "data": _CellMap(_CELL),
    "rowCount": 100,
    "colCount": 26,
    "frozenRows": 0,
    "frozenCols": 0,
    "tabColor": Maybe(Color("")),
    "isHidden": False,
    "columnWidths": MapOf(COLUMN_WIDTH),
    "rowHeights": MapOf(ROW_HEIGHT),
    "filterRange": Maybe(""),
    "filterCriteria": MapOf(Anything()),
    "sortColumn": Maybe(""),
    "sortDirection": Maybe(""),
}
_CHART = {
    "id": Id(),
    "type": OneOf(*CHART_TYPES),
    "title": "",
    "dataRange": "",
    "sheetId": "",
    "position": {"row": 1, "col": 5},
    "size": {"width": 600, "height": 360},
}
_RULE = {"id": Id(), "range": "", "sheetId": "", "format": _STYLE, "condition": {"type": "", "value": ""}}
_SIDES_OF_CHANGE = {"before": Anything(), "after": Anything()}
_OTHER_CHANGES = {
    "inMemory": False,
    "cells": MapOf(Anything()),
    "fields": [{"sheetId": "", "field": "", **_SIDES_OF_CHANGE}],
    "sheets": [{"place": 0, **_SIDES_OF_CHANGE}],
}
UNDO = {
    "action": "",
    "sheetId": "",
    "timestamp": 0,
    "cellChanges": Anything(),
    "otherChanges": _OTHER_CHANGES,
}
_CLIPBOARD = {"type": OneOf("copy", "cut"), "data": _CellMap(_CELL), "range": [""], "sourceSheetId": ""}

site = Site(
    Path(__file__).parent,
    title="Gridwell",
    shape={
        "id": "workbook_1",
        "title": "Untitled spreadsheet",
        "sheets": [_SHEET],
        "activeSheetId": "",
        "selectedCell": "A1",
        "selectionRange": Anything(),
        "undoStack": [UNDO],
        "redoStack": [UNDO],
        "clipboard": Maybe(_CLIPBOARD),
        "namedRanges": [{"name": "", "sheetId": "", "range": ""}],
        "conditionalFormats": [_RULE],
        "charts": [_CHART],
        "showGridlines": True,
        "showFormulas": False,
        "zoom": 100,
    },
    needs=("sheets",),
    damage=DamageRules(
        bookkeeping=(
            *("activeSheetId", "selectedCell", "selectionRange", "clipboard", "undoStack", "redoStack"),
            *("sheets/*/data/*/computed", "sheets/*/sortColumn", "sheets/*/sortDirection"),
        ),
        defaults={"sheets/*/data/*/style/color": "#000000", "sheets/*/data/*/style/align": "left"},
    ),
)
