"""What the menus hold. A menu is a list of items, headings (text) and dividers (None)."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cuakit.apps.spreadsheets.addresses import letters
from cuakit.apps.spreadsheets.filters import filter_box
from cuakit.apps.spreadsheets.structure import NOUNS, lines_to_insert
from cuakit.apps.spreadsheets.styles import FONTS
from cuakit.apps.spreadsheets.workbook import Book, Sheet
from cuakit.apps.web import Record, plural

MENU_BAR = ("File", "Edit", "View", "Insert", "Format", "Data")
_ZOOMS = (50, 75, 90, 100, 125, 150, 200)
_FORMATS = {
    None: ("Automatic", None),
    "text": ("Plain text", None),
    "number": ("Number", "1,000.12"),
    "percent": ("Percent", "10.12%"),
    "scientific": ("Scientific", "1.01E+03"),
    "currency": ("Currency", "$1,000.12"),
    "date": ("Date", "9/26/2026"),
    "time": ("Time", "3:59:00 PM"),
}
_SETTINGS: dict[str, dict[Any, str]] = {
    "fontFamily": {font: font for font in sorted(FONTS)},
    "verticalAlign": {"top": "Top", "middle": "Middle", "bottom": "Bottom"},
    "textWrap": {"overflow": "Overflow", "wrap": "Wrap", "clip": "Clip"},
    "textRotation": {0: "None", 45: "Tilt up", -45: "Tilt down", 90: "Rotate up", -90: "Rotate down"},
}
_SHORTCUTS = {"bold": "Ctrl+B", "italic": "Ctrl+I", "underline": "Ctrl+U", "strikethrough": None}


@dataclass(frozen=True)
class Item:
    label: str
    action: str
    args: dict[str, Any] = field(default_factory=dict)
    icon: str | None = None
    hint: str | None = None
    checked: bool | None = None
    disabled: bool = False


Menu = list[Item | str | None]


def _opens(label: str, dialog: str, icon: str, **view: Any) -> Item:
    return Item(label, "show", {"dialog": dialog, **view}, icon)


class Menus:
    """The menus for the current selection. `style` is that of the active cell."""

    def __init__(self, book: Book, style: Record) -> None:
        self._book, self._state, self._style = book, book.state, style
        self._cell = book.sheet.view(*book.active)

    def items(self, key: str) -> Menu:
        if key in _SETTINGS:
            return [
                Item(label, "set_style", {"name": key, "to": to}, checked=self._style[key] == to)
                for to, label in _SETTINGS[key].items()
            ]
        menu: Menu = getattr(self, f"_{key.lower()}")()
        return menu

    def _file(self) -> Menu:
        return [
            Item("All spreadsheets", "go", {"route": "/"}, "folder-open"),
            Item("Rename spreadsheet", "show", {"dialog": "title"}, "pencil"),
        ]

    def _clipboard(self) -> Menu:
        empty = self._state.clipboard is None
        return [
            Item("Cut", "copy_cells", {"kind": "cut"}, "scissors", "Ctrl+X"),
            Item("Copy", "copy_cells", {"kind": "copy"}, "copy", "Ctrl+C"),
            Item("Paste", "paste", {"part": "all"}, "clipboard", "Ctrl+V", disabled=empty),
            Item(
                "Paste values only",
                "paste",
                {"part": "values"},
                "clipboard-type",
                "Ctrl+Shift+V",
                disabled=empty,
            ),
            Item("Paste format only", "paste", {"part": "formats"}, "paint-roller", disabled=empty),
        ]

    def _deletions(self) -> Menu:
        box = self._book.selection
        ends = (str(box.top + 1), str(box.bottom + 1)), (letters(box.left), letters(box.right))
        names = [f" {first}" if first == last else f"s {first}–{last}" for first, last in ends]
        return [
            Item(f"Delete {NOUNS[axis]}{names[axis]}", "delete_lines", {"axis": axis}, "trash-2")
            for axis in (0, 1)
            if (box[axis], box[axis + 2]) != (0, self._book.sheet.box[axis + 2])
        ]

    def _insertions(self) -> Menu:
        return [
            Item(
                f"Insert {plural(lines_to_insert(self._book, axis), NOUNS[axis])} {side}",
                "insert_lines",
                args,
                "plus",
            )
            for axis, sides in enumerate((("above", "below"), ("left", "right")))
            for side, args in zip(
                sides, ({"axis": axis, "after": after} for after in (False, True)), strict=True
            )
        ]

    def _sorts(self) -> Menu:
        column = self._book.active[1]
        return [
            Item(
                f"Sort sheet by column {letters(column)} ({label})",
                "sort_sheet",
                {"column": column, "order": order},
                icon,
            )
            for order, label, icon in (
                ("asc", "A to Z", "arrow-down-a-z"),
                ("desc", "Z to A", "arrow-down-z-a"),
            )
        ]

    def _sizes(self) -> Menu:
        return [
            _opens("Resize row", "size", "move-vertical", axis=0),
            _opens("Resize column", "size", "move-horizontal", axis=1),
        ]

    def _notes(self) -> Menu:
        return [
            _opens("Link", "link", "link"),
            _opens("Comment", "comment", "message-square-plus"),
            _opens("Note", "note", "sticky-note"),
            _opens("Dropdown", "dropdown", "square-chevron-down"),
        ]

    def _edit(self) -> Menu:
        return [
            Item("Undo", "undo", {}, "undo-2", "Ctrl+Z", disabled=not len(self._state.undoStack)),
            Item("Redo", "redo", {}, "redo-2", "Ctrl+Y", disabled=not len(self._state.redoStack)),
            *(None, *self._clipboard(), None),
            Item("Fill down", "fill_selection", {"axis": 0}, "arrow-down-to-line", "Ctrl+D"),
            Item("Fill right", "fill_selection", {"axis": 1}, "arrow-right-to-line"),
            Item("Fill series", "fill_series", {}, "list-ordered"),
            None,
            Item("Clear values", "clear_cells", {}, "eraser", "Delete"),
            *(*self._deletions(), None),
            Item("Select all", "select_all", {}, "square-dashed", "Ctrl+A"),
            Item("Find and replace", "open_find", {}, "search", "Ctrl+H"),
        ]

    def _freezes(self, axis: int) -> Menu:
        noun, line = NOUNS[axis], self._book.selection[axis + 2]
        labels = {0: f"No {noun}s", 1: f"1 {noun}", 2: f"2 {noun}s"}
        labels.setdefault(line + 1, f"Up to {noun} {letters(line) if axis else line + 1}")
        frozen = self._book.sheet.record["frozenCols" if axis else "frozenRows"]
        return [
            Item(label, "freeze", {"axis": axis, "count": n}, checked=n == frozen)
            for n, label in labels.items()
        ]

    def _view(self) -> Menu:
        shows = [
            Item(label, "set_option", {"name": name, "to": not self._state[name]}, checked=self._state[name])
            for name, label in (("showGridlines", "Gridlines"), ("showFormulas", "Formulas"))
        ]
        return ["Show", *shows, None, "Freeze", *self._freezes(0), None, *self._freezes(1)]

    def _zoom(self) -> Menu:
        return [
            Item(f"{n}%", "set_option", {"name": "zoom", "to": n}, checked=n == self._state.zoom)
            for n in _ZOOMS
        ]

    def _insert(self) -> Menu:
        return [
            *(*self._insertions(), None),
            Item("Sheet", "add_sheet", {}, "sheet"),
            _opens("Chart", "chart", "chart-column", chart_id=None),
            *(None, *self._notes()),
            Item("Checkbox", "insert_checkboxes", {}, "square-check"),
        ]

    def _numbers(self) -> Menu:
        current = (self._cell and self._cell.format) or None
        return [
            Item(label, "set_format", {"to": to}, hint=hint, checked=to == current)
            for to, (label, hint) in _FORMATS.items()
        ]

    def _format(self) -> Menu:
        return [
            *("Number", *self._numbers(), None),
            *(
                Item(name.title(), "toggle_style", {"name": name}, name, hint)
                for name, hint in _SHORTCUTS.items()
            ),
            None,
            Item(
                "Merge cells", "merge_cells", {}, "table-cells-merge", disabled=self._book.selection.size == 1
            ),
            Item("Unmerge cells", "unmerge_cells", {}, "table-cells-split", disabled=not self.has_merge),
            *(*self._sizes(), None),
            _opens("Conditional formatting", "rules", "palette", rule_id=None),
            Item("Clear formatting", "clear_formatting", {}, "remove-formatting"),
        ]

    def _data(self) -> Menu:
        return [
            *self._sorts(),
            _opens("Sort range", "sort", "arrow-up-down"),
            None,
            Item(self.filter_label, "toggle_filter", {}, "funnel"),
            None,
            _opens("Named ranges", "names", "tag"),
            _opens("Data validation", "dropdown", "list-checks"),
        ]

    def _context(self) -> Menu:
        lines = [*self._insertions(), *self._deletions(), *self._sizes()]
        return [*self._clipboard(), None, *lines, None, *self._sorts(), None, *self._notes()]

    def _sheets(self) -> Menu:
        return [
            Item(
                sheet.name,
                "switch_sheet",
                {"sheet_id": sheet.id},
                hint=None if sheet in self._book.shown else "Hidden",
                checked=sheet is self._book.sheet,
            )
            for sheet in self._book.sheets
        ]

    def tab(self, sheet: Sheet) -> Menu:
        shown, args = self._book.shown, {"sheet_id": sheet.id}
        return [
            _opens("Rename", "sheet_name", "pencil", sheet_id=sheet.id),
            Item("Duplicate", "duplicate_sheet", args, "copy"),
            Item("Hide sheet", "hide_sheet", args, "eye-off", disabled=len(shown) == 1),
            Item("Delete", "delete_sheet", args, "trash-2", disabled=len(shown) == 1),
            None,
            Item("Move left", "move_sheet", {**args, "by": -1}, "arrow-left", disabled=sheet is shown[0]),
            Item("Move right", "move_sheet", {**args, "by": 1}, "arrow-right", disabled=sheet is shown[-1]),
            *(None, "Tab color"),
        ]

    @property
    def has_merge(self) -> bool:
        return any(merge.overlap(self._book.selection) for merge in self._book.sheet.merges)

    @property
    def filter_label(self) -> str:
        return "Remove filter" if filter_box(self._book.sheet) else "Create a filter"
