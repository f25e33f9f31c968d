"""Charts: their data, their place over the grid, and the actions on them."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from cuakit.apps.spreadsheets.addresses import MAX_COLUMNS, MAX_ROWS, Box, address, letters, position_of
from cuakit.apps.spreadsheets.changes import changing
from cuakit.apps.spreadsheets.display import shown_text
from cuakit.apps.spreadsheets.filters import hidden_rows
from cuakit.apps.spreadsheets.formulas.references import Ref
from cuakit.apps.spreadsheets.ranges import locate, typed_range
from cuakit.apps.spreadsheets.state import CHART_TYPES, Json, site
from cuakit.apps.spreadsheets.viewport import Viewport
from cuakit.apps.spreadsheets.workbook import Book, Sheet, clamp
from cuakit.apps.web import Ctx, Invalid, Record, chart

_MOST_POINTS, _MOST_SERIES, _MOST_DRAWN = 200, 8, 6
_TITLE_HEIGHT = 56


@dataclass(frozen=True)
class DrawnChart:
    id: str
    title: str
    css: str
    picture: Markup | None


def _data(sheet: Sheet, box: Box) -> tuple[list[str], dict[str, list[float]]]:
    """Return the labels, which are in the first column, and a series for each other column that has numbers."""
    rows = [row for row in box.rows if row not in hidden_rows(sheet)][:_MOST_POINTS]
    columns = box.columns[1:] or box.columns
    has_header = len(rows) > 1 and isinstance(sheet.value(rows[0], columns[-1]), str)
    body, series = rows[has_header:], {}
    for column in columns[:_MOST_SERIES]:
        values = [sheet.value(row, column) for row in body]
        if any(isinstance(value, float) for value in values):
            name = (has_header and shown_text(sheet, rows[0], column)) or letters(column)
            series[name] = [max(-1e15, min(1e15, v)) if isinstance(v, float) else 0.0 for v in values]
    return [
        shown_text(sheet, row, box.left) if len(box.columns) > 1 else str(row + 1) for row in body
    ], series


def _corner(record: Record) -> tuple[int, int]:
    return clamp(record.position.row, 0, MAX_ROWS - 1), clamp(record.position.col, 0, MAX_COLUMNS - 1)


def drawn_charts(book: Book, viewport: Viewport) -> list[DrawnChart]:
    drawn = []
    for record in filter(book.sheet.owns, book.state.charts):
        width, height = clamp(record.size.width, 240, 1200), clamp(record.size.height, 160, 800)
        top, left = (
            axis.offset(max(line, len(axis.frozen)))
            for axis, line in zip(viewport.axes, _corner(record), strict=True)
        )
        if not (
            -height < top < viewport.room[0] / viewport.zoom
            and -width < left < viewport.room[1] / viewport.zoom
        ):
            continue
        title, picture = record.title or "Chart", None
        if (found := locate(book, record.dataRange)) and (box := found[1].overlap(found[0].used)):
            labels, series = _data(found[0], box)
            if series:
                picture = chart(
                    record.type, title, labels, series, width=width - 24, height=height - _TITLE_HEIGHT
                )
        drawn.append(
            DrawnChart(
                record.id, title, f"top:{top}px;left:{left}px;width:{width}px;height:{height}px", picture
            )
        )
    return drawn[-_MOST_DRAWN:]


def chart_form(ctx: Ctx, book: Book) -> Json:
    """Return the values that the chart dialog starts with."""
    if record := ctx.state.charts.get(ctx.view.chart_id):
        given = {"id": record.id, "type": record.type, "title": record.title, "range": record.dataRange}
        return given | {"cell": address(*_corner(record))}
    box = book.selection if book.selection.size > 1 else book.sheet.used
    return {"id": None, "type": "bar", "title": f"{book.sheet.name} chart", "range": box.name, "cell": "F2"}


@site.action
def save_chart(ctx: Ctx, chart_id: str | None) -> None:
    if not (corner := position_of(ctx.form.text("cell").upper())):
        raise Invalid("Enter a cell such as F2.", "cell")
    with changing(ctx, "Edit chart" if chart_id else "Insert chart") as change:
        source, area = typed_range(ctx, change.book)
        fields: Json = {
            "type": ctx.form.choice("type", CHART_TYPES),
            "title": ctx.form.text("title")[:200],
            "dataRange": area if source is change.book.sheet else Ref(source.name, ()).text + area,
            "sheetId": change.book.sheet.id,
            "position": {"row": corner[0], "col": corner[1]},
        }
        charts = [each.raw() | (fields if each.id == chart_id else {}) for each in ctx.state.charts]
        new = {"id": f"chart_{ctx.ms}", **fields, "size": {"width": 600, "height": 360}}
        change.assign(None, charts=charts if chart_id else [*charts, new])


@site.action
def pick_chart(ctx: Ctx) -> None:
    """Select a chart, so that Delete removes it and no cells. If it was dragged, move it."""
    ctx.view.picked_chart = chart_id = ctx.state.charts.find(ctx.value).id
    if corner := position_of(ctx.form.text("to").partition(":")[0]):
        moved = {"position": {"row": corner[0], "col": corner[1]}}
        with changing(ctx, "Move chart") as change:
            charts = [each.raw() | (moved if each.id == chart_id else {}) for each in ctx.state.charts]
            change.assign(None, charts=charts)


@site.action
def delete_chart(ctx: Ctx, chart_id: str) -> None:
    ctx.view.picked_chart = None
    with changing(ctx, "Delete chart") as change:
        change.assign(None, charts=[each.raw() for each in ctx.state.charts if each.id != chart_id])
    ctx.toast("Deleted the chart.", "Undo", "undo")
