"""A task's checkpoints, as data that `scripts/reward.py` interprets.

A path such as `emails/m7/starred` steps through objects by key, and through lists by a record's id.
What is expected is a plain value, one of the matchers below, or a dict of those for some of an object's
fields, whose keys may be paths too.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from cuakit.authoring.task import Check, iso

ANSWER = "$answer"  # the start of a path into the agent's answer


def value(name: str, path: str, expected: Any, weight: float = 1) -> Check:
    """What is at `path` has become `expected`. Any change under `path` is the task's own, and no damage."""
    return {"kind": "value", "path": path, "points": [point(name, expected, weight)]}


def removed(name: str, path: str, weight: float = 1) -> Check:
    """The record at `path` is gone."""
    return {"kind": "removed", "path": path, "points": [point(name, None, weight)]}


def created(path: str, identity: dict[str, Any], *details: dict[str, Any]) -> Check:
    """The list or map at `path` has one new record. `details` pay only on a record that meets `identity`."""
    return {"kind": "created", "path": path, "points": [identity, *details]}


def condition(name: str, path: str, expected: Any) -> Check:
    """What is at `path` matches at the end, whether or not it did at the start. It is a gate for `only_if`."""
    return {"kind": "condition", "path": path, "points": [point(name, expected, 0)]}


def only_if(gate: Check, *checks: Check) -> list[Check]:
    """`gate`, and `checks` that pay only while its first point and its required points hold."""
    names = [each["name"] for n, each in enumerate(gate["points"]) if n == 0 or each.get("required")]
    return [gate, *(check | {"only_if": [*check.get("only_if", ()), *names]} for check in checks)]


def arriving(path: str, expected: dict[str, Any]) -> dict[str, Any]:
    """For `harmless`: new records under `path` that match, such as replies that the app itself sends."""
    return {"path": path, "expected": expected}


def point(name: str, expected: Any, weight: float = 1, *, required: bool = False) -> dict[str, Any]:
    """Unless a `required` point holds, such as the fact that had to be looked up, its whole check earns nothing."""
    return {"name": name, "expected": expected, "weight": weight} | ({"required": True} if required else {})


def text(words: str) -> dict[str, Any]:
    """The same words, whatever the case, spacing, markup or final full stop."""
    return {"$text": words}


def containing(*phrases: str, without: Sequence[str] = ()) -> dict[str, Any]:
    """Text that holds every phrase, as whole tokens, and none of `without`. For an answer, use `naming`."""
    return {"$containing": [list(phrases), list(without)]}


def naming(answer: str, *, among: Sequence[str] = ()) -> dict[str, Any]:
    """Text that gives `answer` and hedges with nothing else.

    The other candidates are those in `among`, and any number or code of the answer's own form. The text may
    mention one only to rule it out, as in "It's Otter Bend. Juniper Steps was closed."
    """
    return {"$naming": [answer, list(among)]}


def at_time(moment: datetime) -> dict[str, Any]:
    """The same instant, in any ISO spelling or in epoch milliseconds."""
    return {"$at_time": iso(moment)}


def on_day(day: date) -> dict[str, Any]:
    return {"$on_day": day.isoformat()[:10]}


def new_id(path: str) -> dict[str, Any]:
    """The id of a record that the episode made in the list or map at `path`."""
    return {"$new_id": path}


def any_of(*options: Any) -> dict[str, Any]:
    return {"$any_of": list(options)}


def all_of(*parts: Any) -> dict[str, Any]:
    return {"$all_of": list(parts)}


def exactly(*items: Any) -> dict[str, Any]:
    """A list with one entry for each of `items` and no other, in any order."""
    return {"$exactly": list(items)}


def including(*items: Any) -> dict[str, Any]:
    """A list with an entry for each of `items`, and perhaps more."""
    return {"$including": list(items)}


def lacking(*items: Any) -> dict[str, Any]:
    """A list with no entry that matches any of `items`."""
    return {"$lacking": list(items)}


def in_app(app: str, value: Any) -> Any:
    """Return checks or damage rules with the app's name in front of each path. Expected values are searched too."""

    def placed(path: str) -> str:
        return path if path.startswith(ANSWER) else f"{app}/{path}"

    def with_ids(expected: Any) -> Any:
        if isinstance(expected, list):
            return [with_ids(part) for part in expected]
        if not isinstance(expected, dict):
            return expected
        return {key: placed(part) if key == "$new_id" else with_ids(part) for key, part in expected.items()}

    if isinstance(value, str):
        return placed(value)
    return with_ids(value) | ({"path": placed(value["path"])} if "path" in value else {})
