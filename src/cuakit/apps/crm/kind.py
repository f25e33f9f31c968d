"""What the app needs to know about one kind of record."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cuakit.apps.crm.choices import Stage
from cuakit.apps.crm.properties import Property
from cuakit.apps.crm.vocabulary import title_of
from cuakit.apps.web import Ctx, Id, Record

Test = Callable[[Ctx, Record], object]


@dataclass(frozen=True)
class Kind:
    key: str  # its list in the state, and its route
    noun: str
    icon: str
    fields: tuple[Property, ...]  # those that its form edits
    facts: tuple[Property, ...]  # those that the app keeps
    columns: tuple[str, ...]  # of its table, after the title
    filters: tuple[str, ...]
    heading: str = "Name"  # of the title column
    tabs: Mapping[str, Test] = field(default_factory=dict)
    starts_with: Mapping[str, Any] = field(default_factory=dict)  # stored with each new record
    importable: bool = False
    takes_notes: bool = False

    @cached_property
    def properties(self) -> dict[str, Property]:
        return {known.name: known for known in (*self.fields, *self.facts)}

    @cached_property
    def stage(self) -> Stage | None:
        """The property whose values are the columns of its board."""
        return next((known for known in self.fields if isinstance(known, Stage)), None)

    def title(self, record: Record) -> str:
        return title_of(self.key, record)

    def shape(self) -> dict[str, Any]:
        return {"id": Id()} | {name: known.shape() for name, known in self.properties.items()}
