"""A task's structure: all that stays the same when its names and values change, and its name.

`gen-mail-email.all.sender-star-archive` has one clause: in mail, for all emails with some sender, star and
archive. Two dashes join clauses. A task's id adds `-s` and its seed, so an id is enough to make the task again.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from cuakit.core.errors import InputError
from cuakit.core.protocol import GENERATED_PREFIX
from cuakit.generate.catalog import Account, Kind, Operation
from cuakit.generate.fields import Category, Choice, Field, Link, Note, Number, Someone
from cuakit.generate.registry import catalog_of
from cuakit.generate.selections import WAYS, ByConditions, ByName, Fields, Selection

_LONGEST_NAME = 180  # so that an id, with its seed, can be a folder's name
_FEWEST_ANSWERS = 3  # with fewer, a guess would be right half the time


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


@dataclass(frozen=True)
class Source:
    """The field of another record from which an operation's first argument must be read."""

    app: str
    kind: Kind
    field: Field


@dataclass(frozen=True)
class Query:
    """A question (`ask`, `total`, `count`, `which`), or a reason to decline (`only_if`, `only_one`)."""

    name: str
    field: Field | None = None


@dataclass(frozen=True)
class Clause:
    """One part of a task: some records, and either operations on them or a question about them."""

    kind: Kind
    way: type[Selection]
    fields: Fields = ()
    operations: tuple[Operation, ...] = ()
    source: Source | None = None  # for the last operation
    question: Query | None = None
    guard: Query | None = None

    @property
    def name(self) -> str:
        parts = [".".join([self.kind.name, self.way.name, *(field.name for field in self.fields)])]
        parts += [operation.name for operation in self.operations]
        if source := self.source:
            parts[-1] += f".{source.app}.{source.kind.name}.{source.field.name}"
        for query in filter(None, (self.question, self.guard)):
            parts.append(f"{query.name}.{query.field.name}" if query.field else query.name)
        return "-".join(parts)

    @property
    def can_be_one(self) -> bool:
        return self.way.can_be_one and not (self.question and self.question.name in ("count", "total"))

    @property
    def can_be_several(self) -> bool:
        is_about_one = self.guard or (self.question and self.question.name == "ask")
        return self.way.can_be_several and not (is_about_one or any(each.single for each in self.operations))

    def uses(self) -> list[tuple[Kind, Field]]:
        """Return the fields that it reads or changes. A field that is used twice could make a task unclear."""
        used = self.way.reads(self.kind, self.fields)
        used += [(self.kind, field) for operation in self.operations for field in operation.fields]
        used += [(self.kind, each.field) for each in (self.question, self.guard) if each and each.field]
        if self.source and (self.source.kind, self.source.field) != (self.kind, self.operations[-1].sets):
            used.append((self.source.kind, self.source.field))
        return used


@dataclass(frozen=True)
class Structure:
    app: str
    clauses: tuple[Clause, ...]

    @property
    def name(self) -> str:
        return f"{GENERATED_PREFIX}{self.app}-{'--'.join(clause.name for clause in self.clauses)}"

    @property
    def apps(self) -> list[str]:
        return list(dict.fromkeys([self.app, *(each.source.app for each in self.clauses if each.source)]))

    @property
    def operations(self) -> list[Operation]:
        return [operation for clause in self.clauses for operation in clause.operations]

    def is_sound(self) -> bool:
        """Whether its parts fit together, and none can change what another is about."""
        used, operations = [pair for clause in self.clauses for pair in clause.uses()], self.operations
        described = {kind for each in self.clauses for kind, _ in each.way.reads(each.kind, each.fields)}
        *earlier, last = self.clauses
        return (
            all(_is_sound(self.app, clause) for clause in self.clauses)
            and len(set(used)) == len(used)
            and len(set(operations)) == len(operations)
            and not any(each.final for each in (operations if last.question else operations[:-1]))
            and described.isdisjoint(kind for operation in operations for kind in operation.adds)
            and not any(
                each.question or last.guard or each.guard or isinstance(each.kind, Account)
                for each in earlier
            )
            and len(self.name) <= _LONGEST_NAME
        )


def _is_sound(app: str, clause: Clause) -> bool:
    operations, source = clause.operations, clause.source
    return (
        clause.fields in clause.way.choices(clause.kind)
        and (clause.can_be_one or clause.can_be_several)
        and bool(operations) != bool(clause.question)
        and not (operations[1:] and any(operation.alone for operation in operations))
        and clause.question in (None, *questions(clause.kind, clause.way))
        and clause.guard in (None, *(guards(clause.kind, clause.way) if operations and not source else ()))
        and (not source or source in sources(app, clause.kind, operations[-1], [source.app]))
    )


def _is_hard_to_guess(field: Field) -> bool:
    if isinstance(field, Link):
        return field.kind.count[0] >= _FEWEST_ANSWERS
    return not isinstance(field, Choice) or len(field.values) >= _FEWEST_ANSWERS


def questions(kind: Kind, way: type[Selection]) -> Iterator[Query]:
    if way.can_be_one and not isinstance(kind, Account):
        yield from (Query("ask", field) for field in kind.fields if field.ask and _is_hard_to_guess(field))
    if way.can_be_several:
        yield Query("count")
        yield from (Query("total", f) for f in kind.fields if isinstance(f, Number) and f.total)
    if kind.name_is and way is not ByName:
        yield Query("which")


def guards(kind: Kind, way: type[Selection]) -> Iterator[Query]:
    if way.can_be_one and not isinstance(kind, Account):
        askable = (f for f in kind.fields if isinstance(f, Category) and f.ask and f.noun)
        yield from (Query("only_if", field) for field in askable if _is_hard_to_guess(field))
    if kind.name_is and way is ByConditions:
        yield Query("only_one")


def sources(app: str, kind: Kind, operation: Operation, apps: Iterable[str]) -> Iterator[Source]:
    """Yield the fields, in these apps, that could hold the value of an operation's first argument."""
    if not (operation.indirect and operation.arguments):
        return
    wanted = operation.arguments[0]
    for name in apps:
        for other in (each for each in catalog_of(name).kinds if not isinstance(each, Account)):
            for field in (each for each in other.fields if each.of):
                is_same = field is wanted and name == app
                are_people = isinstance(field, Someone) and isinstance(wanted, Someone)
                if is_same or are_people or isinstance(field, Note):
                    yield Source(name, other, field)


def _find(things: Sequence[T], name: str) -> T:
    if found := [thing for thing in things if thing.name == name]:
        return found[0]
    raise ValueError(f"{name!r} is none of {', '.join(thing.name for thing in things)}")


def _parse_clause(app: str, text: str) -> Clause:
    (kind_name, way_name, *names), *parts = (part.split(".") for part in text.split("-"))
    kind, way = _find(catalog_of(app).kinds, kind_name), _find(list(WAYS.values()), way_name)
    choices = [each for each in way.choices(kind) if [field.name for field in each] == names]
    if not choices:
        raise ValueError(f"a {kind.name} cannot be chosen by {'.'.join([way_name, *names])}")
    operations, source, question, guard = [], None, None, None
    for name, *rest in parts:
        if name in ("ask", "total", "count", "which", "only_if", "only_one"):
            query = Query(name, _find(kind.fields, rest[0]) if rest else None)
            question, guard = (question, query) if name.startswith("only_") else (query, guard)
            continue
        operations.append(_find(kind.operations, name))
        if rest:
            source_app, source_kind, source_field = rest
            other = _find(catalog_of(source_app).kinds, source_kind)
            source = Source(source_app, other, _find(other.fields, source_field))
    return Clause(kind, way, choices[0], tuple(operations), source, question, guard)


def parse(name: str) -> Structure:
    """Return the structure that a `template_id` names."""
    app, _, rest = name.removeprefix(GENERATED_PREFIX).partition("-")
    try:
        structure = Structure(app, tuple(_parse_clause(app, text) for text in rest.split("--")))
        if structure.name != name or not structure.is_sound():
            raise ValueError("its parts do not fit together")
    except (ValueError, InputError) as error:
        advice = "take ids from `cuakit generate` or `Curriculum.task_id`, with the same version of the kit"
        raise InputError(f"{name!r:.220} names no generated task ({error}): {advice}") from None
    return structure


def split_id(task_id: str) -> tuple[str, int]:
    """Return the name of a task's structure, and its seed."""
    found = re.fullmatch(r"(.+)-s([1-9][0-9]{0,39})", task_id)
    return (found[1], int(found[2])) if found else (task_id, 0)
