"""What a task's source is written with. `docs/authoring.md` is the guide."""

from cuakit.authoring.checks import (
    any_of,
    at_time,
    containing,
    created,
    exactly,
    including,
    lacking,
    on_day,
    point,
    removed,
    text,
    value,
)
from cuakit.authoring.people import Person, people
from cuakit.authoring.steps import Step, click, drag, element, fill, hover, press, select, type_text
from cuakit.authoring.task import NAVIGATION, NOW, RECORDS, SEARCH, Task, iso

__all__ = [
    "NAVIGATION",
    "NOW",
    "RECORDS",
    "SEARCH",
    "Person",
    "Step",
    "Task",
    "any_of",
    "at_time",
    "click",
    "containing",
    "created",
    "drag",
    "element",
    "exactly",
    "fill",
    "hover",
    "including",
    "iso",
    "lacking",
    "on_day",
    "people",
    "point",
    "press",
    "removed",
    "select",
    "text",
    "type_text",
    "value",
]
