"""Finding the element that a reference step names, in an ordinary observation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from cuakit.core.observation import Element

Target = Mapping[str, Any]


class Stuck(Exception):
    """A reference solution cannot go on."""


def describe(target: Target) -> str:
    within = f" within {describe(target['within'])}" if target.get("within") else ""
    return f"{target['role']} {' and '.join(map(repr, target['name']))}".strip() + within


def _candidates(target: Target, elements: Sequence[Element]) -> list[Element]:
    found = [
        e for e in elements if e.role == target["role"] and all(part in e.name for part in target["name"])
    ]
    if target.get("within"):
        inside = {element.ref for element in _candidates(target["within"], elements)}
        for element in elements:  # in document order, so a parent comes before its children
            if element.parent in inside:
                inside.add(element.ref)
        found = [element for element in found if element.parent in inside]
    found = [element for element in found if [element.name] == list(target["name"])] or found
    return found if target.get("nth") is None else found[target["nth"] :][:1]


def find(target: Target, elements: Sequence[Element]) -> Element:
    """The one element of the role whose name is the given text or, failing that, holds it."""
    found = _candidates(target, elements)
    if len(found) == 1:
        return found[0]
    if found:
        raise Stuck(f"{len(found)} elements match {describe(target)}: {[e.name[:80] for e in found[:4]]}")
    named = [f"{e.role} {e.name[:60]!r}" for e in elements if target["name"] and target["name"][0] in e.name]
    others = named or [repr(e.name[:40]) for e in elements if e.role == target["role"]]
    raise Stuck(f"the page has no {describe(target)}; it has {', '.join(others[:12]) or 'none of that role'}")
