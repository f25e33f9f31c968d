"""Rules by which a task's world answers the agent, as data that `cuakit.apps.world` carries out."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from cuakit.authoring.task import Rule, iso

Json = dict[str, Any]


def when(*conditions: Json, then: Sequence[Json], delay: float = 0) -> Rule:
    """Once all conditions hold at the same time, and `delay` seconds later, make the changes in `then`."""
    return {"when": list(conditions), "then": list(then), "delay": delay}


def appears(path: str, expected: Any) -> Json:
    """The agent has added a record that matches to the list or map at `path`."""
    return {"kind": "appears", "path": path, "expected": expected}


def holds(path: str, expected: Any) -> Json:
    """What is at `path` matches."""
    return {"kind": "holds", "path": path, "expected": expected}


def clock_passes(moment: datetime) -> Json:
    return {"kind": "time", "time": iso(moment)}


def arrives(path: str, record: Any, *, first: bool = False) -> Json:
    """Add a record to the list or map at `path`: at the end of a list, or with `first` at its start."""
    return {"kind": "arrives", "path": path, "value": record, "first": first}


def becomes(path: str, value: Any) -> Json:
    """Set the field at `path`."""
    return {"kind": "becomes", "path": path, "value": value}


def arrival_time(form: Literal["iso", "ms", "seconds"] = "iso") -> Json:
    """Inside a change: the time at which it is due."""
    return {"$time": form}


def from_trigger(field: str) -> Json:
    """Inside a change: a field of the record that the rule's first `appears` found, such as its `threadId`."""
    return {"$trigger": field}
