"""The ways of choosing records.

Each way changes a table so that its description fits the records that it wants and no others. It also plants
distractors, which miss the description in one respect.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import ClassVar

from cuakit.generate.catalog import Account, Kind
from cuakit.generate.fields import Category, Condition, Field, Link, Ordered
from cuakit.generate.places import Place, distinct
from cuakit.generate.wording import NOUN, modified, worded
from cuakit.generate.world import Record, Redraw, World

Fields = tuple[Field, ...]
_FEWEST_RECORDS = 3  # with fewer, there is nothing to tell apart


def called(record: Record) -> str:
    values = {field.name: field.say(record[field]) for field in record.kind.fields}
    return worded(record.world.rng, record.kind.called, name=record.name, **values)


def _filters(kind: Kind) -> list[Field]:
    return [field for field in kind.fields if field.can_filter] if kind.count[0] >= _FEWEST_RECORDS else []


class Selection(ABC):
    """One way of choosing records, as drawn for one task. Making it plants its records."""

    name: ClassVar[str]
    can_be_one: ClassVar[bool] = True
    can_be_several: ClassVar[bool] = False

    def __init__(self, world: World, kind: Kind, fields: Fields, count: int) -> None:
        self.world, self.rng, self.kind, self.fields = world, world.rng, kind, fields
        self.table, self.is_several = world[kind], count > 1
        self.conditions: list[Condition] = []
        self.distractor: Record | None = None  # the one that a near miss takes
        self.targets = self._plant(count)

    @classmethod
    @abstractmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        """Yield each list of fields that it can choose records of this kind by."""

    @classmethod
    def reads(cls, kind: Kind, fields: Fields) -> list[tuple[Kind, Field]]:
        return [(kind, field) for field in fields]

    @abstractmethod
    def _plant(self, count: int) -> list[Record]: ...

    def matches(self) -> list[Record]:
        """Return the records that fit the description, going by their values alone."""
        return [record for record in self.table if all(each.is_met_by(record) for each in self.conditions)]

    def places(self) -> list[Place]:
        """Return the places that a person would have to look at, in order to tell which records fit."""
        records, places = self.table, list[Place]()
        for condition in sorted(self.conditions, key=lambda each: each.field.shown is not None):
            places += distinct(record.place_of(condition.field) for record in records)
            records = [record for record in records if condition.is_met_by(record)]
        return places

    def each(self) -> str:
        """Describe the targets as the object of an operation, such as "every email from Ada Novak"."""
        if self.is_several:
            return f"{self.rng.choice(('every', 'every', 'each'))} {self._nouns()}"
        return f"the {self._nouns()}"

    def together(self) -> str:
        """Describe several targets as a group, such as "the emails from Ada Novak"."""
        return f"the {self._nouns(is_plural=True)}"

    def _nouns(self, *more: str, is_plural: bool = False) -> str:
        modifiers = [self.kind.scope, *(condition.words for condition in self.conditions), *more]
        return modified(self.kind.nouns[is_plural], modifiers, is_plural=is_plural)

    def _plant_conditions(self, count: int) -> list[Record]:
        """Make `count` records meet all the conditions. For each condition, others meet all but that one."""
        self.distractor, *fitting = self.world.reserve(self.kind, count + 1)
        rest = [record for record in self.table if record not in fitting and record is not self.distractor]
        self.rng.shuffle(rest)
        conditions = self.rng.sample(self.conditions, len(self.conditions))
        for record in fitting:
            for condition in conditions:
                condition.make(record, True)
        for number, record in enumerate([self.distractor, *rest]):
            missed, is_close = conditions[number % len(conditions)], number < 2 * len(conditions)
            for condition in conditions:
                condition.make(record, condition is not missed and (is_close or condition.is_met_by(record)))
        return fitting


class WholeApp(Selection):
    """No choice at all, for the operations of an `Account`."""

    name = "whole"

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        yield from [()] * isinstance(kind, Account)

    def _plant(self, count: int) -> list[Record]:
        return self.table


class ByName(Selection):
    name = "name"

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        yield from [()] * (not isinstance(kind, Account))

    def _plant(self, count: int) -> list[Record]:
        (target,) = self.world.reserve(self.kind, 1)
        words = set(target.name.split())
        alike = sorted(
            self.world.unreserved(self.kind), key=lambda each: len(words.intersection(each.name.split()))
        )
        (self.distractor,) = self.world.reserve(self.kind, 1, among=alike[-1:])
        return [target]

    def matches(self) -> list[Record]:
        return [record for record in self.table if record.name == self.targets[0].name]

    def each(self) -> str:
        return called(self.targets[0])


class ByConditions(Selection):
    name = "conditions"

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        for size in (1, 2):
            yield from combinations(_filters(kind), size)

    def _plant(self, count: int) -> list[Record]:
        self.conditions = [field.condition(self.world) for field in self.fields]
        return self._plant_conditions(count)


class AllThatMatch(ByConditions):
    name, can_be_one, can_be_several = "all", False, True


class WithException(Selection):
    """All that meet a condition, except one that is named or those that meet a second condition."""

    name, can_be_one, can_be_several = "except", False, True

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        for size in (1, 2):
            yield from permutations(_filters(kind), size)

    def _plant(self, count: int) -> list[Record]:
        self.conditions, self._exception = [self.fields[0].condition(self.world)], None
        fitting = self._plant_conditions(count + (self.rng.randint(1, 2) if self.fields[1:] else 1))
        self.distractor = self._spared = fitting[count]
        if self.fields[1:]:
            self._exception = self.fields[1].exception(self.world)
            for record in fitting:
                self._exception.make(record, record not in fitting[:count])
        return fitting[:count]

    def matches(self) -> list[Record]:
        if exception := self._exception:
            return [record for record in super().matches() if not exception.is_met_by(record)]
        return [record for record in super().matches() if record is not self._spared]

    def places(self) -> list[Place]:
        fitting = super().matches()
        return [*super().places(), *distinct(each.place_of(f) for f in self.fields[1:] for each in fitting)]

    def _excepted(self) -> str:
        word = self.rng.choice(("except", "except for", "apart from", "other than"))
        if not self._exception:
            return f", {word} {called(self._spared)},"
        ones = modified("ones", [self._exception.words], is_plural=True)
        return f", {word} {ones.replace('ones', 'those', 1) if ones.startswith('ones') else f'the {ones}'},"

    def each(self) -> str:
        return super().each() + self._excepted()

    def together(self) -> str:
        return super().together() + self._excepted()


class BySuperlative(Selection):
    """The highest or the lowest in one field, of all records or of those that meet a condition."""

    name = "superlative"

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        for field in kind.fields:
            if isinstance(field, Ordered) and field.can_rank and kind.count[0] >= _FEWEST_RECORDS:
                yield (field,)
                yield from ((field, other) for other in _filters(kind) if other is not field)

    def _plant(self, count: int) -> list[Record]:
        field = self.fields[0]
        assert isinstance(field, Ordered)
        self._is_most = self.rng.choice([True] * bool(field.most) + [False] * bool(field.least))
        self._words = worded(self.rng, field.most if self._is_most else field.least)
        self.conditions = [each.condition(self.world) for each in self.fields[1:]]
        if self.conditions:
            group = self._plant_conditions(self.rng.randint(2, 3))
            # The distractor would win but for the condition.
            ranked = [each for each in (self.distractor, *group) if each]
        else:
            group = ranked = self.world.reserve(self.kind, 2)
            self.distractor = group[1]
        rest = [record for record in self.table if record not in ranked]
        values = sorted((record[field] for record in self.table), reverse=self._is_most)
        others = values[len(ranked) :]
        for record, value in zip(
            ranked + rest, values[: len(ranked)] + self.rng.sample(others, len(others)), strict=True
        ):
            record[field] = value
        return group[:1]

    def matches(self) -> list[Record]:
        fitting, field = super().matches(), self.fields[0]
        best = (max if self._is_most else min)(record[field] for record in fitting)
        return [record for record in fitting if record[field] == best]

    def places(self) -> list[Place]:
        return [*super().places(), *distinct(record.place_of(self.fields[0]) for record in super().matches())]

    def each(self) -> str:
        if NOUN in self._words or not self.conditions:
            return f"the {self._nouns(self._words)}"
        group = self._nouns(is_plural=True)
        rest = group.removeprefix(self.kind.nouns[1])
        among = f"the {group}" if rest == group else f"those{rest}"
        return f"the {modified(self.kind.nouns[0], [self._words])} among {among}"


class ThroughRelated(Selection):
    """Those that link to a record of another kind, which is itself chosen by a condition or a superlative."""

    name, can_be_several = "related", True

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        for link in kind.fields:
            if isinstance(link, Link) and link.through and kind.count[0] >= _FEWEST_RECORDS:
                usable = [*ByConditions.choices(link.kind), *BySuperlative.choices(link.kind)]
                yield from ((link, field) for field in link.kind.fields if (field,) in usable)

    @classmethod
    def reads(cls, kind: Kind, fields: Fields) -> list[tuple[Kind, Field]]:
        assert isinstance(fields[0], Link)
        return [(kind, fields[0]), (fields[0].kind, fields[1])]

    def _plant(self, count: int) -> list[Record]:
        link, field = self.fields
        assert isinstance(link, Link)
        way = BySuperlative if isinstance(field, Ordered) and field.can_rank else ByConditions
        self._related = related = way(self.world, link.kind, (field,), 1)
        words = worded(self.rng, link.through, it=related.each())
        self.conditions = [Condition(link, words, lambda value: value in related.matches())]
        fitting = self._plant_conditions(count)
        assert self.distractor
        self.distractor[link] = related.distractor
        return fitting

    def places(self) -> list[Place]:
        return [*self._related.places(), *super().places()]


class SameAsAnother(Selection):
    """Those that share a value with a named record."""

    name, can_be_several = "same", True

    @classmethod
    def choices(cls, kind: Kind) -> Iterator[Fields]:
        yield from ((field,) for field in _filters(kind) if isinstance(field, Category) and field.noun)

    def _plant(self, count: int) -> list[Record]:
        self.conditions = [self.fields[0].condition(self.world)]
        self._named, *fitting = self._plant_conditions(count + 1)
        return fitting

    def matches(self) -> list[Record]:
        field = self.fields[0]
        return [each for each in self.table if each is not self._named and each[field] == self._named[field]]

    def places(self) -> list[Place]:
        return [self._named.place_of(self.fields[0]), *super().places()]

    def each(self) -> str:
        # "Every other email" would read as every second one.
        return f"each of {self.together()}" if self.is_several else super().each()

    def _nouns(self, *more: str, is_plural: bool = False) -> str:
        # A card is "in the same list" if its catalog says "in the list", and otherwise has it.
        first = self.conditions[0].words.split()[0]
        is_place = first in ("in", "on", "under") and isinstance(self.fields[0], Link)
        same = f"{first} the same" if is_place else self.rng.choice(("with the same", "that {has} the same"))
        modifiers = [self.kind.scope, f"{same} {self.fields[0].noun} as {called(self._named)}"]
        return f"other {modified(self.kind.nouns[is_plural], modifiers, is_plural=is_plural)}"


_WAYS: Sequence[type[Selection]] = (
    WholeApp,
    ByName,
    ByConditions,
    BySuperlative,
    ThroughRelated,
    SameAsAnother,
    AllThatMatch,
    WithException,
)
WAYS = {way.name: way for way in _WAYS}


def verify(selection: Selection) -> None:
    """Draw again unless the description still fits the targets and nothing else, now that all is planted."""
    if set(selection.matches()) != set(selection.targets):
        raise Redraw
