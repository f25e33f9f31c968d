"""Properties whose values are picked from a list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cuakit.apps.crm.properties import Property
from cuakit.apps.crm.vocabulary import humanize, title_of
from cuakit.apps.web import Form, Record


class Picked(Property):
    control = "choice"

    def options(self, state: Record) -> Mapping[Any, str]:
        """Labels by stored value."""
        raise NotImplementedError

    def label_of(self, state: Record, value: Any) -> str:
        return self.options(state).get(value) or humanize(str(value))

    def text(self, state: Record, record: Record) -> str:
        return self.label_of(state, record[self.name])

    def read(self, state: Record, form: Form) -> Any:
        return form.choice(self.name, self.options(state)) if form.exact(self.name) else self.blank

    def from_cell(self, state: Record, cell: str) -> list[str]:
        named = (
            str(value)
            for value, label in self.options(state).items()
            if cell.casefold() in (str(value).casefold(), label.casefold())
        )
        return [next(named, cell)]


class _Scale(Picked):
    """Drawn in color, and sorted in the order of its options."""

    control = "badge"

    def sort_key(self, state: Record, record: Record) -> Any:
        return [*self.options(state), record[self.name]].index(record[self.name])


@dataclass(frozen=True)
class Choice(Picked):
    """A stored value from outside `choices` is shown, and kept."""

    choices: Mapping[Any, str]

    def shape(self) -> Any:
        return self.default

    def options(self, state: Record) -> Mapping[Any, str]:
        return self.choices


class Badge(_Scale, Choice):
    """A choice on a scale, such as a status."""


@dataclass(frozen=True)
class Stage(_Scale):
    """A step of the pipeline that the state holds under `table`."""

    table: str

    def shape(self) -> Any:
        return self.default

    def options(self, state: Record) -> Mapping[Any, str]:
        steps = sorted(state[self.table], key=lambda step: step.order)
        return {step.id: step.label or humanize(step.id) for step in steps}

    def start(self, state: Record) -> Any:
        return self.default if self.default in state[self.table] else next(iter(self.options(state)), "")


@dataclass(frozen=True)
class Association(Picked):
    """The id of a record in the list `target`, which may since have been deleted."""

    control = "link"
    target: str

    def ids(self, record: Record) -> list[str]:
        return [record[self.name]]

    def linked(self, state: Record, record: Record) -> list[Record]:
        return [found for found in map(state[self.target].get, self.ids(record)) if found]

    def options(self, state: Record) -> Mapping[Any, str]:
        """In alphabetical order, with namesakes told apart."""
        titled = [(title_of(self.target, record), record) for record in state[self.target]]
        uses = Counter(title for title, _ in titled)
        detail = {"contacts": "email", "companies": "domain"}.get(self.target, "id")
        return {
            record.id: f"{title} ({record[detail]})" if uses[title] > 1 else title
            for title, record in sorted(titled, key=lambda pair: pair[0].casefold())
        }

    def text(self, state: Record, record: Record) -> str:
        return ", ".join(title_of(self.target, found) for found in self.linked(state, record))


class _Several(Picked):
    """A list of picks. Those that a record has already keep their order, and need not be on offer."""

    def shape(self) -> Any:
        return [""]

    def read(self, state: Record, form: Form) -> Any:
        return list(dict.fromkeys(form.many(self.name)))

    def untouched(self, form: Form, record: Record) -> bool:
        return set(form.many(self.name)) == set(record[self.name])

    def from_cell(self, state: Record, cell: str) -> list[str]:
        picks = (Picked.from_cell(self, state, part.strip())[0] for part in cell.split(";"))
        return [pick for pick in picks if pick in self.options(state)]


class Associations(_Several, Association):
    control = "links"

    def ids(self, record: Record) -> list[str]:
        return list(record[self.name])


class Checklist(_Several, Choice):
    control = "checklist"

    def text(self, state: Record, record: Record) -> str:
        return ", ".join(self.label_of(state, value) for value in record[self.name])
