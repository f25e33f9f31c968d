"""Grounding pairs: words for an element, a screenshot, and the point at which it was used."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cuakit.formats.traces import Call, Point, Step
from cuakit.publish.training.episodes import ORIGIN, EpisodeFilter
from cuakit.publish.training.parquet import Column, Row

COLUMNS: dict[str, Column] = {
    "image": "image",
    "instruction": "string",
    **{name: ["float64"] for name in ("point", "point_normalized", "bbox", "bbox_normalized")},
    **dict.fromkeys(("width", "height"), "int64"),
    **dict.fromkeys(("action", "task"), "string"),
    **ORIGIN,
}
VERBS = {
    "click": "Click",
    "hover": "Point at",
    "type": "Type into",
    "select": "Open",
    "set_value": "Set",
    "drag": "Drag",
}
_MAX_NAME = 200
_ACTION_LINE = re.compile(r"^(?:## )?Action:\s*(.+)", re.MULTILINE)


def describe(step: Step, call: Call) -> str | None:
    """The element's role and name. Where the run saw no elements, the model's own words for its step."""
    if not call.target:
        labelled = _ACTION_LINE.search(step.message)
        said = (labelled[1] if labelled else step.message.partition("<tool_call>")[0]).strip()
        return said if 0 < len(said) <= _MAX_NAME and not set(said) & set("{}<>(`") else None
    if not call.target.get("name") or call.target.get("ambiguous"):
        return None
    verb = VERBS[call.name]
    if call.name == "click":
        twice, right = call.arguments.get("count") == 2, call.arguments.get("button") == "right"
        verb = "Double-click" if twice else "Right-click" if right else verb
    names = [call.element, *([f'"{within}"'] if (within := call.target.get("within")) else [])]
    return f"{verb} the " + " in ".join(
        name if len(name) <= _MAX_NAME else f'{name[:_MAX_NAME]}…"' for name in names
    )


def _corners(call: Call, size: Point) -> list[float]:
    if not call.box:
        return []
    x, y, width, height = call.box
    return [max(0.0, x), max(0.0, y), min(size[0], x + width), min(size[1], y + height)]


def _shares(values: list[float], size: Point) -> list[float]:
    return [round(value / size[index % 2], 4) for index, value in enumerate(values)]


def rows(selection: EpisodeFilter) -> Iterator[Row]:
    """Yield a row for each step's first action. The screens that later actions met were never recorded."""
    for episode in selection:
        trace = episode.trace
        for step in selection.sound_steps(trace):
            call, size = step.calls[0], step.before.size or trace.size
            if call.name not in VERBS or not (call.point or "ref" in call.arguments):
                continue
            if not (step.before.image and size and all(size) and call.point):
                selection.left_out["targets that no screenshot shows"] += 1
            elif not (instruction := describe(step, call)):
                selection.left_out["targets that no words single out"] += 1
            else:
                point, box = list(call.point), _corners(call, size)
                yield episode.origin(step) | {
                    "image": step.before.image.read_bytes(),
                    "instruction": instruction,
                    "point": point,
                    "point_normalized": _shares(point, size),
                    "bbox": box,
                    "bbox_normalized": _shares(box, size),
                    "width": int(size[0]),
                    "height": int(size[1]),
                    "action": call.name,
                    "task": trace.instruction,
                }
