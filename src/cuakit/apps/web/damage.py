"""An app's rules for damage: a change that the task did not ask for, and that a user could notice."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from cuakit.apps.web.fields import Field

# A path in which `*` stands for any one key or id, or what `new_records` gives.
Rule = str | dict[str, Any]


def new_records(path: str, expected: Mapping[str, Any] | None = None) -> Rule:
    """Return a rule for the records that an episode adds under `path` and that have the `expected` fields."""
    return {"path": path, "expected": dict(expected or {})}


@dataclass(frozen=True, kw_only=True)
class DamageRules:
    """Tells rewards which changes to an app's state are not damage."""

    # What the app writes by itself: counters, times of last change, previews, automatic versions.
    bookkeeping: Sequence[Rule] = ()
    # `new_records` that the app only marks as deleted. One that the episode made counts as never made.
    deleted: Sequence[Rule] = ()
    # Work in progress, such as drafts or a cart. It is damage only in a task that asks for such work itself.
    unfinished: Sequence[Rule] = ()
    # By a list's path, the fields that make a new entry the same one as a removed entry: a cart line's product.
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # What an absent value means, by path, where the state's shape does not say so.
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self, shape: Field) -> dict[str, Any]:
        inferred = {path: value for path, value in _defaults(shape, "") if path not in self.defaults}
        return asdict(self) | {"defaults": {**self.defaults, **inferred}}


def _defaults(shape: Field, prefix: str) -> Iterator[tuple[str, Any]]:
    """Yield the path and value of each default that is not empty. An object's is given field by field."""
    for step, inner in shape.parts().items():
        if (default := inner.default()) and set(inner.parts()) <= {"*"}:
            yield prefix + step, default
        yield from _defaults(inner, f"{prefix}{step}/")
