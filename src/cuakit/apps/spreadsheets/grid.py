"""The cells and headers that are on the screen, ready to draw."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from cuakit.apps.spreadsheets.addresses import Box, Position, address, letters
from cuakit.apps.spreadsheets.display import choices, complaint, shown_text
from cuakit.apps.spreadsheets.filters import criteria_of, filter_box
from cuakit.apps.spreadsheets.formulas.values import FormulaError
from cuakit.apps.spreadsheets.rules import Rules
from cuakit.apps.spreadsheets.styles import cell_css, emphasis, inline
from cuakit.apps.spreadsheets.viewport import HEADER_SIZES, Viewport
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.web import Record

# The cells' names may take this many characters of the DOM text, of which each name's ref and role take some.
_NAME_BUDGET, _NAME_OVERHEAD, _LONGEST_NAME = 15_000, 18, 160
_MOST_WITH_BLANKS = 480  # in a larger window, as when zoomed out, blank cells have no name
_LONGEST_SHOWN = 1_000


@dataclass
class DrawnCell:
    id: str
    column: int
    text: str
    label: str
    classes: list[str] = field(default_factory=list)
    css: dict[str, str] = field(default_factory=dict)
    control: str = ""  # "filter", "list" or "checkbox"
    is_on: bool = False  # whether the filter is in use, or the box is ticked
    choices: list[str] = field(default_factory=list)

    @property
    def style(self) -> str:
        return inline(self.css)


@dataclass(frozen=True)
class Header:
    label: str
    area: str
    classes: str


class Grid:
    """The window of the active sheet, as a CSS grid whose first row and column are the headers."""

    def __init__(self, book: Book, viewport: Viewport) -> None:
        self._book, self._sheet, self._viewport = book, book.sheet, viewport
        self._lines = viewport.rows.lines, viewport.columns.lines
        self._rules, self._filter = Rules(book.sheet), filter_box(book.sheet)
        self.column_headers = [self._header(1, column) for column in self._lines[1]]
        merges = self._merges()
        self.rows = [(self._header(0, row), self._row(row, merges)) for row in self._lines[0]]
        self._limit_names()

    @property
    def style(self) -> str:
        tracks = [
            " ".join(f"{size}px" for size in (header, *map(axis.size, lines)))
            for header, axis, lines in zip(HEADER_SIZES, self._viewport.axes, self._lines, strict=True)
        ]
        return f"grid-template:{tracks[0]} / {tracks[1]};zoom:{self._viewport.zoom}"

    @property
    def scrolling_area(self) -> str:
        """The part of the grid that is not frozen, as a `grid-area`."""
        return (
            f"{len(self._viewport.rows.frozen) + 2} / {len(self._viewport.columns.frozen) + 2} / auto / auto"
        )

    @property
    def freeze_lines(self) -> list[tuple[str, str]]:
        rows, columns = (len(axis.frozen) for axis in self._viewport.axes)
        lines = [("rows", f"1 / 1 / {rows + 2} / -1")] * bool(rows)
        return lines + [("columns", f"1 / 1 / -1 / {columns + 2}")] * bool(columns)

    def area(self, box: Box) -> str | None:
        """Return the `grid-area` of the part of `box` that is in the window."""
        top, left = (bisect_left(lines, line) + 2 for lines, line in zip(self._lines, box.first, strict=True))
        bottom, right = (
            bisect_right(lines, line) + 2 for lines, line in zip(self._lines, box.last, strict=True)
        )
        return f"{top} / {left} / {bottom} / {right}" if top < bottom and left < right else None

    def _header(self, axis: int, line: int) -> Header:
        label, box = letters(line) if axis else str(line + 1), self._book.selection
        classes = ["chosen"] * (box[axis] <= line <= box[axis + 2])
        classes += ["after-gap"] * (line - 1 in self._viewport.axes[axis].hidden)
        return Header(label, f"{label}:{label}", " ".join(classes))

    def _merges(self) -> dict[Position, Box | None]:
        """Return each merge by its first cell in the window, and None for its other cells."""
        found: dict[Position, Box | None] = {}
        for merge in filter(self.area, self._sheet.merges):
            rows, columns = [r for r in self._lines[0] if r in merge.rows], self._lines[1]
            covered = [(row, column) for row in rows for column in columns if column in merge.columns]
            if found.keys().isdisjoint(covered):
                found |= dict.fromkeys(covered) | {covered[0]: merge}
        return found

    def _row(self, row: int, merges: dict[Position, Box | None]) -> list[DrawnCell]:
        cells, room = [], 0
        for column in reversed(self._lines[1]):
            if (row, column) not in merges:
                cell = self._cell(row, column)
                if room and cell.text and "spills" in cell.classes:
                    cell.css["--spill"] = f"{room}px"
                room = 0 if cell.text or cell.control else room + self._viewport.columns.size(column)
                cells.append(cell)
                continue
            room = 0
            if merge := merges[row, column]:
                cells.append(self._cell(*merge.first))
                cells[-1].css["grid-area"] = self.area(merge) or ""
        return cells[::-1]

    def _cell(self, row: int, column: int) -> DrawnCell:
        sheet, cell_id = self._sheet, address(row, column)
        typed, record = sheet.text(row, column), sheet.view(row, column)
        shows_formula = self._book.state.showFormulas and typed.startswith("=")
        text = typed if shows_formula or not typed else shown_text(sheet, row, column)
        cell = DrawnCell(cell_id, column, text[:_LONGEST_SHOWN], f"{cell_id}: {text[:_LONGEST_NAME]}".strip())
        style, value = record.style if record else None, sheet.value(row, column)
        usual = (
            "right"
            if isinstance(value, float)
            else "center"
            if isinstance(value, bool | FormulaError)
            else "left"
        )
        align = (style and style.align) or (
            "left" if shows_formula or (record and record.format == "text") else usual
        )
        wrap = style.textWrap if style else "overflow"
        cell.classes = [align] * (align != "left") + [wrap + "ped"] * (wrap == "wrap")
        cell.classes += ["spills"] * bool(text and wrap == "overflow" and align == "left")
        cell.css = cell_css(style) if style else {}
        if conditional := self._rules.style((row, column)):
            cell.css |= emphasis(conditional)
        if record:
            self._add_details(cell, record, typed)
        if isinstance(value, FormulaError):
            cell.classes.append("faulty")
        if self._filter and row == self._filter.top and column in self._filter.columns:
            cell.is_on = criteria_of(sheet, column) is not None
            cell.control = "filter" if cell.is_on or column <= sheet.used.right else cell.control
        if cell.control:
            cell.classes = [name for name in cell.classes if name != "spills"] + [f"with-{cell.control}"]
        return cell

    def _add_details(self, cell: DrawnCell, record: Record, typed: str) -> None:
        if record.note:
            cell.classes.append("noted")
            cell.label += f" (note: {record.note[:60]})"
        if record.hyperlink:
            cell.classes.append("linked")
        if validation := record.validation:
            cell.classes += ["faulty"] * bool(complaint(validation, typed))
            if validation.type == "checkbox" and typed.upper() in ("", "TRUE", "FALSE"):
                cell.control, cell.is_on, cell.text = "checkbox", typed.upper() == "TRUE", ""
            elif validation.type == "list":
                cell.control, cell.choices = "list", choices(validation)

    def _limit_names(self) -> None:
        cells = [cell for _, row in self.rows for cell in row]
        active, budget = address(*self._book.active), _NAME_BUDGET
        for cell in sorted(cells, key=lambda cell: (cell.id != active, not (cell.text or cell.control))):
            budget -= len(cell.label) + _NAME_OVERHEAD + (50 if cell.control else 0)
            is_needless = len(cells) > _MOST_WITH_BLANKS and not (
                cell.text or cell.control or cell.id == active
            )
            if budget < 0 or is_needless:
                cell.label, cell.control = "", ""
