"""The values that an operation is given, and planting one where it has to be looked up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cuakit.generate.catalog import Operation
from cuakit.generate.fields import Field, Note
from cuakit.generate.selections import called
from cuakit.generate.structure import Source
from cuakit.generate.wording import worded
from cuakit.generate.world import Record, Redraw, World

_STATEMENTS = (
    "For the {noun}, please use {value}.",
    "The {noun} should be {value}.",
    "We settled on {value} for the {noun}.",
    "As for the {noun}, make it {value}.",
)
_CORRECTIONS = (
    "I first said {wrong}, but the {noun} should be {value}.",
    "The {noun} should be {value}, not {wrong}.",
    "{wrong} was suggested for the {noun}, but we settled on {value}.",
)


@dataclass(frozen=True)
class Call:
    """An operation with the values of its arguments."""

    operation: Operation
    values: dict[str, Any]
    wrong: Any  # another value for the first argument, for a near miss; None if there is none

    def mistaken(self) -> Call:
        return Call(self.operation, self.values | {self.operation.arguments[0].name: self.wrong}, None)


def draw_call(operation: Operation, records: Sequence[Record]) -> Call:
    """Draw an operation's arguments, and make it possible, and a real change, on each of these records."""
    first, rng = records[0], records[0].world.rng
    values: dict[str, Any] = {}
    wrong = None
    for argument in operation.arguments:
        options = (
            first.free_options(argument) if argument is operation.sets else argument.options(first.world)
        )
        if not (options := [each for each in options if not any(_is_same(each, v) for v in values.values())]):
            raise Redraw
        drawn = rng.sample(options, min(len(options), 1 if values or len(options) < 3 else 2))
        values[argument.name], wrong = drawn[0], drawn[1] if drawn[1:] else wrong
    avoided = [*values.values(), wrong]
    for field in (each for each in first.kind.fields if each in operation.fields):
        needed = operation.needs.get(field)
        allowed = (
            needed if isinstance(needed, list | tuple) else [needed] if field in operation.needs else None
        )
        must_differ = field is operation.sets or field in operation.unlike
        for record in records:
            _restrict(record, field, allowed, avoided if must_differ else ())
    return Call(operation, values, wrong)


def _is_same(one: Any, other: Any) -> bool:
    return type(one) is type(other) and bool(one == other)


def _restrict(record: Record, field: Field, allowed: Sequence[Any] | None, avoided: Sequence[Any]) -> None:
    record.ensure(field, lambda value: (allowed is None or value in allowed) and value not in avoided)


class Lookup:
    """The record from which the first argument of a call must be read. Making it plants the value there."""

    def __init__(self, source: Source, world: World, call: Call) -> None:
        self.source, self._argument = source, call.operation.arguments[0]
        self._call, (self.record,) = call, world.reserve(source.kind, 1)
        value, field = call.values[self._argument.name], source.field
        if not isinstance(field, Note):
            if field.is_unique and value not in self.record.free_options(field):
                raise Redraw
            self.record[field] = value
            return
        is_corrected = call.wrong is not None and world.rng.random() < 0.3
        self._write(self.record, value, _CORRECTIONS if is_corrected else _STATEMENTS)
        if call.wrong is not None:
            self._write(
                world.rng.choice([each for each in world[source.kind] if each is not self.record]), call.wrong
            )

    def _write(self, record: Record, value: Any, wordings: Sequence[str] = _STATEMENTS) -> None:
        argument, wrong = self._argument, self._call.wrong
        said = {"value": argument.quote(value), "wrong": "" if wrong is None else argument.quote(wrong)}
        sentence = worded(record.world.rng, wordings, noun=argument.noun, **said)
        record[self.source.field] = f"{record[self.source.field]} {sentence}".strip()

    def words(self, app: str) -> str:
        """Describe the value for a task on `app`, such as "the owner of the deal “X”"."""
        world = self.record.world
        where = "" if app == self.source.app else f" {world.catalog.where}"
        return worded(
            world.rng, self.source.field.of, it=called(self.record) + where, noun=self._argument.noun
        )
