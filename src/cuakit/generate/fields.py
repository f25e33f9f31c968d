"""The fields of a kind of record: their values, where they can be seen, and how a person speaks of them.

A wording is a text with placeholders, or several to draw from. A field is used in a way only if it has the
wording for it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, ClassVar

from cuakit.authoring.task import NOW
from cuakit.generate.wording import Wording, worded

if TYPE_CHECKING:
    from cuakit.generate.catalog import Kind
    from cuakit.generate.places import Place
    from cuakit.generate.world import Record, World


@dataclass(frozen=True)
class Condition:
    field: Field
    words: str  # a modifier of the kind's noun, such as "from Ada Novak" or "starred {noun}"
    holds: Callable[[Any], bool]
    edge: Any = None  # a value that no record may have, as readers would disagree on whether it counts

    def make(self, record: Record, is_true: bool) -> None:
        record.ensure(self.field, lambda value: value != self.edge and self.holds(value) == is_true)

    def is_met_by(self, record: Record) -> bool:
        return self.holds(record[self.field])


@dataclass(frozen=True, eq=False)
class Field(ABC):
    name: str
    _: KW_ONLY
    noun: str = ""  # as in "the same priority" and "the priority requested in"
    shown: Callable[[Record], Place] | None = None  # where a record's value is seen, if not in its list
    ask: Wording = ()  # "Who sent {it}?"
    of: Wording = ()  # "the person who sent {it}"

    is_unique: ClassVar[bool] = False

    @abstractmethod
    def options(self, world: World) -> Sequence[Any]: ...

    def draw(self, world: World, count: int) -> list[Any]:
        options = self.options(world)
        return world.rng.sample(options, count) if self.is_unique else world.rng.choices(options, k=count)

    def say(self, value: Any) -> str:
        return str(value)

    def quote(self, value: Any) -> str:
        """Return a value as it is written where no wording of the catalog surrounds it."""
        return self.say(value)

    @property
    def can_filter(self) -> bool:
        return False

    def condition(self, world: World) -> Condition:
        raise TypeError(f"the field {self.name} has no wording for a condition")

    def exception(self, world: World) -> Condition:
        """Draw a condition that reads well after "except"."""
        return self.condition(world)


@dataclass(frozen=True, eq=False, kw_only=True)
class Category(Field):
    """A field whose values records share."""

    that: Wording = ()  # "from {value}"

    @property
    def can_filter(self) -> bool:
        return bool(self.that)

    def condition(self, world: World) -> Condition:
        wanted = world.rng.choice(self.options(world))
        return Condition(
            self, worded(world.rng, self.that, value=self.say(wanted)), lambda value: value == wanted
        )


@dataclass(frozen=True, eq=False)
class Choice(Category):
    """One of a few fixed values, such as a status."""

    values: Sequence[str]

    def options(self, world: World) -> Sequence[str]:
        return self.values

    def quote(self, value: Any) -> str:
        return f"“{value}”"


@dataclass(frozen=True, eq=False, kw_only=True)
class Someone(Category):
    """One of `world.people`."""

    by_address: bool = False  # whether an instruction gives the email address in place of the name

    def options(self, world: World) -> Sequence[Any]:
        return world.people

    def say(self, value: Any) -> str:
        return str(value.email if self.by_address else value.name)


@dataclass(frozen=True, eq=False)
class Link(Category):
    """A record of another kind, which comes earlier in the catalog."""

    kind: Kind
    _: KW_ONLY
    through: Wording = ()  # "for {it}", where the other record is described and not named

    def options(self, world: World) -> Sequence[Record]:
        return world[self.kind]

    def say(self, value: Any) -> str:
        return str(value.name)

    def quote(self, value: Any) -> str:
        return f"“{value.name}”"


@dataclass(frozen=True, eq=False, kw_only=True)
class Flag(Field):
    yes: Wording = ()  # "starred {noun}"
    no: Wording = ()  # "without a star"
    share: float = 0.3  # of the records that have it

    def options(self, world: World) -> Sequence[bool]:
        return (False, True)

    def draw(self, world: World, count: int) -> list[bool]:
        return [world.rng.random() < self.share for _ in range(count)]

    @property
    def can_filter(self) -> bool:
        return bool(self.yes or self.no)

    def condition(self, world: World) -> Condition:
        return self._being(world, world.rng.choice([True] * 3 * bool(self.yes) + [False] * bool(self.no)))

    def exception(self, world: World) -> Condition:
        return self._being(world, bool(self.yes))

    def _being(self, world: World, wanted: bool) -> Condition:
        return Condition(
            self, worded(world.rng, self.yes if wanted else self.no), lambda value: value == wanted
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Ordered(Field):
    """A field whose values can be compared. No two records have the same one, so there are no ties."""

    above: Wording = ()  # "worth more than {value}"
    below: Wording = ()
    most: Wording = ()  # "largest {noun}", or "with the highest amount"
    least: Wording = ()

    is_unique: ClassVar[bool] = True

    @property
    @abstractmethod
    def size(self) -> int: ...

    @property
    def can_filter(self) -> bool:
        return bool(self.above or self.below)

    @property
    def can_rank(self) -> bool:
        return bool(self.most or self.least)

    def condition(self, world: World) -> Condition:
        options, rng = self.options(world), world.rng
        edge = rng.choice(options[len(options) * 2 // 5 : len(options) * 3 // 5 + 1])
        is_above = rng.choice([True] * bool(self.above) + [False] * bool(self.below))
        words = worded(rng, self.above if is_above else self.below, value=self.say(edge))
        return Condition(self, words, lambda value: value > edge if is_above else value < edge, edge)


@dataclass(frozen=True, eq=False)
class Number(Ordered):
    """One of some numbers in rising order, such as `range(100, 5000, 50)`."""

    values: Sequence[float]
    _: KW_ONLY
    is_money: bool = False  # in dollars
    total: Wording = ()  # "What is the total amount of {it}?"

    @property
    def size(self) -> int:
        return len(self.values)

    def options(self, world: World) -> Sequence[float]:
        return self.values

    def say(self, value: Any) -> str:
        if not self.is_money:
            return f"{round(value, 6):,}".removesuffix(".0")
        return f"${value:,.2f}".removesuffix(".00")


@dataclass(frozen=True, eq=False)
class Day(Ordered):
    """A `date`. `days` counts from today, so `range(-30, 0)` is the past month."""

    days: Sequence[int]

    @property
    def size(self) -> int:
        return len(self.days)

    def options(self, world: World) -> Sequence[date]:
        return [NOW.date() + timedelta(days=offset) for offset in self.days]

    def say(self, value: Any) -> str:
        return f"{value:%B} {value.day}" + ("" if value.year == NOW.year else f", {value.year}")


@dataclass(frozen=True, eq=False)
class Text(Field):
    """Words that someone types, such as a comment."""

    values: Sequence[str]

    def options(self, world: World) -> Sequence[str]:
        return self.values

    def quote(self, value: Any) -> str:
        return f"“{value}”"


@dataclass(frozen=True, eq=False)
class Name(Text):
    """What a record is called. `Kind.new_name` makes one."""

    kind: Kind

    def options(self, world: World) -> Sequence[str]:
        used = {record.name for record in world[self.kind]}
        return [name for name in self.values if name not in used]


@dataclass(frozen=True, eq=False)
class Note(Text):
    """A record's running text. The generator may add a sentence that gives a value for a task in any app."""

    _: KW_ONLY
    of: Wording = ("the {noun} requested in {it}", "the {noun} specified in {it}")
